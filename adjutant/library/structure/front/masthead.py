"""The lines above a regulation's first provision: its title is made one line, and what is only about it is left out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from adjutant.library.structure.front import stamps
from adjutant.library.structure.front.history import entry_at, is_date, is_history, last_day
from adjutant.library.structure.front.titles import (
    SITE,
    Prominence,
    is_one_title,
    is_spaced_out,
    may_be_title,
    tidy_title,
)
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import (
    article_mark,
    is_annex,
    is_caption,
    is_issuer,
    is_name,
    opens,
    opens_pair,
    states_rule,
)
from adjutant.library.structure.wrapping import join

_LONGEST = 100  # lines
_MENUS = 80  # lines of a web site that may stand above the regulation's name
_REPEALED = re.compile(
    r"(?:廢止|停止適用)(?:/停止適用)?(?:日期|時間)?[：:]|[號函令布日銜告]起?(?:廢止|停止適用)(?:[）)。]?$|[；，「本])"
)
_SITE_NOTE = re.compile("(?i)瀏覽器|script|本網|本系統|資料庫|搜尋|檢索")
_MENU = re.compile(
    r"[>＞›»|｜]|:::|首頁|跳[到至]|導覽|字[級型體]|關鍵字|熱門|登[入出]$|整編|^https?:|(?:共用|查詢)系統|資訊網$"
)
_LONGEST_LINK = 8  # characters
_REVISION = re.compile(r"(?=(?:.*；)?版[次本]：)(?:.*；)?(?:修[訂正改]|變更)(?:內容|摘要|說明)\w{0,2}：")
_STANDING = re.compile("生效|施行|適用|廢止")


@dataclass
class Masthead:
    """A regulation's lines without its history and stamps, and what those said."""

    lines: list[Line] = field(default_factory=list)
    history: list[str] = field(default_factory=list)
    is_whole: bool = True  # no more of the history is left among the lines

    @property
    def amended(self) -> str | None:
        return last_day(self.history) if self.is_whole else None

    @property
    def repealed(self) -> bool:
        return any(_REPEALED.search("".join(text.split())) for text in self.history[-1:])


def read_masthead(lines: Sequence[Line], names: Sequence[str]) -> Masthead:
    """The lines are as the reader gave them, since history in small type would be joined like wrapped text."""
    lines = _without_revisions(lines)
    named = named_at(lines)
    masthead, end = _sorted_front(lines, named)
    foot = _foot(lines, end)
    # Part of a history would give the wrong last day.
    above = takewhile(lambda at: "。" not in lines[at].text, range(end, min(foot, end + _LONGEST)))
    masthead.is_whole = not any(entry_at(lines, at) for at in above)
    masthead.history += [line.text for line in lines[foot:]]
    front, body = masthead.lines, list(lines[end:foot])
    looks = Prominence(lines)
    front = _with_whole_titles(front, body, looks)
    title = _plain_title(front, body, looks, names, bool(masthead.history))
    if title is not None:
        front[title] = replace(front[title], kind="title", level=0)
        front = _without_cover(front, title, body, named is not None)
    front += [each for line in lines[: named or 0] if _is_note(line.text.strip()) for each in (line, Line(""))]
    masthead.lines = [each for line in front for each in ([line, Line("")] if line.kind == "title" else [line])] + body
    return masthead


def _without_revisions(lines: Sequence[Line]) -> list[Line]:
    """A controlled document keeps its history as a table of versions, which would answer with what no longer holds."""
    revised = [line.kind == "row" and bool(_REVISION.match(line.text)) for line in lines]
    return [
        line
        for line, is_row, heads in zip(lines, revised, [*revised[1:], False], strict=False)
        if not (is_row or (heads and line.text.strip().endswith(("紀錄", "記錄", "履歷", "沿革", "錄表"))))
    ]


def _foot(lines: Sequence[Line], start: int) -> int:
    """Where a history begins that is printed under the last provision."""
    foot = len(lines)
    # Under a caption that says so, its entries may end as sentences do.
    told = next(
        (at for at in reversed(range(start, foot)) if lines[at].text.strip() and not is_history(lines[at].text)), 0
    )
    if told > start and stamps.is_stamp(lines[told].text) and "沿革" in lines[told].text:
        return told
    for at in reversed(range(start, len(lines))):
        text = lines[at].text.strip()
        if text.endswith("。") or lines[at].kind in ("row", "entry"):
            return foot
        is_entry = is_history(text) and not stamps.reads_as_sentence(text)
        if is_entry or (foot < len(lines) and "沿革" in text and len(text) < 8):
            foot = at
        elif text:
            break
    return len(lines)


