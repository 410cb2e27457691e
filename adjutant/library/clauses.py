"""Splitting an article into clauses, each of which knows the lead-in and the proviso that it needs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

Span = tuple[int, int]

_NUMBER = "[一二三四五六七八九十百廿卅][零〇一二三四五六七八九十百]{0,3}"
# Outermost first. Not taken from structure.markers, because stored indexes are rebuilt when this file changes.
_ITEM_MARKS = [
    re.compile(pattern)
    for pattern in (
        r"[壹貳參叁肆伍陸柒捌玖拾]{1,3} ?[、．.](?!.、)",  # 陸 is also a word, as in 陸、海、空
        rf"{_NUMBER}(?:之{_NUMBER})?[、．. 　]|[甲乙丙丁戊己庚辛壬癸][、．）)]",
        rf"[（(] ?(?:{_NUMBER}|[甲乙丙丁戊己庚辛壬癸]) ?[)）]|[㈠-㈩]",
        r"\d{1,3} ?[.．、](?!\d)|[-•‧●*] |[⒈-⒛]",
        r"[（(] ?\d{1,3} ?[)）]|[⑴-⒇]",
        r"[①-⑳]",
        r"[A-Z](?:[）)、．]|\. )",
        r"[（(][A-Z][）)]",
        r"[a-z](?:[）)、．]|\. )",
        r"[（(][a-z][）)]",
        r"[•●○■□◆◇※‧・](?![○□])",
    )
]
_LINE = re.compile(r"\S[^\n]*")
_PROVISO = re.compile(r"但|惟")
# A sentence runs on through its proviso.
_SENTENCE_END = re.compile(r"[。！？][」』）)]*(?![」』）)]|\s*(?:但|惟))\s*")
_BOX = re.compile(r"[┌├│└]")
_ROW = re.compile(r"[^：；。\n]{1,30}：[^\n]{0,300}?；[^：；。\n]{1,30}：")
_CAPTION = re.compile(r"[^\n。：；！？]{1,20}\n")
_LONGEST_PARAGRAPH = 110
_SHORTEST_SENTENCE = 25


@dataclass(frozen=True)
class Clause:
    """Spans of the article's text."""

    own: Span
    needs: tuple[Span, ...] = ()  # lead-ins above it, and a proviso that follows its list
    items: Span | None = None  # the list that it leads into
    row: bool = False  # of a table

    @property
    def spans(self) -> tuple[Span, ...]:
        return (*self.needs, self.own)


def split(text: str) -> list[Clause]:
    """Every paragraph and item, in order. A long paragraph is split into sentences."""
    lines = _lines(text)
    depths = [_depth(text, start) for start, _ in lines]
    if lines and _CAPTION.match(text) and not _BOX.match(text) and depths[0] == 0:
        depths[0] = -1
    clauses: list[Clause] = []
    leads: list[tuple[int, tuple[Span, ...]]] = []
    for i, (line, depth) in enumerate(zip(lines, depths, strict=True)):
        if i and _PROVISO.match(text, line[0]):
            continue
        while leads and leads[-1][0] >= depth:
            leads.pop()
        after = next((j for j in range(i + 1, len(lines)) if depths[j] <= depth), len(lines))
        above = leads[-1][1] if leads else ()
        proviso = (lines[after],) if after < len(lines) and _PROVISO.match(text, lines[after][0]) else ()
        tabular = _BOX.match(text, line[0]) or _ROW.match(text, *line)
        *first, last = _sentences(text, line) if depth == 0 and not tabular else [line]
        clauses += [Clause(sentence, above) for sentence in first]
        items = (lines[i + 1][0], lines[after - 1][1]) if after > i + 1 else None
        clauses.append(Clause(last, above + proviso, items, bool(tabular)))
        leads.append((depth, (*above, *proviso, last)))
    return clauses


def quote(text: str, spans: Iterable[Span]) -> str:
    """The spans in the source's order and wording, with a line break wherever something is left out."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return "\n".join(text[start:end].rstrip() for start, end in merged)


def _lines(text: str) -> list[Span]:
    """A box-drawn table only reads whole, so it counts as one line."""
    lines: list[Span] = []
    for match in _LINE.finditer(text):
        if lines and _BOX.match(match[0]) and _BOX.match(text, lines[-1][0]):
            lines[-1] = (lines[-1][0], match.end())
        else:
            lines.append(match.span())
    return lines


def _depth(text: str, start: int) -> int:
    return next((depth for depth, mark in enumerate(_ITEM_MARKS, 1) if mark.match(text, start)), 0)


def _sentences(text: str, line: Span) -> list[Span]:
    start, end = line
    sentences: list[Span] = []
    if end - start > _LONGEST_PARAGRAPH:
        for match in _SENTENCE_END.finditer(text, start, end):
            if min(match.end() - start, 2 * (end - match.end())) >= _SHORTEST_SENTENCE:
                sentences.append((start, match.end()))
                start = match.end()
    return [*sentences, (start, end)]
