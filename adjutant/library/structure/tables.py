"""Tables as lines: questions with their answers, or rows that read with their headers.

A grid holds a merged cell's text in every place that the cell covers, as `Spanned` after its first column.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from adjutant.library.readers.files import check_repetition
from adjutant.library.structure.lines import Line, clean
from adjutant.library.structure.markers import article_mark, is_caption, is_item, opens
from adjutant.library.structure.pairs import SERIAL, pair_columns, pairs
from adjutant.library.structure.wrapping import is_finished, join

Row = list[str]

_FIGURE = re.compile(r"\d|[一二三四五六七八九十兩]+個?[日天月年週時分元次件人]")
_ABOUT_THE_TABLE = re.compile(
    r"製表|資料來源[：:]|(?:最[後近])?(?:更新|修訂|資料|列印|匯出|版[本次])\w{0,2}[\s：:]{1,3}(?:v|民國)?\d"
)
_LAYOUT_HEADER = re.compile(r"(?:條[次號文]|點次)[\w\s]{0,8}")
_NUMERAL = re.compile(r"\d[\d,.]*|[一二三四五六七八九十兩]+")
_LONGEST_HEADER = 200


class Spanned(str):
    """The text of a merged cell that began further left, as against a neighbour that only says the same."""


def across(text: str, columns: int) -> Row:
    return [text, *[Spanned(text)] * (columns - 1)][:columns]


@dataclass
class _Table:
    above: list[str] = field(default_factory=list)
    header: Row = field(default_factory=list)
    body: list[Row] = field(default_factory=list)


def table_lines(grid: Sequence[Sequence[str]], sheet: bool = False, headed: bool = False) -> list[Line]:
    """In a `sheet` each row is an article of its own; in a document the rows stay with the text above them.

    `headed` says that the file itself marks a header.
    """
    cells = [cell for row in grid for cell in row if cell]
    # Headers and merged cells are repeated in every row, so a small file can stand for any amount of text.
    most = 1_000_000 + _LONGEST_HEADER * len(cells) + 2 * sum(map(len, set(cells)))
    check_repetition(sum(map(len, cells)), most)
    rows = _tidy(grid)
    if _is_layout(rows):
        texts = ["　".join(_values(row)) for row in rows]
        return [Line(text) for text in texts if text and not (text == texts[0] and _LAYOUT_HEADER.fullmatch(text))]
    lines: list[Line] = []
    size = 0
    for table in _tables(rows, headed):
        for number, text in enumerate(table.above):
            # Who made a sheet, and when, is neither its title nor an answer.
            if not (sheet and is_caption(text, 40) and _ABOUT_THE_TABLE.match(text)):
                lines.append(Line(text, "heading", 2) if sheet and not number and is_caption(text, 60) else Line(text))
        if not table.body:
            continue
        if columns := pair_columns(table.header, table.body):
            lines += pairs(table.header, table.body, *columns)
        elif not sheet or table.header or len(table.body) > 1 or not _is_header(table.body[0]):
            for line in _rows(table, sheet):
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


def _tidy(grid: Sequence[Sequence[str]]) -> list[Row]:
    """Without empty columns, and with rows of one length."""
    rows = [[_tidy_cell(cell) for cell in row] for row in grid]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    return [[row[column] if column < len(row) else "" for column in used] if any(row) else [] for row in rows]


def _tidy_cell(cell: str) -> str:
    text = "\n".join(filter(None, map(str.strip, clean(cell).splitlines())))
    return Spanned(text) if isinstance(cell, Spanned) else text


def _values(row: Row) -> list[str]:
    return [cell for cell in row if cell and not isinstance(cell, Spanned)]


def _wording(row: Row) -> list[str]:
    """Of a title or a header, in which the same words twice running say nothing more."""
    return [cell for cell, _ in groupby(filter(None, row))]


def _is_layout(rows: list[Row]) -> bool:
    """A frame around text, or a regulation set with its articles' numbers in a column of their own."""
    filled = [values for row in rows if (values := _values(row))]
    wide = [values for values in filled if len(values) > 1]
    marks = [article_mark(values[0]) for values in wide if len(values) == 2]
    return not wide or 2 * sum(bool(mark and not mark.rest) for mark in marks) >= len(wide)


