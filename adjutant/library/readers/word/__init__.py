"""A Word document as it reads with its tracked changes accepted."""

from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.files import parsing
from adjutant.library.readers.ocr.scanner import Scanner
from adjutant.library.readers.office.omissions import Omissions
from adjutant.library.readers.office.scans import pasted_scans
from adjutant.library.readers.prose import document_of
from adjutant.library.readers.word.body import Body
from adjutant.library.readers.word.package import Package
from adjutant.library.structure.markers import is_name


def read(path: Path, scanner: Scanner) -> list[Contents]:
    omissions = Omissions()
    with parsing("a Word document"):
        package = Package(path.read_bytes())
        lines = Body(package, omissions).read()
        names = [*filter(is_name, package.running_heads()), package.title]
    if not any(line.text.strip() for line in lines):
        omissions.refuse_if_unread()
    scanned = pasted_scans(path, lines, package.pictures, scanner)
    return scanned or document_of(path, lines, *names, warnings=omissions.warnings())
