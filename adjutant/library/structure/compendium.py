"""A file that holds several regulations, one after another.

A regulation begins where a title stands between the end of one text and numbering that starts again, or over a
history of its own. An annex, a quoted regulation and a section that is merely named 注意事項 begin none.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from adjutant.library.structure.front import stamps
from adjutant.library.structure.front.history import entry_at, is_date, is_history
from adjutant.library.structure.front.masthead import named_at
from adjutant.library.structure.front.titles import Prominence, is_book, is_one_title, may_be_title, tidy_title
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import (
    ASKED,
    INSTITUTION,
    article_mark,
    division,
    is_amendment_title,
    is_annex,
    is_caption,
    is_name,
    point,
    states_rule,
)
from adjutant.library.structure.sequels import CLOSES, sequel_at
from adjutant.library.structure.wrapping import is_finished

_KIND = re.compile(r"(?:辦法|條例|法|[規細準守通學原]則|要點|規[定程範約章]|章程|標準|基準|須知|注意事項|公約)$")
_NUMBERED = re.compile(r"(?:[A-Z]?\d{1,3}(?:[-.]\d{1,3}){0,2}\.?\s+|第\s*\w{1,3}\s*[篇編章]\s+)(?=\D)")
_REACH = 12  # lines of preamble and headings between a title and the first provision
_SHORTEST = 5  # 申請辦法 and 評分標準 are sections


@dataclass(frozen=True)
class _Opening:
    """A title that may begin a regulation."""

    start: int  # with the issuer's name and the stamps above it
    at: int
    name: str
    numbered: bool  # it has a number of its own, as a section does
    first: int  # where its text begins
    restarts: str  # "article", "point", or nothing
    dated: bool
    look: float


def regulations_in(lines: Sequence[Line]) -> list[list[Line]]:
    """Each regulation's lines. A cover or a preface comes first, as one of its own."""
    lines = list(lines)
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    texts = [lines[at] for at in filled]
    looks = Prominence(texts)
    openings = list(_openings(texts, looks))
    accepted = _accepted(texts, openings)
    has_preface = bool(accepted) and any(
        _is_text(line) or states_rule(line.text) for line in texts[: accepted[0].start]
    )
    # A note above the field that names a single regulation belongs to it.
    if len(accepted) < 2 and (not has_preface or named_at(lines) is not None):
        return [lines]
    for opening in accepted:
        line = texts[opening.at]
        if opening.numbered:
            lines[filled[opening.at]] = replace(line, text=opening.name, kind="title")
    cuts = [0, *(filled[opening.start] for opening in accepted), len(lines)]
    parts = [lines[start:end] for start, end in pairwise(cuts)]
    cover, *parts = [*map(_without_dividers, parts[:-1]), parts[-1]]
    book = next((tidy_title(line.text) for line in texts[: accepted[0].start][:6] if is_book(line.text)), "")
    pieces = [
        piece for part, opening in zip(parts, accepted, strict=True) for piece in _apart(part, opening, book, looks)
    ]
    return [cover, *pieces][not has_preface :]


def _apart(lines: list[Line], opening: _Opening, book: str, looks: Prominence) -> list[list[Line]]:
    """A telephone list or a notice after a regulation is the handbook's, unless something ties it to the regulation."""
    at = sequel_at(lines, lambda line: looks.of(line) >= opening.look > 0) if book else None
    if at is None:
        return [lines]
    title, text = tidy_title(lines[at].text), "".join(line.text for line in lines[:at])
    subject = re.split(INSTITUTION, _KIND.sub("", opening.name))[-1].removeprefix("學生")
    tied = title in text or re.search("附[表件錄圖]", text) or any(a + b in title for a, b in pairwise(subject))
    if tied or is_amendment_title(title):
        return [lines]
    return [lines[:at], [replace(lines[at], text=f"{book} {title}", kind="title"), *lines[at + 1 :]]]


def _is_text(line: Line) -> bool:
    return line.kind in ("row", "entry") or ("。" in line.text and not is_history(line.text))


def _without_dividers(lines: list[Line]) -> list[Line]:
    """第二篇 學務法規 heads the regulations that follow it, and is no part of the one before."""
    end = len(lines)
    while end and (not (text := lines[end - 1].text.strip()) or _divides(lines[end - 1], text)):
        end -= 1
    return lines[:end]


