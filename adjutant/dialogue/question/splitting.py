"""Finding the separate questions of one message: two asked together, or the two sides of a comparison."""

import re
from collections.abc import Mapping
from typing import Any

from adjutant.dialogue.parts import Parts
from adjutant.ranking.facets import Facets
from adjutant.reply import MOST_PASSAGES
from adjutant.text.normalise import fold, fold_aligned
from adjutant.text.patterns import folded_pattern

_PHRASE = re.compile(r"[^\s,，。;；!！?？]+[\s,，。;；!！?？]*")


class Splitter:
    """Reads a message with the patterns of data/lexicon/followups.yml."""

    def __init__(self, content: Mapping[str, Any], parts: Parts, facets: Facets) -> None:
        self._parts, self._facets = parts, facets
        self._closing, self._further = folded_pattern(content["closing"]), folded_pattern(content["further"])
        self._how_much = folded_pattern(content["how_much"])
        self._alternative = folded_pattern(content["alternative"])
        self._run_together = folded_pattern(f"(?:{content['closing']})(?={content['further']})")
        self._comparisons = [folded_pattern(pattern) for pattern in content["comparison"]]
        self._likenings = [folded_pattern(pattern) for pattern in content["likening"]]
        self._side: str = content["side"]

    def sides(self, text: str) -> list[str]:
        """A question about each of the things that the message compares, or nothing."""
        if things := self._pair(text, self._likenings):
            other, respect = self._divided(*things)
            if respect:
                return [things[0] if things[0].endswith(respect[:2]) else things[0] + respect, other + respect]
        return [self._side.format(thing) for thing in self._pair(text, self._comparisons) or things]

    def _pair(self, text: str, patterns: list[re.Pattern[str]]) -> list[str]:
        folded = fold_aligned(text)
        match = next(filter(None, (pattern.search(folded.text) for pattern in patterns)), None)
        things = [text[slice(*folded.span(*match.span(group)))] for group in (1, 2)] if match else []
        return things if all(map(self._parts.own_words, things)) else []

    def _divided(self, one: str, rest: str) -> tuple[str, str]:
        """The other thing ends as the first does (病假, 事假), or with a facet's word, or at 的 or a comma."""
        ends = [rest.find(one[-1], 1) + 1]
        ends += [
            rest.find(word) + len(word) for facet in self._facets.all.values() for word, _ in facet.mentions(rest)[:1]
        ]
        ends += [match.start() for match in re.finditer("[的,，]", rest)]
        end = next((end for end in ends if end > 1), len(rest))
        return rest[:end], rest[end:] if len(rest) - end > 1 else ""

    def questions(self, text: str) -> list[str]:
        """Each with the background that stands before it. What follows the last one goes with that."""
        phrases, pending = self._phrases(text), ""
        questions: list[str] = []
        for phrase, following in zip(phrases, [*phrases[1:], ""], strict=True):
            pending += phrase
            if self._ends_a_question(phrase, following) and (questions or self._parts.has_subject(pending)):
                questions.append(pending)
                pending = ""
        if questions and not self._parts.asks(pending):
            questions[-1] += pending
        else:
            questions.append(pending)
        kept = MOST_PASSAGES - 1
        return [each.strip() for each in (*questions[:kept], "".join(questions[kept:])) if each]

    def _phrases(self, text: str) -> list[str]:
        folded = fold_aligned(text)
        for match in reversed(list(self._run_together.finditer(folded.text))):
            end = folded.span(*match.span())[1]
            text = f"{text[:end]} {text[end:]}"
        return _PHRASE.findall(text) or [text]

    def _ends_a_question(self, phrase: str, following: str) -> bool:
        """An asking word alone does not, since stories and complaints hold them too."""
        if self._alternative.match(fold(following)):
            return False
        closed = any(
            match.end() == len(fold(phrase).rstrip(" \n,。!")) for match in self._closing.finditer(fold(phrase))
        )
        figures = all(self._how_much.search(fold(each)) and self._parts.own_words(each) for each in (phrase, following))
        return closed or figures or (self._parts.asks(phrase) and bool(self._further.match(fold(following))))
