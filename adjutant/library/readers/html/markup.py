"""Parsing a page as a browser does, at a cost that grows no faster than the page."""

from collections.abc import Iterator
from io import StringIO
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from tinyhtml5.constants import Token
from tinyhtml5.parser import HTMLParser
from tinyhtml5.tokenizer import HTMLTokenizer

from adjutant.library.readers.limits import ELEMENTS, TAGS

_DEEPEST = 512  # elements one inside another, as in browsers
_TEXT = (Token.CHARACTERS, Token.SPACE_CHARACTERS)


def parse_page(html: str) -> Element:
    TAGS.spend(html.count("<") + html.count("&"))
    ELEMENTS.check(html.count("<") - html.count("</"))
    # The parser knows a NUL only as a token by itself, and would take a string for the name of a file.
    root: Element = _Parser().parse(StringIO(html.replace("\0", "")))
    return root


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__(namespace_html_elements=False)
        self._insert, self.tree.insert_element_normal = self.tree.insert_element_normal, self._counted

    def main_loop(self) -> None:
        self.tokenizer: HTMLTokenizer = _Tokenizer(self.tokenizer.stream.stream, self)
        super().main_loop()

    def parse_error(self, *_: object) -> None:
        """The library would keep each, in 500 bytes."""

    def _counted(self, token: object) -> object:
        """Unclosed tags are opened again in each paragraph, and the work grows with the square of the depth."""
        if len(self.tree.open_elements) > _DEEPEST:
            raise RecursionError
        ELEMENTS.spend(1)
        return self._insert(token)


class _Tokenizer(HTMLTokenizer):
    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Each text in one piece. The library cuts it at every & and <, and copies all of it to add each piece."""
        tokens = (token for token in super().__iter__() if token["type"] is not Token.PARSE_ERROR)
        for is_text, run in groupby(tokens, lambda token: token["type"] in _TEXT):
            if not is_text:
                yield from run
                continue
            text = "".join(token["data"] for token in run)
            words = text.lstrip(" \t\n\f\r")
            if spaces := text[: len(text) - len(words)]:
                yield {"type": Token.SPACE_CHARACTERS, "data": spaces}
            if words:
                yield {"type": Token.CHARACTERS, "data": words}