def _divides(line: Line, text: str) -> bool:
    found = point(text)
    marked = line.kind == "heading" or division(text) is not None or (found and found.rank == 0)
    return bool(marked) and is_caption(text, 30) and not states_rule(text)


def _openings(lines: Sequence[Line], looks: Prominence) -> Iterator[_Opening]:
    reached = 0
    for at, line in enumerate(lines):
        if at < reached or line.kind in ("row", "entry") or len(line.text) > 200 or "。" in line.text:
            continue
        if count := 0 if stamps.alone(line.text)[1] else entry_at(lines, at):
            reached = at + count
            continue
        field = stamps.field(line.text)
        named = bool(field and stamps.is_name_key(field[0]))
        text, beside = stamps.alone(field[1] if field and named else line.text)
        number = point(text) or _NUMBERED.match(text)
        name = (number.rest if not isinstance(number, re.Match) else text[number.end() :]) if number else text
        if not may_be_title(name) or is_history(text) or _is_about(text) or not (is_name(name) or looks.of(line)):
            continue
        first, restarts, dated = _below(lines, at + 1, is_name(name))
        dated = dated or named or is_history(beside)
        if not (restarts == "article" or dated or (restarts and is_name(name))):
            continue
        start = at
        while start > reached and not number and is_one_title(lines[start - 1], lines[start], looks, False):
            if is_name(lines[start - 1].text) and not _KIND.fullmatch(name.strip()[-2:] if len(name) < 7 else ""):
                break
            start -= 1
        name = "".join(tidy_title(line.text) for line in lines[start:at]) + tidy_title(name)
        if not _is_annexed(lines, start) and not is_annex(line.text.strip()) and _stands_apart(lines, start, looks):
            while (
                start > reached and _is_about(lines[start - 1].text.strip()) and not is_history(lines[start - 1].text)
            ):
                start -= 1
            yield _Opening(start, at, name, bool(number), first, restarts, dated, looks.of(line))
            reached = at + 1


def _is_about(text: str) -> bool:
    return bool(stamps.field(text)) or stamps.is_stamp(text) or stamps.is_translation(text) or is_date(text)


def _below(lines: Sequence[Line], start: int, named: bool) -> tuple[int, str, bool]:
    """Where the text under a title begins, which numbering starts again there, and whether a history stands between."""
    dated, passed, reached = False, 0, 0
    for at in range(start, len(lines)):
        if at < reached:
            continue
        text = lines[at].text.strip()
        field = stamps.field(text)
        if field and stamps.is_name_key(field[0]):
            break
        if count := entry_at(lines, at):
            dated, reached = dated or not passed, at + count
            continue
        if _is_about(text):
            continue
        if mark := article_mark(text):
            return at, "article" if mark.number == (1, 0) and (mark.set_off or not mark.refers) else "", dated
        if (found := point(text)) and (found.rank or not is_caption(text, 30)):
            return at, "point" if found.number == 1 else "", dated
        passed += 1
        # A nearer title has the better claim.
        nearer = may_be_title(text) and (is_name(text) + (not named) + (len(text) >= _SHORTEST) > 1)
        if passed > _REACH or nearer or is_annex(text) or lines[at].kind == "entry" or ASKED.match(text):
            return at, "", dated and passed > 1
    return len(lines), "", dated


def _is_annexed(lines: Sequence[Line], start: int) -> bool:
    return start > 0 and is_annex(lines[start - 1].text.strip()) and len(lines[start - 1].text.strip()) < 9


def _stands_apart(lines: Sequence[Line], start: int, looks: Prominence) -> bool:
    """As against a name that a sentence leads in to, or that a margin cut from one."""
    before = lines[start - 1] if start else Line("")
    text = before.text.strip()
    if text.endswith(("：", ":")) and len(text) > 8 and before.page == lines[start].page:
        return False
    wrapped = before.width and before.kind == "text" and len(text) > 20 and not is_finished(text)
    return (
        bool(looks.of(lines[start])) or before.page != lines[start].page or not (wrapped or text.endswith(("，", "、")))
    )