def _begins_body(line: Line, text: str) -> bool:
    tabbed = line.kind == "text" and re.search(r"\S\t+\S+\t+\S", text)
    if (opens(text) or tabbed) and not (is_spaced_out(text) and is_name(text)):
        return True
    return opens_pair(text) or bool(article_mark(text)) or "。" in text or len(text) > 100


def named_at(lines: Sequence[Line]) -> int | None:
    """Where a register or a law site gives the name in a field."""
    for at, line in enumerate(lines[:_MENUS]):
        found = stamps.field(line.text) if line.kind in ("text", "heading") else None
        if found and stamps.is_name_key(found[0]):
            below = next((other.text for other in lines[at + 1 : at + 4] if other.text.strip()), "")
            return at if may_be_title(stamps.alone(found[1] or below)[0]) else None
        if line.kind == "entry" or ("。" in line.text and not _SITE_NOTE.search(line.text)):
            break
    return None


def _is_note(text: str) -> bool:
    """Of a line above that field: whether it says something, as against a site's menus or the issuer's name."""
    if found := stamps.field(text):
        return _is_start_date(*found) or states_rule(found[1])
    if not text or stamps.is_stamp(text):
        return False
    has_figure = bool(re.search(r"\d|[一二三四五六七八九十][月日]", text))
    if _SITE_NOTE.search(text) or _MENU.search(text):
        return has_figure and states_rule(text) and "資料截止" not in text
    is_punctuated = bool(re.search(r"[，；]|[：:]\s*\S", text))
    names = (is_issuer(text) or is_name(text)) and not is_punctuated
    if names or is_date(text) or is_history(text) or stamps.is_translation(text):
        return states_rule(text)
    # A menu is words of a few characters each.
    is_worded = any(len(words) > _LONGEST_LINK for words in re.findall(r"[\u3400-\u9fff]+", text))
    return states_rule(text) or is_worded or is_punctuated or (has_figure and len(text) > 4)


def _sorted_front(lines: Sequence[Line], named: int | None) -> tuple[Masthead, int]:
    """What is kept of the front, with an empty line for whatever parts two of its lines, and where the body begins."""
    masthead = Masthead()
    kept, history = masthead.lines, masthead.history
    key, reached = "", 0
    for at in range(named or 0, len(lines)):
        line = lines[at]
        if at < reached or (not line.text.strip() and line.kind != "form"):
            continue
        if len(kept) > _LONGEST:
            return masthead, at
        if line.kind in ("row", "entry", "form"):
            return masthead, at
        # The value of a field may stand on the next line.
        found = stamps.field(line.text) or (
            (key, line.text) if key and not opens(line.text.strip()) and "。" not in line.text else None
        )
        key = found[0] if found and not found[1] and (stamps.is_name_key(found[0]) or "日" in found[0]) else ""
        text, beside = stamps.alone(found[1] if found and stamps.is_name_key(found[0]) else line.text)
        history += [beside] if is_history(beside) else []
        if found and stamps.is_name_key(found[0]):
            if text:
                kept.append(replace(line, text=re.sub(r"\s+(?:EN|英)$|^廢\s+", "", text), kind="title", level=0))
        elif found and named is None and _is_start_date(*found):
            kept.append(line)
        elif found and "。" not in found[1]:
            history += [f"{found[0]}：{found[1]}"] if stamps.is_date_key(found[0]) or is_history(found[1]) else []
        elif not beside and (count := entry_at(lines, at)):
            reached = at + count
            history.append("".join(line.text.strip() for line in lines[at:reached]))
            kept += [Line("")] if kept and kept[-1].text else []
        elif stamps.is_stamp(text) and not (is_annex(text) and any(is_name(other.text) for other in kept)):
            if is_annex(text) and "表" in text:
                kept.append(line)
        elif _begins_body(line, text):
            if named is None or not (_STANDING.search(text) and "※" in text):
                return masthead, at
            kept.append(line)
        elif not (stamps.is_translation(text) and _has_chinese_name(lines[max(at - 4, 0) : at + 5])):
            kept.append(line if text == line.text.strip() else replace(line, text=text))
    return masthead, len(lines)


