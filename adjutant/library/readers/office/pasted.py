"""The scanned pages that are pasted into an office file, for OCR and for the clerk who checks it."""

from pathlib import Path

from adjutant.library.readers.files import parsing
from adjutant.library.readers.kinds import kind_of
from adjutant.library.readers.office.converted import converted
from adjutant.library.readers.office.scans import IN_HAND, pages_among
from adjutant.library.readers.opendocument.package import Package
from adjutant.library.readers.slides.powerpoint import Presentation
from adjutant.library.readers.word.package import Package as WordPackage


def pasted_pages(path: Path) -> list[bytes]:
    """The picture file of each, in order. There are none if this is no office file."""
    if (held := IN_HAND.get()) and held[0] == path:
        return held[1]
    kind = kind_of(path, "")
    with parsing("an office file"):
        if kind == ".docx":
            return pages_among(WordPackage(path.read_bytes()).pictures())
        if kind == ".pptx":
            return pages_among(Presentation(path).pictures())
        if kind in (".odt", ".doc", ".rtf", ".ppt"):
            return pages_among(Package(path.read_bytes() if kind == ".odt" else converted(path, kind)).pictures())
    return []