def _tables(rows: list[Row], headed: bool) -> Iterator[_Table]:
    """A sheet may hold several, each under its own title."""
    filled = [(row, number > 0 and not rows[number - 1]) for number, row in enumerate(rows) if row]
    # Whatever stands in the few rows above 問題 and 答案 is about the table.
    asking = next((number for number, (row, _) in enumerate(filled[:5]) if pair_columns(row, [])), 0)
    table = _Table(above=[" ".join(_wording(row)) for row, _ in filled[:asking]])
    filled = filled[asking:]
    for number, (row, after_gap) in enumerate(filled):
        following = [later for later, _ in filled[number + 1 : number + 3]]
        if table.body and after_gap and len(_values(row)) == 1 and _heads_another(table, following):
            yield table
            table = _Table()
        if not table.header and not table.body and following and _stands_above(row, following[0]):
            table.above.append(" ".join(_wording(row)))
        elif not table.header and not table.body and following and _is_header(row, [] if headed else following):
            table.header = [_header(cell) for cell in row]
        elif not table.body and following and (header := _with_subheader(table.header, row)):
            table.header = header
        elif [_header(cell) for cell in row] != table.header:  # a header is repeated on each printed page
            table.body.append(row)
    yield table


def _header(cell: str) -> str:
    """Headers are often spaced out or broken to fill their cells."""
    return re.sub(r"(?<=[^\x00-\x7f])\s+(?=[^\x00-\x7f])", "", join(cell.split("\n"))).rstrip("：:")


def _stands_above(row: Row, following: Row) -> bool:
    values, below = _wording(row), _values(following)
    if len(values) == 1:
        # Over a table of two columns, the corner may be empty.
        return not (len(row) == 2 and not row[0] and len(below) == 2 and len(values[0]) < 6)
    if pair_columns(row, []):
        return False
    narrower = len(_values(row)) < len(below) and (
        2 * sum(map(bool, row)) <= len(below) or re.search("[：:]", values[0])
    )
    return bool(narrower or _ABOUT_THE_TABLE.match(" ".join(values)))


def _is_header(row: Row, below: Sequence[Row] = ()) -> bool:
    """A list of names and values, or of questions and answers, may have none."""
    values = _values(row)
    if any(cell.endswith(("。", "？", "?")) or len(cell) > _LONGEST_HEADER for cell in values):
        return False
    if len(values) > 2:
        return not row[0] or _is_scale(values[1:]) or not any(_has_figures_like(row, other) for other in below)
    return not (_FIGURE.search(values[-1]) and not _FIGURE.search(values[0]))


def _has_figures_like(row: Row, other: Row) -> bool:
    """14日 over 8日 is one more row; 113年 over 8日 is a header."""
    return any(
        _FIGURE.search(cell) and _NUMERAL.sub("0", cell) == _NUMERAL.sub("0", under)
        for cell, under in zip(row, other, strict=True)
    )


def _is_scale(cells: list[str]) -> bool:
    """Years or grades, which rise in even steps."""
    numbers = [int(match[0]) for cell in cells if (match := re.search(r"\d+", cell))]
    steps = {after - before for before, after in pairwise(numbers)}
    return steps == {1} or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)


def _with_subheader(header: Row, row: Row) -> Row | None:
    """Both rows as one header, if this row divides a header that spans columns while the others reach down into it."""
    if not header or any(cell.endswith("。") for cell in row):
        return None
    # Saved as CSV, a spanning header keeps its text in its first cell only.
    tops = header[:1]
    for cell in header[1:]:
        tops.append(cell if row[0] else cell or tops[-1])
    spanning = {i + j for i, (left, right) in enumerate(pairwise(tops)) if left and left == right for j in (0, 1)}
    if not spanning or any(_header(row[i]) not in ("", top) for i, top in enumerate(tops) if i not in spanning):
        return None
    return [" ".join(_wording([top, _header(cell)])) for top, cell in zip(tops, row, strict=True)]


