"""The rows of the library's question sheets, which are entries too."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path, PurePath

from adjutant.library.changes.naming import file_of
from adjutant.library.document import Contents, Document
from adjutant.library.entries.anchors import Successor
from adjutant.library.entries.entry import Entry, Row, Wording
from adjutant.library.entries.following import Documents
from adjutant.library.readers import SUFFIXES, WORKBOOK_SUFFIXES, read
from adjutant.library.readers.files import Unreadable
from adjutant.library.readers.ocr.scan import Scan, Spot
from adjutant.library.readers.ocr.scanner import Scanner

SHEET_SUFFIXES = (*WORKBOOK_SUFFIXES, ".csv", ".tsv")
_SHARE = 0.25  # of the readers' limits


class _NoScanner(Scanner):
    def scans(self, path: Path, spots: Sequence[Spot]) -> dict[Spot, Scan]:
        if spots:
            raise Unreadable(
                "unsupported",
                "it is a picture or a scan, and no sheet. Import the workbook that it shows.",
                chinese="這是圖片或掃描檔，不是試算表。請改傳原本的 Excel 檔。",
            )
        return {}


def read_sheet(path: Path) -> list[Contents]:
    """A sheet of entries is read in the server's own process, so it has lower limits than a document, and no OCR."""
    return read(path, _NoScanner(), _SHARE)


def sheet_rows(documents: Documents) -> dict[Row, Successor]:
    return {
        Row(document.name, article.label): Successor(document, article, position, intact=True)
        for document, articles in documents
        if _may_be_a_sheet(document)
        for position, article in enumerate(articles())
        if article.questions
    }


def _may_be_a_sheet(document: Document) -> bool:
    """Told without reading its articles. A file whose suffix says nothing was known by its content."""
    if document.source.startswith("moj:"):
        return False
    suffix = PurePath(file_of(document.source)).suffix.lower()
    return suffix in SHEET_SUFFIXES or suffix not in SUFFIXES


def unedited(rows: dict[Row, Successor], stored: Sequence[Entry]) -> list[Entry]:
    """An entry for each row in whose place no stored one stands."""
    edited = {entry.row for entry in stored}
    return [_entry(row, found.article.questions) for row, found in rows.items() if row not in edited]


def _entry(row: Row, questions: Sequence[str]) -> Entry:
    """Its id is the same in every process, and after the sheet is imported again."""
    number = int.from_bytes(hashlib.sha256(repr(row).encode()).digest()[:6], "big")
    wordings = tuple(Wording(question, datetime.min) for question in questions[1:])
    return Entry(questions[0], wordings=wordings, row=row, id=-1 - number, created=datetime.min)
