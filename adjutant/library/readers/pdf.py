"""A PDF that has a text layer, without its running heads and page numbers."""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import median

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.utils.exceptions import PdfminerException

from adjutant.library import cautions
from adjutant.library.document import Contents
from adjutant.library.readers.files import ENCRYPTED, MEGABYTE, MOST_UNPACKED_BYTES, Unreadable, parsing
from adjutant.library.readers.pdf_page import Grid, Printed, contents_of, glyphs_of, is_vertical
from adjutant.library.readers.prose import document_of
from adjutant.library.structure.lines import Line, clean
from adjutant.library.structure.markers import article_mark, is_caption, is_item, is_name, opens
from adjutant.library.structure.tables import table_lines
from adjutant.library.structure.wrapping import is_finished, join

MOST_PAGES = 1000
_OCR = "Run OCR on it, or import the file that it was made from."
_PICTURE = cautions.Caution(
    "picture",
    "nothing was read from {places}: a picture or a scan. " + _OCR,
    "{places}是掃描的圖片，沒有收錄。請改傳原始檔，或先做文字辨識（OCR）再上傳。",
)
_NUMBER = "[0-9０-９一二三四五六七八九十]{1,4}"
_PAGE_NUMBER = re.compile(
    rf"(?i)(?:第{_NUMBER}頁|頁次?[：:]?\d+|(?:page|p\.)?[-–—－~(（]?\d{{1,4}}[-–—－~)）]?|[ivx]{{1,5}})"
    rf"(?:[，,/／(（]?(?:共{_NUMBER}頁|(?:of|(?<=[/／]))\d+)[)）]?)?"
)
# Where a page number can stand in a running head: first, or with no unit after it.
_RUNNING_NUMBER = re.compile(r"^\d{1,4}(?!\d)|(?<!\d)\d{1,4}(?!\d| ?(?![頁共])[\u3400-\u9fff])")
_UNMAPPED = re.compile(r"\(cid:\d+\)|[\ufffd\ue000-\uf8ff\x00]")
_STREAM = re.compile(rb"(?<!end)stream\r?\n")

Pages = list[list[Printed | Grid]]

# It remarks on every quirk of a font.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def read(path: Path) -> list[Contents]:
    with parsing("a PDF"):
        _check_unpacked(path.read_bytes())
        try:
            pdf = pdfplumber.open(path)
        except PdfminerException as error:
            if isinstance(error.args[0], PDFEncryptionError):
                raise Unreadable("encrypted", ENCRYPTED) from error
            raise
        with pdf:
            pages, pictures = _pages(pdf)
            title = str(pdf.metadata.get("Title") or "")
    heads = _strip_furniture(pages)
    if 2 * len(pictures) > len(pages) or not any(pages):
        raise Unreadable("scanned", f"it is a scan: its pages are pictures, with no text layer. {_OCR}")
    warnings = _PICTURE.at(cautions.pages(pictures))
    return document_of(path, _lines(pages), *filter(is_name, heads), title, warnings=warnings)


def _check_unpacked(data: bytes) -> None:
    """pdfminer inflates a stream whole, however large. It leaves pictures packed."""
    left, view = MOST_UNPACKED_BYTES, memoryview(data)
    end = 0
    while match := _STREAM.search(data, end):
        end = data.find(b"endstream", match.end()) % (len(data) + 1)
        if b"/Image" not in data[max(0, match.start() - 400) : match.start()].rpartition(b" obj")[2]:
            try:
                left -= len(zlib.decompressobj().decompress(view[match.end() : end], left + 1))
            except zlib.error:
                continue  # not deflated
        if left < 0:
            raise Unreadable(
                "too_large", f"it unpacks to over {MOST_UNPACKED_BYTES // MEGABYTE} MB, the limit. Split it."
            )


def _pages(pdf: pdfplumber.PDF) -> tuple[Pages, list[int]]:
    """What each page holds, and the numbers of those that are only a picture."""
    if len(pdf.pages) > MOST_PAGES:
        raise Unreadable(
            "too_large",
            f"it has {len(pdf.pages)} pages, and the limit is {MOST_PAGES}. Split it.",
            chinese=f"檔案有 {len(pdf.pages)} 頁，上限是 {MOST_PAGES} 頁。請分成幾個檔案。",
        )
    pages: Pages = []
    pictures = []
    characters = unmapped = vertical = 0
    for page in pdf.pages:
        glyphs = glyphs_of(page)
        mapped = [glyph for glyph in glyphs if not _UNMAPPED.match(glyph["text"])]
        characters, unmapped = characters + len(glyphs), unmapped + len(glyphs) - len(mapped)
        vertical += len(glyphs) * is_vertical(mapped)
        covered = sum(image["width"] * image["height"] for image in page.images) / (page.width * page.height)
        # A scanner may stamp a date or a page number on its picture.
        if (covered > 0.5 and len(glyphs) < 40) or (covered and not glyphs):
            pictures.append(page.page_number)
        pages.append(contents_of(page, [_legible(glyph) for glyph in glyphs]))
        page.close()
    if unmapped > 0.2 * characters:
        raise Unreadable(
            "scanned",
            f"its fonts do not say which characters they show, as with a scan. {_OCR}",
            chinese="這個 PDF 的字型沒有記載對應的文字，讀出來會是亂碼。請改傳原始檔，或先做文字辨識（OCR）。",
        )
    if 2 * vertical > characters:
        raise Unreadable(
            "unsupported",
            "its text is set vertically. Import the file that it was made from.",
            chinese="這個 PDF 是直書，無法正確讀取。請改傳原始的 Word 檔。",
        )
    return pages, pictures


