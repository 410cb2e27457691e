"""Finding the tables that have no rules between their columns, over any number of pages."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from adjutant.library.readers.pdf.gaps import LAYOUT, gap_for
from adjutant.library.readers.pdf.gutters import Interval, boxes_of, columns_of, gutters_at
from adjutant.library.readers.pdf.parts import Cell, Grid, Part, Printed
from adjutant.library.readers.pdf.rows import Division, Rules
from adjutant.library.readers.pdf.shapes import Box
from adjutant.library.readers.pdf.strips import strips_of
from adjutant.library.structure.markers import article_mark, division, is_annex, opens
from adjutant.library.structure.wrapping import is_finished

_WIDEST_BLANK = 3.5  # between two rows, as a share of the text's size
_REMEMBERED = 50  # lines


def with_unruled_tables(parts: list[Part], rules: Rules) -> list[Part]:
    result: list[Part] = []
    at = 0
    while at < len(parts):
        lines = _band(parts, at)
        if not _is_table(lines):
            result.append(parts[at])
            at += 1
            continue
        at += len(lines)
        while result and isinstance(above := result[-1], Printed) and _is_header_line(above, lines):
            lines.insert(0, above)
            result.pop()
        result += _table(lines, rules)
    return result


def _band(parts: Sequence[Part], start: int) -> list[Printed]:
    """The lines from here on that keep to the same columns."""
    lines: list[Printed] = []
    columns: dict[Interval, set[int]] = {}  # each with the latest lines that have text in it
    for at in range(start, len(parts) if gutters_at(parts, start) else start):
        line = parts[at]
        if not isinstance(line, Printed) or (lines and not _follows(lines[-1], line)):
            break
        boxes = boxes_of(line)
        widened = columns_of([*boxes, *(Box(left, 0, right, 0) for left, right in columns)], line.size)
        held = {(a, b): [users for (left, _), users in columns.items() if a <= left <= b] for a, b in widened}
        # A gap that one line alone has may be in a header that is spaced out.
        bridged = max((len(a & b) for users in held.values() for a, b in pairwise(users)), default=-1)
        alone = bool(lines) and "\t" not in line.text
        leading = alone and line.box.left < min(columns)[1]
        spaced = all(len(span.text) == 1 for span in lines[0].spans[:2]) if len(lines) == 1 else False
        if bridged > 1 or (leading and ((bridged >= 0 and not spaced) or _is_text(line, lines))):
            break
        if len(columns) > 1 and len(widened) < 2:
            break
        columns = {
            (a, b): {n for users in held[a, b] for n in users if n > at - _REMEMBERED}
            | {at for box in boxes if a <= box.left <= b}
            for a, b in widened
        }
        lines.append(line)
    return lines


def _follows(above: Printed, line: Printed) -> bool:
    if abs(above.size - line.size) > 0.25 * above.size or above.turn != line.turn:
        return False
    return above.page < line.page or -3 * line.size < line.box.top - above.box.bottom < _WIDEST_BLANK * line.size


def _is_text(line: Printed, lines: list[Printed]) -> bool:
    """Whether a line that is short enough to fit in the first column is where the text takes up again."""
    if division(line.text) is not None or is_annex(line.text):
        return True
    return opens(line.text) and (bool(article_mark(line.text)) or not any(opens(above.text) for above in lines))


def _is_table(lines: list[Printed]) -> bool:
    wide = [at for at in range(len(lines)) if gutters_at(lines, at)]
    if len(wide) < 2 or all(len(span.text) < 2 for line in lines for span in line.spans):
        return False
    # Articles and items with a gap in them are still articles and items.
    return not all(opens(line.text) and "\t" in line.text for line in lines[: wide[-1] + 1])


def _is_header_line(line: Printed, lines: list[Printed]) -> bool:
    """The first line of a header that wraps, when the other headers stand level with its last."""
    first = lines[0]
    close = line.page == first.page and 0 < first.box.top - line.box.top < 1.6 * line.size
    over = any(s.box.left - 1 <= line.box.x <= s.box.right + line.box.width for s in first.spans[1:])
    clear = line.box.left > first.spans[0].box.right and line.size == first.size
    return close and over and clear and line.box.width < 8.5 * line.size and not is_finished(line.text)


def _table(lines: list[Printed], rules: Rules) -> Iterator[Part]:
    divided = Division(strips_of(_without_repeated_header(lines)), rules)
    rows = divided.rows()
    after: list[Printed] = []
    while len(rows) > 1 and set(rows[-1][0].cells) == {0}:
        after[:0] = rows.pop()[0].lines
    kept: list[list[Cell]] = []
    doubtful: list[Printed] = []
    # Sentences side by side with no header may as well be columns of prose.
    headed = rows[0][1] and not all("。" in cell.text for cell in divided.cells(rows[0][0]))
    sure = True
    for row, certain in rows:
        # A row leans on the header, and on the row above if its first cell is empty.
        sure = certain and headed and (sure or 0 in row.cells) and not any(line.overprinted for line in row.lines)
        kept += [divided.cells(row)] if sure else []
        doubtful += [] if sure else row.lines
    if not doubtful and sum(map(len, kept)) < 6 and not any(cell.wrapped for row in kept for cell in row):
        yield from lines
        return
    if len(kept) > 1 or not doubtful:
        yield Grid(lines[0].box, kept, (), lines[0].page, lines[0].turn)
    yield from (gap_for(list(run), LAYOUT) for _, run in groupby(doubtful, lambda line: line.page))
    yield from after


def _without_repeated_header(lines: list[Printed]) -> list[Printed]:
    repeated = set()
    for start in (at + 1 for at, (above, line) in enumerate(pairwise(lines)) if above.page != line.page):
        for at, head in zip(range(start, len(lines)), lines[:start], strict=False):
            if lines[at].text != head.text:
                break
            repeated.add(at)
    return [line for at, line in enumerate(lines) if at not in repeated]
