"""A web page saved as one file (MHT), which many web sites export under the name .doc."""

from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import decode, parsing
from adjutant.library.readers.html.linked import Archive
from adjutant.library.readers.html.page import read_page
from adjutant.library.readers.prose import document_of


def read(path: Path) -> list[Contents]:
    with parsing("a web archive"):
        archive = Archive(path.read_bytes())
        if not archive.page:
            raise ValueError("it holds no page")
        page = read_page(decode(archive.page), archive)
    return document_of(path, page.lines, page.title, warnings=page.warnings)
