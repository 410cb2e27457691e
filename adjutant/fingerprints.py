"""A digest of the code that makes something stored, so that it is made anew when, and only when, that code changes.

    code_digest("adjutant.search.index")

Search indexes, the understanding's exports and Rasa's models all go by it.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from adjutant.derived import derived

_ENGINE = Path(__file__).resolve().parents[1]
# Nearly everything imports these, and nothing that is stored is shaped by them.
_PLUMBING = {
    f"adjutant.{name}"
    for name in ("datafiles", "derived", "errors", "fingerprints", "locks", "reply", "settings", "threads")
}


def code_digest(*modules: str, roots: tuple[Path, ...] = (), within: str = "") -> str:
    """Of these modules and all that they import from the engine or from under `roots`, or only from `within` a package.

    Comments, docstrings and layout do not count.
    """
    if roots:
        return _digest(modules, roots, within)
    name = hashlib.sha256(repr((modules, within)).encode()).hexdigest()[:8]
    return derived(f"code-{name}", (modules, within), lambda: _digest(modules, (), within))


def _digest(modules: tuple[str, ...], roots: tuple[Path, ...], within: str) -> str:
    pending = list(modules)
    digests: dict[str, bytes] = {}
    while pending:
        if (name := pending.pop()) and name.startswith(within) and name not in digests and name not in _PLUMBING:
            # Beside an installed engine stand all other libraries, whose code is not ours to follow.
            file = _source(name, (_ENGINE,) if name.partition(".")[0] == "adjutant" else roots)
            digests[name], imported = _read(file.read_bytes(), name, file.stem == "__init__") if file else (b"", ())
            pending += [name.rpartition(".")[0], *imported]
    return hashlib.sha256(b"".join(digests[name] for name in sorted(digests))).hexdigest()


def _source(module: str, roots: tuple[Path, ...]) -> Path | None:
    stem = module.replace(".", "/")
    candidates = (root / name for root in roots for name in (f"{stem}.py", f"{stem}/__init__.py"))
    return next(filter(Path.is_file, candidates), None)


@cache
def _read(source: bytes, module: str, is_package: bool) -> tuple[bytes, tuple[str, ...]]:
    """The digest of a module's syntax tree, and the names that it imports."""
    tree = ast.parse(source, module)
    imported: list[str] = []
    for node in ast.walk(tree):
        imported += _imports(node, [*module.split("."), *[""] * is_package])
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node, False) is not None:
            del node.body[0]
    return hashlib.sha256(ast.dump(tree, annotate_fields=False).encode()).digest(), tuple(imported)


def _imports(node: ast.AST, path: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        package = path[: -node.level] if node.level else []
        yield from (".".join(filter(None, [*package, node.module, alias.name])) for alias in node.names)
