"""What every reader needs of a file: its size, its text, and a way to refuse it."""

import codecs
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Literal

from chardetng_py import EncodingDetector

from adjutant.errors import AdjutantError
from adjutant.library.readers.memory import MOST_MEGABYTES, is_out_of_memory

MEGABYTE = 2**20
MOST_BYTES = 50 * MEGABYTE
# The Ministry's largest file unpacks to 99 MB.
MOST_EXPORT_BYTES = 300 * MEGABYTE

PICTURE_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")
_SMALLEST_PAGE = (250, 600)  # pixels, on the shorter side and on the longer
ENCRYPTED = "it is encrypted. Save a copy without the password."
# Python's codec for each encoding that is read. Windows saves Big5 as cp950, which adds 裏, 碁 and a few more.
_CODECS = {"UTF-8": "utf-8-sig", "UTF-16": "utf-16", "Big5": "cp950", "gb18030": "gb18030"}

Fault = Literal[
    "encrypted",
    "scanned",
    "damaged",
    "old_format",
    "unsupported",
    "too_large",
    "memory",
    "empty",
    "encoding",
    "unopenable",
]


class Unreadable(AdjutantError):
    """A file is refused. `cause` says why and what to do.

    The console has a sentence for each `kind`. Give `chinese` wherever that would hide the cause or its place.
    """

    def __init__(self, kind: Fault, cause: str, path: Path | None = None, *, chinese: str = "") -> None:
        super().__init__(f"{path}: {cause}" if path else cause)
        self.kind = kind
        self.cause = cause
        self.chinese = chinese


class OutOfMemory(Unreadable):
    """Which says nothing against the file. Of a process that was `killed`, it is only by far the likeliest cause."""

    def __init__(self, killed: bool = False) -> None:
        english = (
            "the process that was importing it was killed, most likely because there was not enough memory"
            if killed
            else "there was not enough memory to import it: the machine had no more, or reading it took the "
            f"{MOST_MEGABYTES} MB that one file may"
        )
        chinese = (
            "匯入的程序被系統中止，很可能是記憶體不足"
            if killed
            else f"記憶體不足：主機的記憶體用完了，或讀取這個檔案超過 {MOST_MEGABYTES} MB 的上限"
        )
        super().__init__(
            "memory",
            f"{english}. Free some memory, or split it.",
            chinese=f"{chinese}。請分成幾個檔案，或請維護人員檢查主機的記憶體。",
        )


def source_of(path: Path) -> str:
    return str(path.resolve())


def check_size(path: Path, may_be_json: bool = True) -> None:
    size = path.stat().st_size
    most = MOST_EXPORT_BYTES if may_be_json and path.suffix.lower() in (".json", ".jsonl") else MOST_BYTES
    if not path.is_file():
        raise Unreadable("unopenable", "it is not an ordinary file. Check the path.")
    if not size:
        raise Unreadable("empty", "it is empty. Check that it was saved or copied in full.")
    if size > most:
        raise Unreadable(
            "too_large",
            f"it is too large: {size / MEGABYTE:.0f} MB, and the limit is {most // MEGABYTE} MB. Split it.",
            chinese=f"檔案超過 {most // MEGABYTE} MB 的上限。請分成幾個檔案。",
        )


def is_icon(picture: Path | BytesIO) -> bool | None:
    """Or a logo or a banner: too small to be a page. None if it is no picture that can be opened."""
    from PIL import Image  # here, because the action server has no use for it

    try:
        with Image.open(picture, formats=PICTURE_FORMATS) as opened:
            return any(side < least for side, least in zip(sorted(opened.size), _SMALLEST_PAGE, strict=True))
    except Image.DecompressionBombError:
        return False
    except (OSError, ValueError):
        return None


def decode(data: bytes) -> str:
    with decoding(data) as codec:
        return data.decode(codec)


@contextmanager
def decoding(data: bytes) -> Iterator[str]:
    """Gives the codec that it seems to be in, around the use of that."""
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "UTF-16" if marked else _detected(data)
    refusal = Unreadable(
        "encoding",
        f"it is damaged, or is not text in UTF-8, UTF-16, Big5 or GBK (it looks most like {encoding}). "
        "Save it again as UTF-8.",
    )
    if encoding not in _CODECS:
        raise refusal
    try:
        yield _CODECS[encoding]
    except UnicodeDecodeError as error:
        raise refusal from error


def _detected(data: bytes) -> str:
    """A megabyte at a time, because the detector takes sixteen times the memory of what it is fed."""
    detector = EncodingDetector()
    for start in range(0, len(data), MEGABYTE):
        detector.feed(data[start : start + MEGABYTE], last=start + MEGABYTE >= len(data))
    return detector.guess(tld=None, allow_utf8=True)


@contextmanager
def watching_memory() -> Iterator[None]:
    """Raises OutOfMemory for any form of it."""
    try:
        yield
    except AdjutantError:
        raise
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        traceback.clear_frames(error.__traceback__)  # which hold what filled it
        raise OutOfMemory from error


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Around a parser's calls. Parsers of damaged files raise almost anything."""
    try:
        with watching_memory():
            yield
    except (Unreadable, PermissionError):
        raise
    except Exception as error:
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):  # libxml2's words
            raise Unreadable(
                "too_large",
                "it is nested some hundreds of levels deep, the limit. Save it in a simpler form.",
                chinese="檔案的結構層次太深，超過數百層的上限。請另存為較簡單的格式。",
            ) from error
        if "XML_PARSE_HUGE" in str(error):
            raise Unreadable(
                "too_large",
                "one piece of text in it has over 10 MB, the limit. Split it.",
                chinese="其中一段文字超過 10 MB 的上限。請分成幾個檔案。",
            ) from error
        detail = f"{type(error).__name__}: {error}"[:160]
        raise Unreadable(
            "damaged", f"it is damaged, or is not {kind} ({detail}). Save or download it again."
        ) from error
