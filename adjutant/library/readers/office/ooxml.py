"""What Word, Excel and PowerPoint files share. The Strict kind differs from the usual in little but its namespaces."""

import re
import zipfile
from io import BytesIO

ON = ("1", "true", "on")
POINT = 12_700  # in a drawing's units
_STRICT = b"http://purl.oclc.org/ooxml/"
# Only where it is a namespace, a relationship's type or a drawing's kind, and never in the text.
_NAME = re.compile(rb"""((?:xmlns(?::[\w.-]+)?|Type|uri)\s*=\s*["'])""" + re.escape(_STRICT) + rb"(\w+)/")


def transitional(data: bytes) -> bytes:
    """The package with the namespaces that the libraries know. Check its unpacked size first."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if "_rels/.rels" not in archive.namelist() or _STRICT not in archive.read("_rels/.rels"):
            return data
        with zipfile.ZipFile(result := BytesIO(), "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                part = archive.read(name)
                if name.endswith((".xml", ".rels")):
                    part = _NAME.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", part)
                copy.writestr(name, part)
    return result.getvalue()
