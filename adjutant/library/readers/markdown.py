"""Markdown, by way of the HTML that it stands for."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

from adjutant.library.document import Contents
from adjutant.library.readers.files import decode, parsing
from adjutant.library.readers.html.page import read_page
from adjutant.library.readers.prose import document_of

_FRONT_MATTER = re.compile(r"\A--- *\n(\w+:.*?\n)--- *\n", re.DOTALL)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.MULTILINE)
# CommonMark leaves the asterisks in **注意：**請… and in **（一）**, which every Chinese writer means as bold.
_BOLD = re.compile(r"(?!(?<=\d)\*\*\d)\*\*(?=\S)([^*\n]{1,200})\*\*")
_FIGURE = r"[\d一二三四五六七八九十]"
_SIGN = re.compile(rf"(?<=[\w)）%])\*(?!\*)|(?<=\d)\*\*\d|(?:(?<={_FIGURE})|(?<={_FIGURE}[\w%]))~~{_FIGURE}")
# A code span, or a tag of an element that has to be closed.
_TAG = re.compile(r"(?i)`[^`\n]*`|(?<!\\)<(/?)(?!(?:w?br|hr|img|col|li|t[dhr])\b)([a-z][\w-]*)(?:\s[^<>]*)?(?<!/)>")
_BRACKET = "\ufdd0"  # not a character, so it can stand in for < while the text is rendered


def read(path: Path) -> list[Contents]:
    text = "\n".join(decode(path.read_bytes()).splitlines())
    front = _FRONT_MATTER.match(text)
    # Line breaks are kept, because people write one article a line; wrapped sentences are joined later.
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    renderer.inline.ruler.before("strikethrough", "sign", _sign)
    with parsing("Markdown"):
        body = _without_unclosed_tags(_BOLD.sub(r"\1", text[front.end() if front else 0 :]))
        page = read_page(renderer.render(body).replace(_BRACKET, "&lt;"), {})
    return document_of(path, page.lines, *_TITLE.findall(front[1] if front else ""), warnings=page.warnings)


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
