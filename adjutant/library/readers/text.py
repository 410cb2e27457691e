"""Plain text."""

from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import decode
from adjutant.library.readers.prose import document_of
from adjutant.library.structure.lines import Line


def read(path: Path) -> list[Contents]:
    return document_of(path, [Line(decode(path.read_bytes()))])
