"""Fetching the export from the Ministry of Justice's open-data service."""

from pathlib import Path

import requests

from adjutant.errors import AdjutantError
from adjutant.library.options import Progress
from adjutant.library.readers.files import MEGABYTE, MOST_BYTES

_PARTS = ("Law", "Order")


def download_export(service: str, folder: Path, progress: Progress) -> list[Path]:
    """The zips of laws and of orders, saved in `folder`."""
    return [
        _download(f"{service.rstrip('/')}/Ch/{part}/JSON", folder / f"Ch{part}.json.zip", progress) for part in _PARTS
    ]


def _download(url: str, path: Path, progress: Progress) -> Path:
    progress(f"Downloading {url}")
    try:
        with requests.get(url, stream=True, timeout=(10, 120)) as response, path.open("wb") as file:
            response.raise_for_status()
            for chunk in response.iter_content(MEGABYTE):
                file.write(chunk)
                if file.tell() > MOST_BYTES:
                    raise AdjutantError(f"{url} sent over {MOST_BYTES // MEGABYTE} MB. Unpack and import it by hand.")
                progress(f"Downloading {url} ({file.tell() // MEGABYTE} MB)")
    except requests.RequestException as error:
        raise AdjutantError(
            f"{url} could not be downloaded, so nothing changed: {error}. "
            "Try again later, or download the zip elsewhere and import it as a file."
        ) from error
    return path
