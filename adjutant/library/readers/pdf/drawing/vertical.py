"""Text that is set in columns, from the top down and from right to left.

A page of it, laid on its left side, is a page of level lines. Latin words that are printed sideways are already
glyphs with that turn. So the upright glyphs of each column are given it too, and the later steps need know no more.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from adjutant.library.readers.pdf.drawing.shapes import Box, Glyph, Glyphs, around, turned, usual_turn

SIDEWAYS = 3  # quarter turns
HAN = re.compile("[\u3400-\u9fff]")
_FOLIO = re.compile(r"\W?[〇○一二三四五六七八九十]{1,4}\W?")
_STOPS = frozenset("。，︒︐")
# The forms that marks take in a column. ︰ is left, since it is also typed for a colon in level text.
_LEVEL_FORMS = str.maketrans(
    "︐︑︒︓︔︕︖︗︘︙︱︲︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄﹇﹈",
    "，、。：；！？〖〗…—–（）｛｝〔〕【】《》〈〉「」『』［］",
)
# As shares of a glyph's size.
_SET_TIGHT, _SET_LOOSE, _OFF_AXIS, _DESCENT = 1.45, 2.6, 0.45, 0.12
_LONG = 8  # glyphs. No heading of a table's column is so long and has a comma or a full stop as well.
_FEW = 40  # glyphs, as on a last page with a running head and the end of a sentence
_WIDEST_FIGURE = 1.7  # of digits that stand side by side in a column (橫向文字)


def with_columns_turned(glyphs: list[Glyph], paper: Box) -> list[Glyph]:
    """The glyphs, in their order of reading. A page that has no vertical text comes back as it is."""
    turn = usual_turn(glyph for glyph in glyphs if HAN.match(glyph.text))
    upright = [replace(g, turn=(g.turn - turn) % 4) for g in turned(glyphs, turn, paper)] if turn else glyphs
    if not (found := _turned_columns(_by_columns(upright))):
        return glyphs
    back = turned(found, -turn % 4, turned([paper], turn, paper)[0])
    return [replace(glyph, turn=(glyph.turn + turn) % 4) for glyph in back]


def _has_stop(glyphs: Sequence[Glyph]) -> bool:
    return any(glyph.text in _STOPS for glyph in glyphs)


def _is_under(above: Glyph, glyph: Glyph, reach: float) -> bool:
    size = max(above.size, glyph.size)
    return abs(glyph.x - above.x) < _OFF_AXIS * size and 0.5 * size < glyph.y - above.y < reach * size


def _is_beside(before: Glyph, glyph: Glyph, reach: float) -> bool:
    size = max(before.size, glyph.size)
    return abs(glyph.y - before.y) < 0.3 * size and 0.2 * size < glyph.x - before.x < reach * size


def _by_columns(glyphs: list[Glyph]) -> list[Glyph]:
    """A few programs draw columns a row at a time. Their glyphs then touch those below, and none beside them."""
    han = [glyph for glyph in glyphs if HAN.match(glyph.text)]
    close, apart = (sum(_is_beside(a, b, reach) for a, b in pairwise(han)) for reach in (1.3, 8))
    if len(han) < 20 or close > 0.1 * len(han) or apart < 0.3 * len(han) or not _has_stop(glyphs):
        return glyphs
    places = Glyphs(glyphs)
    touching = [g for g in han if any(_is_under(g, b, 1.2) for b in places.within(g, 0, g.size))]
    if len(touching) < 0.7 * len(han):
        return glyphs
    axes = [x for before, x in pairwise([-1e9, *sorted(g.x for g in touching)]) if x - before > han[0].size / 2]
    return sorted(glyphs, key=lambda glyph: (-min(axes, key=lambda x: abs(x - glyph.x)), glyph.y))


def _turned_columns(glyphs: list[Glyph]) -> list[Glyph]:
    """Nothing, unless the page is mostly columns or has a sentence in one. A table's narrow cells make neither."""
    han = [glyph for glyph in glyphs if HAN.match(glyph.text) and not glyph.turn]
    down = sum(_is_under(a, b, _SET_TIGHT) for a, b in pairwise(han))
    if not down:
        return []
    runs = list(_runs(glyphs))
    columns = [run for run in runs if _is_column(run)]
    prose = [run for run in columns if _has_stop(run) and (len(run) >= _LONG or len(han) < _FEW)]
    is_mostly = down > 2 * sum(_is_beside(a, b, _SET_LOOSE) for a, b in pairwise(han)) and down > _LONG
    if not (prose or (is_mostly and columns)):
        return []
    block = around(glyph for run in columns for glyph in run)
    runs = [run for run in runs if not _is_page_number(run, columns, block)]
    result: list[Glyph] = []
    # The end of a paragraph may be a column of one glyph, and a number may be a column of one figure.
    for is_level, group in groupby(runs, _is_level):
        held = list(group)
        is_vertical = not is_level and (is_mostly or any(run is other for run in held for other in prose))
        for run in held:
            is_inside = _is_column(run) or block.top - run[0].size < run[0].y < block.bottom + run[0].size / 2
            result += _turned(run) if is_vertical and is_inside else run
    return result


