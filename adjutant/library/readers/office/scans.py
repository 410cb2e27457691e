"""An office file that is only a wrapping for scanned pages."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from adjutant.library.document import Contents
from adjutant.library.readers.caps import uncapped
from adjutant.library.readers.files import Unreadable, is_icon
from adjutant.library.readers.ocr.scanner import Scanner
from adjutant.library.structure.lines import Line, clean

# The file that is being read, with its pages, so that it is not unpacked or converted again for each.
IN_HAND: ContextVar[tuple[Path, list[bytes]] | None] = ContextVar("pasted pages", default=None)
_LONGEST_CAPTION = 60  # characters: a title, or 附件一, typed above the scans


def pages_among(pictures: Iterable[bytes]) -> list[bytes]:
    """Without logos, seals, drawings that OCR cannot open, and a background that every page repeats."""
    return [picture for picture in dict.fromkeys(pictures) if is_icon(BytesIO(picture)) is False]


def pasted_scans(
    path: Path, lines: Sequence[Line], pictures: Callable[[], Sequence[bytes]], scanner: Scanner
) -> list[Contents]:
    """What its pictures say, if it has no text to speak of. Otherwise nothing."""
    typed = "".join(line.text.strip() for line in lines)
    if len(typed) > _LONGEST_CAPTION or "。" in typed or any(line.kind in ("row", "entry") for line in lines):
        return []
    held = pictures()
    if (pages := pages_among(held)) and (found := _recognised(path, pages, scanner)):
        # What is typed above scans that have no title is their title.
        is_untitled = typed and found[0].document.name == path.stem
        name = " ".join(clean(next(line.text for line in lines if line.text.strip())).split()) if is_untitled else ""
        return [replace(found[0], document=replace(found[0].document, name=name)), *found[1:]] if name else found
    if held and not typed:
        raise Unreadable(
            "scanned",
            "it holds only pictures, in which no text could be recognised. Import the original, or a clearer scan.",
            chinese="檔案裡只有圖片，而且無法辨識出文字。請改傳原始檔，或較清楚的掃描。",
        )
    return []


def _recognised(path: Path, pages: list[bytes], scanner: Scanner) -> list[Contents]:
    with uncapped():
        from adjutant.library.readers import picture  # here, because it loads all that PDFs need

    before = IN_HAND.set((path, pages))
    try:
        return picture.read(path, scanner)
    except Unreadable as error:
        if error.kind != "scanned":
            raise
        return []
    finally:
        IN_HAND.reset(before)
