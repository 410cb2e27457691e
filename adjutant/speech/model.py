"""Where Whisper comes from, and where its converted form is kept. Nothing here imports the extra."""

import hashlib
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from adjutant.errors import AdjutantError
from adjutant.neural.sources import Role
from adjutant.neural.weights import convert_once
from adjutant.settings import Settings

_FORMAT = 1


class _Whisper(Role):
    def chosen(self, settings: Settings) -> str:
        return settings.speech_model

    @property
    def ways_on(self) -> str:
        return (
            f"Either set ADJUTANT_SPEECH_MODEL to a folder that holds {', '.join(self.files)} from "
            f"https://huggingface.co/{self.repository}, as `adjutant fetch-speech FOLDER` makes one, "
            "or set ADJUTANT_SPEECH=off."
        )


WHISPER = _Whisper(
    "speech model",
    "openai/whisper-small",
    "973afd24965f72e36ca33b3055d56a652f456b4d",
    ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors"),
    megabytes=970,
)


def model_folder(settings: Settings) -> Path:
    recipe = f"{_FORMAT} {WHISPER.revision} {WHISPER.chosen(settings)}"
    return settings.home / "models" / f"speech-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"


def prepare(settings: Settings) -> Path:
    """The converted model, which is fetched and converted unless it is whole already."""
    if not find_spec("faster_whisper"):
        raise AdjutantError(
            "ADJUTANT_SPEECH is on, but the `speech` extra is not installed. Run `make setup` in a checkout, "
            "or `pip install 'adjutant[speech]'` beside a wheel; or set ADJUTANT_SPEECH=off."
        )
    folder = model_folder(settings)
    return convert_once(settings, WHISPER, folder, lambda source: _convert(source, folder))


def _convert(source: Path, folder: Path) -> None:
    """In a process of its own, which keeps CTranslate2 and a gigabyte of weights out of the server's."""
    command = [sys.executable, "-m", "adjutant.speech.conversion", str(source), str(folder)]
    if (result := subprocess.run(command, capture_output=True, text=True)).returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or "it was stopped, perhaps for want of 1.5 GB of memory"
        raise AdjutantError(f"The speech model in {source} cannot be converted ({cause}). {WHISPER.ways_on}")
