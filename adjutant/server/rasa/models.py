"""Training a project when its model is missing, stale or damaged. A model appears whole or not at all."""

import gzip
import re
import shutil
import sys
import zlib
from pathlib import Path

from filelock import FileLock

from adjutant.errors import AdjutantError
from adjutant.server.processes.children import start_child
from adjutant.server.rasa.fingerprint import fingerprint
from adjutant.server.settings import assistant_id
from adjutant.settings import Settings

_MODELS_KEPT = 3


def trained_model(settings: Settings) -> Path:
    folder = settings.home / "models" / "rasa" / re.sub(r"[^\w-]", "_", assistant_id(settings))
    model = folder / f"{fingerprint(settings.project)}.tar.gz"
    if _is_whole(model):
        return model
    try:
        folder.mkdir(parents=True, exist_ok=True)
        cause = f"The model {model} is damaged" if model.exists() else "The project is new or has changed"
        print(f"{cause}, so it is being trained. This takes about a minute.", file=sys.stderr)
        with FileLock(folder / "training.lock"):
            # Another instance may have trained it while this one waited.
            if not _is_whole(model):
                _train(model)
    except OSError as error:
        raise AdjutantError(f"The model cannot be written to {folder}: {error.strerror}.") from error
    return model


def _is_whole(model: Path) -> bool:
    """Reading an archive to its end checks its CRC."""
    try:
        with gzip.open(model) as archive:
            while archive.read(2**20):
                pass
            return archive.tell() > 0
    except (OSError, EOFError, zlib.error):
        return False


def _train(model: Path) -> None:
    scratch = model.with_name("training")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    process, line = start_child("adjutant.server.rasa.training_process", str(scratch))
    try:
        with line, line.makefile() as report:
            cause = report.read()
            if process.wait() != 0:
                raise AdjutantError(f"Training failed. {cause or 'It was stopped, or its output above says why.'}")
        (scratch / "model.tar.gz").replace(model)
    finally:
        process.kill()
        process.wait()
        shutil.rmtree(scratch, ignore_errors=True)
    for old in sorted(model.parent.glob("*.tar.gz"), key=lambda file: file.stat().st_mtime)[:-_MODELS_KEPT]:
        old.unlink()
