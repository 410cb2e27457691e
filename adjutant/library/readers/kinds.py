"""What kind of file something is. Its content decides, since files are renamed, and web sites misname what they export.

A kind goes by its usual suffix. Plain text, Markdown, CSV and JSON look alike, so among those the name decides.
"""

import codecs
import re
import struct
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import olefile

from adjutant.library.readers.files import ENCRYPTED, Unreadable, decode

SPREADSHEET_XML, WEB_TABLES, LOCKED_WORKBOOK = "xml spreadsheet", "web tables", "locked workbook"
_HEAD = 8192  # bytes
_SIGNATURES = {
    ".png": rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|II[*+]\x00|MM\x00[*+]|RIFF.{4}WEBP|BM.{4}\x00{4}",
    ".rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rt",
    ".xls": rb"\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00",  # without a container, as some libraries write it
    # A server's stray output may come before the header, and viewers allow for that.
    ".pdf": rb".{0,1024}%PDF-\d\.\d.{0,1024}\d\s+obj",
}
_MARKUP = {
    ".odt": r"<\?xml.*<office:document[\s>]|<office:document\s",
    SPREADSHEET_XML: r"(?:<\?.*?\?>\s*|<!--.*?-->\s*){0,5}<(?:\w+:)?Workbook[\s>]",
    ".doc": r"<\?xml.*<(?:w:wordDocument|pkg:package)\s",
    ".mht": r"(?=[\w-]+:).*?^Content-Type:\s*multipart/related",
    ".html": r"(?=<).*?<(?:!doctype html|html|head|body|table|meta|div|p|h1)[\s>]",
}
_PARTS = {
    "word/": ".docx",
    "xl/workbook.bin": ".xlsb",
    "xl/": ".xlsx",
    "ppt/": ".pptx",
    "content.xml": ".odt",
    "encrypted-package": ".odt",
}
_FILE_PASS = 0x2F  # the record of an encrypted workbook, which is one of its first
_LOCKED_PRESENTATION = struct.pack("<I", 0xF3D1C4DF)


def kind_of(path: Path, named: str) -> str:
    """`named` is the kind that its suffix says, or empty. That stands unless the content is plainly of another."""
    with path.open("rb") as file:
        head = file.read(_HEAD)
    if head.startswith(olefile.MAGIC):
        return _compound(path) or named
    if head.startswith(b"PK\x03\x04"):
        return _packed(path) or named
    if signed := next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, head, re.S)), ""):
        return signed
    # A note about HTML is still a note.
    if named in (".md", ".html", ".json", ".jsonl", ".zip"):
        return named
    is_sheet = named in (".xls", ".xlsx", ".ods", ".csv")
    text = head.decode("utf-16" if head[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig", "replace")
    for kind, opening in _MARKUP.items():
        if re.match(opening, text.lstrip(), re.S | re.I | re.M):
            if kind == ".html" and named == ".txt" and not re.search("(?i)<(?:!doctype|html)", text):
                break
            return WEB_TABLES if is_sheet and kind in (".html", ".mht") else kind
    if named in (".txt", ".csv") or not _is_wording(path, text):
        return named
    return ".csv" if is_sheet else ".txt"


def _packed(path: Path) -> str:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        if {"[Content_Types].xml", "META-INF/manifest.xml", "mimetype"}.intersection(names):
            return next((kind for part, kind in _PARTS.items() if any(name.startswith(part) for name in names)), "")
    return ""


def _compound(path: Path) -> str:
    """The container of Office files before 2007, and of later ones that have a password."""
    streams: dict[str, bytes] = {}
    # A damaged container raises almost anything. The reader that its name calls for then says that it is damaged.
    with suppress(Exception), closing(olefile.OleFileIO(str(path))) as container:
        for name in ("WordDocument", "Workbook", "Book", "Current User"):
            if container.exists(name):
                streams[name] = container.openstream(name).read(64)
    word, workbook = streams.get("WordDocument", b""), streams.get("Workbook") or streams.get("Book", b"")
    is_locked = (len(word) > 11 and word[11] & 1) or streams.get("Current User", b"")[12:16] == _LOCKED_PRESENTATION
    if is_locked or (not streams and "EncryptedPackage".encode("utf-16-le") in path.read_bytes()):
        raise Unreadable("encrypted", ENCRYPTED)
    if workbook and not word:
        return LOCKED_WORKBOOK if _FILE_PASS in dict(records(workbook)) else ".xls"
    return ".doc" if word else ".ppt" if "Current User" in streams else ""


def records(workbook: bytes, at: int = 0) -> Iterator[tuple[int, bytes]]:
    """The kind and the body of each record of an .xls file's stream, from this place on."""
    while at + 4 <= len(workbook):
        kind, size = struct.unpack_from("<HH", workbook, at)
        yield kind, workbook[at + 4 : (at := at + 4 + size)]


def _is_wording(path: Path, head: str) -> bool:
    """Lines of Chinese or of cells, as against a damaged file or a server's short message."""
    is_binary = len(re.findall("[\x00-\x08]", head)) > 1 + len(head) / 100
    if is_binary or head.lstrip()[:1] in "<{" or not re.search("[\t\r\n]", head.strip()):
        return False
    with suppress(Unreadable):
        return bool(re.search("[\u3400-\u9fff\t]", decode(path.read_bytes())))
    return False
