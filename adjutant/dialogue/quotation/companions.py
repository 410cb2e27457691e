"""The clauses that must be quoted with another, because it would mislead without them."""

from collections.abc import Iterable
from functools import cached_property

from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.dialogue.quotation.outline import Outline
from adjutant.library.clauses import PARAGRAPH
from adjutant.library.structure.markers import article_mark, point
from adjutant.search.profile import Profile
from adjutant.text.normalise import fold, normalise
from adjutant.text.patterns import folded_pattern

# The unit of a figure in normalised text, other than of a citation.
_UNIT = folded_pattern(r"(?<![第前之\d])\d+個?([^\W\d項款目條])")
# A special case may count in weeks what the rule counts in days.
_PERIODS = str.maketrans(dict.fromkeys(fold("天週周星月"), "日"))
_EXCEPT = folded_pattern(r"除[^,。;]{0,6}[前第][^,。;]{0,20}外")


class Companions:
    """For one article: its catch-all items, and which of its clauses alter which."""

    def __init__(self, profile: Profile, drafting: Drafting) -> None:
        self.outline = Outline(profile.article.text, profile.clauses)
        self._text = profile.article.text
        self._is_rule = bool(article_mark(profile.article.label) or point(profile.article.label))
        self._drafting = drafting
        self._words = [fold(words) for words in self.outline.words]

    def catch_alls(self, number: int) -> list[int]:
        """Of the list that this item is in, the other items that take whatever the rest do not name."""
        items = self.outline.neighbours(number)
        found = [i for i in items if self._drafting.catch_all.search(self._words[i])]
        found += [i for i in items[-1:] if self._drafting.last_catch_all.search(self._words[i])]
        return [i for i in dict.fromkeys(found) if i != number]

    def with_alterations(self, numbers: Iterable[int]) -> list[int]:
        """These clauses, then those that alter them or anything in their lists, then those that alter those."""
        found = dict.fromkeys(numbers)
        pending = list(found)
        while pending:
            number = pending.pop()
            related = {*self.outline.above(number), *self.outline.below(number)}
            new = sorted({i for each in related for i in self._altered_by.get(each, ())} - found.keys())
            found |= dict.fromkeys(new)
            pending += new
        return list(found)

    @cached_property
    def _altered_by(self) -> dict[int, set[int]]:
        altered: dict[int, set[int]] = {}
        for number in range(len(self._words)):
            for target in self._altered(number):
                altered.setdefault(target, set()).add(number)
            if self._defers(number):
                altered.setdefault(number, set()).update(self.outline.pointed_to(number))
            if (last := self._item_before_proviso(number)) is not None:
                altered.setdefault(number, set()).add(last)
        return altered

    def _altered(self, number: int) -> Iterable[int]:
        outline, drafting, clause = self.outline, self._drafting, self.outline.clauses[number]
        words, paragraph = self._words[number], outline.paragraph_of[number]
        if drafting.note.match(fold(self._text[slice(*clause.own)])):
            earlier = range(number)
            return earlier if any(outline.clauses[i].row for i in earlier) else self._preceding(number)
        if drafting.delegates.match(words):
            return ()
        pointed = outline.pointed_to(number)
        # In a rule a sentence bears on those before it. In a manual's prose it is more often just the next fact.
        if clause.continues and (self._is_rule or drafting.alters_last.search(words)):
            pointed |= {i for i in outline.paragraphs[paragraph] if i < number}
        if clause.depth <= PARAGRAPH and not clause.row and drafting.alters_last.search(words):
            return pointed or self._preceding(number)
        if clause.depth > PARAGRAPH and drafting.catch_all.search(words):
            return ()  # whether it goes along depends on the question
        if drafting.alters.search(words):
            return pointed
        # Another figure of the same unit for the same matter is a special case, however it is worded.
        units = _units(words) if pointed else set()
        return [i for i in pointed if units and units & _units(self._words[i])]

    def _preceding(self, number: int) -> list[int]:
        """The last paragraph that is not itself a note or an exception, and all that follows it up to this clause."""
        outline, opening = self.outline, (self._drafting.note, self._drafting.alters_last)
        starts = [first for first, *_ in outline.paragraphs if first < number]
        plain = (i for i in reversed(starts) if not any(pattern.match(self._words[i]) for pattern in opening))
        return list(range(next(plain, 0), number))

    def _defers(self, number: int) -> bool:
        """Whether the clause holds only where another does not, as with 除第三項規定外, and that other comes later."""
        return bool(_EXCEPT.search(self._words[number])) and min(self.outline.pointed_to(number), default=0) > number

    def _item_before_proviso(self, number: int) -> int | None:
        """A proviso after a list may be the last item's alone, so it is never shown away from that item."""
        clause = self.outline.clauses[number]
        if clause.depth <= PARAGRAPH:
            return None
        last = list(self.outline.below(self.outline.neighbours(number)[-1]))[-1]
        end = self.outline.clauses[last].own[1]
        follows = any(start >= end and not self._text[end:start].strip() for start, _ in clause.needs)
        return last if follows else None


def _units(words: str) -> set[str]:
    return set(_UNIT.findall(normalise(words).translate(_PERIODS)))
