"""Tables as lines: questions with their answers, or rows that read with their headers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from adjutant.library.readers.files import check_repetition
from adjutant.library.structure.amendments import amended_lines
from adjutant.library.structure.grid import Row, tidy, values_of
from adjutant.library.structure.headers import ABOUT_THE_TABLE, LONGEST_HEADER, is_header, tables_in
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import article_mark, is_caption, opens
from adjutant.library.structure.pairs import pair_columns, pairs
from adjutant.library.structure.rows import row_lines

_LAYOUT_HEADER = re.compile(r"(?:條[次號文]|點次)[\w\s]{0,8}")


def table_lines(grid: Sequence[Sequence[str]], sheet: bool = False, headed: bool = False) -> list[Line]:
    """In a `sheet` each row is an article of its own; in a document the rows stay with the text above them.

    `headed` says that the file itself marks a header.
    """
    cells = [cell for row in grid for cell in row if cell]
    # Headers and merged cells are repeated in every row, so a small file can stand for any amount of text.
    most = 1_000_000 + LONGEST_HEADER * len(cells) + 2 * sum(map(len, set(cells)))
    check_repetition(sum(map(len, cells)), most)
    rows = tidy(grid)
    if (amended := amended_lines(rows, sheet)) is not None:
        return amended
    if _is_layout(rows):
        texts = ["　".join(values_of(row)) for row in rows]
        return [Line(text) for text in texts if text and not (text == texts[0] and _LAYOUT_HEADER.fullmatch(text))]
    lines: list[Line] = []
    size = 0
    for table in tables_in(rows, headed):
        for number, text in enumerate(table.above):
            # Who made a sheet, and when, is neither its title nor an answer.
            if not (sheet and is_caption(text, 40) and ABOUT_THE_TABLE.match(text)):
                lines.append(Line(text, "heading", 2) if sheet and not number and is_caption(text, 60) else Line(text))
        if not table.body:
            continue
        if columns := pair_columns(table.header, table.body):
            lines += pairs(table.header, table.body, *columns)
        elif not sheet or table.header or len(table.body) > 1 or not is_header(table.body[0]):
            for line in row_lines(table, sheet):
                check_repetition(size := size + len(line.text), most)
                lines.append(line)
    return lines


def gather_tabbed(lines: Sequence[Line]) -> Iterator[Line]:
    """Lines whose columns are set apart by tabs are a table too."""

    def cells(line: Line) -> int:
        text = line.text.strip()
        return len(re.split("\t+", text)) if line.kind == "text" and "\t" in text and not opens(text) else 0

    for count, group in groupby(lines, cells):
        run = list(group)
        if count > 1 and len(run) > 1 and count * len(run) >= 6:
            rows = table_lines([re.split("\t+", line.text.strip()) for line in run])
            yield from (replace(row, page=run[0].page) for row in rows)
        else:
            yield from run


def _is_layout(rows: list[Row]) -> bool:
    """A frame around text, or a regulation set with its articles' numbers in a column of their own."""
    filled = [values for row in rows if (values := values_of(row))]
    wide = [values for values in filled if len(values) > 1]
    marks = [article_mark(values[0]) for values in wide if len(values) == 2]
    return not wide or 2 * sum(bool(mark and not mark.rest) for mark in marks) >= len(wide)
