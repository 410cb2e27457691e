"""Slot filling with one linear-chain CRF for each entity type."""

import base64
import re
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pycrfsuite

from adjutant.understanding.document_names import DOCUMENT, DocumentNames
from adjutant.understanding.examples import Example
from adjutant.understanding.exports import State
from adjutant.understanding.features.entities import EntityFeatures, places
from adjutant.understanding.lexicon import Lexicon
from adjutant.understanding.parse import Entity
from adjutant.understanding.sentence import Sentence

_TRAINING = {"c1": 0.02, "c2": 0.05, "max_iterations": 80, "feature.possible_transitions": True}
_SPAN = re.compile("S|BI*E")


class EntityModel:
    """Finds the entities in a sentence, with the CRFs that training exported."""

    def __init__(self, state: State) -> None:
        self._features = EntityFeatures(Lexicon(**state["lexicon"]))
        # CRFsuite reads these buffers for as long as its taggers live, and does not copy them.
        self._buffers = {kind: base64.b64decode(model) for kind, model in state["models"].items()}
        self.types = tuple(self._buffers)
        self._taggers = {kind: pycrfsuite.Tagger() for kind in self._buffers}
        for kind, tagger in self._taggers.items():
            tagger.open_inmemory(self._buffers[kind])
        self._lock = threading.Lock()  # a tagger holds the sentence that it is working on

    @staticmethod
    def train(examples: Sequence[tuple[Example, Sentence]], lexicon: Lexicon) -> State:
        features = EntityFeatures(lexicon)
        rows = [features(sentence) for _, sentence in examples]
        models = {}
        for kind in sorted({entity.type for example, _ in examples for entity in example.entities} - {DOCUMENT}):
            trainer = pycrfsuite.Trainer(params=_TRAINING, verbose=False)
            used = features.prefixes(kind)
            for (example, sentence), described in zip(examples, rows, strict=True):
                if described:
                    chosen = [[feature for feature in row if feature.startswith(used)] for row in described]
                    trainer.append(chosen, _labels(sentence, (e for e in example.entities if e.type == kind)))
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "model")
                trainer.train(str(path))
                models[kind] = base64.b64encode(path.read_bytes()).decode()
        return {"lexicon": lexicon.dict(), "models": models}

    def find(self, sentence: Sentence, names: DocumentNames | None = None) -> tuple[Entity, ...]:
        """Entities in the order written. Of two that overlap, a document's name stays, or else the surer one."""
        if not sentence.words:
            return ()
        # One description serves every tagger, since each passes over the features that it was not trained on.
        described = pycrfsuite.ItemSequence(self._features(sentence))
        with self._lock:
            found = [entity for kind in self._taggers for entity in self._tag(kind, described, sentence)]
        found.sort(key=lambda entity: -entity.confidence)
        kept = []
        taken: set[int] = set()
        for entity in (names.find(sentence.original) if names else []) + found:
            if taken.isdisjoint(span := range(entity.start, entity.end)):
                taken.update(span)
                kept.append(entity)
        return tuple(sorted(kept, key=lambda entity: entity.start))

    def types_in(self, sentence: Sentence) -> set[str]:
        """Quicker than `find`, with no spans or confidences to work out."""
        described = pycrfsuite.ItemSequence(self._features(sentence))
        with self._lock:
            return {kind for kind, tagger in self._taggers.items() if set(tagger.tag(described)) - {"O"}}

    def _tag(self, kind: str, described: pycrfsuite.ItemSequence, sentence: Sentence) -> Iterator[Entity]:
        tagger = self._taggers[kind]
        labels = tagger.tag(described)
        for match in _SPAN.finditer("".join(label[0] for label in labels)):
            start, end = sentence.cleaned.span(*match.span())
            confidence = min(1.0, *(tagger.marginal(labels[i], i) for i in range(*match.span())))
            yield Entity(kind, sentence.original[start:end], start, end, confidence, labels[match.start()][1:] or None)


def _labels(sentence: Sentence, entities: Iterable[Entity]) -> list[str]:
    labels = ["O"] * len(sentence.cleaned.text)
    for entity in entities:
        inside = sentence.inside(entity.start, entity.end)
        for index, place in zip(inside, places(len(inside)), strict=False):
            labels[index] = place + (entity.role or "")
    return labels
