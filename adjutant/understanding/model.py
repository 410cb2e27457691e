"""The segmenter, the CRF and the SVM as one object, for use without Rasa."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from adjutant.settings import Settings
from adjutant.understanding.document_names import DocumentNames
from adjutant.understanding.entity_model import EntityModel
from adjutant.understanding.examples import Example, labelled, read_examples
from adjutant.understanding.exports import State, exported, fingerprint
from adjutant.understanding.intent_model import IntentModel
from adjutant.understanding.lexicon import Lexicon, read_lexicon
from adjutant.understanding.parse import Entity, Parse, Token
from adjutant.understanding.segmenters import Segmenter, SegmenterChoice, segment
from adjutant.understanding.sentence import Sentence

_TRAINERS: dict[str, Callable[[Sequence[tuple[Example, Sentence]], Lexicon], State]] = {
    "entities": EntityModel.train,
    "intents": IntentModel.train,
}


class Understanding:
    """Safe to share between threads."""

    def __init__(self, lexicon: Lexicon, segmenter: Segmenter, entities: EntityModel, intents: IntentModel) -> None:
        self._quantities = lexicon.quantities()
        self._segmenter = segmenter
        self._entities = entities
        self._intents = intents
        self.entity_types = entities.types

    def parse(self, text: str, names: DocumentNames | None = None) -> Parse:
        sentence = segment(self._segmenter, text)
        entities = self._entities.find(sentence, names)
        return Parse(text, self._intents.classify(sentence, entities), entities)

    def entities(self, text: str) -> tuple[Entity, ...]:
        return self._entities.find(segment(self._segmenter, text))

    def segment(self, text: str) -> list[Token]:
        return segment(self._segmenter, text).tokens

    def marks(self, text: str) -> tuple[bool, ...]:
        """Whether the text holds an entity of each of `entity_types`, and last, an amount with a quantifier."""
        sentence = segment(self._segmenter, text)
        held = self._entities.types_in(sentence) if sentence.words else ()
        return *(kind in held for kind in self.entity_types), bool(self._quantities.search(sentence.cleaned.text))


def trained(
    kind: str,
    home: Path,
    lexicon: Lexicon,
    segmenter: str,
    examples: Sequence[Example],
    sentence: Callable[[str], Sentence],
) -> State:
    """The model of entities or of intents for these examples: the export if there is one, or else a new export."""
    if kind == "entities":
        examples = labelled(examples)
    return exported(
        home,
        kind,
        fingerprint(lexicon, segmenter, examples),
        lambda: _TRAINERS[kind]([(example, sentence(example.text)) for example in examples], lexicon),
    )


def load_understanding(settings: Settings) -> Understanding:
    """The project's models, as `rasa train` exported them. They are trained here if no export fits."""
    lexicon = read_lexicon(settings.data)
    segmenter = SegmenterChoice.configured(settings.project).load(settings, lexicon)
    sentence = cache(lambda text: segment(segmenter, text))
    inputs = (settings.home, lexicon, segmenter.identity, read_examples(settings.data), sentence)
    entities, intents = EntityModel(trained("entities", *inputs)), IntentModel(trained("intents", *inputs))
    return Understanding(lexicon, segmenter, entities, intents)
