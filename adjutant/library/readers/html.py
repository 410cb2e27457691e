"""A saved web page: its content, without menus, scripts or struck-out text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString
from soupsieve import SelectorSyntaxError

from adjutant.library.document import Contents
from adjutant.library.readers.files import check_cells, decode, parsing
from adjutant.library.readers.numbering import raised, spell_number
from adjutant.library.readers.prose import document_of
from adjutant.library.structure.grid import across
from adjutant.library.structure.lines import Line
from adjutant.library.structure.tables import table_lines
from adjutant.library.structure.wrapping import join

_UNREAD = {"head", "script", "style", "noscript", "template", "nav", "footer", "select", "svg", "iframe"}
_UNREAD |= {"del", "s", "strike", "rt", "rp"}
_FURNITURE = {
    "navigation",
    "banner",
    "contentinfo",
    "search",
    "nav",
    "navbar",
    "menu",
    "breadcrumb",
    "footer",
    "sidebar",
}
_BLOCKS = {"p", "div", "section", "article", "main", "header", "blockquote", "li", "ul", "ol", "dl", "dt", "dd", "hr"}
_BLOCKS |= {"table", "tr", "td", "th", "caption", "pre", "center", "form", "figure", "details", "address", "aside"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7}
_HIDDEN = re.compile(r"display:\s*none")
_STRUCK = re.compile(r"(?i)text-decoration(?:-line)?\s*:[^;]{0,80}line-through")
_LIST_STYLE = re.compile(r"list-style(?:-type)?:\s*([\w-]+)")
_COUNTERS = {
    **dict.fromkeys(("cjk-ideographic", "trad-chinese-informal", "simp-chinese-informal"), "taiwaneseCounting"),
    "trad-chinese-formal": "ideographLegalTraditional",
    **dict.fromkeys(("a", "lower-alpha", "lower-latin"), "lowerLetter"),
    **dict.fromkeys(("A", "upper-alpha", "upper-latin"), "upperLetter"),
    **dict.fromkeys(("i", "lower-roman"), "lowerRoman"),
    **dict.fromkeys(("I", "upper-roman"), "upperRoman"),
}
_BREAK = "\u2028"


def read(path: Path) -> list[Contents]:
    text = decode(path.read_bytes())
    with parsing("a web page"):
        page = parse(text)
        lines = page_lines(page)
    title = page.title.get_text() if page.title else ""
    # A page's title usually ends with the name of its site.
    return document_of(path, lines, re.split(r"\s[-–—]\s|[|｜]|(?<=[^ -~])-(?=[^ -~])", title)[0])


def parse(html: str) -> BeautifulSoup:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that XHTML looks like XML
        return BeautifulSoup(html, "lxml")


def page_lines(page: BeautifulSoup) -> list[Line]:
    # Emptied and not removed, so that a cell keeps its column and an item its number.
    for tag in list(_struck(page)):
        tag.clear()
    return _Flow.of(page.find("main") or page)


def _struck(page: BeautifulSoup) -> Iterator[Tag]:
    yield from page.find_all(style=_STRUCK)
    for sheet in page.find_all("style"):
        for rule in re.sub(r"(?s)/\*.*?(?:\*/|$)|<!--", "", sheet.get_text()).split("}"):
            selector, _, declarations = rule.rpartition("{")
            if _STRUCK.search(declarations):
                # A browser too passes over a selector that it cannot read.
                with suppress(SelectorSyntaxError, NotImplementedError):
                    yield from page.select(re.split("[{;]", selector)[-1])


class _Flow:
    """Collects text until a block ends it."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._pieces: list[str] = []
        self._marker = ""

    @classmethod
    def of(cls, tag: Tag) -> list[Line]:
        flow = cls()
        flow._enter(tag)
        flow._flush()
        return flow.lines

    def _flush(self) -> None:
        for text in "".join(self._pieces).split(_BREAK):
            # A line break in the source is a space only between Latin words.
            text = join([re.sub(r"[ \t]+", " ", piece) for piece in text.splitlines()])
            if text:
                self.lines.append(Line(self._marker + text))
                self._marker = ""
        self._pieces = []

    def _enter(self, tag: Tag) -> None:
        number = _integer(tag.get("start"), 1)
        for child in tag.children:
            if isinstance(child, NavigableString) and not isinstance(child, PreformattedString):
                self._pieces.append(str(child))
            elif isinstance(child, Tag) and _is_shown(child):
                if child.name == "li":
                    self._flush()
                    number = _integer(child.get("value"), number)
                    self._marker, number = _marker(tag, number), number + 1
                self._element(child)
                if child.name == "li":
                    self._marker = ""  # of an item with nothing left in it

    def _element(self, tag: Tag) -> None:
        if tag.name in _BLOCKS or tag.name in _HEADINGS:
            self._flush()
        if tag.name == "br":
            self._pieces.append(_BREAK)
        elif tag.name == "sup":
            self._pieces.append(raised(tag.get_text()))
        elif tag.name == "pre":
            self.lines.append(Line(tag.get_text()))
        elif tag.name in _HEADINGS:
            self.lines.append(Line(join([line.text for line in _Flow.of(tag)]), "heading", _HEADINGS[tag.name]))
        elif tag.name == "table" and not tag.find(["table", "h1", "h2"]):
            self.lines += _Flow.of(tag.caption) if tag.caption else ()
            self.lines += table_lines(list(_grid(tag)), headed=bool(tag.select_one("thead, th + th")))
        else:
            self._enter(tag)
            if tag.name in _BLOCKS:
                self._flush()


def _is_shown(tag: Tag) -> bool:
    if tag.name in _UNREAD or tag.has_attr("hidden") or _HIDDEN.search(str(tag.get("style", ""))):
        return False
    names = {tag.get("role"), tag.get("id"), *tag.get_attribute_list("class")}
    # A header or an aside belongs to the site only where it stands outside the content.
    outside = tag.name in ("header", "aside") and not tag.find_parent(["article", "section"])
    furniture = outside or (tag.name not in ("html", "body") and names & _FURNITURE)
    return not furniture or bool(tag.find("h1") and not tag.find("a"))


def _integer(value: object, default: int) -> int:
    return int(str(value)) if re.fullmatch(r"[0-9]{1,4}", str(value)) else default


def _marker(parent: Tag, number: int) -> str:
    declared = _LIST_STYLE.search(str(parent.get("style", "")))
    style = declared[1] if declared else str(parent.get("type", ""))
    if style == "none":
        return ""
    if parent.name != "ol":
        return "• "
    numeral = spell_number(number, _COUNTERS.get(style, "decimal"))
    return f"{numeral}. " if numeral.isascii() else f"{numeral}、"


def _grid(table: Tag) -> Iterator[list[str]]:
    reaching: dict[int, tuple[str, int]] = {}  # by column: the text of a cell from above, and its last row
    widest = 0
    for number, tr in enumerate(filter(_is_shown, table.find_all("tr"))):
        reaching = {column: cell for column, cell in reaching.items() if cell[1] >= number}
        column = 0
        for td in filter(_is_shown, tr.find_all(["td", "th"], recursive=False)):
            text = "\n".join(line.text for line in _Flow.of(td))
            for cell in across(text, min(_integer(td.get("colspan"), 1), 100)):
                while column in reaching:
                    column += 1
                reaching[column] = (cell, number + _integer(td.get("rowspan"), 1) - 1)
        row = [reaching.get(column, ("",))[0] for column in range(max(reaching, default=-1) + 1)]
        widest = max(widest, len(row))
        check_cells(widest * (number + 1))
        yield row
