"""Where Whisper comes from, and where its converted form is kept. Nothing here needs the extra until it converts."""

import hashlib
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

    def convert(source: Path) -> None:
        from adjutant.speech.conversion import convert

        try:
            convert(source, folder)
        except ValueError as error:
            raise AdjutantError(
                f"{source} does not hold a whole Whisper for Chinese ({error}). {WHISPER.ways_on}"
            ) from error

    return convert_once(settings, WHISPER, folder, convert)