def _heads_another(table: _Table, following: list[Row]) -> bool:
    """Words where the rows so far had figures, and figures again below them."""
    if len(following) < 2 or len(_values(following[0])) < 2 or not _is_header(following[0]):
        return False
    first, second, last = (any(map(_FIGURE.search, row)) for row in (*following, table.body[-1]))
    return bool(pair_columns(following[0], [])) or (not first and (second or last))


def _rows(table: _Table, sheet: bool) -> Iterator[Line]:
    header = table.header or [""] * len(table.body[0])
    groups = _groups(table.body)
    key = _key_column(header, [row for at, row in enumerate(table.body) if at not in groups and not _is_note(row)])
    group, above, count = "", [""] * len(header), 0
    for number, row in enumerate(table.body):
        if number in groups:
            group, above = row[0], [""] * len(header)
            continue
        if _is_note(row):
            yield Line(row[0])
            continue
        # An empty first cell means "as above", and is what becomes of a merged cell in CSV.
        lead = next(column for column, cell in enumerate(row) if cell)
        row = above = [
            *("" if SERIAL.fullmatch(h) else c for h, c in zip(header[:lead], above, strict=False)),
            *row[lead:],
        ]
        text, count = "；".join(filter(None, (group, _row_text(header, row)))), count + 1
        label = join(row[key].split("\n")) if key is not None and row[key] else f"第 {count} 筆"
        yield Line(text, "entry", label=label) if sheet else Line(text, "row")


def _groups(body: list[Row]) -> set[int]:
    """The rows that head those below them."""
    alone = [
        at
        for at, (row, below) in enumerate(pairwise(body))
        if _values(row) == row[:1] and is_caption(row[0], 20) and len(_values(below)) > 1
    ]
    merged = {at for at in alone if any(body[at][1:])}
    # CSV has no merged cells. One such row may only lack its values; several, from the top down, divide the table.
    return set(alone) if not merged and len(alone) > 1 and alone[0] == 0 else merged


def _is_note(row: Row) -> bool:
    """Text across the table, as against a row of which only the first cell is filled."""
    text = row[0]
    named = is_caption(text, 24) and not (any(row[1:]) or opens(text) or text.isdigit() or re.search("[：:]", text))
    return _values(row) == [text] and not named


def _row_text(header: Row, row: Row) -> str:
    if not any(header):
        first, *rest = map(_one_line, _values(row))
        return f"{first.rstrip('：:')}：{'；'.join(rest)}" if rest else first
    cells = [
        (name, cell)
        for at, (name, cell) in enumerate(zip(header, row, strict=True))
        if cell and not (isinstance(cell, Spanned) and name == header[at - 1])
    ]
    return "；".join(f"{name}：{_one_line(cell)}" if name else _one_line(cell) for name, cell in cells)


def _one_line(cell: str) -> str:
    pieces = cell.split("\n")
    spaced = [p if is_finished(p) or p.endswith(("；", "，", "、")) else p + " " for p in pieces]
    return "".join(spaced).strip()


def _key_column(header: Row, body: list[Row]) -> int | None:
    """The first column that tells the rows apart in words."""
    for column, name in enumerate(header):
        cells = [row[column] for row in body if row[column]]
        worded = all(len(c) <= 40 and not c[0].isdigit() and not is_item(c) and "。" not in c for c in cells)
        # A row of totals or of units may leave it empty. In the first column, empty means "as above".
        full = len(cells) == len(body) or (column > 0 and len(cells) == len(body) - 1 > 1)
        if worded and full and len(set(cells)) == len(cells) and not SERIAL.fullmatch(name):
            return column
    return None
