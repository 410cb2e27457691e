"""Completing a follow-up from the question before it, so that it can be searched alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from adjutant.datafiles import read_yaml
from adjutant.dialogue.memory import Asked
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.swapping import Swapper
from adjutant.ranking.candidate import Question
from adjutant.ranking.retrieval import HITS, best_articles
from adjutant.search.shelf import Shelf
from adjutant.text.normalise import fold, fold_aligned
from adjutant.text.patterns import folded_pattern

_LONGEST_TOPIC = 40
_LONGEST_FOLLOWUP = 24


@dataclass(frozen=True)
class Completed:
    text: str
    follows: str | None = None  # as in Question
    focus: str = ""  # the words that this turn brought


class FollowUps:
    def __init__(self, path: Path, parts: Parts, swapper: Swapper, entity_types: Sequence[str]) -> None:
        content = read_yaml(path)
        self._swaps = [folded_pattern(pattern) for pattern in content["swap"]]
        self._new_topic = folded_pattern(content["new_topic"])
        self._cues = {name: folded_pattern(pattern) for name, pattern in content["cues"].items()}
        self._parts = parts
        self._swapper = swapper
        self._entity_types = entity_types

    def by_form(self, text: str, last: Asked) -> Completed | None:
        """The completed question where the message's form settles the matter; None where `evidence` must."""
        typed = "".join(filter(str.isalnum, text))
        bare = fold_aligned(typed)
        if self._new_topic.match(bare.text) or len(typed) > _LONGEST_FOLLOWUP:
            return Completed(text)
        swap = next(filter(None, (pattern.match(bare.text) for pattern in self._swaps)), None)
        if swap and not self._parts.asking.search(swap[1]) and not self._cues["pointer"].fullmatch(swap[1]):
            focus = typed[slice(*bare.span(*swap.span(1)))]
            earlier = last.focus if last.follows == "swap" else ""
            return Completed(self._swapper.swapped(last.text, focus, earlier), "swap", focus)
        if not self._parts.own_words(text):
            return self.continued(text, last)
        return None if self._parts.has_request(text) else Completed(text)

    def continued(self, text: str, last: Asked) -> Completed:
        """The last question's subject, without the asking words that would draw the old answer again, then the text."""
        previous = last.text.removesuffix(last.focus) if last.follows == "aspect" else last.text
        folded = fold_aligned(previous)
        asking = {i for match in self._parts.asking.finditer(folded.text) for i in range(*folded.span(*match.span()))}
        topic = "".join(c for i, c in enumerate(previous) if i not in asking)[:_LONGEST_TOPIC].strip()
        return Completed(f"{topic} {text}", "aspect", text)

    def evidence(self, shelf: Shelf, alone: Question, last: Asked, document: str | None) -> dict[str, float]:
        """Chinese leaves a known subject out with no mark, so whether a message stands alone has to be weighed.

        One that does names who it is for, and finds one article well ahead of the rest. One that does not is short,
        finds many articles about equally, and finds something in the `document` that was last quoted.
        """
        articles = best_articles(shelf, alone, shelf.index.search(alone.query.weights, HITS))
        scores = sorted((article.share for article in articles), reverse=True) or [1e-6]
        there = max((article.share for article in articles if article.profile.document.name == document), default=0.0)
        own, before = self._parts.own_words(alone.text), self._parts.own_words(last.text)
        types = {entity.type for entity in alone.parse.entities}
        bare = "".join(filter(str.isalnum, fold(alone.text)))
        return {
            "bias": 1.0,
            "length": math.log(len(bare)),
            "own_length": math.log1p(len(own)),
            "repeats": len(set(own) & set(before)) / max(len(set(own)), 1),
            "gives_facet": float(bool(alone.facets)),
            "glossary": min(len(alone.query.expansions), 3),
            "best": scores[0],
            "lead": 1 - scores[min(5, len(scores) - 1)] / scores[0],
            "in_document": there / scores[0],
            **{f"has_{kind}": float(kind in types) for kind in self._entity_types},
            **{name: float(bool(cue.search(bare))) for name, cue in self._cues.items()},
        }
