"""The style sheets beside a web page. They may hide text, so they are kept with it, for reading it again."""

import json
import re
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from adjutant.library.readers.files import Unreadable, decode, parsing
from adjutant.library.readers.html.cascade import Cascade
from adjutant.library.readers.html.linked import Folder
from adjutant.library.readers.html.markup import parse_page


class _Noting:
    def __init__(self, folder: Path) -> None:
        self._folder = Folder(folder)
        self.given: dict[str, str] = {}

    def get(self, address: str, /) -> bytes | None:
        if (data := self._folder.get(address)) is not None:
            self.given[address] = b64encode(data).decode()
        return data


def packed_sheets(path: Path, data: bytes) -> bytes | None:
    """Those that the page in `data` loads from its folder, as one file. None unless it is a page that names any."""
    noting = _Noting(path.parent)
    # A file of another kind may have a page's suffix.
    with suppress(Unreadable), parsing("a web page"):
        if re.search("(?i)stylesheet|@import", text := decode(data)):
            Cascade(parse_page(text), noting)
            return json.dumps(noting.given).encode()
    return None


def unpack_sheets(packed: bytes, folder: Path) -> bool:
    """Whether a page in this folder now finds them all. One that was named by way of its old folder is not found."""
    sheets = {address: b64decode(data) for address, data in json.loads(packed).items()}
    for address, data in sheets.items():
        file = (folder / unquote(re.split("[?#]", address)[0])).resolve()
        if file.is_relative_to(folder.resolve()):
            with suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
    return all(Folder(folder).get(address) == data for address, data in sheets.items())
