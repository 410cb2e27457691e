"""Parsing XML that a user supplies, and naming its elements."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from lxml import etree

from adjutant.library.readers.limits import HELD_MARKUP

Element = Any  # lxml's, which ships no types

# No entity is fetched from a file or the network. `huge_tree` admits a picture of over 10 MB in a flat file.
_OPTIONS = {"resolve_entities": "internal", "remove_comments": True, "remove_pis": True, "huge_tree": True}
_PIECE = 2**16  # bytes


def markup_in(xml: bytes) -> int:
    """Its tags and attributes, each of which takes some 200 bytes once it is parsed, however few it takes here."""
    return xml.count(b"<") + xml.count(b'="') + xml.count(b"='")


def parse(xml: bytes, encoding: str | None = None) -> Element:
    HELD_MARKUP.spend(markup_in(xml))
    return etree.fromstring(xml.lstrip(), etree.XMLParser(encoding=encoding, **_OPTIONS))


def children_of(xml: bytes, tag: str) -> Iterator[Element]:
    """Of the first element with this tag, which there must be. Each is dropped when the next is asked for."""
    parser, parent, held = etree.XMLPullParser(("start",), tag=tag, **_OPTIONS), None, 0
    for start in range(0, len(xml), _PIECE):
        piece = xml[start : start + _PIECE]
        HELD_MARKUP.spend(markup := markup_in(piece))
        parser.feed(piece)
        parent = next((element for _, element in parser.read_events()), None) if parent is None else parent
        # All but the last are complete.
        if parent is not None and (complete := parent[:-1]):
            yield from _dropped(complete)
            HELD_MARKUP.spend(-held)
            held = 0
        held += markup
    parser.close()
    if parent is None:
        raise ValueError(f"it has no {tag.rpartition('}')[2]}")
    yield from _dropped(parent[:])
    HELD_MARKUP.spend(-held)


def _dropped(elements: list[Element]) -> Iterator[Element]:
    for element in elements:
        yield element
        element.clear()
        element.getparent().remove(element)


def qualifier(namespaces: Mapping[str, str]) -> Callable[[str], str]:
    """What turns `text:p` into the name that lxml knows it by."""

    @cache
    def qualified(name: str) -> str:
        prefix, _, local = name.partition(":")
        return f"{{{namespaces[prefix]}}}{local}"

    return qualified


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
