"""Fetching the export from the Ministry of Justice's open-data service."""

import re
import time
import zipfile
from pathlib import Path

import requests

from adjutant.library.options import Progress
from adjutant.library.readers.files import MEGABYTE, MOST_BYTES
from adjutant.library.updates.faults import ExportFault, Fault

_PARTS = ("Law", "Order")
_PIECE = 2**14
_MOST_MINUTES = 60
_FAULTS: dict[type[Exception], Fault] = {
    requests.exceptions.SSLError: "certificate",
    requests.HTTPError: "refused",
    requests.exceptions.ChunkedEncodingError: "damaged",
}


def addresses(service: str) -> list[str]:
    return [f"{service.rstrip('/')}/Ch/{part}/JSON" for part in _PARTS]


def download_export(service: str, folder: Path, progress: Progress) -> list[Path]:
    """The zips of laws and of orders, saved in `folder`."""
    parts = zip(addresses(service), _PARTS, strict=True)
    return [_download(url, folder / f"Ch{part}.json.zip", progress) for url, part in parts]


def _download(url: str, path: Path, progress: Progress) -> Path:
    shown = re.sub(r"(?<=//)[^/]*@", "", url)  # a mirror's password must not reach the console

    def fault(kind: Fault, cause: object) -> ExportFault:
        return ExportFault(
            kind,
            f"{shown} could not be downloaded, so nothing changed: {str(cause).replace(url, shown)}. "
            "Try again later, or download the zip elsewhere and import it as a file.",
        )

    progress(f"Downloading {shown}")
    deadline, told = time.monotonic() + 60 * _MOST_MINUTES, 0
    try:
        with requests.get(url, stream=True, timeout=(10, 120)) as response, path.open("wb") as file:
            response.raise_for_status()
            for chunk in response.iter_content(_PIECE):
                file.write(chunk)
                if file.tell() > MOST_BYTES:
                    limit = MOST_BYTES // MEGABYTE
                    raise ExportFault("too_large", f"{shown} sent over {limit} MB. Unpack and import it by hand.")
                if time.monotonic() > deadline:
                    raise fault("unreachable", f"it took over {_MOST_MINUTES} minutes")
                if file.tell() // MEGABYTE > told:
                    progress(f"Downloading {shown} ({(told := file.tell() // MEGABYTE)} MB)")
    except requests.RequestException as error:
        raise fault(_FAULTS.get(type(error), "unreachable"), error) from error
    # A proxy's or the service's own page of apology comes with status 200, and must not be read as a document.
    if not zipfile.is_zipfile(path):
        with path.open("rb") as saved:
            begun = saved.read(2) == b"PK"
        raise fault("damaged", "the zip was cut short") if begun else fault("not_export", "what came is not a zip")
    return path
