"""How likely it is that an entry answers a question which is worded otherwise.

A near miss shares most of its words with the entry, so what counts is as much what the two do not share.
"""

import json
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from adjutant.dialogue.entries.sameness import Sameness
from adjutant.dialogue.entries.shortlist import Near, gist_of
from adjutant.neural.sources import RERANKER
from adjutant.neural.weights import ENTRIES_GRAPH, converted_folder
from adjutant.ranking.answer_types import AnswerTypes
from adjutant.ranking.logit import Logit
from adjutant.ranking.stages.reranker import Scorer
from adjutant.search.query import Query
from adjutant.settings import Settings
from adjutant.text.terms import spell, squeeze, terms, units

# It goes with the matcher, which is no project's own, and so it lies here and not in data/models.
MODEL = Path(__file__).with_name("judging.json")
# The evidence that each neural model gives. There are weights for every choice of them.
NEURAL = {"matcher": ("matcher",), "encoder": ("cosine", "gist_cosine")}
_A_SMALL_EDIT = 0.5  # the share of their characters that the two have in common
_PAUSE = re.compile(r"[\s,，。;；!！?？]+")


class Verdict(NamedTuple):
    """What is thought of one entry for one question."""

    chance: float  # that it answers
    doubtful: bool = False  # the question has the form of a near miss
    partial: bool = False  # it leaves out some of the entry's subject, which the conversation may fill otherwise


@dataclass(frozen=True)
class _Reading:
    squeezed: str
    units: frozenset[str]
    subject: frozenset[str]  # the units that do not merely ask
    terms: frozenset[str]
    moods: frozenset[str]
    asking: frozenset[str]  # its asking words, and the type of answer that it wants
    negated: bool


def variant(evidence: dict[str, float]) -> str:
    return "+".join(["words", *(model for model, names in NEURAL.items() if names[0] in evidence)])


def closest(text: str, near: Near) -> str:
    """The entry's title or wording that is most like the text."""
    wordings = [asking.text for asking in near.standing.askings]
    likeness = near.likeness or [Indel.normalized_similarity(text, wording) for wording in wordings]
    return max(zip(likeness, wordings, strict=True))[1]


class Judge:
    """Logistic regression on the matcher's reading, the cosines, and the words in which the two differ."""

    def __init__(
        self, settings: Settings, query: Callable[[str], Query], sameness: Sameness, answer_types: AnswerTypes
    ) -> None:
        self._query, self._sameness, self._answer_types = query, sameness, answer_types
        neural = settings.recipe == "default" and settings.reranker != "off"
        self._settings = settings if neural else None
        self._read = lru_cache(4096)(self._reading)

    @cached_property
    def matcher(self) -> Scorer | None:
        """It comes with the pinned reranker, and takes memory only once there is an entry."""
        from adjutant.neural.cross_encoder import CrossEncoder

        folder = self._settings and converted_folder(self._settings, RERANKER)
        return CrossEncoder(folder, graph=ENTRIES_GRAPH).score if folder and (folder / ENTRIES_GRAPH).exists() else None

    @cached_property
    def _models(self) -> dict[str, Logit]:
        return {name: Logit(weights) for name, weights in json.loads(MODEL.read_bytes()).items()}

    def verdicts(self, text: str, shortlist: Sequence[Near]) -> list[Verdict]:
        return [
            Verdict(
                self._models[variant(row)].probabilities([row])[0],
                bool(row["other_mood"]) or self._is_a_small_edit(text, near),
                bool(row["left_out"]),
            )
            for near, row in zip(shortlist, self.evidence(text, shortlist), strict=True)
        ]

    def _is_a_small_edit(self, text: str, near: Near) -> bool:
        """Whether it, or a part of it, is one of the entry's wordings with a word or a negation more or otherwise.

        The models cannot tell another thing of the same kind from another word for the same thing.
        """
        every = [self._read(asking.text) for asking in near.standing.askings]
        parts = [self._read(part) for part in dict.fromkeys([text, *_PAUSE.split(text)])]
        pairs = ((Indel.normalized_similarity(p.squeezed, w.squeezed), p, w) for p in parts for w in every)
        likeness, asked, wording = max(pairs, key=lambda pair: pair[0])
        new = asked.subject.difference(*(each.units for each in every))
        return likeness >= _A_SMALL_EDIT and (bool(new) or asked.negated != wording.negated)

    def evidence(self, text: str, shortlist: Sequence[Near]) -> list[dict[str, float]]:
        rows = [near.evidence | self._differences(text, near) for near in shortlist]
        if rows and self.matcher:
            logits = self.matcher(text, [gist_of(near.standing, closest(text, near)) for near in shortlist])
            rows = [row | {"matcher": logit} for row, logit in zip(rows, logits, strict=True)]
        return rows

    def _differences(self, text: str, near: Near) -> dict[str, float]:
        asked, nearest = self._read(text), self._read(closest(text, near))
        every = [self._read(asking.text) for asking in near.standing.askings]
        unknown = asked.subject.difference(*(each.units for each in every), units(spell(gist_of(near.standing))))
        moods, asking = (frozenset[str]().union(*(getattr(e, name) for e in every)) for name in ("moods", "asking"))
        return {
            "constant": 1.0,
            "length": math.log1p(len(asked.squeezed)),
            "wordings": math.log(min(len(every), 4)),
            "likeness": Indel.normalized_similarity(asked.squeezed, nearest.squeezed),
            "its_terms": len(nearest.terms & asked.terms) / max(len(nearest.terms), 1),
            "unknown": math.log1p(len(unknown)),
            "all_known": float(not unknown),
            "unknown_figure": float(any(unit[1:2].isdigit() for unit in unknown)),
            "left_out": math.log1p(len(nearest.subject - asked.units)),
            "other_mood": float(bool(asked.moods and moods) and asked.moods.isdisjoint(moods)),
            "new_mood": float(bool(asked.moods - moods)),
            "same_asking": float(bool(asked.asking & asking)),
            "other_asking": float(bool(asked.asking) and asked.asking.isdisjoint(asking)),
            "negation_added": float(asked.negated and not any(each.negated for each in every)),
            "negation_dropped": float(nearest.negated and not asked.negated),
        }

    def _reading(self, text: str) -> _Reading:
        query, wanted = self._query(text), self._answer_types.asked(text)
        return _Reading(
            squeeze(text),
            frozenset(query.units),
            frozenset(units(query.subject)),
            frozenset(terms(query.subject)),
            self._sameness.moods(text),
            self._sameness.asking(text) | ({wanted.name} if wanted else set()),
            self._sameness.negated(text),
        )