def _accepted(lines: Sequence[Line], openings: Sequence[_Opening]) -> list[_Opening]:
    titled = (
        at
        for at, line in enumerate(lines[:4])
        if is_book(line.text) or is_name(line.text.strip()) or is_amendment_title(line.text.strip())
    )
    cover_at = next(titled, len(lines))
    cover = "".join(tidy_title(line.text) for line in lines[cover_at : cover_at + 1])
    collected = bool(re.search("[彙匯]編|輯|[法規]規", cover)) and is_book(cover)
    accepted: list[_Opening] = []
    has_text = False  # since the last one
    for index, opening in enumerate(openings):
        end = openings[index + 1].start if index + 1 < len(openings) else len(lines)
        since = openings[index - 1].at if index else 0
        above, own = lines[since : opening.start], lines[opening.first : end]
        has_text = has_text or any(map(_is_text, above))
        before = accepted[-1] if accepted else None
        last = before.name if before else cover if opening.start > cover_at else ""
        if not any(map(_is_text, own)) and not opening.restarts:
            continue
        if last == opening.name or (is_amendment_title(last) and last.startswith(opening.name)):
            continue
        if (is_amendment_title(opening.name) and has_text) or _is_quoted(above, own):
            continue
        if before and not has_text:
            # Of two titles over one text, the first may be a cover's.
            accepted[-1] = opening if is_book(before.name) or not is_name(before.name) else before
            continue
        neighbours = [other.name for other in openings[max(index - 1, 0) : index + 2] if other is not opening]
        is_first = not has_text and is_name(opening.name) and not opening.numbered and len(opening.name) >= _SHORTEST
        if is_first or _is_regulation(opening, before, above, own, neighbours, collected):
            accepted.append(opening)
            has_text = False
    return accepted


def _is_regulation(
    opening: _Opening,
    before: _Opening | None,
    above: Sequence[Line],
    own: Sequence[Line],
    neighbours: Sequence[str],
    collected: bool,
) -> bool:
    kind = _KIND.search(opening.name)
    if opening.restarts == "article":
        # The articles of each part may be numbered afresh.
        return bool(kind) or opening.dated or (not opening.numbered and len(opening.name) >= _SHORTEST + 2)
    if opening.dated:
        return is_name(opening.name) or bool(opening.restarts)
    if not kind:
        return False
    opening_words = "".join(line.text.strip() for line in own[:6])
    if (
        re.search(
            rf"(?:[訂制][定立]|特訂|[簡下]稱)「?本{kind[0]}|本{kind[0]}[^。]{{2,80}}[訂制][定立]之?。", opening_words
        )
        and len(opening.name) >= _SHORTEST
    ):
        return True
    # What is set less prominently than the last title, or is numbered while that is not, is a section of it.
    alike = any(opening.name[:4] == other[:4] for other in neighbours)
    if before and opening.look == before.look > 0 and min(len(opening.name), len(before.name)) > _SHORTEST + 2:
        alike = alike or (opening.name[:2] == before.name[:2] and before.name.endswith(kind[0]))
    if before and ((opening.look < before.look and not alike) or opening.numbered > before.numbered):
        return False
    if opening.numbered and not collected:
        return False
    if collected:
        return len(opening.name) >= _SHORTEST or not before or len(before.name) < _SHORTEST or opening.look > 0
    closed = bool(CLOSES.search("".join(line.text.strip() for line in above[-3:])))
    closes = any(f"本{kind[0]}" in line.text and CLOSES.search(line.text) for line in own[-3:])
    binding = kind[0] not in ("須知", "注意事項")
    return len(opening.name) >= _SHORTEST and (alike or closes or (closed and binding))


def _is_quoted(above: Sequence[Line], own: Sequence[Line]) -> bool:
    """Whether the text that came before goes on after it."""
    if any(ASKED.match(line.text) for line in above[-20:]) and any(ASKED.match(line.text) for line in own):
        return True
    outer, inner = _numbers(above), _numbers(own)
    if not outer:
        return False
    articles = [number for number in outer if number[0]]
    kind, last = (articles or outer)[-1]
    counted = [0, *(number for its_kind, number in inner if its_kind == kind)]
    return any(number == last + 1 != previous + 1 != number + 1 for previous, number in pairwise(counted))


def _numbers(lines: Sequence[Line]) -> list[tuple[bool, int]]:
    """Of the articles, which are marked True, and of the points."""
    found = []
    for line in lines:
        if (mark := article_mark(line.text.strip())) and mark.sure:
            found.append((True, mark.number[0]))
        elif (item := point(line.text.strip())) and item.rank == 1:
            found.append((False, item.number))
    return found
