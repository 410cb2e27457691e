"""Finding the tables that have no rules between their columns, over any number of pages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from adjutant.library.readers.pdf.drawing.shapes import Box
from adjutant.library.readers.pdf.gaps import LAYOUT, gap_for
from adjutant.library.readers.pdf.gutters import Interval, boxes_of, columns_of, gutters_at
from adjutant.library.readers.pdf.parts import Cell, Grid, Part, PrintedLine, Span
from adjutant.library.readers.pdf.tables.rows import RowSplit, Rules
from adjutant.library.readers.pdf.tables.strips import strips_of
from adjutant.library.structure.markers import article_mark, division, is_annex, is_caption, opens
from adjutant.library.structure.wrapping import is_finished

_WIDEST_BLANK = 3.5  # between two rows, as a share of the text's size
_REMEMBERED = 50  # lines

_Columns = dict[Interval, set[int]]  # each with the latest lines that have text in it


def with_unruled_tables(parts: list[Part], rules: Rules) -> list[Part]:
    result: list[Part] = []
    at = 0
    while at < len(parts):
        lines, across = _band(parts, at)
        count = max(1, len(lines) + len(across))
        if not _is_table(lines):
            result += parts[at : at + count]
        else:
            while result and isinstance(above := result[-1], PrintedLine) and _is_header_line(above, lines):
                lines.insert(0, above)
                result.pop()
            result += _table(lines, across, rules) or parts[at : at + count]
        at += count
    return result


def _band(parts: Sequence[Part], start: int) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """The lines from here on that keep to the same columns, and the captions among them that reach across."""
    lines: list[PrintedLine] = []
    across: list[PrintedLine] = []
    columns: _Columns = {}
    for at in range(start, len(parts) if gutters_at(parts, start) else start):
        line, before = parts[at], parts[at - 1]
        if not isinstance(line, PrintedLine) or (lines and not _follows(before, line)):
            break
        if lines and "\t" not in line.text and line.box.left < min(columns)[1] and _is_text(line, lines):
            break
        if widened := _widened(columns, line, at, lines):
            columns = widened
            lines.append(line)
        elif _heads_rows(line, parts[at + 1 : at + 2], columns):
            across.append(line)
        else:
            break
    return lines, across


def _widened(columns: _Columns, line: PrintedLine, at: int, lines: list[PrintedLine]) -> _Columns | None:
    """With this line in them too. None if it runs from one into the next."""
    boxes = boxes_of(line)
    widened = columns_of([*boxes, *(Box(left, 0, right, 0) for left, right in columns)], line.size)
    held = {(a, b): [users for (left, _), users in columns.items() if a <= left <= b] for a, b in widened}
    # A gap that one line alone has may be in a header that is spaced out.
    bridged = max((len(a & b) for users in held.values() for a, b in pairwise(users)), default=-1)
    spaced = len(lines) == 1 and all(len(span.text) == 1 for span in lines[0].spans[:2])
    leading = bridged >= 0 and "\t" not in line.text and line.box.left < min(columns)[1]
    if bridged > 1 or (leading and not spaced) or len(widened) < 2 <= len(columns):
        return None
    return {
        (a, b): {n for users in held[a, b] for n in users if n > at - _REMEMBERED}
        | {at for box in boxes if a <= box.left <= b}
        for a, b in widened
    }


def _heads_rows(line: PrintedLine, following: Sequence[Part], columns: _Columns) -> bool:
    """A caption, under which the same columns go on."""
    boxes = [box for part in following if _follows(line, part) for box in boxes_of(part)]
    under = [sum(left < box.right and box.left < right for left, right in columns) for box in boxes]
    return "\t" not in line.text and is_caption(line.text, 20) and len(under) > 1 and set(under) == {1}


def _follows(above: Part, line: Part) -> bool:
    if not (isinstance(above, PrintedLine) and isinstance(line, PrintedLine)):
        return False
    if abs(above.size - line.size) > 0.25 * above.size or above.turn != line.turn:
        return False
    close = above.column == line.column and line.box.top - above.box.bottom < _WIDEST_BLANK * line.size
    return above.page < line.page or (close and line.box.top >= above.box.top - line.size)


def _is_text(line: PrintedLine, lines: list[PrintedLine]) -> bool:
    """Whether a line that is short enough to fit in the first column is where the text takes up again."""
    if division(line.text) is not None or is_annex(line.text):
        return True
    return opens(line.text) and (bool(article_mark(line.text)) or not any(opens(above.text) for above in lines))


def _is_table(lines: list[PrintedLine]) -> bool:
    wide = [at for at in range(len(lines)) if gutters_at(lines, at)]
    if len(wide) < 2 or all(len(span.text) < 2 for line in lines for span in line.spans):
        return False
    rows = lines[: wide[-1] + 1]
    if 2 * sum("：" in span.text[:8] for line in rows for span in line.spans) > sum(len(line.spans) for line in rows):
        return False  # the fields of a form or a letterhead
    if all(line.spans[-1].text.isdigit() for line in rows) and any(opens(line.text) for line in rows):
        return False  # a table of contents
    # Articles and items with a gap in them are still articles and items.
    return not all(opens(line.text) and "\t" in line.text for line in rows)


def _is_header_line(line: PrintedLine, lines: list[PrintedLine]) -> bool:
    """The first line of a header that wraps, when the other headers stand level with its last."""
    first = lines[0]
    close = line.page == first.page and 0 < first.box.top - line.box.top < 1.6 * line.size
    over = any(s.box.left - 1 <= line.box.x <= s.box.right + line.box.width for s in first.spans[1:])
    clear = line.box.left > first.spans[0].box.right and line.size == first.size
    return close and over and clear and line.box.width < 8.5 * line.size and not is_finished(line.text)


def _table(lines: list[PrintedLine], across: list[PrintedLine], rules: Rules) -> list[Part]:
    """With gaps for the rows that are not certain. Nothing, if it is too small to be called a table."""
    divided = RowSplit(strips_of(_without_repeated_header(lines)), rules)
    rows = divided.rows()
    after: list[PrintedLine] = []
    while len(rows) > 1 and set(rows[-1][0].cells) == {0}:
        after[:0] = rows.pop()[0].lines
    head = divided.cells(rows[0][0])
    # Sentences side by side with no header may as well be columns of prose.
    usable = rows[0][1] and not all("。" in cell.text for cell in head)
    sure = [usable and certain and not any(line.overprinted for line in row.lines) for row, certain in rows]
    kept = [(row.lines[0], divided.cells(row)) for (row, _), keep in zip(rows, sure, strict=True) if keep]
    doubtful = [line for (row, _), keep in zip(rows, sure, strict=True) if not keep for line in row.lines]
    gaps = [gap_for(list(run), LAYOUT) for _, run in groupby(doubtful, lambda line: line.page)]
    if not gaps and len(kept) * len(head) < 6 and not any(cell.wrapped for _, cells in kept for cell in cells):
        return []
    kept += [(line, [Cell(line.text)] * len(head)) for line in across]
    kept.sort(key=lambda row: (row[0].page, row[0].box.top))
    if opens(head[0].text):
        # With no header, these are articles or items with their captions in the margin.
        return [*(_as_line(line, cells) for line, cells in kept), *gaps, *after]
    grid: list[list[Cell]] = []
    for _, cells in kept:
        # A caption may be the title of another table, which is looked for after an empty row.
        grid += [[], cells] if len({cell for cell in cells if cell.text}) == 1 else [cells]
    table = Grid(lines[0].box, grid, page=lines[0].page)
    return [table, *gaps, *after] if len(kept) > 1 or not gaps else [*gaps, *after]


def _as_line(first: PrintedLine, cells: list[Cell]) -> PrintedLine:
    text = "　".join(cell.text for cell in dict.fromkeys(cells) if cell.text)
    return replace(first, spans=(Span(first.box, text),))


def _without_repeated_header(lines: list[PrintedLine]) -> list[PrintedLine]:
    repeated = set()
    for start in (at + 1 for at, (above, line) in enumerate(pairwise(lines)) if above.page != line.page):
        for at, head in zip(range(start, len(lines)), lines[:start], strict=False):
            if lines[at].text != head.text or not is_caption(head.text, 200):
                break
            repeated.add(at)
    return [line for at, line in enumerate(lines) if at not in repeated]
