"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.token import Token

from adjutant.library import cautions
from adjutant.library.document import Contents
from adjutant.library.readers.files import decode, parsing
from adjutant.library.readers.html.page import read_page
from adjutant.library.readers.limits import MARKS
from adjutant.library.readers.prose import document_of
from adjutant.library.readers.text import front_matter

# CommonMark leaves the asterisks in **注意：**請… and in **（一）**, which every Chinese writer means as bold.
_BOLD = re.compile(r"(?!(?<=\d)\*\*\d)\*\*(?=\S)([^*\n]{1,200})\*\*")
_FIGURE = r"[\d一二三四五六七八九十]"
_SIGN = re.compile(rf"(?<=[\w)）%])\*(?!\*)|(?<=\d)\*\*\d|(?:(?<={_FIGURE})|(?<={_FIGURE}[\w%]))~~{_FIGURE}")
# A code span, or a tag of an element that has to be closed.
_TAG = re.compile(r"(?i)`[^`\n]*`|(?<!\\)<(/?)(?!(?:w?br|hr|img|col|li|t[dhr])\b)([a-z][\w-]*)(?:\s[^<>]*)?(?<!/)>")
_ADDRESS = re.compile(r"^$|^[a-z]+:|^[#/]|^\.\.?/|\.[A-Za-z]{2}|^[A-Za-z][\w/-]*$")
_EMBEDDED = re.compile(r"data:image/[\w.+-]+;base64,[A-Za-z\d+/=]+")  # a picture, which may be most of the file
_CUT = cautions.Caution(
    "extra_cells",
    "{places}: a table row has more cells than its header, and they were left out. Complete the header.",
    "{places}的表格比標題列多出幾格，多出的部分沒有收錄。請補齊標題列。",
)
_BRACKET = "\ufdd0"  # not a character, so it can stand in for < while the text is rendered


def read(path: Path) -> list[Contents]:
    titles, text = front_matter(_EMBEDDED.sub("data:,", decode(path.read_bytes())))
    MARKS.check(sum(map(text.count, "\n*_~`[<|&\\")))
    # Line breaks are kept, because people write one article a line; wrapped sentences are joined later.
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    renderer.inline.ruler.before("strikethrough", "sign", _sign)
    # [註]: 限會員 and [婚假](限初婚) have the form of links, whose addresses are not shown.
    renderer.validateLink = lambda url: bool(_ADDRESS.search(url))  # type: ignore[method-assign]
    with parsing("Markdown"):
        body = _without_unclosed_tags(_BOLD.sub(r"\1", text))
        tokens = renderer.parse(body.replace("[^", "\\[^"))
        html = renderer.renderer.render(tokens, renderer.options, {})
        cut = _CUT.at(cautions.lines(_overlong_rows(tokens, body)))
        del tokens  # they take as much memory as the page will
        page = read_page(html.replace(_BRACKET, "&lt;"), {})
    return document_of(path, page.lines, *titles, warnings=page.warnings + cut)


def _overlong_rows(tokens: Sequence[Token], text: str) -> Iterator[int]:
    """Markdown drops the cells for which a table's header has no column."""
    source, width = text.split("\n"), 0
    for before, token in pairwise(tokens):
        if token.type == "tr_open" and token.map:
            cells = len(re.split(r"(?<!\\)\|", source[token.map[0]].strip("> \t").removeprefix("|").rstrip("| ")))
            if before.type == "thead_open":
                width = source[token.map[0] + 1].strip("> \t|").count("|") + 1
            elif cells > width:
                yield token.map[0] + 1


def _sign(state: StateInline, silent: bool) -> bool:
    """The marks in 3*4*5 and 8~~10 open nothing. They may still close something, as in 婚假~~8~~14日."""
    if not _SIGN.match(state.src, state.pos):
        return False
    known = len(state.delimiters)
    taken = emphasis.tokenize(state, silent) or strikethrough.tokenize(state, silent)
    for delimiter in state.delimiters[known:]:
        delimiter.open = False
    return taken


def _without_unclosed_tags(text: str) -> str:
    """A tag that nothing closes, such as <password> or <Enter>, is part of the wording."""
    unclosed: dict[str, list[int]] = {}
    for tag in _TAG.finditer(text):
        if tag[1]:
            del unclosed.get(tag[2].lower(), [])[-1:]
        elif tag[2]:
            unclosed.setdefault(tag[2].lower(), []).append(tag.start())
    worded = {start for starts in unclosed.values() for start in starts}
    return _TAG.sub(lambda tag: _BRACKET + tag[0][1:] if tag.start() in worded else tag[0], text)
