"""One page of a PDF as printed lines and tables, in reading order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from pdfplumber.page import Page
from pdfplumber.table import Table

from adjutant.library.readers.numbering import raised
from adjutant.library.structure.grid import Spanned
from adjutant.library.structure.markers import opens
from adjutant.library.structure.wrapping import is_finished, join

Glyph = dict[str, Any]
_MOST_RULES = 2000  # beyond this a page holds a drawing, in which looking for cells takes minutes


@dataclass(frozen=True)
class Printed:
    text: str
    left: float
    right: float
    top: float
    size: float
    spans: tuple[tuple[float, float], ...]  # from left to right of each part between tabs


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]


def glyphs_of(page: Page) -> list[Glyph]:
    """Without slanting watermarks, and without the second impression that imitates bold."""
    seen: dict[str, list[Glyph]] = {}
    glyphs = []
    for glyph in page.chars:
        a, b, *_ = glyph["matrix"]
        slanted = min(abs(a), abs(b)) > 0.1 * max(abs(a), abs(b))
        twins = seen.setdefault(f"{glyph['text']}{round(glyph['top'] / 5)}", [])
        if not slanted and not any(abs(t["x0"] - glyph["x0"]) + abs(t["top"] - glyph["top"]) < 1 for t in twins[-3:]):
            twins.append(glyph)
            glyphs.append(glyph)
    return glyphs


def is_vertical(glyphs: list[Glyph]) -> bool:
    down = sum(abs(a["x0"] - b["x0"]) < 2 and 0 < b["top"] - a["top"] < 2 * a["width"] for a, b in pairwise(glyphs))
    return len(glyphs) > 20 and down > 0.7 * len(glyphs)


def contents_of(page: Page, glyphs: list[Glyph]) -> list[Printed | Grid]:
    """In the order in which the file draws them, which keeps columns apart as sorting by height would not."""
    found = page.find_tables() if 0 < len(page.edges) <= _MOST_RULES else []
    tables = [table for table in found if len(table.cells) > 2 and len(table.columns) > 1]
    placed = [(next((i for i, table in enumerate(tables) if _inside(g, table.bbox)), None), g) for g in glyphs]
    contents: list[Printed | Grid] = []
    done = set()
    for number, run in groupby(placed, lambda pair: pair[0]):
        if number is None:
            contents += _gather_aligned(list(_printed([glyph for _, glyph in run])))
        elif number not in done:
            done.add(number)
            contents.append(Grid(_grid(tables[number], [glyph for at, glyph in placed if at == number])))
    return contents


def _gather_aligned(printed: list[Printed]) -> Iterator[Printed | Grid]:
    """A table without upright rules is a run of lines with gaps. Each cell goes under the nearest header."""
    runs: list[list[Printed]] = []
    for before, line in zip([None, *printed], printed, strict=False):
        gapped = before and all(len(it.spans) > 1 and not opens(it.text) for it in (before, line))
        if before and gapped and 0 < line.top - before.top < 3.5 * line.size:
            runs[-1].append(line)
        else:
            runs.append([line])
    for lines in runs:
        if len(lines) < 2 or sum(len(line.spans) for line in lines) < 6:
            yield from lines
            continue
        columns = max(lines, key=lambda line: len(line.spans)).spans
        rows = [[""] * len(columns) for _ in lines]
        for row, line in zip(rows, lines, strict=True):
            for (left, right), text in zip(line.spans, line.text.split("\t"), strict=True):
                distances = [max(left, start) - min(right, end) for start, end in columns]
                row[distances.index(min(distances))] += text
        yield Grid(rows)


def _inside(glyph: Glyph, box: tuple[float, ...]) -> bool:
    left, top, right, bottom = box
    return bool(
        left <= (glyph["x0"] + glyph["x1"]) / 2 < right and top <= (glyph["top"] + glyph["bottom"]) / 2 < bottom
    )


def _printed(glyphs: list[Glyph]) -> Iterator[Printed]:
    lines: list[list[Glyph]] = []
    for glyph in glyphs:
        if lines and abs(glyph["bottom"] - lines[-1][0]["bottom"]) < 0.6 * max(glyph["size"], lines[-1][0]["size"]):
            lines[-1].append(glyph)
        else:
            lines.append([glyph])
    for line in lines:
        line.sort(key=lambda glyph: glyph["x0"])
        if inked := [glyph for glyph in line if glyph["text"].strip()]:
            size = Counter(round(glyph["size"], 1) for glyph in inked).most_common(1)[0][0]
            cuts = [
                0,
                *(i for i in range(1, len(inked)) if inked[i]["x0"] - inked[i - 1]["x1"] > 1.2 * size),
                len(inked),
            ]
            spans = tuple((inked[start]["x0"], inked[end - 1]["x1"]) for start, end in pairwise(cuts))
            parts = ([glyph for glyph in line if left <= glyph["x0"] <= right] for left, right in spans)
            text = "\t".join(_text(part, size) for part in parts)
            yield Printed(text, spans[0][0], spans[-1][1], inked[0]["top"], size, spans)


def _text(line: list[Glyph], size: float) -> str:
    base = max(glyph["bottom"] for glyph in line)
    pieces = []
    for before, glyph in zip([line[0], *line], line, strict=False):
        gap = (glyph["x0"] - before["x1"]) / (size or 1)
        latin = before["text"].isascii() and glyph["text"].isascii()
        pieces.append(" " if gap > (0.2 if latin else 0.45) else "")
        high = glyph["size"] < 0.8 * size and base - glyph["bottom"] > 0.3 * size
        pieces.append(raised(glyph["text"]) if high else glyph["text"].replace("\t", " "))
    return "".join(pieces).strip()


def _grid(table: Table, glyphs: list[Glyph]) -> list[list[str]]:
    lefts = sorted({cell[0] for cell in table.cells})
    tops = sorted({cell[1] for cell in table.cells})
    grid = [[""] * len(lefts) for _ in tops]
    for box in table.cells:
        text = _cell_text([glyph for glyph in glyphs if _inside(glyph, box)], box[2] - box[0])
        across = [column for column, left in enumerate(lefts) if box[0] <= left < box[2]]
        for row in (row for row, top in enumerate(tops) if box[1] <= top < box[3]):
            for column in across:
                grid[row][column] = text if column == across[0] else Spanned(text)
    return grid


def _cell_text(glyphs: list[Glyph], width: float) -> str:
    paragraphs: list[list[str]] = []
    full = False
    for line in _printed(glyphs):
        if full and not is_finished(paragraphs[-1][-1]) and not opens(line.text):
            paragraphs[-1].append(line.text)
        else:
            paragraphs.append([line.text])
        full = line.right - line.left > min(width - 3.5 * line.size, 0.75 * width)
    return "\n".join(map(join, paragraphs))
