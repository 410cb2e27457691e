"""Measuring a zip, and the XML in it, before any of it is parsed."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO

from adjutant.library.readers.files import ENCRYPTED, MEGABYTE, Unreadable
from adjutant.library.readers.limits import HELD_MARKUP, MARKUP, PARTS, UNPACKED, Limit
from adjutant.library.readers.office.markup import markup_in


def check_archive(archive: zipfile.ZipFile, limit: Limit = UNPACKED) -> None:
    """A member that is read in pieces never unpacks to more than it declares."""
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise Unreadable("encrypted", ENCRYPTED)
    PARTS.spend(len(members))
    limit.spend(sum(member.file_size for member in members))


def check_package(data: bytes, held: str = "") -> None:
    """`held` is a pattern of the names of the parts that a library will parse whole. `markup` counts its own."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        check_archive(archive)
        for member in archive.infolist():
            if member.filename.lower().endswith((".xml", ".rels")):
                markup = sum(map(markup_in, _pieces(archive, member)))
                MARKUP.spend(markup)
                HELD_MARKUP.spend(markup if re.fullmatch(held, member.filename) else 0)


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(member) as part:
        yield from iter(partial(part.read, MEGABYTE), b"")
