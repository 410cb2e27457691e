"""From HTML to lines, in the steps that a browser takes: parse, style, lay out."""

from dataclasses import dataclass

from adjutant.library import cautions
from adjutant.library.readers.html.boilerplate import content_of, has_provisions
from adjutant.library.readers.html.boxes import Box, Renderer
from adjutant.library.readers.html.cascade import Cascade
from adjutant.library.readers.html.flow import lines_of
from adjutant.library.readers.html.linked import Linked
from adjutant.library.readers.html.markup import parse_page
from adjutant.library.structure.lines import Line

_HIDDEN = cautions.Caution(
    "hidden_text",
    "text that the page hides was left out: {places}. If it should answer, copy it from the browser into a Word file.",
    "網頁中隱藏的文字沒有收錄：{places}。如果需要收錄，請在瀏覽器中展開後複製到 Word 再上傳。",
)
_UNSTYLED = cautions.Caution(
    "style_sheet",
    "style sheets were not saved with the page ({places}), so text that they hide or strike out was read. "
    "Check the text, or print the page to PDF.",
    "網頁的樣式表（{places}）不在檔案中，被它隱藏或劃掉的文字也會收錄。請核對內容，或將網頁列印成 PDF 再上傳。",
)
_FRAMED = cautions.Caution(
    "frame",
    "what the page shows in a frame was not read: {places}. Save that by itself and import it.",
    "網頁內嵌的頁面或檔案沒有收錄：{places}。請另外儲存後上傳。",
)


@dataclass(frozen=True)
class Page:
    """What was read from a web page, and what its importer must be told."""

    lines: list[Line]
    title: str
    warnings: tuple[cautions.Caution, ...]


def read_page(html: str, linked: Linked) -> Page:
    root = parse_page(html)
    cascade = Cascade(root, linked)
    title = root.findtext(".//title") or ""
    content = content_of(Renderer(root, cascade).box(), title)
    boxes: list[Box] = list(content.walk())
    warnings = (
        _HIDDEN.at(cautions.quoted(text for box in boxes for text in box.hidden))
        + _UNSTYLED.at(cautions.quoted(address.rpartition("/")[2] or address for address in cascade.missing))
        + _FRAMED.at(cautions.quoted(box.frame for box in boxes if box.frame))
    )
    return Page(lines_of(content, cites_terms=not has_provisions(content)), title, warnings)
