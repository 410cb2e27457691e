"""What a reader calls on for a page that is a picture."""

from collections.abc import Sequence
from pathlib import Path

from adjutant.library.options import Progress, quietly
from adjutant.library.readers.caps import uncapped
from adjutant.library.readers.files import Unreadable
from adjutant.library.readers.limits import SCANNED_PAGES
from adjutant.library.readers.ocr.scan import Scan, Spot


class Scanner:
    """Reads the pictured pages of one file. A subclass may keep them."""

    def __init__(self, progress: Progress = quietly) -> None:
        self.progress = progress

    def scans(self, path: Path, spots: Sequence[Spot]) -> dict[Spot, Scan]:
        """A picture in a typed page is passed over if it cannot be drawn: the rest of the file is still of use."""
        SCANNED_PAGES.check(len(spots))
        found = self.recall(spots) if spots else {}
        if missing := [spot for spot in spots if spot not in found]:
            with uncapped():
                found |= self._recognised(path, missing)
        return {spot: found[spot] for spot in spots if spot in found}

    def _recognised(self, path: Path, spots: Sequence[Spot]) -> dict[Spot, Scan]:
        # Here, because OpenCV and the networks take a second to load, and most files need neither.
        from adjutant.library.readers.ocr.engine import scan_of
        from adjutant.library.readers.ocr.pictures import picture_of

        found = {}
        for number, spot in enumerate(spots, 1):
            self.progress(f"Recognising page {spot.page} ({number} of {len(spots)})")
            try:
                found[spot] = scan_of(picture_of(path, spot))
            except Unreadable as error:
                if not spot.area or error.kind == "memory":
                    raise
            else:
                self.keep(spot, found[spot])
        return found

    def recall(self, spots: Sequence[Spot]) -> dict[Spot, Scan]:
        """Those that need not be read again."""
        return {}

    def keep(self, spot: Spot, scan: Scan) -> None:
        """Hears of each as soon as it is read."""
