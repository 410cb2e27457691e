"""A saved web page: what a browser shows of it, without the site's menus or struck-out text."""

import re
from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import decode, parsing
from adjutant.library.readers.html.linked import Folder
from adjutant.library.readers.html.page import read_page
from adjutant.library.readers.prose import document_of
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_name


def read(path: Path) -> list[Contents]:
    text = decode(path.read_bytes())
    with parsing("a web page"):
        page = read_page(text, Folder(path.parent))
    # A page's title usually has the name of its site as well.
    parts = [part.strip() for part in re.split(r"\s[-–—]\s|[|｜]|(?<=[^ -~])-(?=[^ -~])", page.title)]
    title = next(filter(is_name, parts), parts[0])
    lines = page.lines
    # Once the site's banner is gone, the first line left may be only a link that skips it.
    if is_name(title) and not any(line.level == 1 or line.text == title for line in lines):
        lines = [Line(title, "title"), *lines] if parts[1:] and any(title in line.text for line in lines[1:]) else lines
    return document_of(path, lines, title, warnings=page.warnings)