def _is_page_number(run: list[Glyph], columns: list[list[Glyph]], block: Box) -> bool:
    """Such as 一二, far down the margin at either side. No paragraph's last column begins so low."""
    if not _FOLIO.fullmatch("".join(glyph.text for glyph in run)) or run[0].y < block.top + 0.4 * block.height:
        return False
    offsets = [other[0].x - run[0].x for other in columns if _has_stop(other)]
    return bool(offsets) and (min(offsets) > run[0].size or max(offsets) < -run[0].size)


def _runs(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    """Glyphs that are drawn one after another, down a column or along a line."""
    run: list[Glyph] = []
    axis: Glyph | None = None  # the last one that stands in the middle of its column
    for glyph in glyphs:
        if axis and not _goes_on(run, axis, glyph):
            yield run
            run, axis = [], None
        run.append(glyph)
        axis = glyph if axis is None or HAN.match(glyph.text) else axis
    yield from [run] if run else []


def _goes_on(run: list[Glyph], axis: Glyph, glyph: Glyph) -> bool:
    last, size = run[-1], max(axis.size, glyph.size)
    if not (glyph.turn or last.turn) and _is_beside(last, glyph, _SET_LOOSE):
        # Along a line, or across a figure in a column.
        return abs(run[0].y - glyph.y) < 0.3 * size or abs(glyph.x - axis.x) < 0.8 * size
    if _is_level(run[:12]) or glyph.turn not in (0, SIDEWAYS):
        return False
    # A comma or a full stop may be moved to the corner of its square.
    aside = _OFF_AXIS if HAN.match(glyph.text) and HAN.match(axis.text) else 0.9
    # The page's number may stand a little under its last column.
    reach = _SET_LOOSE if HAN.match(glyph.text) else _SET_TIGHT + _OFF_AXIS
    return abs(glyph.x - axis.x) < aside * size and -0.3 * size < glyph.y - last.y < reach * size


def _is_level(run: Sequence[Glyph]) -> bool:
    box, size = around(run), max(glyph.size for glyph in run)
    return box.width > _WIDEST_FIGURE * size and box.width > box.height


def _is_column(run: Sequence[Glyph]) -> bool:
    return not _is_level(run) and run[-1].y - run[0].y > 0.5 * run[0].size


def _turned(run: list[Glyph]) -> Iterator[Glyph]:
    """Each on the column's axis, so that all have one baseline. A figure that stands level becomes one glyph."""
    glyphs: list[Glyph] = []
    for glyph in run:
        if glyphs and not (glyph.turn or glyphs[-1].turn) and _is_beside(glyphs[-1], glyph, 1.5):
            both = around([first := glyphs.pop(), glyph])
            glyph = replace(first, right=both.right, text=first.text + glyph.text)
        glyphs.append(glyph)
    centred = [glyph for glyph in glyphs if HAN.match(glyph.text)] or glyphs
    axis, size = median(glyph.x for glyph in centred), median(glyph.size for glyph in centred)
    pitch = median([b.y - a.y for a, b in pairwise(centred) if _is_under(a, b, _SET_LOOSE)] or [size])
    for before, glyph, after in zip([None, *glyphs], glyphs, [*glyphs[1:], None], strict=False):
        top, bottom = glyph.top, glyph.bottom
        if not glyph.turn:
            is_mark = unicodedata.category(glyph.text[:1] or " ").startswith("P")
            top = min(top, before.bottom + pitch - size) if before and is_mark and not before.turn else top
            # Upright glyphs are often set on a loose grid, whose spaces part no words.
            bottom = after.top if after and top < after.top < top + max(pitch, 1.4 * size) + 0.45 * size else bottom
        text, own = glyph.text.translate(_LEVEL_FORMS), size if len(glyph.text) > 1 else glyph.size
        left = axis - own / 2
        yield Glyph(left, top, left + own, bottom, glyph.order, glyph.lightness, text, own, _DESCENT * own, SIDEWAYS)


def table_turn(cells: Sequence[Sequence[Glyph]], paper: Box) -> int:
    """The turn that sets a table upright. Its cells may hold columns although its rows are level, as in a timetable.

    Cells are drawn row by row, which tells the two apart.
    """
    glyphs = [glyph for cell in cells for glyph in cell]
    turn = usual_turn(glyphs)
    drawn = sorted((around(cell) for cell in cells if cell), key=lambda box: box.order)

    def steps_along_rows(turns: int) -> int:
        return sum(b.left >= a.right and b.top < a.bottom for a, b in pairwise(turned(drawn, turns, paper)))

    return 0 if turn == SIDEWAYS and steps_along_rows(0) > 2 * steps_along_rows(turn) + 1 else turn
