"""The segmenter, the CRF and the SVM as one object, for use without Rasa."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from adjutant.derived import derived, file_stamps
from adjutant.settings import Settings
from adjutant.understanding.document_names import DocumentNames
from adjutant.understanding.entity_model import EntityModel
from adjutant.understanding.examples import Example, example_files, labelled, read_examples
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
    key = fingerprint(lexicon, segmenter, _learnt_from(kind, examples))
    return exported(home, kind, key, lambda: _train(kind, lexicon, examples, sentence))


def load_understanding(settings: Settings) -> Understanding:
    """The project's models, as `rasa train` exported them. They are trained here if no export fits."""
    lexicon = read_lexicon(settings.data)
    segmenter = SegmenterChoice.configured(settings.project).load(settings, lexicon)
    sentence = cache(lambda text: segment(segmenter, text))
    examples = cache(lambda: read_examples(settings.data))
    # Reading the examples only to learn that they are the same takes longer than loading the models.
    keys = derived(
        "understanding",
        (fingerprint(lexicon, segmenter.identity), file_stamps(example_files(settings.data))),
        lambda: {kind: fingerprint(lexicon, segmenter.identity, _learnt_from(kind, examples())) for kind in _TRAINERS},
    )

    def state(kind: str) -> State:
        return exported(settings.home, kind, keys[kind], lambda: _train(kind, lexicon, examples(), sentence))

    return Understanding(lexicon, segmenter, EntityModel(state("entities")), IntentModel(state("intents")))


def _learnt_from(kind: str, examples: Sequence[Example]) -> Sequence[Example]:
    return labelled(examples) if kind == "entities" else examples


def _train(kind: str, lexicon: Lexicon, examples: Sequence[Example], sentence: Callable[[str], Sentence]) -> State:
    return _TRAINERS[kind]([(example, sentence(example.text)) for example in _learnt_from(kind, examples)], lexicon)
