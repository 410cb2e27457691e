"""Tables as lines: questions with their answers, or rows that read with their headers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from adjutant.library.cautions import Caution, quoted
from adjutant.library.readers.limits import CELLS, TABLE_CHARACTERS, Limit
from adjutant.library.structure.forms import form_lines
from adjutant.library.structure.layout import layout_lines
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_caption
from adjutant.library.structure.pairs import pair_columns, pairs
from adjutant.library.structure.tables.abreast import one_under_another
from adjutant.library.structure.tables.amendments import amended_lines
from adjutant.library.structure.tables.cautions import GUESSED_HEADER, NO_HEADER, warned
from adjutant.library.structure.tables.grid import tidy, values_of, without_empty_columns
from adjutant.library.structure.tables.headers import ABOUT_THE_TABLE, LONGEST_HEADER, Table, names_columns, tables_in
from adjutant.library.structure.tables.remarks import with_foot_read, with_remarks
from adjutant.library.structure.tables.rows import row_doubts, row_lines
from adjutant.library.structure.tables.shorthand import with_chosen_options, without_dittos
from adjutant.library.structure.turns import side_by_side

_MOVE_OUT = ("Move any long text out of the table, or split it.", "請把長段文字移到表格外，或分成幾個檔案。")


def table_lines(grid: Sequence[Sequence[str]], sheet: bool = False, headed: bool = False) -> list[Line]:
    """In a `sheet` each row is an article of its own; in a document the rows stay with the text above them.

    `headed` says that the file itself marks a header.
    """
    CELLS.spend(sum(map(any, grid)) * max(map(len, grid), default=0))
    cells = [cell for row in grid for cell in row if cell]
    # Headers and merged cells are repeated in every row, so a small file can stand for any amount of text.
    most = 1_000_000 + LONGEST_HEADER * len(cells) + 2 * sum(map(len, set(cells)))
    repeated = replace(TABLE_CHARACTERS, most=min(most, TABLE_CHARACTERS.allowed), remedy=_MOVE_OUT, is_absolute=True)
    repeated.check(sum(map(len, cells)))
    lines = _lines(grid, sheet, headed, repeated)
    TABLE_CHARACTERS.spend(sum(len(line.text) for line in lines))
    return lines


def _lines(grid: Sequence[Sequence[str]], sheet: bool, headed: bool, repeated: Limit) -> list[Line]:
    spaced = tidy(grid, gutters=True)
    rows = without_empty_columns(spaced)
    if (amended := amended_lines(rows, sheet)) is not None:
        return amended
    if turns := side_by_side(rows):
        spaced, headed = turns, True
    elif (printed := form_lines(grid)) is not None:
        return printed
    elif (framed := layout_lines(rows)) is not None:
        return framed
    lines: list[Line] = []
    size = 0
    above: list[str] = []
    notes: list[Line] = []
    for table in (table for part in one_under_another(spaced) for table in tables_in(part, headed)):
        # Lists that stood side by side share the lines above and below them.
        is_beside, above = table.above == above, table.above
        for number, text in enumerate([] if is_beside else above):
            # Who made a sheet, and when, is neither its title nor an answer.
            if not (sheet and is_caption(text, 40) and ABOUT_THE_TABLE.match(text)):
                lines.append(Line(text, "heading", 2) if sheet and not number and is_caption(text, 60) else Line(text))
        table.body = with_foot_read(table.body)
        if not table.body:
            continue
        table.body = without_dittos(table.body)
        repeated.check(sum(len(cell) for row in table.body for cell in row))
        table = with_chosen_options(table)
        found = []
        for line in _body_lines(table, sheet):
            repeated.check(size := size + len(line.text))
            found.append(line)
        if sheet and not pair_columns(table.header, table.body):
            found = with_remarks(table.above, found)
        earlier, notes = notes, list(takewhile(lambda line: line.kind == "text", reversed(found)))
        if is_beside and notes and [line.text for line in notes] == [line.text for line in earlier]:
            lines = warned(lines[: -len(notes)], lines[-1].warnings)
        lines += warned(found, _doubts(table, sheet))
    return lines


def _body_lines(table: Table, sheet: bool) -> Iterator[Line]:
    if columns := pair_columns(table.header, table.body):
        found = pairs(table.header, table.body, *columns, sheet)
        yield from (replace(line, tabled=line.kind == "entry") for line in found)
    # A sheet that holds only a header has nothing to answer from.
    elif not sheet or table.header or len(table.body) > 1 or not names_columns(table.body[0], []):
        yield from row_lines(table, sheet)


def _doubts(table: Table, sheet: bool) -> tuple[Caution, ...]:
    if pair_columns(table.header, table.body) and not table.guessed:
        return ()
    first = quoted([" ".join(values_of(table.header or table.body[0]))])
    # In a document, the rows are quoted together and the first of them stays on top.
    unsure = table.guessed and (sheet or table.header)
    return row_doubts(table) + ((GUESSED_HEADER if table.header else NO_HEADER).at(first) if unsure else ())
