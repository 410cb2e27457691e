"""Finding the tables that have no rules between their columns, over any number of pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from adjutant.library.readers.pdf.gaps import LAYOUT, gap_for
from adjutant.library.readers.pdf.gutters import Interval, boxes_of, columns_of, gutters_at, narrowed
from adjutant.library.readers.pdf.parts import Grid, Part, Printed
from adjutant.library.readers.pdf.rows import Rules, rows_of
from adjutant.library.structure.markers import article_mark, division, is_annex, opens
from adjutant.library.structure.wrapping import is_finished

_WIDEST_BLANK = 3.5  # between two rows, as a share of the text's size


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
    """The lines from here on that keep clear of the same gutters."""
    # With the number of lines that have text on both sides: one alone may be a header that is spaced out.
    gutters: Mapping[Interval, int] = dict.fromkeys(gutters_at(parts, start), 0)
    lines: list[Printed] = []
    for at in range(start, len(parts) if gutters else start):
        line = parts[at]
        if not isinstance(line, Printed) or (lines and not _follows(lines[-1], line)):
            break
        left = {gutter: narrowed(gutter, boxes_of(line), line.size) for gutter in gutters}
        alone = len(columns_of(boxes_of(line), line.size)) == 1
        if not any(left.values()) or any(not rest and (alone or gutters[g] > 1) for g, rest in left.items()):
            break
        if lines and alone and line.box.left < min(gutters)[0] and _is_text(line, lines):
            break
        gutters = {r: gutters[g] + (line.box.left < r[0] < line.box.right) for g, r in left.items() if r}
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
    found = None if any(line.overprinted for line in lines) else rows_of(_without_repeated_header(lines), rules)
    if found is None:
        yield from (gap_for(list(run), LAYOUT) for _, run in groupby(lines, lambda line: line.page))
        return
    rows, after = found
    if (len(rows) > 1 and len(rows) * len(rows[0]) >= 6) or any(cell.wrapped for row in rows for cell in row):
        yield Grid(lines[0].box, rows, (), lines[0].page, lines[0].turn)
        yield from after
    else:
        yield from lines


def _without_repeated_header(lines: list[Printed]) -> list[Printed]:
    repeated = set()
    for start in (at + 1 for at, (above, line) in enumerate(pairwise(lines)) if above.page != line.page):
        for at, head in zip(range(start, len(lines)), lines[:start], strict=False):
            if lines[at].text != head.text:
                break
            repeated.add(at)
    return [line for at, line in enumerate(lines) if at not in repeated]
