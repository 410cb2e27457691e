"""Plain text."""

import re
from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import decode
from adjutant.library.readers.limits import check_text
from adjutant.library.readers.prose import document_of
from adjutant.library.structure.lines import Line

_FRONT_MATTER = re.compile(r"--- *\n([A-Za-z_][\w-]*:.*?\n)--- *\n", re.DOTALL)
_TITLE = re.compile(r"""^title\w*: *["']?(.*?)["']? *$""", re.MULTILINE)


def read(path: Path) -> list[Contents]:
    titles, text = front_matter(decode(path.read_bytes()))
    return document_of(path, [Line(text)], *titles)


def front_matter(text: str) -> tuple[list[str], str]:
    """The titles in a YAML block at the top, and the text with that block's lines left empty."""
    text = "\n".join(check_text(text).splitlines())
    if not (front := _FRONT_MATTER.match(text)):
        return [], text
    return _TITLE.findall(front[1]), "\n" * front[0].count("\n") + text[front.end() :]
