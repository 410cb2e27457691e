"""Markdown, by way of the HTML that it stands for."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from adjutant.library.document import Contents
from adjutant.library.readers.files import decode, parsing
from adjutant.library.readers.html import page_lines, parse
from adjutant.library.readers.prose import document_of

_FRONT_MATTER = re.compile(r"\A--- *\n(\w+:.*?\n)--- *\n", re.DOTALL)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.MULTILINE)
# CommonMark leaves the asterisks in **注意：**請… and in **（一）**, which every Chinese writer means as bold.
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,200})\*\*")


def read(path: Path) -> list[Contents]:
    text = "\n".join(decode(path.read_bytes()).splitlines())
    front = _FRONT_MATTER.match(text)
    # Line breaks are kept, because people write one article a line; wrapped sentences are joined later.
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    with parsing("Markdown"):
        lines = page_lines(parse(renderer.render(_BOLD.sub(r"\1", text[front.end() if front else 0 :]))))
    return document_of(path, lines, *_TITLE.findall(front[1] if front else ""))