def _is_start_date(key: str, value: str) -> bool:
    """On a notice, the day from which it applies is part of what it says."""
    return key.startswith(("生效", "實施", "施行")) and bool(value)


def _has_chinese_name(lines: Sequence[Line]) -> bool:
    return any(is_name(line.text.strip()) for line in lines)


def _with_whole_titles(front: list[Line], body: Sequence[Line], looks: Prominence) -> list[Line]:
    # How each heading of the body looks. A line of the front that looks the same may be the first of them.
    sections = Counter(
        looks.of(line)
        for line in body
        if may_be_title(text := line.text.strip()) and (looks.of(line) or (is_name(text) and len(text) < 12))
    )
    joined: list[Line] = []
    for at, line in enumerate(front):
        above = front[at - 1] if at else Line("")
        heads_section = (
            at + 1 == len(front) and sections[looks.of(line)] > 0 and not (body and body[0].page != line.page)
        )
        if above.text and line.text and len(joined) < 12 and is_one_title(above, line, looks, heads_section):
            lead = max(joined[-1], line, key=looks.of)
            pieces = [tidy_title(joined[-1].text), tidy_title(line.text)]
            joined[-1] = replace(lead, text=join(pieces))
        elif line.text:
            joined.append(line)
    return joined


def _plain_title(
    front: Sequence[Line], body: Sequence[Line], looks: Prominence, names: Sequence[str], has_history: bool
) -> int | None:
    """Where the front alone shows which line is the title. Otherwise that is left until the text has been read."""
    for at, line in enumerate(front):
        if line.kind == "title" and len(line.text) <= 100:
            return at
    captions = [at for at, line in enumerate(front[:40]) if may_be_title(line.text.strip()) and not is_date(line.text)]
    if not captions:
        return None
    known = [at for at in captions if tidy_title(front[at].text) in names and is_name(front[at].text)]
    named = [
        at for at in captions if is_name(front[at].text.strip()) and (at == captions[0] or len(front[at].text) > 5)
    ]
    best = max(known or named or captions, key=lambda at: looks.of(front[at]))
    largest = max(captions, key=lambda at: looks.of(front[at]))
    if not known and largest < best and looks.of(front[largest]) > looks.of(front[best]):
        # A larger line above is the title, unless it is the issuer's or the site's name.
        above = front[largest].text
        best = best if is_issuer(above) or above.endswith(SITE) or not front[best].size else largest
        if best != largest and not has_history and not (body and article_mark(body[0].text.strip())):
            return None
    mark = article_mark(body[0].text.strip()) if body else None
    cover = bool(body and front[best].page and body[0].page and front[best].page != body[0].page)
    rivals = any(
        looks.of(line) == looks.of(front[best]) and is_name(line.text.strip()) and may_be_title(line.text.strip())
        for line in body
    )
    sure = best in named and len(front[best].text) > 5 and not (rivals and looks.of(front[best]))
    return best if known or has_history or cover or sure or (mark and best in named) else None


def _without_cover(front: list[Line], title: int, body: Sequence[Line], from_site: bool) -> list[Line]:
    """The issuer and the date on a cover, the title a second time, and the links around a law site's text."""
    numbered = bool(body) and (opens(body[0].text.strip()) or bool(article_mark(body[0].text.strip())))
    name = "".join(tidy_title(front[title].text).split())

    def is_kept(at: int, line: Line) -> bool:
        text = "".join(line.text.split())
        if at == title or not is_caption(text, 100) or is_annex(line.text):
            return True
        if text in name and len(text) > 3:
            return False
        if states_rule(text):
            return True
        if is_issuer(text) and not (at > title and re.search("[：:]", text)):
            return False
        cover = bool(body and line.page and body[0].page and line.page != body[0].page and len(front) < 12)
        if re.search("[：:]", text) or (re.search(r"\d", text) and at > title and not from_site and not is_date(text)):
            return True
        return not (cover or (numbered and (from_site or is_date(text) or at < title)))

    return [line for at, line in enumerate(front) if is_kept(at, line)]
