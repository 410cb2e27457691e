"""CSV and TSV, whichever separator the spreadsheet that saved them uses."""

import csv
import io
import re
from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import Unreadable, check_cells, decode
from adjutant.library.readers.sheets import document_of_sheets

_DECLARED = re.compile(r'"?sep=(.)"?(?:\r\n|\r|\n)')
_SAMPLE = 60_000  # characters; under the csv module's limit on a field


def read(path: Path) -> list[Contents]:
    text = decode(path.read_bytes()).replace("\0", "")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        # csv.Sniffer is thrown by title rows, and by answers that hold commas.
        choices = "\t,;|" if path.suffix.lower() == ".tsv" else ",\t;|"
        separator = max(choices, key=lambda choice: _evenness(text[:_SAMPLE], choice))
    # Strict, because an unclosed quotation mark would otherwise swallow the rows after it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    widest = begins = 0
    try:
        for row in reader:
            rows.append(row)
            widest, begins = max(widest, len(row)), reader.line_num
            check_cells(widest * len(rows))
    except csv.Error as error:
        if "field limit" in str(error):
            cause = f"a cell from line {begins + 1} on has over {csv.field_size_limit():,} characters, the limit"
            raise Unreadable(
                "too_large",
                f"{cause}. Check where it ends, or split it.",
                chinese=f"第 {begins + 1} 行起有一格超過 {csv.field_size_limit():,} 字。請檢查引號，或拆開它。",
            ) from error
        cause = f"line {begins + 1} cannot be read ({error}). Check that line's quotation marks."
        raise Unreadable(
            "damaged", cause, chinese=f"第 {begins + 1} 行無法讀取。請檢查這一行的引號是否成對。"
        ) from error
    return document_of_sheets(path, {"": rows})


def _evenness(text: str, separator: str) -> tuple[int, bool]:
    """How many rows this separator splits alike, and whether it leaves no stray quotation marks."""
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    widths = [len(row) for row in rows if len(row) > 1]
    even = max(map(widths.count, set(widths[:5])), default=0)
    return even, not any('"' in cell for row in rows for cell in row)
