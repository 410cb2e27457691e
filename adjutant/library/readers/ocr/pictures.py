"""The picture of a page, from a PDF or from a picture file."""

import math
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from threading import Lock

import numpy as np
import pypdfium2
from PIL import ExifTags, Image, ImageOps
from pypdfium2 import raw

from adjutant.library.readers.files import PICTURE_FORMATS, parsing
from adjutant.library.readers.kinds import kind_of
from adjutant.library.readers.limits import PIXELS, SCANNED_PAGES
from adjutant.library.readers.memory import need
from adjutant.library.readers.ocr.scan import Scan, Spot

RENDERING = Lock()  # PDFium is not thread-safe
_KEPT_PIXELS = 12_000_000
_WEBP_PIXELS = replace(PIXELS, most=PIXELS.most // 2)  # Pillow holds four copies of one as it reads it
_BAND_PIXELS = 4_000_000
_LONGEST_SIDE = 16_000  # OpenCV turns no picture that has twice as many pixels to a side
_DPI = 250
_SHOWN_PIXELS = 4_000_000
_SUBFILE_TYPE, _THUMBNAIL = 254, 1


def picture_of(path: Path, spot: Spot) -> Image.Image:
    """In RGB, the way up that a viewer shows it."""
    if pasted := _pasted(path):
        return _frame(BytesIO(pasted[spot.page - 1]), 1)
    return _frame(path, spot.page) if kind_of(path, "") == ".png" else _rendered(path, spot)


def straightened(picture: Image.Image, scan: Scan) -> Image.Image:
    """As it lay when it was read, so that the scan's boxes fit it, but with nothing cleaned away."""
    shrink = min(1, (_SHOWN_PIXELS / (scan.width * scan.height)) ** 0.5)
    picture.thumbnail((round(scan.span * shrink) + 1,) * 2)
    side = max(picture.size)
    back = np.diag([side, side, 1]) @ np.linalg.inv(np.diag([shrink, shrink, 1]) @ np.reshape(scan.matrix, (3, 3)))
    size = (max(1, round(scan.width * shrink)), max(1, round(scan.height * shrink)))
    numbers = (back / back[2, 2]).ravel()[:8].tolist()
    return picture.transform(size, Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BICUBIC, fillcolor="white")


def count_pages(path: Path) -> int:
    """Of a picture file, or of an office file of pasted scans. Counting stops soon after the limit."""
    if pasted := _pasted(path):
        return len(pasted)
    with _opened(path) as picture:
        return len(_frames(picture))


def has_hidden_text(path: Path, page: int) -> bool:
    """Whether the text of a PDF's page is invisible, as is that which a copier lays over its scan."""
    with _page(path, page) as opened:
        modes = [raw.FPDFTextObj_GetTextRenderMode(text) for text in opened.get_objects([raw.FPDF_PAGEOBJ_TEXT])]
    return 2 * modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes)


