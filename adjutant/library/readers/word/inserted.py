"""A web page or a text file that is inserted whole (altChunk), as programs that write Word files often do."""

from docx.opc.part import Part

from adjutant.library.readers.files import decode
from adjutant.library.readers.html.linked import Archive
from adjutant.library.readers.html.page import Page, read_page
from adjutant.library.readers.limits import check_text
from adjutant.library.structure.lines import Line


def inserted_page(part: Part) -> Page | None:
    """None for a kind that is not read. RTF is one, since its hidden and struck text would be read as well."""
    kind = part.content_type.lower()
    if kind == "text/plain":
        return Page([Line(check_text(decode(part.blob)))], "", ())
    if kind in ("text/html", "application/xhtml+xml"):
        return read_page(decode(part.blob), {})
    if kind in ("message/rfc822", "multipart/related") and (archive := Archive(part.blob)).page:
        return read_page(decode(archive.page), archive)
    return None
