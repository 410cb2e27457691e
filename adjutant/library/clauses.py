"""Splitting an article into clauses, each of which knows the lead-in and the proviso that it needs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from adjutant.text.list_marks import list_mark

Span = tuple[int, int]

_LINE = re.compile(r"\S[^\n]*")
_PROVISO = re.compile(r"但(?!書)|惟")
# A sentence runs on through its proviso.
_SENTENCE_END = re.compile(r"[。！？][」』）)]*(?![」』）)]|\s*(?:但|惟))\s*")
_BOX = re.compile(r"[┌├│└]")
_ROW = re.compile(r"[^：；。\n]{1,30}：[^\n]{0,300}?；[^：；。\n]{1,30}：")
_CAPTION = re.compile(r"[^\n。：；！？]{1,20}\n")
_LONGEST_PARAGRAPH = 110
_SHORTEST_SENTENCE = 25
CAPTION, PARAGRAPH = -1, 0  # depths; an item's is that of its mark


@dataclass(frozen=True, slots=True)
class Clause:
    """A paragraph, an item, a table row or a sentence of a long paragraph, as spans of the article's text."""

    own: Span
    needs: tuple[Span, ...] = ()  # the lead-ins above it, their provisos and its own
    items: Span | None = None  # the list that it leads into
    row: bool = False  # of a table
    depth: int = PARAGRAPH
    lead: int | None = None  # the number of the clause that leads into its list
    continues: bool = False  # it is a later sentence of the paragraph of the clause before it

    @property
    def spans(self) -> tuple[Span, ...]:
        return (*self.needs, self.own)


@dataclass(eq=False)
class _Line:
    span: Span
    depth: int
    lead: "_Line | None" = None
    provisos: list[Span] = field(default_factory=list)
    items: Span | None = None


def split(text: str) -> list[Clause]:
    """Every paragraph and item, in order. A long paragraph is split into sentences."""
    clauses: list[Clause] = []
    leads: dict[_Line | None, tuple[int | None, tuple[Span, ...]]] = {None: (None, ())}
    for line in _outline(text):
        lead, above = leads[line.lead]
        tabular = bool(_BOX.match(text, line.span[0]) or _ROW.match(text, *line.span))
        *first, last = _sentences(text, line.span) if line.depth == PARAGRAPH and not tabular else [line.span]
        clauses += [Clause(sentence, above, lead=lead, continues=i > 0) for i, sentence in enumerate(first)]
        clause = Clause(last, (*above, *line.provisos), line.items, tabular, line.depth, lead, bool(first))
        leads[line] = len(clauses), clause.spans
        clauses.append(clause)
    return clauses


def merged(text: str, spans: Iterable[Span]) -> list[Span]:
    """The spans in order, joined wherever nothing but white space parts them."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def excerpt(text: str, spans: Iterable[Span]) -> str:
    """The spans' words in order, for ranking to read. It marks no gaps, so it is not for showing."""
    return "\n".join(text[start:end].rstrip() for start, end in merged(text, spans))


def _outline(text: str) -> list[_Line]:
    """Every line but the provisos, each with the line that leads into its list and the provisos that qualify it."""
    spans = _lines(text)
    depths = [mark.depth if (mark := list_mark(text, start)) else PARAGRAPH for start, _ in spans] + [PARAGRAPH]
    if spans and _CAPTION.match(text) and not _BOX.match(text) and depths[0] == PARAGRAPH:
        depths[0] = CAPTION
    lines: list[_Line] = []
    path: list[_Line] = []  # the last line, and the lines that lead down to it
    i = 0
    while i < len(spans):
        if path and _PROVISO.match(text, spans[i][0]):
            end = _end_of_provisos(text, spans, depths, i, in_list=path[-1].depth > PARAGRAPH)
            for line in _qualified(lines, path, depths[end]):
                line.provisos.append((spans[i][0], spans[end - 1][1]))
            i = end
            continue
        while path and path[-1].depth >= depths[i]:
            path.pop()
        for above in path:
            above.items = (above.items or spans[i])[0], spans[i][1]
        lines.append(_Line(spans[i], depths[i], path[-1] if path else None))
        path.append(lines[-1])
        i += 1
    return lines


def _end_of_provisos(text: str, spans: list[Span], depths: list[int], i: int, in_list: bool) -> int:
    """The first line after a run of provisos. Inside a list, one that ends in a colon takes its own list along."""
    while i < len(spans) and _PROVISO.match(text, spans[i][0]):
        leads = in_list and text[slice(*spans[i])].rstrip().endswith(("：", ":"))
        i += 1
        inner = depths[i]
        while leads and depths[i] >= inner > PARAGRAPH:
            i += 1
    return i


def _qualified(lines: list[_Line], path: list[_Line], next_depth: int) -> list[_Line]:
    """A proviso between two items is the first one's. One that follows a whole list may be meant for all of it."""
    if next_depth > PARAGRAPH:
        return [next((line for line in path if line.depth >= next_depth), path[-1])]
    paragraphs = [line for line in path if line.depth <= PARAGRAPH]
    return paragraphs[-1:] or [line for line in lines if line.lead is None]


def _lines(text: str) -> list[Span]:
    """A box-drawn table only reads whole, so it counts as one line."""
    lines: list[Span] = []
    for match in _LINE.finditer(text):
        if lines and _BOX.match(match[0]) and _BOX.match(text, lines[-1][0]):
            lines[-1] = (lines[-1][0], match.end())
        else:
            lines.append(match.span())
    return lines


def _sentences(text: str, line: Span) -> list[Span]:
    start, end = line
    sentences: list[Span] = []
    if end - start > _LONGEST_PARAGRAPH:
        for match in _SENTENCE_END.finditer(text, start, end):
            if min(match.end() - start, 2 * (end - match.end())) >= _SHORTEST_SENTENCE:
                sentences.append((start, match.end()))
                start = match.end()
    return [*sentences, (start, end)]
