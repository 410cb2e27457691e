"""Word segmentation and parts of speech, and what the components after it read from its messages."""

from __future__ import annotations

from typing import Any

from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from adjutant.settings import Settings
from adjutant.understanding.examples import Example, canonical
from adjutant.understanding.exports import State, fingerprint, read_state, write_state
from adjutant.understanding.lexicon import Lexicon, read_lexicon
from adjutant.understanding.model import trained
from adjutant.understanding.parse import Entity
from adjutant.understanding.segmenters import Segmenter, SegmenterChoice, segment
from adjutant.understanding.sentence import Sentence

_WORDS = "segmented_words"
_SEGMENTER = "segmenter"
_RASA_OPTIONS = {"intent_tokenization_flag": False, "intent_split_symbol": "_"}


class Stored:
    """A component whose trained state is one file in Rasa's model."""

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        self._storage, self._resource = storage, resource

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Any:
        return cls(config, model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> Any:
        component = cls(config, model_storage, resource)
        with model_storage.read_from(resource) as folder:
            component.restore(read_state(folder / "state.json.gz"))
        return component

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        """Rasa's cache sees neither the engine's code nor the lexicon."""
        return fingerprint(read_lexicon(Settings.load().data))

    def restore(self, state: State) -> None:
        raise NotImplementedError

    def store(self, state: State) -> Resource:
        with self._storage.write_to(self._resource) as folder:
            write_state(folder / "state.json.gz", state)
        return self._resource


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=True)
class ChineseTokenizer(Stored, Tokenizer):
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
            message.set(_WORDS, sentence.words)
            message.set(_SEGMENTER, self._segmenter.identity)
        return [Token(text[t.start : t.end], t.start, t.end, {"pos": t.pos}, t.text) for t in sentence.tokens]


def sentence_of(message: Message) -> Sentence:
    return Sentence.of(message.get("text") or "", message.get(_WORDS, ()))


def entities_of(message: Message) -> tuple[Entity, ...]:
    text = message.get("text")
    return tuple(
        Entity(e["entity"], text[e["start"] : e["end"]], e["start"], e["end"], role=e.get("role"))
        for e in message.get("entities", ())
    )


def train_on(kind: str, training_data: TrainingData) -> State:
    """Train, and export for the action server, which runs the same models without Rasa."""
    settings = Settings.load()
    messages = {message.get("text"): message for message in training_data.intent_examples}
    examples = canonical(Example(m.get("text"), m.get("intent"), entities_of(m)) for m in training_data.intent_examples)
    segmenter = next((message.get(_SEGMENTER) for message in messages.values()), "")
    lexicon = read_lexicon(settings.data)
    return trained(kind, settings.home, lexicon, segmenter, examples, lambda text: sentence_of(messages[text]))
