"""Word segmentation with parts of speech, by the segmenter that config.yml names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ValidationError

from adjutant.datafiles import read_yaml
from adjutant.errors import AdjutantError
from adjutant.settings import Settings
from adjutant.understanding.cleaning import clean_aligned
from adjutant.understanding.lexicon import Lexicon
from adjutant.understanding.segmenters.ckip import CkipSegmenter, default_folder, model_identity
from adjutant.understanding.segmenters.jieba import JiebaSegmenter
from adjutant.understanding.sentence import Sentence


class Segmenter(Protocol):
    """What jieba and CKIP both provide, so that the models need not know which one cut the text."""

    identity: str  # differs whenever the same text and dictionary could be cut differently

    def cut(self, text: str) -> list[tuple[str, str]]:
        """Cleaned text as words, each with its part of speech."""


class SegmenterChoice(BaseModel, extra="forbid", allow_mutation=False):
    """The tokenizer's entry in config.yml, checked."""

    segmenter: Literal["jieba", "ckip"] = "jieba"
    ckip_folder: Path | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "SegmenterChoice":
        try:
            return cls(**options)
        except ValidationError as error:
            option = str(error.errors()[0]["loc"][0])
            raise AdjutantError(
                f"The tokenizer in config.yml has '{option}: {options[option]}'. "
                "It takes 'segmenter: jieba' or 'segmenter: ckip', and 'ckip_folder: PATH'."
            ) from error

    @classmethod
    def configured(cls, project: Path) -> "SegmenterChoice":
        """As the project's config.yml has it, read without Rasa."""
        for step in read_yaml(project / "config.yml").get("pipeline") or ():
            if step.get("name", "").endswith(".ChineseTokenizer"):
                return cls.of({key: value for key, value in step.items() if key != "name"})
        return cls()

    def folder(self, settings: Settings) -> Path:
        return settings.project / self.ckip_folder.expanduser() if self.ckip_folder else default_folder(settings)

    def identity(self, settings: Settings) -> str:
        """That of the segmenter which `load` would give."""
        return model_identity(self.folder(settings)) if self.segmenter == "ckip" else JiebaSegmenter.identity

    def load(self, settings: Settings, lexicon: Lexicon) -> Segmenter:
        if self.segmenter == "ckip":
            return CkipSegmenter(self.folder(settings), lexicon.vocabulary())
        return JiebaSegmenter(lexicon.vocabulary())


def segment(segmenter: Segmenter, text: str) -> Sentence:
    cleaned = clean_aligned(text)
    return Sentence(text, cleaned, tuple(segmenter.cut(cleaned.text)) if cleaned.text else ())
