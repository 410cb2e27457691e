"""Turning a file into documents. Each format has a module whose `read(path)` does that."""

import re
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.caps import capped
from adjutant.library.readers.files import Unreadable, check_size, is_icon, watching_memory
from adjutant.library.readers.kinds import LOCKED_WORKBOOK, SPREADSHEET_XML, WEB_TABLES, kind_of
from adjutant.library.readers.limits import counting
from adjutant.library.readers.ocr.scanner import Scanner
from adjutant.library.readers.weighing import check_documents, check_variety

# For each kind: its module, and the further suffixes of its files. A module is imported when it is first needed,
# because the action server reads only JSON Lines, and should not load the rest.
_KINDS = {
    ".docx": ("word", ".docm .dotx .dotm"),
    ".odt": ("opendocument", ".ott .fodt"),
    ".doc": ("office.converted", ".dot .wps .wpt .pages"),
    ".rtf": ("office.converted", ""),
    ".pdf": ("pdf", ""),
    ".xlsx": ("spreadsheets.workbook", ".xlsm .xltx .xltm"),
    ".ods": ("opendocument", ".ots .fods"),
    ".xls": ("spreadsheets.binary", ".xlt .et"),
    ".xlsb": ("office.converted", ".numbers"),
    ".csv": ("spreadsheets.delimited", ".tsv"),
    ".pptx": ("slides.powerpoint", ".ppsx .potx .pptm .ppsm .potm"),
    ".odp": ("opendocument", ".otp .fodp"),
    ".ppt": ("office.converted", ".pps .pot .dps"),
    ".png": ("picture", ".jpg .jpeg .tif .tiff .bmp .gif .webp"),
    ".html": ("html", ".htm"),
    ".mht": ("web_archive", ".mhtml"),
    ".md": ("markdown", ".markdown"),
    ".txt": ("text", ""),
    ".json": ("ministry", ""),
    ".zip": ("ministry", ""),
    ".jsonl": ("json_lines", ""),
}
_MODULES = {kind: module for kind, (module, _) in _KINDS.items()} | {
    SPREADSHEET_XML: "spreadsheets.markup",
    WEB_TABLES: "spreadsheets.web_tables",
    LOCKED_WORKBOOK: "office.converted",
}
_NAMED = {suffix: kind for kind, (_, others) in _KINDS.items() for suffix in (kind, *others.split())}
_WITH_PICTURES = ("pdf", "picture", "word", "opendocument", "slides.powerpoint")
_OF_RECORDS = ("ministry", "json_lines")  # which may hold a whole library, and count it as they go
SUFFIXES = tuple(_NAMED)
WORKBOOK_SUFFIXES = tuple(suffix for suffix, kind in _NAMED.items() if kind in (".xlsx", ".ods", ".xls", ".xlsb"))

# What follows the last dot is no suffix in 規定113.3.5, and says nothing of the kind in Download.ashx.
_TELLING_SUFFIX = re.compile(r"(?i)\.(?!(?:as[hp]x?|php|jsp|do|action|cgi|bin|dat|file|xml)$)[a-z][a-z\d]*~?")
# Where browsers and Office put the pictures, scripts and frames of a page that they save.
_PAGE_FOLDER = re.compile(r"(.+)(?:_files|\.files|_檔案|-filer)")


def is_document(path: Path) -> bool:
    """Whether someone who imports this file's folder would expect it to be read, or to be told why it was not."""
    named = _NAMED.get(path.suffix.lower())
    if _is_part_of_a_page(path):
        return False
    if named:
        return named != ".png" or not is_icon(path)
    # A copy such as 規定.docx.bak is out of date, and a text file without a suffix is seldom a document.
    if _TELLING_SUFFIX.fullmatch(path.suffix) or not path.is_file():
        return False
    try:
        check_size(path)
        return (kind := kind_of(path, "")) not in ("", ".txt") and not (kind == ".png" and is_icon(path))
    except (OSError, Unreadable) as error:
        return isinstance(error, Unreadable) and error.kind == "encrypted"


def _is_part_of_a_page(path: Path) -> bool:
    """But for the sheets of a workbook that Excel saved as a page, which are all that it holds."""
    folder = _PAGE_FOLDER.fullmatch(path.parent.name)
    pages = [path.parent.with_name(folder[1] + suffix) for suffix in (".html", ".htm")] if folder else []
    return any(page.exists() for page in pages) and not re.fullmatch(r"sheet\d+\.html?", path.name)


def read(path: Path, scanner: Scanner | None = None, share: float = 1) -> list[Contents]:
    """The file's documents, within this share of the limits. Raises Unreadable, which names the file and the cause."""
    try:
        check_size(path)
        with watching_memory(), counting(share):
            found = _read(path, scanner or Scanner())
        if not any(contents.articles or contents.repealed for contents in found):
            raise Unreadable("empty", "it holds no text to answer from. Check that it is the right file.")
    except OSError as error:
        raise Unreadable(
            "unopenable", f"it cannot be opened ({error.strerror}). Check the path and permissions.", path
        ) from error
    except Unreadable as error:
        raise Unreadable(error.kind, error.cause, path, chinese=error.chinese) from error
    return found


def _read(path: Path, scanner: Scanner) -> list[Contents]:
    named = _NAMED.get(path.suffix.lower(), "")
    kind = kind_of(path, named)
    if not kind or (kind == ".txt" and not named and _TELLING_SUFFIX.fullmatch(path.suffix)):
        raise Unreadable("unsupported", f"this kind of file is not read. Save it as one of {', '.join(_KINDS)}.")
    module = _MODULES[kind]
    check_size(path, may_be_json=module in _OF_RECORDS)
    aids = [scanner, kind] if module == "office.converted" else [scanner] if module in _WITH_PICTURES else []
    reader = import_module(f"{__name__}.{module}")
    with nullcontext() if module in _OF_RECORDS else capped():
        found: list[Contents] = reader.read(path, *aids)
        if module not in _OF_RECORDS:
            check_documents(found)
        check_variety(found)
    if kind in (".html", WEB_TABLES) and named not in (".html", ".txt", ""):
        _check_downloaded(found, path.suffix, is_usual=named in (".doc", ".xls"))
    return found


def _check_downloaded(found: list[Contents], suffix: str, is_usual: bool) -> None:
    """A download that fails leaves the site's error or sign-in page under the file's name."""
    articles = [article for contents in found for article in contents.articles]
    is_divided = any(a.questions or not re.fullmatch(r"前言|第 \d+ 段", a.label) for a in articles[not is_usual :])
    if not is_divided and sum(len(article.text) for article in articles) < (100 if is_usual else 500):
        raise Unreadable(
            "damaged",
            f"it is a short web page and no {suffix} file, as when a download fails. Download it again.",
            chinese=f"這不是 {suffix} 檔，而是一個簡短的網頁，可能是下載失敗時的錯誤或登入頁面。請重新下載。",
        )
