"""A Word document as it reads with its tracked changes accepted."""

from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import Unreadable, check_office_file, parsing
from adjutant.library.readers.prose import document_of
from adjutant.library.readers.word.body import Body
from adjutant.library.readers.word.omissions import Omissions
from adjutant.library.readers.word.package import Allowance, Package


def read(path: Path) -> list[Contents]:
    omissions = Omissions()
    with parsing("a Word document"):
        check_office_file(path)
        package = Package(path.read_bytes(), Allowance())
        lines = Body(package, omissions).read()
    if not any(line.text.strip() for line in lines):
        omissions.refuse_if_unread()
        if package.has_pictures():
            cause = "it holds only pictures, as a scan does. Run OCR on it, or import the original."
            raise Unreadable("scanned", cause)
    return document_of(path, lines, package.title, warnings=omissions.warnings())
