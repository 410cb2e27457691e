"""Word segmentation and parts of speech."""

from __future__ import annotations

from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from adjutant.settings import Settings
from adjutant.understanding.exports import State
from adjutant.understanding.lexicon import Lexicon, read_lexicon
from adjutant.understanding.segmenters import Segmenter, SegmenterChoice, segment

from .messages import SEGMENTER, SENTENCE
from .stored import Stored

_RASA_OPTIONS = {"intent_tokenization_flag": False, "intent_split_symbol": "_"}


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=True)
class ChineseTokenizer(Stored, Tokenizer):
    """Cuts each message with the chosen segmenter, and leaves the words for the extractor and the classifier."""

    _segmenter: Segmenter

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        Stored.__init__(self, config, storage, resource)
        Tokenizer.__init__(self, _RASA_OPTIONS)
        self._choice = SegmenterChoice.of(config)

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        # For a node that it restores from its cache, Rasa passes the cached output here as the config.
        choice = SegmenterChoice.of({key: value for key, value in config.items() if key != "output"})
        return super().fingerprint_addon(config) + choice.identity(Settings.load())

    def train(self, training_data: TrainingData) -> Resource:
        """Keep the dictionary with the model, which then cuts as it did in training."""
        return self.store(read_lexicon(Settings.load().data).dict())

    def restore(self, state: State) -> None:
        self._segmenter = self._choice.load(Settings.load(), Lexicon(**state))

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        text = message.get(attribute)
        sentence = segment(self._segmenter, text)
        if attribute == "text":
            message.set(SENTENCE, sentence)
            message.set(SEGMENTER, self._segmenter.identity)
        return [Token(text[t.start : t.end], t.start, t.end, {"pos": t.pos}, t.text) for t in sentence.tokens]
