"""How the clauses of one article stand to each other: its lists, and what 前項 or 第二款 points to."""

from collections.abc import Iterator, Sequence

from adjutant.library.clauses import CAPTION, PARAGRAPH, Clause
from adjutant.text.list_marks import without_mark
from adjutant.text.normalise import fold, normalise
from adjutant.text.patterns import folded_pattern

# These match normalised text.
_STEP = folded_pattern(
    r"(?P<range>至)?(?:第(?P<number>\d+)|前(?P<back>\d*|[開列述揭]?各))(?P<unit>[項款目條點])(?:之\d+)?"
    r"|(?P<above>前[述開揭列]|上[述開揭列]|^以上)"
)
# What may stand between the steps of one reference, as in 第一項前段及第二項.
_JOINT = folded_pattern(r"(?:前段|後段|但書|本文|[、及或與和]|\s)*")
_PARAGRAPH, _ITEM, _SUBITEM = (fold(unit) for unit in "項款目")


class Outline:
    """Clauses are named by their numbers, as in `Profile.clauses`."""

    def __init__(self, text: str, clauses: Sequence[Clause]) -> None:
        self.clauses = clauses
        self.words = [without_mark(text[slice(*clause.own)]) for clause in clauses]
        self._items: dict[int | None, list[int]] = {}
        self.paragraphs: list[list[int]] = []  # each with its sentences, its lists and its table
        self.paragraph_of: list[int] = []
        for number, clause in enumerate(clauses):
            listed = clause.depth > PARAGRAPH or clause.row
            if listed:
                self._items.setdefault(clause.lead, []).append(number)
            after_caption = number == 1 and clauses[0].depth == CAPTION
            if not self.paragraphs or not (listed or clause.continues or after_caption):
                self.paragraphs.append([])
            self.paragraphs[-1].append(number)
            self.paragraph_of.append(len(self.paragraphs) - 1)

    def items(self, lead: int) -> list[int]:
        return self._items.get(lead, [])

    def neighbours(self, number: int) -> list[int]:
        """The items of the list, or the rows of the table, that this clause is one of. None for a paragraph."""
        clause = self.clauses[number]
        if clause.depth <= PARAGRAPH and not clause.row:
            return []
        return [i for i in self._items[clause.lead] if self.paragraph_of[i] == self.paragraph_of[number]]

    def above(self, number: int) -> Iterator[int]:
        """This clause, and then the lead-ins above it."""
        step: int | None = number
        while step is not None:
            yield step
            step = self.clauses[step].lead

    def below(self, number: int) -> Iterator[int]:
        """This clause, and then everything in its list."""
        yield number
        for item in self.items(number):
            yield from self.below(item)

    def pointed_to(self, number: int) -> set[int]:
        """The clauses of this article that the clause's words point to, with everything listed under them."""
        text = normalise(self.words[number])
        found: list[tuple[str, list[int]]] = []
        elsewhere, done, last = False, None, 0
        within: dict[str, list[int]] = {}
        for step in _STEP.finditer(text):
            if done is None or not _JOINT.fullmatch(text, done, step.start()) or step["back"] is not None:
                elsewhere, within = False, {}
            adjoins, done, unit = done == step.start() and not step["range"], step.end(), step["unit"]
            if step["above"]:
                found.append(("", self._before(number)))
            elif unit not in (_PARAGRAPH, _ITEM, _SUBITEM):
                elsewhere = True
            elif not elsewhere:
                if adjoins and within and found[-1][0] != unit:
                    found.pop()  # 前項第二款 points to the item alone
                parts, here = self._parts(number, unit, within)
                if step["number"]:
                    first, last = last if step["range"] else int(step["number"]) - 1, int(step["number"])
                else:
                    back = step["back"] or "1"
                    first, last = here - int(back) if back.isdigit() else 0, here
                within[unit] = [i for part in parts[max(first, 0) : last] for i in part]
                found.append((unit, within[unit]))
        return {i for _, numbers in found for i in numbers} - {number}

    def _before(self, number: int) -> list[int]:
        """What 上述 means: the items before this item, or else the paragraph before."""
        paragraph = self.paragraph_of[number]
        earlier = [i for i in self.paragraphs[paragraph] if i < number]
        return earlier or (self.paragraphs[paragraph - 1] if paragraph else [])

    def _parts(self, number: int, unit: str, within: dict[str, list[int]]) -> tuple[list[list[int]], int]:
        """The parts that this unit counts, seen from the clause, and how many of them come before the clause."""
        outer = within.get(_ITEM) if unit == _SUBITEM else within.get(_PARAGRAPH) if unit == _ITEM else None
        path = [i for i in self.above(number) if self.clauses[i].depth > PARAGRAPH][::-1]
        if unit == _PARAGRAPH and (len(self.paragraphs) > 1 or not path):
            return self.paragraphs, self.paragraph_of[number]
        if outer is None and path:
            # An office's own rules also say 項 of the items of a list.
            items = self.neighbours(path[min(len(path) - 1, int(unit == _SUBITEM))])
        else:
            scope = (outer or [])[int(unit == _SUBITEM) :] if outer is not None else self._before(number)
            items = next(filter(None, map(self.neighbours, scope)), [])
        parts = [list(self.below(item)) for item in items]
        return parts, sum(part[-1] < number for part in parts)
