"""A saved web page: what a browser shows of it, without the site's menus or struck-out text."""

import re
from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import decode, parsing
from adjutant.library.readers.html.linked import Folder
from adjutant.library.readers.html.page import read_page
from adjutant.library.readers.prose import document_of


def read(path: Path) -> list[Contents]:
    text = decode(path.read_bytes())
    with parsing("a web page"):
        page = read_page(text, Folder(path.parent))
    # A page's title usually ends with the name of its site.
    title = re.split(r"\s[-–—]\s|[|｜]|(?<=[^ -~])-(?=[^ -~])", page.title)[0]
    return document_of(path, page.lines, title, warnings=page.warnings)
