"""JSON Lines of {"document", "article", "text"}: already split, so the wording is kept exactly."""

import json
import re
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from pathlib import Path

from adjutant.library.document import Article, Contents, Document
from adjutant.library.readers.files import Unreadable, decoding, source_of
from adjutant.library.readers.limits import DOCUMENTS, RECORD
from adjutant.library.readers.weighing import spend_on_record
from adjutant.library.structure.markers import is_deleted

_FIELDS = ("document", "article", "text")
# str.splitlines would also break at U+2028, which JSON allows inside a string.
_BREAK = re.compile("[\r\n]")
_NO_CHARACTER = re.compile("[\0\ud800-\udfff]")


def read(path: Path) -> list[Contents]:
    articles: dict[str, list[Article]] = {}
    first: dict[tuple[str, str], int] = {}
    for number, line in enumerate(_lines(path.read_bytes()), 1):
        if line.strip():
            name, label, text = _fields(number, line)
            if not is_deleted(text, label):
                if (earlier := first.setdefault((name, label), number)) != number:
                    cause = f'lines {earlier} and {number} are both {name} {label}. Join them, or change one "article".'
                    raise Unreadable(
                        "damaged",
                        cause,
                        chinese=f"第 {earlier} 行和第 {number} 行都是「{name} {label}」。請合併，或改其中一個。",
                    )
                articles.setdefault(name, []).append(Article(label, "\n".join(filter(str.strip, _BREAK.split(text)))))
                spend_on_record(name, articles[name][-1])
                DOCUMENTS.check(len(articles))
    source = source_of(path)
    return [Contents(Document(name, source), tuple(found)) for name, found in articles.items()]


def _lines(data: bytes) -> Iterator[str]:
    with decoding(data) as codec:
        text = TextIOWrapper(BytesIO(data), codec)
        while line := text.readline(RECORD.most + 1):
            RECORD.check(len(line))
            yield line


def _fields(number: int, line: str) -> list[str]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            "damaged",
            f"line {number} is not JSON ({error}). Each line must be one object.",
            chinese=f"第 {number} 行不是 JSON。每一行必須是一個物件。",
        ) from error
    values = []
    for field in _FIELDS:
        value = row.get(field) if isinstance(row, dict) else None
        if type(value) not in (str, int) or not str(value).strip():
            raise Unreadable(
                "damaged",
                f'line {number} has no text under "{field}". Each line needs {", ".join(_FIELDS)}.',
                chinese=f"第 {number} 行的 {field} 沒有文字。請補上。",
            )
        if _NO_CHARACTER.search(str(value)):
            raise Unreadable(
                "damaged",
                f'line {number} has an escape under "{field}" that is not a character. Remove it.',
                chinese=f"第 {number} 行的 {field} 含有不是文字的跳脫碼。請刪除它。",
            )
        values.append(str(value) if field == "text" else str(value).strip())
    return values
