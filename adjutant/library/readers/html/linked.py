"""The files that were saved with a page. Nothing is ever fetched from the network."""

import email
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urljoin

from adjutant.library.readers.files import MOST_BYTES


class Linked(Protocol):
    """Gives the file at an address that is relative to the page, if it is at hand."""

    def get(self, address: str, /) -> bytes | None: ...


@dataclass(frozen=True)
class Folder:
    """The page's own folder and those below it, where a browser puts what it saves with a page."""

    path: Path

    def get(self, address: str) -> bytes | None:
        name = unquote(address.partition("#")[0].partition("?")[0])
        try:
            file = (self.path / name).resolve()
            within = file.is_relative_to(self.path.resolve()) and file.is_file()
            return file.read_bytes() if within and file.stat().st_size <= MOST_BYTES else None
        except (OSError, ValueError):
            return None


class Archive:
    """A page and its files in one MIME message (MHT). `page` is empty if it holds none."""

    def __init__(self, data: bytes) -> None:
        self.page, self._address = b"", ""
        self._files: dict[str, bytes] = {}
        # The standard allows spaces at the ends of its lines, and Python's decoder does not.
        lines = map(bytes.rstrip, data.removeprefix(BOM_UTF8).lstrip().splitlines())
        for part in email.message_from_bytes(b"\n".join(lines)).walk():
            address, content = str(part.get("Content-Location", "")), part.get_payload(decode=True)
            if isinstance(content, bytes):
                self._files[address] = self._files["cid:" + str(part.get("Content-ID", "")).strip("<>")] = content
                if part.get_content_type() == "text/html" and not self.page:
                    self.page, self._address = content, address

    def get(self, address: str) -> bytes | None:
        return self._files.get(address, self._files.get(urljoin(self._address, address)))
