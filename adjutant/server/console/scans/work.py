"""What the proofreading page has done in a process of its own."""

import base64
import io
from dataclasses import dataclass
from typing import Any

from adjutant.library.changes.report import Report
from adjutant.library.changes.transaction import revising
from adjutant.library.changes.uploads import upload_folder
from adjutant.library.options import Progress
from adjutant.library.originals import Originals
from adjutant.library.readers.ocr.scan import Spot
from adjutant.library.scans.store import Scans
from adjutant.library.versions import NotInLibrary
from adjutant.search.publishing import changing
from adjutant.settings import Settings
from adjutant.storage.database import open_database


@dataclass(frozen=True)
class Picture:
    """A page, straightened as it was for reading."""

    jpeg: str  # in base 64


def picture(settings: Settings, _progress: Progress, file: str, spot: str, token: str) -> Picture:
    # Here, so that the server never loads PDFium.
    from adjutant.library.readers.ocr.pictures import picture_of, straightened

    database = open_database(settings)
    if not ((scan := Scans(database).scan(token)) and (data := Originals(database).data(file))):
        raise NotInLibrary("That page is no longer kept.")
    with upload_folder(settings.home) as folder:
        (path := folder / "original").write_bytes(data)
        straightened(picture_of(path, Spot.of(spot)), scan).save(packed := io.BytesIO(), "JPEG", quality=80)
    return Picture(base64.b64encode(packed.getvalue()).decode())


def save(settings: Settings, progress: Progress, file: str, pages: list[Any]) -> Report:
    # Here, so that the server never loads what reads a scan.
    from adjutant.library.scans.mending import LineEdit, PageEdit, mend

    edits = [PageEdit(**page | {"lines": [LineEdit(**line) for line in page["lines"]]}) for page in pages]
    with changing(settings) as prepare, revising(settings, prepare, progress) as revision:
        mend(settings, revision, file, edits, progress)
    return revision.report
