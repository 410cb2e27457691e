"""Word's automatic numbering, counted as Word counts it (ECMA-376 part 1, section 17.9)."""

import re
from dataclasses import dataclass

from docx.oxml.ns import nsmap

from adjutant.library.readers.numbering import bullet_mark, number_mark, spell_number
from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.office.ooxml import ON
from adjutant.library.readers.office.symbols import in_font
from adjutant.library.readers.word.elements import font_of, qn, value


@dataclass(frozen=True)
class _Level:
    style: str
    pattern: str
    fonts: Element | None
    start: int
    restart: int | None  # the deepest level, counted from 1, that starts this one again
    arabic: bool
    spaced: bool
    paragraph_style: str | None

    @classmethod
    def of(cls, level: Element) -> "_Level":
        restart = value(level, "w:lvlRestart")
        return cls(
            style=value(level.find(".//w:numFmt", nsmap), ".") or "decimal",
            pattern=(value(level, "w:lvlText") or "")[:100],
            fonts=level.find("w:rPr/w:rFonts", nsmap),
            start=int(value(level, "w:start") or 0),
            restart=None if restart is None else int(restart),
            arabic=value(level, "w:isLgl") in ON,
            spaced=value(level, "w:suff") != "nothing",
            paragraph_style=value(level, "w:pStyle"),
        )


class Lists:
    """A document's lists, and how far each has counted."""

    def __init__(self, numbering: Element | None) -> None:
        self._levels: dict[str, dict[int, _Level]] = {}
        self._counters: dict[str, dict[int, int]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        if numbering is None:
            return
        abstracts = {a.get(qn("w:abstractNumId")): a for a in numbering.iterfind("w:abstractNum", nsmap)}
        linked = {link: a for a in abstracts.values() if (link := value(a, "w:styleLink"))}
        shared: dict[Element, dict[int, int]] = {}
        for instance in numbering.iterfind("w:num", nsmap):
            abstract = abstracts.get(value(instance, "w:abstractNumId"))
            abstract = linked.get(value(abstract, "w:numStyleLink") or "", abstract)
            if abstract is None:
                continue
            name = instance.get(qn("w:numId"))
            levels = [*abstract.iterfind("w:lvl", nsmap), *instance.iterfind("w:lvlOverride/w:lvl", nsmap)]
            self._levels[name] = {int(level.get(qn("w:ilvl"))): _Level.of(level) for level in levels}
            # Lists of one definition count on from each other, unless one says where it starts.
            self._counters[name] = shared.setdefault(abstract, {})
            for override in instance.iterfind("w:lvlOverride", nsmap):
                if start := value(override, "w:startOverride"):
                    self._restarts[name, int(override.get(qn("w:ilvl")))] = int(start)

    def next(self, name: str | None, depth: str | None, paragraph_style: str | None) -> str:
        """Count a paragraph of this list, and return what Word shows before it."""
        if name is None or name not in self._levels:
            return ""
        levels, counters = self._levels[name], self._counters[name]
        styled = (at for at, level in levels.items() if paragraph_style and level.paragraph_style == paragraph_style)
        at = int(depth) if depth else next(styled, 0)
        if at not in levels:
            return ""
        level = levels[at]
        counters[at] = self._restarts.pop((name, at), counters.get(at, level.start - 1) + 1)
        for other, its in levels.items():
            if other < at:
                counters.setdefault(other, its.start)
            elif other > at and (its.restart is None or at < its.restart):
                counters.pop(other, None)
        if level.style == "bullet":
            return bullet_mark(in_font(level.pattern, font_of(level.fonts)))

        def spelt(match: re.Match[str]) -> str:
            shown = int(match[1]) - 1
            style = "decimal" if level.arabic or shown not in levels else levels[shown].style
            return spell_number(counters.get(shown, 1), style)

        return number_mark(re.sub(r"%([1-9])", spelt, level.pattern), level.spaced)
