"""Finding a document's title and headings, whether or not the file marks them."""

import re
from collections.abc import Container, Mapping, Sequence

from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import (
    article_mark,
    division,
    is_annex,
    is_caption,
    is_item,
    is_name,
    opens,
    point,
)
from adjutant.library.structure.wrapping import DRAWN, is_finished

# Levels, highest first: an annex, 編章節款目, what the file marks, 壹、 and 1.1, and what only looks like one.
_ANNEX, _DIVISION, _MARKED, _NUMBERED, _UNMARKED = 0, 1, 10, 20, 30
_DECIMAL = re.compile(r"\d{1,2}((?:\.\d{1,2}){1,3})\.?\s+\D")
_NAMED = re.compile(r"^法規名稱[：:]\s*")
_HAN = "[\u3400-\u9fff]"
_SPACED_OUT = re.compile(rf"(?:{_HAN}\s+){{2,}}{_HAN}")
_BARE_WORDS = re.compile(rf"[（(【].{{1,20}}[）)】]|(?:{_HAN}\s*){{2,10}}")
_FRONT = 6  # lines


def find_title(lines: Sequence[Line], names: Sequence[str]) -> tuple[int, str] | None:
    """The line that is the title, and the title. `names` are what the file's name and properties call it."""
    front: dict[int, str] = {}
    for at, line in enumerate(lines[:_FRONT]):
        text = _NAMED.sub("", line.text)
        if line.kind == "title" and len(text) <= 100 and not article_mark(text):
            return at, _tidy(text)
        if line.kind in ("row", "entry") or (opens(text) and not is_annex(text) and not _SPACED_OUT.fullmatch(text)):
            break
        if is_caption(text, 60) and not is_annex(text) and not article_mark(text):
            front[at] = _tidy(text)
        elif len(text) > 60 or text.endswith("。"):
            break
    marked = [at for at, line in enumerate(lines) if line.kind == "heading"]
    top = min((lines[at].level for at in marked), default=0)
    highest = [at for at in marked if lines[at].level == top and not opens(lines[at].text)]
    first = next(iter(front), None)
    for at in (
        *(at for at, text in front.items() if text in names),
        *(at for at in front if highest == [at] and (at == first or is_name(front[at]))),
        *(at for at, text in front.items() if is_name(text) and (at == first or len(text) > 5) and at not in highest),
    ):
        return at, front[at]
    if first is None or first + 1 == len(lines) or re.search(r"[：:？?]|\d{2}", front[first]):
        return None
    # A first heading that has text directly under it, and others like it further on, is only a heading.
    below = lines[first + 1]
    if below.kind == "heading" or first + 1 in front or (opens(below.label or below.text) and first not in highest):
        return first, front[first]
    peers = highest[1:] if first in highest else [at for at in range(first + 1, len(lines)) if _looks_like(lines, at)]
    return None if peers else (first, front[first])


def find_headings(lines: Sequence[Line], articles: Container[int], has_articles: bool) -> dict[int, int]:
    """The level of each line that is a heading."""
    points = [point(line.text) if line.kind in ("text", "heading") else None for line in lines]
    ranks = {found.rank for found in points if found}
    levels: dict[int, int] = {}
    in_points = False
    for at, (line, found) in enumerate(zip(lines, points, strict=True)):
        if at in articles or line.kind in ("row", "entry"):
            continue
        if (level := division(line.text)) is not None:
            levels[at] = _DIVISION + level
        elif is_annex(line.text):
            levels[at] = _DIVISION + 1 if "則" in line.text[:6] else _ANNEX
        elif found and found.rank == 0 and (1 in ranks or has_articles) and is_caption(line.text.rstrip("：:"), 30):
            levels[at] = _NUMBERED
        elif found and (found.rank < 2 or has_articles or in_points):
            in_points = True  # numbering outranks a heading style
        elif line.kind in ("heading", "title") and len(line.text) <= 100 and not line.text.endswith("。"):
            levels[at] = _MARKED + line.level
        elif has_articles:
            if (
                at + 1 in articles
                and _BARE_WORDS.fullmatch(line.text)
                and (not at or lines[at - 1].text.endswith("。"))
            ):
                levels[at] = _UNMARKED
        elif (match := _DECIMAL.match(line.text)) and is_caption(line.text, 30):
            levels[at] = _NUMBERED + match[1].count(".")
        elif _looks_like(lines, at) and (not in_points or _restarts(lines[at + 1])):
            levels[at] = _UNMARKED
        in_points = in_points and at not in levels
    for at in reversed(list(levels)):
        if lines[at].kind != "heading" and levels[at] >= _MARKED and is_childless(at, levels, len(lines)):
            del levels[at]
    return levels


def is_childless(at: int, levels: Mapping[int, int], lines: int) -> bool:
    return at + 1 == lines or (at + 1 in levels and levels[at + 1] <= levels[at])


def _restarts(line: Line) -> bool:
    found = point(line.text)
    return line.kind == "entry" or bool(found and found.rank < 2 and found.number == 1)


def _looks_like(lines: Sequence[Line], at: int) -> bool:
    """A few words alone, after the end of something and before sentences or a table."""
    text = lines[at].text
    if lines[at].kind != "text" or at + 1 == len(lines) or not is_caption(text, 24) or is_item(text):
        return False
    if re.search(r"[：:]|\d[/.年-]\d", text) or DRAWN.search(text):
        return False
    before, below = lines[at - 1], lines[at + 1]
    after_end = not at or before.kind != "text" or before.text.endswith(("。", "！", ".")) or is_item(before.text)
    return after_end and (below.kind in ("row", "entry") or is_finished(below.text) or is_item(below.text))


def _tidy(title: str) -> str:
    return "".join(title.split()) if _SPACED_OUT.fullmatch(title) else " ".join(title.split())
