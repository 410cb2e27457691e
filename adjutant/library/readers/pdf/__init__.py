"""A PDF, read as its pages look.

A PDF holds only glyphs and rules at places. `drawing` settles which of them count, and `page` gathers them into lines
and ruled tables; `scanned` does so with what OCR reads in a picture. Once the `running_heads` are gone, `columns` puts
each page in reading order, `tables` finds and completes the other tables, and `flow` hands lines to the recogniser.
Whatever a step cannot settle becomes one of the `gaps`.
"""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from pdfminer.layout import LTChar, LTFigure, LTImage
from pdfplumber.page import Page

from adjutant.library.cautions import pages
from adjutant.library.document import Contents
from adjutant.library.readers.files import Unreadable, parsing
from adjutant.library.readers.limits import CHARACTERS, PIECES, SCANNED_PAGES
from adjutant.library.readers.ocr.notices import with_copiers_notices, with_notices
from adjutant.library.readers.ocr.pictures import has_hidden_text
from adjutant.library.readers.ocr.scan import Spot
from adjutant.library.readers.ocr.scanner import Scanner
from adjutant.library.readers.pdf import gaps, scanned
from adjutant.library.readers.pdf.columns import in_reading_order
from adjutant.library.readers.pdf.drawing.ink import leaves
from adjutant.library.readers.pdf.drawing.vertical import HAN
from adjutant.library.readers.pdf.flow import flowing
from adjutant.library.readers.pdf.opening import opened
from adjutant.library.readers.pdf.page import Sheet, sheet_of
from adjutant.library.readers.pdf.parts import Gap, Grid, PrintedLine
from adjutant.library.readers.pdf.running_heads import strip_furniture
from adjutant.library.readers.pdf.tables.continued import with_whole_tables
from adjutant.library.readers.pdf.tables.unruled import with_unruled_tables
from adjutant.library.readers.prose import document_of
from adjutant.library.structure.markers import is_name

_LONGEST_STAMP = 200  # glyphs
_TOLD_EVERY = 20  # pages


def read(path: Path, scanner: Scanner) -> list[Contents]:
    sheets: list[Sheet] = []
    pictured: list[Spot] = []
    searchable: list[Spot] = []
    stamped: list[Spot] = []
    with parsing("a PDF"), opened(path) as (all_pages, title):
        for page in all_pages:
            if page.page_number % _TOLD_EVERY == 0:
                scanner.progress(f"Reading {path.name} ({page.page_number} of {len(all_pages)})")
            sheets.append(sheet := sheet_of(page))
            _spend_on(sheet)
            if sheet.unread:
                pictured.append(Spot(page.page_number))
            elif (covered := _covered(page)) > 0.5 and has_hidden_text(path, page.page_number):
                (searchable if _is_chinese(page) else pictured).append(Spot(page.page_number))
            elif covered > 0.8 and sheet.glyphs < _LONGEST_STAMP and page.height > page.width:
                stamped.append(Spot(page.page_number))
            SCANNED_PAGES.check(len(pictured))
            page.close()
    # A copier's own OCR marks no doubts. So its pages are read anew, unless there are too many.
    if len(pictured) + len(searchable) <= SCANNED_PAGES.allowed:
        pictured, searchable = sorted(pictured + searchable, key=lambda spot: spot.page), []
    found = documents_of(path, sheets, pictured, scanner, title, stamped[: SCANNED_PAGES.allowed - len(pictured)])
    return with_copiers_notices(found, {spot.page for spot in searchable}, len(sheets))


def documents_of(
    path: Path,
    sheets: list[Sheet],
    pictured: list[Spot],
    scanner: Scanner,
    title: str = "",
    stamped: Sequence[Spot] = (),
) -> list[Contents]:
    """The `pictured` pages are read by OCR, and so are the wide pictures in the others.

    A `stamped` page has a little typed text on a picture, which is a scan if it holds far more, and else a background.
    """
    scans = scanner.scans(path, [*pictured, *stamped])
    room = SCANNED_PAGES.allowed - len(scans)
    for spot in stamped:
        if sum(len(line.text) for line in scans[spot].lines) < 1.5 * sheets[spot.page - 1].glyphs:
            del scans[spot]
    sheets = scanned.with_scanned_pages(sheets, {spot.page: scan for spot, scan in scans.items()})
    taken = {spot: scan for spot, scan in scans.items() if scan.legible}
    heads = strip_furniture(sheets)
    # Only now, when a letterhead that is a picture on every page has gone.
    pictures = dict(islice(scanned.pictures_in(sheets).items(), room))
    for spot, scan in scanner.scans(path, list(pictures)).items():
        if scan.is_text:
            scanned.put_picture(sheets, pictures[spot], scan)
            taken[spot] = scan
    _check_legible(sheets)
    layers = [layer for sheet in sheets for layer in sheet.layers if layer.parts]
    rules = {(layer.parts[0].page, layer.parts[0].turn): layer.rules for layer in layers}
    parts = list(in_reading_order((sheet.paper, [layer.parts for layer in sheet.layers]) for sheet in sheets))
    parts = gaps.without_overprints(with_whole_tables(with_unruled_tables(parts, rules)))
    left_out = [part for part in parts if isinstance(part, Gap)]
    warnings = gaps.NAMELESS.at(pages(number for number, sheet in enumerate(sheets, 1) if sheet.nameless))
    found = document_of(path, flowing(parts), *filter(is_name, heads), title, warnings=warnings)
    return with_notices(gaps.accounted(found, left_out), taken, len(sheets))


def _spend_on(sheet: Sheet) -> None:
    """What is kept of each page until all have been read."""
    parts = [part for layer in sheet.layers for part in layer.parts]
    spans = sum(len(part.spans) for part in parts if isinstance(part, PrintedLine))
    cells = sum(len(row) for part in parts if isinstance(part, Grid) for row in part.rows)
    CHARACTERS.spend(sheet.glyphs)
    # A rule takes a quarter of the memory of the others, and a table may draw several for each cell.
    PIECES.spend(len(parts) + spans + cells + sum(len(layer.rules) for layer in sheet.layers) // 4)


def _is_chinese(page: Page) -> bool:
    """A copier is often set for another language, and then makes Latin letters of everything."""
    text = "".join(item.get_text() for item in leaves(page.layout) if isinstance(item, LTChar))
    return 2 * len(HAN.findall(text)) > sum(map(str.isalpha, text))


def _covered(page: Page) -> float:
    """The share of the page that its largest picture takes."""
    areas = (item.width * item.height for item in page.layout if isinstance(item, LTFigure) and _holds_picture(item))
    return float(max(areas, default=0) / (page.layout.width * page.layout.height or 1))


def _holds_picture(figure: LTFigure) -> bool:
    large = (item for item in figure if 2 * item.width * item.height > figure.width * figure.height)
    return any(isinstance(item, LTImage) or (isinstance(item, LTFigure) and _holds_picture(item)) for item in large)


def _check_legible(sheets: list[Sheet]) -> None:
    if not any(layer.parts for sheet in sheets if not sheet.unread for layer in sheet.layers):
        raise Unreadable(
            "scanned",
            f"no text could be found in it, even by OCR. If it shows a document, {gaps.RESCAN}",
            chinese=f"辨識不出任何文字。如果這是文件的照片或掃描檔，{gaps.RESCAN_IN_CHINESE}",
        )
