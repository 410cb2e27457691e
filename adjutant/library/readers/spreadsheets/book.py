"""A workbook of any format: its visible rows and columns, without what is struck out."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from adjutant.library import cautions
from adjutant.library.cautions import Caution, Place
from adjutant.library.document import Contents
from adjutant.library.readers.limits import CELLS, TABLE_CHARACTERS
from adjutant.library.readers.spreadsheets.sheets import document_of_sheets
from adjutant.library.readers.spreadsheets.worksheet import Position, Worksheet
from adjutant.library.structure.tables.grid import Continued, Row, across

_HIDDEN = Caution(
    "hidden_rows",
    "hidden or filtered rows were left out ({places}). Show them to import them.",
    "隱藏或被篩選掉的列沒有收錄（{places}）。如果需要，請取消隱藏或篩選後再重新上傳。",
)
_HALF_STRUCK = Caution(
    "half_struck",
    "{places}: left out, because what names the row is struck out. Write the new name, or strike the whole row.",
    "{places}的名稱或問題已畫上刪除線，整列沒有收錄。如果其餘內容仍然有效，請補上新的名稱。",
)
_STRUCK_BY_RULE = Caution(
    "struck_by_rule",
    "{places}: text that conditional formatting strikes out was read like the rest. Delete it, or strike it by hand.",
    "{places}以「條件式格式設定」畫的刪除線無法辨識，那些文字仍會被收錄。請刪除它們，或直接畫上刪除線。",
)
_ERRORS = Caution(
    "cell_error",
    "{places}: a cell shows an error such as #REF! and will be quoted so. Correct its formula.",
    "{places}有儲存格顯示 #REF! 之類的錯誤，回答時會照樣引用。請修正公式後重新上傳。",
)
_TEXT_BOXES = Caution(
    "text_box",
    "text in text boxes and shapes was not read. Move it into cells.",
    "文字方塊和圖形裡的文字沒有收錄。如果需要，請把它們移到儲存格裡。",
)


def document_of_book(path: Path, sheets: Iterable[Worksheet], has_text_boxes: bool = False) -> list[Contents]:
    """`sheets` are the visible ones."""
    grids: dict[str, list[Row]] = {}
    headed = set()
    places: dict[Caution, list[Place | None]] = defaultdict(list)
    cells = 0
    for sheet in sheets:
        name = sheet.name
        grids[name], nameless = _grid(sheet)
        CELLS.check(cells := cells + sum(map(len, grids[name])))
        headed |= {name} if _marks_a_header(sheet) else set()
        # A filter that was left on hides rows too.
        places[_HIDDEN].append(cautions.rows(sheet.hidden_rows & {row for row, _ in sheet.cells}, name))
        places[_HALF_STRUCK].append(cautions.rows(nameless, name))
        places[_ERRORS].append(cautions.rows(sheet.error_rows - sheet.hidden_rows, name))
        places[_STRUCK_BY_RULE].append(cautions.sheet(name) if sheet.strikes_by_rule else None)
    warnings = tuple(warning for caution, found in places.items() for warning in caution.at(*found))
    return document_of_sheets(path, grids, warnings + (_TEXT_BOXES,) * has_text_boxes, headed)


def _grid(sheet: Worksheet) -> tuple[list[Row], set[int]]:
    """What the sheet shows, and the rows that are left out although only part of them is struck."""
    written = sheet.cells | sheet.struck
    rows = sorted({row for row, _ in written})
    columns = sorted({column for _, column in written} - sheet.hidden_columns)
    CELLS.check(len(rows) * len(columns))
    struck, own = set(sheet.struck), dict(written)
    for origin, position, text in _covered(sheet, own, rows, columns):
        written[position] = text
        if origin in sheet.struck:
            struck.add(position)
    naming = _last_naming_column(own, columns) if struck else 0
    grid: list[Row] = []
    nameless, present = set(), {*rows, *sheet.hidden_rows}
    for row in rows:
        grid += [] if row - 1 in present else [[]]
        gone = [column for column in columns if (row, column) in struck]
        if row in sheet.hidden_rows:
            continue
        # Without its name or its question, the rest of a row would be taken to be about something else.
        names = [c for c in gone if (c <= naming and not _is_figure(written[row, c])) or written[row, c][-1] in "？?"]
        left = [c for c in columns if (row, c) in sheet.cells and not (c < naming and _is_figure(written[row, c]))]
        if names or (gone and not left):
            nameless |= {row} if left and left[-1] > names[0] else set()
        else:
            grid.append(["" if (row, column) in struck else written.get((row, column), "") for column in columns])
    return grid, nameless


def _covered(
    sheet: Worksheet, cells: dict[Position, str], rows: list[int], columns: list[int]
) -> Iterable[tuple[Position, Position, str]]:
    """For each place under a merged cell: where that cell begins, the place, and its text there."""
    filled, count, size = set(rows), 0, 0
    for left, top, right, bottom in sheet.merged:
        if (top, left) in cells:
            wide = columns[bisect_left(columns, left) : bisect_right(columns, right)]
            down = range(top, min(bottom, rows[-1]) + 1)
            CELLS.check(count := count + len(down) * len(wide))
            for row in filter(filled.__contains__, down):
                TABLE_CHARACTERS.check(size := size + len(cells[top, left]) * len(wide))
                text = cells[top, left] if row == top else Continued(cells[top, left])
                for column, part in zip(wide, across(text, len(wide)), strict=True):
                    yield (top, left), (row, column), part


def _last_naming_column(cells: dict[Position, str], columns: list[int]) -> int:
    """The first column that tells the rows apart in words. Those before it, such as a category, help to name a row."""
    texts = defaultdict(list)
    for (_, column), text in cells.items():
        texts[column].append(text)
    worded = [column for column in columns if 2 * sum(map(_is_figure, texts[column])) < len(texts[column])]
    fullest = max((len(set(texts[column])) for column in worded), default=0)
    return next((column for column in worded if len(set(texts[column])) >= 0.8 * fullest), 0)


def _marks_a_header(sheet: Worksheet) -> bool:
    """Whether its first row of several cells stands out from the two below it."""
    rows = sorted(row for row, cells in Counter(row for row, _ in sheet.cells).items() if cells > 1)
    return len(rows) > 1 and rows[0] not in sheet.plain_rows and sheet.plain_rows.issuperset(rows[1:3])


def _is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"\W*\d[\d\W]*\w{0,2}", text))
