"""The Ministry of Justice's export of laws and orders, as JSON or as the zip that its service returns."""

import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO, Any

from adjutant.library.document import Article, Contents, Document
from adjutant.library.readers.files import MEGABYTE, MOST_EXPORT_BYTES, Unreadable, parsing
from adjutant.library.readers.limits import DOCUMENTS, UNPACKED
from adjutant.library.readers.ministry.commencement import Commencement
from adjutant.library.readers.ministry.records import members
from adjutant.library.readers.office.archives import check_archive
from adjutant.library.readers.weighing import spend_on_record
from adjutant.library.structure.markers import is_deleted, is_item
from adjutant.library.structure.wrapping import DRAWN, columns, indent, is_finished, join
from adjutant.reply import Link

_KIND = "the Ministry of Justice's export"
_UNPACKED = replace(UNPACKED, most=MOST_EXPORT_BYTES // MEGABYTE)
_LEVELS = "編章節款目"
_HEADING = re.compile(rf"第\s*\S+?\s*([{_LEVELS}])")
# The Ministry wraps at 64 columns, give or take a character that would not fit.
_FULL = range(61, 68)


def read(path: Path) -> list[Contents]:
    with parsing(_KIND):
        if path.suffix.lower() == ".json":
            return _export(lambda: path.open("rb"))
        with zipfile.ZipFile(path) as archive:
            check_archive(archive, _UNPACKED)
            names = [name for name in archive.namelist() if name.lower().endswith(".json") and "__MACOSX" not in name]
            if not names:
                raise Unreadable(
                    "unsupported",
                    f"it is not {_KIND}. Unpack the zip and import the folder.",
                    chinese="這個壓縮檔不是全國法規資料庫的匯出檔。請先解壓縮，再上傳裡面的檔案。",
                )
            return [contents for name in names for contents in _export(partial(archive.open, name))]


def _export(opened: Callable[[], IO[bytes]]) -> list[Contents]:
    # The Ministry puts the date first, but a program that has saved the file again may not.
    with opened() as file:
        updated = next((value for key, value in members(file) if key == "UpdateDate"), None)
    if updated is None:
        raise Unreadable(
            "unsupported",
            f'it is not {_KIND}, which has "UpdateDate" and "Laws". Other JSON goes in a .jsonl file.',
            chinese="這不是全國法規資料庫的匯出檔。其他 JSON 資料請改存成 .jsonl。",
        )
    exported = date(*map(int, re.findall(r"\d+", updated)[:3]))
    found = []
    with opened() as file:
        for law in (value for key, value in members(file) if key == "Laws"):
            found.append(contents := _regulation(law, exported))
            DOCUMENTS.spend(1)
            for article in contents.articles:
                spend_on_record(contents.document.name, article)
    return found


def _regulation(law: dict[str, Any], exported: date) -> Contents:
    amended = law.get("LawModifiedDate")
    name = law["LawName"].strip()
    document = Document(
        name=name,
        source=f"moj:{law['LawURL'].rpartition('=')[2] or name}",
        url=_web_address(law["LawURL"]),
        amended=f"{amended[:4]}-{amended[4:6]}-{amended[6:]}" if amended else None,
        exported=exported.isoformat(),
        category=law.get("LawCategory") or "",
        attachments=tuple(
            Link(file["FileName"], file["FileURL"])
            for file in law.get("LawAttachements") or ()
            if _web_address(file["FileURL"])
        ),
    )
    if (law.get("LawAbandonNote") or "").strip():
        return Contents(document, (), repealed=True)
    commencement = Commencement.of(law.get("LawEffectiveDate") or "", law.get("LawEffectiveNote") or "", exported)
    return Contents(document, tuple(_articles(law, commencement)))


def _web_address(url: str) -> str | None:
    return url if url.startswith(("https://", "http://")) else None


def _articles(law: dict[str, Any], commencement: Commencement | None) -> Iterator[Article]:
    headings: dict[int, str] = {}
    foreword = {"ArticleType": "A", "ArticleNo": "前言", "ArticleContent": law.get("LawForeword") or ""}
    for entry in (foreword, *law["LawArticles"]):
        text = entry["ArticleContent"]
        if entry["ArticleType"] == "C":
            match = _HEADING.search(text)
            level = _LEVELS.index(match[1]) if match else len(_LEVELS)
            headings = {above: title for above, title in headings.items() if above < level}
            headings[level] = " ".join(text.split())
        elif text.strip() and not is_deleted(text.strip()):
            label = entry["ArticleNo"].strip()
            notice = commencement.notice(label) if commencement else None
            yield Article(label, _unwrap(text), " ".join(headings.values()), notice)


def _unwrap(text: str) -> str:
    """One paragraph or item a line. Drawn tables and formulas keep their spacing, which is their meaning."""
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    prose = [line for line in lines if not DRAWN.search(line)]
    if any(len(line) >= _FULL.stop for line in prose):
        wrapped = False
    else:
        wrapped = all(columns(line) < _FULL.stop for line in prose) and any(
            columns(line) in _FULL and not is_finished(line) for line in prose
        )
    paragraphs: list[list[str]] = []
    for line in lines:
        if wrapped and paragraphs and _runs_on(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    drawn = len(prose) < len(lines)
    return "\n".join(pieces[0] if drawn and len(pieces) == 1 else join(pieces) for pieces in paragraphs)


def _runs_on(before: str, line: str) -> bool:
    if DRAWN.search(before + line) or columns(before) not in _FULL or is_item(line.lstrip()):
        return False
    return not is_finished(before) or indent(line) > 0
