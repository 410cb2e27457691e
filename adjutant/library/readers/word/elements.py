"""Finding things in Word's XML."""

from collections.abc import Iterable, Iterator
from functools import cache

from docx.oxml.ns import nsmap

from adjutant.library.readers.office.markup import Element, qualifier

qn = qualifier(nsmap)

# Deleted text, pronunciation guides, properties, and the copy of a text box that is kept for older versions of Word.
UNREAD = {
    *map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr", "w:rPr", "w:sdtPr")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}


def find(element: Element, path: str) -> Element | None:
    """The first at a path of plain names. A run is asked a dozen times, and lxml's own `find` is slow to start."""
    for tag in _tags(path):
        if (element := next(element.iterchildren(tag), None)) is None:
            break
    return element


@cache
def _tags(path: str) -> tuple[str, ...]:
    return tuple(qn(name) for name in path.split("/") if name != ".")


def value(element: Element | None, path: str) -> str | None:
    """The w:val at this path, or "1" for a switch that is there without one."""
    found = None if element is None else find(element, path)
    return None if found is None else str(found.get(qn("w:val"), "1"))


def font_of(fonts: Element | None) -> str:
    """The one that a w:rFonts names for Latin letters."""
    return "" if fonts is None else str(fonts.get(qn("w:ascii")) or fonts.get(qn("w:hAnsi")) or "")


def within(container: Iterable[Element], *names: str) -> Iterator[Element]:
    """Children with these names, also where a content control wraps them."""
    tags = set(map(qn, names))
    for child in container:
        if child.tag in tags:
            yield child
        elif child.tag not in UNREAD:
            yield from within(child, *names)