def _legible(glyph: dict[str, object]) -> dict[str, object]:
    """Bullets and rare characters that have no code become a visible mark, so that nothing drops out unseen."""
    return glyph | {"text": "□"} if _UNMAPPED.match(str(glyph["text"])) else glyph


def _strip_furniture(pages: Pages) -> list[str]:
    """Remove page numbers, and lines that recur at the same height at the head or foot of pages. Returns the latter."""
    ordered = [
        sorted((line for line in page if isinstance(line, Printed)), key=lambda line: line.top) for page in pages
    ]
    counts = Counter(
        place
        for number, lines in enumerate(ordered)
        for place in {place for line in lines[:3] + lines[-3:] for place in _places(line, number)}
    )
    # A first page often has the title where later pages have a running head.
    opening = set(takewhile(lambda text: not opens(text), (line.text for line in ordered[0][:3]))) if pages else set()
    heads: dict[str, None] = {}
    for number, (page, lines) in enumerate(zip(pages, ordered, strict=True)):
        for edge in (lines[:3], lines[:-4:-1]):
            # From the edge inwards, and no further than the first line of the body.
            for line in edge:
                count = max(counts[place] for place in _places(line, number))
                body = is_finished(line.text) or is_item(line.text) or article_mark(line.text)
                # Two pages among many may begin or end alike by chance.
                often = count > 2 or (count == 2 and len(pages) < 4)
                recurs = often and (not body or (count >= 0.8 * len(pages) and len(line.text) > 8))
                recurs = recurs or (not body and page is not pages[0] and line.text in opening)
                if not recurs and not _is_page_number(line.text):
                    break
                heads |= dict.fromkeys(clean(line.text).split("\t") if recurs else ())
                page[:] = [other for other in page if other is not line]
    return list(heads)


def _places(line: Printed, page: int) -> set[tuple[str, int]]:
    """What the line is, and its height: as it stands, and with each number in turn taken to count the pages."""
    texts = [line.text]
    if not opens(line.text) and "，" not in line.text[:-8]:
        text = re.sub(rf"第\s*{_NUMBER}\s*頁", "#", line.text)
        numbers = _RUNNING_NUMBER.finditer(text)
        texts = [text, *(f"{text[: n.start()]}#{int(n[0]) - page}#{text[n.end() :]}" for n in numbers)]
    return {("".join(text.split()), round(line.top / 4)) for text in texts}


def _is_page_number(text: str) -> bool:
    """Alone, or beside a few words such as the unit's name."""
    squeezed = "".join(text.split())
    beside = re.fullmatch(rf"[^，。]{{1,20}}第{_NUMBER}頁(?:\W?共{_NUMBER}頁\W?)?", squeezed)
    return bool(_PAGE_NUMBER.fullmatch(squeezed) or (beside and not opens(text)))


def _lines(pages: Pages) -> Iterator[Line]:
    printed = [line for page in pages for line in page if isinstance(line, Printed)]
    sizes: Counter[float] = Counter()
    for line in printed:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    levels = sorted((size for size in sizes if size > 1.12 * body), reverse=True)
    pitch = median([b.top - a.top for a, b in pairwise(printed) if b.top > a.top] or [0])
    before: Printed | None = None
    for number, part in _joined(pages, levels):
        if isinstance(part, Grid):
            yield from (replace(line, page=number) for line in table_lines(part.rows))
            continue
        if before and part.top - before.top > 1.6 * pitch:
            yield Line("")
        before = part
        if part.size in levels and is_caption(part.text, 100):
            yield Line(part.text, "heading", levels.index(part.size) + 1, page=number)
        else:
            yield Line(part.text, page=number, width=part.right - part.left)


def _joined(pages: Pages, levels: list[float]) -> list[tuple[int, Printed | Grid]]:
    """With tables that run over a page's end, and headings that take two lines, made whole."""
    parts: list[tuple[int, Printed | Grid]] = []
    for number, page in enumerate(pages, 1):
        for part in page:
            begun, last = parts[-1] if parts else (0, None)
            if isinstance(part, Grid) and isinstance(last, Grid) and part is page[0]:
                if len(part.rows[0]) == len(last.rows[0]):
                    last.rows.extend(part.rows)
                    continue
            elif (
                isinstance(part, Printed)
                and isinstance(last, Printed)
                and part.size == last.size
                and part.size in levels
            ):
                wrapped = last.right - last.left >= max(part.right - part.left, 15 * part.size)
                if begun == number and wrapped and not opens(part.text):
                    parts[-1] = (begun, replace(last, text=join([last.text, part.text])))
                    continue
            parts.append((number, part))
    return parts