def _pasted(path: Path) -> list[bytes]:
    return [] if kind_of(path, "") in (".png", ".pdf") else _unpacked(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _unpacked(path: Path, _changed: int) -> list[bytes]:
    """Once for all its pages, since an old format must be converted first."""
    # Here, so that a PDF loads none of the office readers.
    from adjutant.library.readers.office.pasted import pasted_pages

    return pasted_pages(path)


@contextmanager
def _page(path: Path, number: int) -> Iterator[pypdfium2.PdfPage]:
    with RENDERING, parsing("a PDF"), closing(pypdfium2.PdfDocument(path)) as pdf:
        yield pdf[number - 1]


def _rendered(path: Path, spot: Spot) -> Image.Image:
    with _page(path, spot.page) as page:
        sizes = [held.get_px_size() for held in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
        PIXELS.check(largest := max(map(math.prod, sizes), default=0))
        # Short of memory, PDFium leaves a picture out without a word, and the page would pass for a blank one.
        need(4 * (largest + _KEPT_PIXELS))
        if spot.area:
            page.set_cropbox(*page.get_mediabox())
            page = page.pdf[spot.page - 1]  # its size is worked out as it is loaded
        width, height = page.get_size()
        left, top, right, bottom = spot.area or (0, 0, width, height)
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
        # A phone makes pages of any size in points.
        wanted = max(_DPI / 72, (0 if spot.area else 2000) / max(width, height))
        # A scan is taken pixel for pixel: resampling would smear its grain into blots.
        whole = [
            max(size) for size in sizes if abs(min(size) / max(size) - min(width, height) / max(width, height)) < 0.01
        ]
        wanted = (max(whole) - 0.01) / max(width, height) if not spot.area and max(whole, default=0) > 1500 else wanted
        scale = min(wanted, _largest_scale(right - left, bottom - top))
        bitmap = page.render(scale, crop=(left, height - bottom, width - right, top))
        picture: Image.Image = bitmap.to_pil().convert("RGB")
        return picture


@contextmanager
def _opened(path: Path | BytesIO) -> Iterator[Image.Image]:
    with parsing("a picture"), warnings.catch_warnings():
        # Pillow remarks on faulty EXIF data, and on sizes that are refused here.
        warnings.simplefilter("ignore")
        try:
            # Given a path, Pillow maps a plain TIFF into memory, and garbles one that is marked as turned.
            file = path.open("rb") if isinstance(path, Path) else path
            with file, Image.open(file, formats=PICTURE_FORMATS) as picture:
                yield picture
        except Image.DecompressionBombError as error:
            raise PIXELS.refusal() from error


def _frames(picture: Image.Image) -> list[int]:
    """Only a TIFF has pages. The further frames of other formats are animations or previews."""
    frames: list[int] = []
    with suppress(EOFError):
        for frame in range(2 * SCANNED_PAGES.most + 2 if picture.format == "TIFF" else 1):
            picture.seek(frame)
            (_WEBP_PIXELS if picture.format == "WEBP" else PIXELS).check(picture.width * picture.height)
            frames += [] if frame and picture.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL else [frame]
    return frames


def _frame(path: Path | BytesIO, page: int) -> Image.Image:
    with _opened(path) as opened:
        opened.seek(_frames(opened)[page - 1])
        across, down = (float(dots) for dots in opened.info.get("dpi", (1, 1)))
        # A fax has half as many dots down the page as across it.
        stretch = across / down if down > 0 and 0.2 < across / down < 5 else 1
        shrink = min(1, _largest_scale(opened.width, opened.height * stretch))
        size = (max(1, round(opened.width * shrink)), max(1, round(opened.height * shrink * stretch)))
        opened.draft(None, size)
        before = opened.size
        opened.load()  # which turns a TIFF by itself
        picture = _resized(opened, size if opened.size == before else (size[1], size[0]))
        picture.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(picture, in_place=True)
    return picture.convert("RGB")


def _resized(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """On white. It is narrowed a band at a time, because each copy of a large picture takes 300 MB."""
    step = max(1, _BAND_PIXELS // picture.width)
    tops = range(0, picture.height, step)

    def band(top: int) -> Image.Image:
        return picture.crop((0, top, picture.width, min(top + step, picture.height)))

    # Pillow would clip 16 bits to 8, and leave a white page.
    white = (
        max(1, *(float(np.asarray(band(top)).max()) for top in tops)) if picture.mode.startswith(("I", "F")) else None
    )
    narrow = Image.new(_on_white(band(0), white).mode, (size[0], picture.height))
    for top in tops:
        whole = _on_white(band(top), white)
        narrow.paste(whole.resize((size[0], whole.height), Image.Resampling.BICUBIC), (0, top))
    return narrow.resize(size, Image.Resampling.BICUBIC)


def _largest_scale(width: float, height: float) -> float:
    return min(math.sqrt(_KEPT_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))


def _on_white(picture: Image.Image, white: float | None) -> Image.Image:
    """`white` is the lightest shade of a picture that has more than 256."""
    if white:
        return Image.fromarray((np.asarray(picture, np.float32) * (255 / white)).clip(0).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    paper, printed = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
    paper.paste(printed, mask=printed)
    return paper
