"""Struck-out text. A PDF has no such style: it draws a rule through the glyphs."""

from dataclasses import replace

from adjutant.library.readers.pdf.drawing.shapes import Box, Glyph, Glyphs, around, turned

# Heights above the baseline, as shares of the size. An underline is below it, and a rule over the line is near 1.
_LOWEST, _HIGHEST = 0.12, 0.62
_DASHES = set("-‐‑–—―─━－")
_COMBINING = set("\u0335\u0336")


def strike_out(glyphs: list[Glyph], rules: list[Box], fills: list[Box], paper: Box) -> tuple[list[Glyph], list[Box]]:
    """The glyphs, with no text in those that are struck, and the rules that strike nothing."""
    struck: set[int] = set()
    strokes: set[int] = set()
    for turn in {glyph.turn for glyph in glyphs}:
        level = turned((glyph for glyph in glyphs if glyph.turn == turn), turn, paper)
        places, tallest = Glyphs(level), max(glyph.size for glyph in level)
        drawn, covers = turned(rules, turn, paper), turned(fills, turn, paper)
        for number, rule in enumerate(drawn):
            if rule.width > rule.height and rule.lightness < 0.85:
                crossed = [glyph for glyph in places.within(rule, tallest, tallest) if _crosses(rule, glyph, covers)]
                if crossed and not _is_of_table(rule, crossed, drawn):
                    struck |= {glyph.order for glyph in crossed}
                    strokes.add(number)
        struck |= _typed_over(level, places)
    kept = [replace(glyph, text="") if glyph.order in struck else glyph for glyph in glyphs]
    return kept, [rule for number, rule in enumerate(rules) if number not in strokes]


def _crosses(rule: Box, glyph: Glyph, covers: list[Box]) -> bool:
    """A merged cell may be painted over the rules that would divide it."""
    through = _LOWEST < (glyph.baseline - rule.y) / glyph.size < _HIGHEST
    return through and not any(rule.order < cover.order < glyph.order and cover.holds(glyph) for cover in covers)


def _is_of_table(rule: Box, crossed: list[Glyph], rules: list[Box]) -> bool:
    """A rule between two rows runs from border to border, and meets at most a cell that overflows or spans both."""
    if around(crossed).width > 0.4 * rule.width:
        return False
    ends = [replace(rule, left=x, right=x) for x in (rule.left, rule.right)]
    return all(any(other.height > other.width and other.meets(end, 2) for other in rules) for end in ends)


def _typed_over(glyphs: list[Glyph], places: Glyphs) -> set[int]:
    """Some programs strike with dashes, as a typewriter did."""
    struck = set()
    for before, glyph in zip([None, *glyphs], glyphs, strict=False):
        if before and glyph.text in _COMBINING:
            struck |= {before.order, glyph.order}
        elif glyph.text in _DASHES:
            # A font's widths can be wrong, so that a hyphen seems to reach over what follows it.
            near = places.within(Box(glyph.left - glyph.size, glyph.y, glyph.right + glyph.size, glyph.y), 3, 3)
            earlier = [other for other in near if other.order < glyph.order and other.text not in _DASHES]
            under = [o for o in earlier if glyph.holds(o) or (o.holds(glyph) and o.order < glyph.order - 1)]
            if any(other.text.isalnum() for other in under) or any(other.order - 1 in struck for other in under):
                struck |= {glyph.order, *(other.order for other in under)}
    return struck
