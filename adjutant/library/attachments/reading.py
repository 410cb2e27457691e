"""Reading one attachment's file, once."""

import json
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from adjutant.fingerprints import code_digest
from adjutant.library import readers
from adjutant.library.attachments.articles import articles_of
from adjutant.library.attachments.cache import write_whole
from adjutant.library.attachments.failures import Failure
from adjutant.library.attachments.forms import is_named_as_form
from adjutant.library.attachments.sniffing import OPENING, check_opening
from adjutant.library.attachments.titles import Title, suffix_of
from adjutant.library.cautions import Caution
from adjutant.library.changes.keeping import readers_digest
from adjutant.library.document import Article, Contents, Document
from adjutant.library.options import Progress
from adjutant.library.originals import file_digest
from adjutant.library.readers.files import Unreadable, check_size
from adjutant.library.readers.ocr.scanner import Scanner
from adjutant.library.structure.tables.records import as_records
from adjutant.reply import Link

# The other warnings ask for changes to a table, which nobody here can make to the Ministry's.
_OF_EDITING = {"empty_first_cell", "lone_cell", "no_header", "guessed_header", "repeated_question", "repealed"}
_RECOGNISED = Caution(
    "ocr",
    "it was read by OCR, which makes mistakes. Its passages say so, and link the original.",
    "是以文字辨識（OCR）讀出的，可能有錯字。回答時會註明，並附上原件的連結。",
)
# The console's proofreading, to which these send the clerk, is for uploaded files.
_OF_PROOFREADING = ("ocr", "doubtful", "illegible")
_UNNAMED = "attachment"


class Damaged(Failure):
    """Another copy of the file may be sound."""


@dataclass(frozen=True)
class Reading:
    """A form or a drawing has no articles."""

    articles: tuple[Article, ...] = ()
    cautions: tuple[Caution, ...] = ()


def read_attachment(file: Path, document: Document, link: Link, kept: Path, progress: Progress) -> Reading:
    """`kept` holds the reading for as long as the file and the readers stay the same. Raises Failure."""
    title = Title.of_file(link.title, document.name)
    if is_named_as_form(title):
        return Reading()
    try:
        check_size(file)
        data = file.read_bytes()
    except Unreadable as error:
        raise _failure(error) from error
    except OSError as error:
        raise Failure(f"it cannot be opened ({error.strerror}). Check its permissions.", "檔案無法開啟。") from error
    check_opening(link.title, data[:OPENING])
    key = [file_digest(data), link.title, document.name, readers_digest(), code_digest(__name__)]
    with suppress(OSError, ValueError, KeyError, TypeError):
        if (stored := json.loads(kept.read_bytes()))["key"] == key:
            earlier = (Article(**fields | {"questions": (), "notes": ()}) for fields in stored["articles"])
            return Reading(tuple(earlier), tuple(Caution(**fields) for fields in stored["cautions"]))
    found = _parsed(data, suffix_of(link.title), progress)
    cautions = (c for contents in found for c in contents.warnings if c.kind not in _OF_EDITING)
    articles = articles_of(found, title, link.url, (_UNNAMED, document.name))
    told = dict.fromkeys(_RECOGNISED if c.kind in _OF_PROOFREADING else c for c in cautions)
    reading = Reading(articles, tuple(caution for caution in told if articles or caution is not _RECOGNISED))
    write_whole(kept, json.dumps({"key": key, **asdict(reading)}).encode())
    return reading


def _parsed(data: bytes, suffix: str, progress: Progress) -> list[Contents]:
    with tempfile.TemporaryDirectory() as folder, as_records():
        path = Path(folder, _UNNAMED + suffix)
        path.write_bytes(data)
        try:
            return readers.read(path, Scanner(progress))
        except Unreadable as error:
            if error.kind == "empty":
                return []
            raise _failure(error) from error


def _failure(error: Unreadable) -> Failure:
    kind = Damaged if error.kind == "damaged" else Failure
    return kind(error.cause, error.chinese or "檔案損毀，或是無法讀取的格式。請開啟連結查看。")
