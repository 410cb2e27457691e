"""A digest of everything that a project's trained model depends on. Rasa's own misses engine code and lexicons."""

import ast
import hashlib
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import adjutant
from adjutant.datafiles import read_yaml
from adjutant.settings import BUNDLED_PROJECT

_LIBRARIES = ("rasa", "scikit-learn", "numpy")


def fingerprint(project: Path) -> str:
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    files = [project / "config.yml", project / "domain.yml", *sorted((project / "data").rglob("*"))]
    for file in files + _code(project):
        if file.is_file():
            digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def _code(project: Path) -> list[Path]:
    """The components that config.yml names, and all of the project's and the engine's code that they import."""
    config = read_yaml(project / "config.yml")
    pending = [step.get("name", "") for key in ("pipeline", "policies") for step in config.get(key) or ()]
    roots = (project, BUNDLED_PROJECT, Path(adjutant.__file__).parents[1])
    found: dict[str, Path | None] = {}
    while pending:
        if (name := pending.pop()) and name not in found:
            # Beside an installed engine stand all other libraries, whose code is not ours to follow.
            places = roots[2:] if name.split(".")[0] == "adjutant" else roots[:2]
            found[name] = file = _source(name, places)
            pending += [name.rpartition(".")[0], *(_imports(file, name) if file else ())]
    return [file for _, file in sorted(found.items()) if file]


def _source(module: str, roots: tuple[Path, ...]) -> Path | None:
    stem = module.replace(".", "/")
    candidates = (root / name for root in roots for name in (f"{stem}.py", f"{stem}/__init__.py"))
    return next(filter(Path.is_file, candidates), None)


def _imports(file: Path, module: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = module.split(".") + ([""] if file.stem == "__init__" else [])
            package = parts[: -node.level] if node.level else []
            yield from (".".join(filter(None, [*package, node.module, alias.name])) for alias in node.names)
