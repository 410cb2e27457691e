"""The tables of a web page that is named as a workbook, which is what many web sites' "export to Excel" gives."""

from collections.abc import Iterator
from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import Unreadable, decode, parsing
from adjutant.library.readers.html.boxes import Box, Renderer
from adjutant.library.readers.html.cascade import Cascade
from adjutant.library.readers.html.flow import grid_of, is_frame, is_headed, lines_of
from adjutant.library.readers.html.linked import Archive, Linked
from adjutant.library.readers.html.markup import parse_page
from adjutant.library.readers.spreadsheets.sheets import document_of_sheets
from adjutant.library.structure.tables.grid import Row


def read(path: Path) -> list[Contents]:
    data = path.read_bytes()
    with parsing("a web page"):
        archive = Archive(data)
        linked: Linked = archive if archive.page else {}
        root = parse_page(decode(archive.page or data))
        # Excel itself saves a workbook as frames, with a page for each sheet.
        sheets = [link.get("href", "") for link in root.iter("link") if link.get("id") == "shLink"]
        pages = [linked.get(address) for address in sheets]
        if None in pages:
            raise Unreadable(
                "unsupported",
                "it is a web page whose sheets are in other files. Open it in Excel and save it as .xlsx.",
                chinese="這個活頁簿是存成網頁的，工作表在別的檔案裡。請用 Excel 開啟後另存為 .xlsx。",
            )
        roots = [parse_page(decode(page)) for page in pages if page] or [root]
        boxes = [Renderer(each, Cascade(each, linked)).box() for each in roots]
        grids = {f"Sheet{number}": list(_rows(box)) for number, box in enumerate(boxes, 1)}
    headed = [name for name, box in zip(grids, boxes, strict=True) if any(map(is_headed, box.walk()))]
    return document_of_sheets(path, grids, headed=headed)


def _rows(box: Box) -> Iterator[Row]:
    """As Excel opens the page: its tables one under another, and other text in rows of one cell."""
    if box.name == "table" and not is_frame(box):
        yield from ([line.text] for caption in box.boxes if caption.name == "caption" for line in lines_of(caption))
        yield from grid_of(box)
        yield []
    elif box.has("table"):
        for child in box.children:
            yield from _rows(child) if isinstance(child, Box) else [[child.strip()]] * bool(child.strip())
    else:
        yield from ([line.text] for line in lines_of(box))
