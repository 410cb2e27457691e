"""Completing a follow-up from the question before it, so that it can be searched alone."""

import math
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from adjutant.dialogue.memory import Cited, SavedQuestion
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.swapping import Swapper
from adjutant.ranking.facets import Facets
from adjutant.ranking.logit import Logit
from adjutant.ranking.retrievers.words import WordScores
from adjutant.search.index import HITS
from adjutant.search.query import Query
from adjutant.search.snapshot import Snapshot
from adjutant.text.normalise import fold, fold_aligned
from adjutant.text.patterns import folded_pattern
from adjutant.text.trimming import letters_of
from adjutant.understanding.parse import Parse

_LONGEST_TOPIC = 40
_LONGEST_FOLLOWUP = 45
_MOST_LATER_TURNS = 2  # that are kept, besides the one that opened the topic
TELLING_TURN = 3  # characters of its own, from which a later turn adds to the subject
_INPUTS = ("bias", "length", "own_length", "repeats", "gives_facet", "glossary", "best", "lead", "in_document")


class FollowUpForms:
    """The forms of data/lexicon/followups.yml, such as 那…呢."""

    def __init__(self, content: Mapping[str, Any], parts: Parts, swapper: Swapper, facets: Facets) -> None:
        self._swaps = [folded_pattern(pattern) for pattern in content["swap"]]
        self._new_topic = folded_pattern(content["new_topic"])
        self._cues = {name: folded_pattern(pattern) for name, pattern in content["cues"].items()}
        self._parts = parts
        self._swapper = swapper
        self._facets = facets
        self.inputs = (*_INPUTS, *self._cues)

    def complete(self, text: str, last: SavedQuestion) -> SavedQuestion | None:
        """The completed question where the message's form settles the matter; None where the model must."""
        typed = letters_of(text)
        bare = fold_aligned(typed)
        if self._new_topic.match(bare.text) or len(typed) > _LONGEST_FOLLOWUP:
            return SavedQuestion(text=text)
        swap = next(filter(None, (pattern.match(bare.text) for pattern in self._swaps)), None)
        if swap and not self._parts.asking.search(swap[1]) and not self._cues["pointer"].fullmatch(swap[1]):
            focus = typed[slice(*bare.span(*swap.span(1)))]
            earlier = last.focus if last.follows == "swap" else ""
            return SavedQuestion(text=self._swapper.swapped(last.text, focus, earlier), follows="swap", focus=focus)
        if not self._parts.own_words(text):
            return self.continued(text, last)
        return None if self._parts.has_request(text) else SavedQuestion(text=text)

    def may_stand_alone(self, text: str) -> bool:
        """Whether it has a subject's worth of words, and none of the cues of a follow-up."""
        bare = letters_of(fold(text))
        cued = any(cue.search(bare) for cue in self._cues.values())
        return not cued and len(self._parts.own_words(text)) >= TELLING_TURN

    def continued(self, text: str, last: SavedQuestion) -> SavedQuestion:
        """The subject of the turns before, and then the text."""
        opening, *later = (*last.earlier, last.focus) if last.earlier else (last.text,)
        later = later[-_MOST_LATER_TURNS:]
        telling = [turn for turn in later if len(self._parts.own_words(turn)) >= TELLING_TURN]
        topic = " ".join(map(self._subject, (opening, *telling[-1:])))
        return SavedQuestion(text=f"{topic} {text}", follows="aspect", focus=text, earlier=(opening, *later))

    def _subject(self, turn: str) -> str:
        """Without the asking words that would draw the old answer again. A story's end is nearest to its question."""
        folded = fold_aligned(turn)
        asking = {i for match in self._parts.asking.finditer(folded.text) for i in range(*folded.span(*match.span()))}
        return "".join(c for i, c in enumerate(turn) if i not in asking)[-_LONGEST_TOPIC:].strip()

    def evidence(
        self,
        parse: Parse,
        last: SavedQuestion,
        previous: Cited | None,
        snapshot: Snapshot,
        make_query: Callable[[str], Query],
        entity_types: Collection[str],
    ) -> dict[str, float]:
        """The model's inputs.

        A message that stands alone names who it is for, and finds one article well ahead of the rest. One that does
        not is short, finds many articles about equally, and finds something in the document that was last quoted.
        """
        text = self._facets.without_denials(parse.text.strip())
        query = make_query(text)
        words = WordScores(snapshot, query, snapshot.index.search(query.weights, HITS))
        shares = {place: words.share(place) for place in words.ranks}
        scores = sorted(shares.values(), reverse=True) or [1e-6]
        quoted = snapshot.named(previous.document) if previous else []
        own, before = self._parts.own_words(text), self._parts.own_words(last.text)
        types = {entity.type for entity in parse.entities}
        bare = letters_of(fold(text))
        return {
            "bias": 1.0,
            "length": math.log(len(bare) or 1),
            "own_length": math.log1p(len(own)),
            "repeats": len(set(own) & set(before)) / max(len(set(own)), 1),
            "gives_facet": float(bool(self._facets.said(parse.text))),
            "glossary": min(len(query.expansions), 3),
            "best": scores[0],
            "lead": 1 - scores[min(5, len(scores) - 1)] / scores[0],
            "in_document": max((shares[place] for place in shares if place[0] in quoted), default=0.0) / scores[0],
            **{f"has_{kind}": float(kind in types) for kind in entity_types},
            **{name: float(bool(cue.search(bare))) for name, cue in self._cues.items()},
        }


class FollowUpModel:
    """Chinese leaves a known subject out with no mark, so where a message's form does not tell, a model weighs it."""

    def __init__(self, model: Logit, forms: FollowUpForms) -> None:
        self._model, self.forms = model, forms
        self._entity_types = [name.removeprefix("has_") for name in model.weights if name.startswith("has_")]

    @classmethod
    def load(cls, path: Path, forms: FollowUpForms) -> "FollowUpModel":
        """Any entity type can be weighed: no message holds one that this project does not have."""
        return cls(Logit.load(path, lambda name: name in forms.inputs or name.startswith("has_")), forms)

    def complete(
        self,
        parse: Parse,
        last: SavedQuestion,
        previous: Cited | None,
        snapshot: Snapshot,
        make_query: Callable[[str], Query],
        continuing: bool = False,
    ) -> SavedQuestion:
        """The message as a question that stands alone. With `continuing`, it is known to keep the topic."""
        text = parse.text.strip()
        if continuing:
            return self.forms.continued(text, last)
        if settled := self.forms.complete(text, last):
            return settled
        evidence = self.forms.evidence(parse, last, previous, snapshot, make_query, self._entity_types)
        follows = self._model.probabilities([evidence])[0] >= 0.5
        return self.forms.continued(text, last) if follows else SavedQuestion(text=text)
