"""A digest of everything that a project's trained model depends on. Rasa's own misses engine code and lexicons."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from adjutant.datafiles import read_yaml
from adjutant.fingerprints import code_digest
from adjutant.settings import BUNDLED_PROJECT

_LIBRARIES = ("rasa", "scikit-learn", "numpy")
# Folders of data/ that only ranking reads.
_NOT_FOR_RASA = ("gists", "models", "ranking")


def fingerprint(project: Path) -> str:
    config = read_yaml(project / "config.yml")
    components = [step.get("name", "") for key in ("pipeline", "policies") for step in config.get(key) or ()]
    code = code_digest(*components, roots=(project, BUNDLED_PROJECT))
    digest = hashlib.sha256(" ".join([code, *map(version, _LIBRARIES)]).encode())
    data = [path for path in (project / "data").rglob("*") if _may_train(path.relative_to(project / "data"))]
    for file in filter(Path.is_file, [project / "config.yml", project / "domain.yml", *sorted(data)]):
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def _may_train(path: Path) -> bool:
    return path.parts[0] not in _NOT_FOR_RASA or path.suffix in (".yml", ".yaml")
