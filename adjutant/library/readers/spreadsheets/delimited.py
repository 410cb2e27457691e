"""CSV and TSV, whichever separator the spreadsheet that saved them uses."""

import csv
import io
import re
from collections import Counter
from itertools import takewhile
from pathlib import Path

from adjutant.library import cautions
from adjutant.library.document import Contents
from adjutant.library.readers.files import Unreadable, decode
from adjutant.library.readers.limits import CELLS, check_text
from adjutant.library.readers.spreadsheets.sheets import document_of_sheets
from adjutant.library.structure.tables.grid import Row, tidy
from adjutant.library.structure.tables.headers import tables_in

_DECLARED = re.compile(r'"?sep=(.)"?(?:\r\n|\r|\n)')
_SAMPLE = 60_000  # characters; under the csv module's limit on a field
_COMMENT = re.compile(r"#+(?:\s+\S|[^\d\s#])")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports stop Excel from dropping a leading zero
_COMMENTS = cautions.Caution(
    "comment",
    "{places}: left out as a comment. Remove the # if it should answer.",
    "{places}以 # 開頭，已當成註解，沒有收錄。如果需要，請刪除 # 後重新上傳。",
)


def read(path: Path) -> list[Contents]:
    text = check_text(decode(path.read_bytes()).replace("\0", ""))
    if declared := _DECLARED.match(text):
        # The line is kept empty, so that messages count lines as the file does.
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        # csv.Sniffer is thrown by title rows, and by answers that hold commas.
        choices = ",\t;|" if path.suffix.lower() == ".csv" else "\t,;|"
        separator = max(choices, key=lambda choice: _evenness(text[:_SAMPLE], choice))
    rows = _rows(text, separator)
    comments = _comments(rows)
    rows = {line: row for line, row in rows.items() if line not in comments}
    _check_widths(rows)
    return document_of_sheets(path, {"": list(rows.values())}, _COMMENTS.at(cautions.lines(comments)))


def _rows(text: str, separator: str) -> dict[int, Row]:
    """By the line on which each begins."""
    # Strict, because an unclosed quotation mark would otherwise swallow the rows after it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    rows: dict[int, Row] = {}
    widest, line = 0, 1
    try:
        for row in reader:
            rows[line] = [kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell for cell in row]
            widest, line = max(widest, len(row)), reader.line_num + 1
            CELLS.check(widest * len(rows))
    except csv.Error as error:
        if "field limit" in str(error):
            cause = f"a cell from line {line} on has over {csv.field_size_limit():,} characters, the limit"
            raise Unreadable(
                "too_large",
                f"{cause}. Check where it ends, or split it.",
                chinese=f"第 {line} 行起有一格超過 {csv.field_size_limit():,} 字。請檢查引號，或拆開它。",
            ) from error
        cause = f"line {line} cannot be read ({error}). Check that line's quotation marks."
        raise Unreadable("damaged", cause, chinese=f"第 {line} 行無法讀取。請檢查這一行的引號是否成對。") from error
    return rows


def _comments(rows: dict[int, Row]) -> set[int]:
    """Lines such as `# Source: …`. A header or a row may begin with # too, but has the table's width."""
    filled = {line: sum(map(bool, row)) for line, row in rows.items() if any(row)}
    marked = {line for line in filled if _COMMENT.match(rows[line][0])}
    widths = Counter(len(rows[line]) for line in filled.keys() - marked or filled)
    width = max(widths, key=widths.__getitem__, default=0)
    edges = {*takewhile(marked.__contains__, filled), *takewhile(marked.__contains__, reversed(filled))}
    return {
        line
        for line in marked
        if filled[line] == 1 or (line in edges and (len(rows[line]) != width or re.search("[:：]", rows[line][0])))
    }


def _check_widths(rows: dict[int, Row]) -> None:
    """A separator typed inside a value, as in 5,000, moves every later value under the wrong header."""
    lines = [line for line, row in rows.items() if any(map(str.strip, row))]
    top = next(tables_in(tidy([rows[line] for line in lines[:12]]), headed=False))
    if not top.header:
        return
    header, *body = lines[len(top.above) :]
    width = len(rows[header])
    # A further table may follow an empty line.
    for line in takewhile(lambda line: line <= body[0] or any(rows[line]), rows):
        if line > header and any(map(str.strip, rows[line][width:])):
            raise Unreadable(
                "damaged",
                f"line {line} has {len(rows[line])} cells, and the header has {width}. "
                'Put quotation marks round a value that holds the separator, as in "5,000", or complete the header.',
                chinese=f"第 {line} 行有 {len(rows[line])} 格，標題列只有 {width} 格。"
                '內容含有逗號時，請加上雙引號（如 "5,000"），或補齊標題列。',
            )


def _evenness(text: str, separator: str) -> tuple[int, bool]:
    """How many rows this separator splits alike, and whether it leaves no stray quotation marks."""
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    widths = [len(row) for row in rows if len(row) > 1]
    even = max(map(widths.count, set(widths[:5])), default=0)
    return even, not any('"' in cell for row in rows for cell in row)
