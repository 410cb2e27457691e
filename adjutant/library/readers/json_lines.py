"""JSON Lines of {"document", "article", "text"}: already split, so the wording is kept exactly."""

import json
from pathlib import Path

from adjutant.library.document import Article, Contents, Document
from adjutant.library.readers.files import Unreadable, decode, source_of
from adjutant.library.structure.markers import is_deleted

_FIELDS = ("document", "article", "text")


def read(path: Path) -> list[Contents]:
    articles: dict[str, list[Article]] = {}
    first: dict[tuple[str, str], int] = {}
    for number, line in enumerate(_lines(decode(path.read_bytes())), 1):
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
                articles.setdefault(name, []).append(Article(label, "\n".join(filter(str.strip, _lines(text)))))
    source = source_of(path)
    return [Contents(Document(name, source), tuple(found)) for name, found in articles.items()]


def _lines(text: str) -> list[str]:
    # str.splitlines would also break at U+2028, which JSON allows inside a string.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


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
        if any(c == "\0" or "\ud800" <= c <= "\udfff" for c in str(value)):
            raise Unreadable(
                "damaged",
                f'line {number} has an escape under "{field}" that is not a character. Remove it.',
                chinese=f"第 {number} 行的 {field} 含有不是文字的跳脫碼。請刪除它。",
            )
        values.append(str(value) if field == "text" else str(value).strip())
    return values
