"""Boxes as lines: paragraphs, headings, items and the rows of tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from adjutant.library.readers.html.boxes import BREAK, Box, integer
from adjutant.library.readers.limits import CELLS
from adjutant.library.readers.prose import plain_text
from adjutant.library.structure.front.stamps import is_key, is_name_key
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_caption, opens, opens_pair
from adjutant.library.structure.tables.as_lines import table_lines
from adjutant.library.structure.tables.grid import across
from adjutant.library.structure.wrapping import join

_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7}
_ROW_GROUPS = ("thead", "tbody", "tfoot")


def lines_of(box: Box, cites_terms: bool = False) -> list[Line]:
    """With `cites_terms`, each term of a description list is a passage. In a regulation it is part of its article."""
    flow = _Flow(cites_terms)
    flow.enter(box)
    flow.flush()
    return flow.lines


class _Flow:
    """Collects text until a block ends it."""

    def __init__(self, cites_terms: bool) -> None:
        self.lines: list[Line] = []
        self._cites_terms = cites_terms
        self._pieces: list[str] = []
        self._marker = ""

    def flush(self) -> None:
        for text in "".join(self._pieces).split(BREAK):
            # A line break in the source is a space only between Latin words.
            if text := join([re.sub(" +", " ", piece) for piece in text.splitlines()]):
                self.lines.append(Line(self._marker + text))
                self._marker = ""
        self._pieces = []

    def enter(self, box: Box) -> None:
        for child in box.children:
            if isinstance(child, str):
                self._pieces.append(child)
            elif child.is_block or child.name in ("table", *_HEADINGS):
                self.flush()
                self._marker = child.marker or self._marker
                self._block(child)
                self.flush()
                self._marker = "" if child.marker else self._marker  # of an item with nothing left in it
            else:
                self.enter(child)

    def _block(self, box: Box) -> None:
        if box.name == "pre":
            self.lines.append(Line(box.text().replace(BREAK, "\n")))
        elif box.name in _HEADINGS:
            self.lines.append(Line(join([line.text for line in lines_of(box)]), "heading", _HEADINGS[box.name]))
        elif box.name == "table" and not is_frame(box):
            self.lines += [line for caption in box.boxes if caption.name == "caption" for line in lines_of(caption)]
            self.lines += table_lines(list(grid_of(box)), headed=is_headed(box))
        elif box.name == "dl" and self._cites_terms and (entries := _described(box)):
            self.lines += entries
        else:
            self.enter(box)


def _described(box: Box) -> list[Line]:
    """An entry for each term. None if the list holds anything else, such as questions or a document's fields."""
    items = [item for child in box.boxes for item in (child.boxes if child.name == "div" else [child])]
    if not items or items[0].name != "dt" or box.has("dl", *_HEADINGS) or {i.name for i in items} != {"dt", "dd"}:
        return []
    runs = [[line for item in run for line in lines_of(item)] for _, run in groupby(items, lambda item: item.name)]
    entries = []
    for terms, lines in zip(runs[::2], [*runs[1::2], []], strict=False):
        term = "、".join(line.text.strip().rstrip("：:") for line in terms)
        if not is_caption(term, 30) or opens(term) or opens_pair(term) or is_name_key(term):
            return []
        text = plain_text(lines)
        warnings = tuple(warning for line in lines for warning in line.warnings)
        entries += [Line(text, "entry", label=term, warnings=warnings)] if text else []
    return [] if all(is_key(entry.label) for entry in entries) else entries


def _row_groups(table: Box) -> list[Box]:
    groups = [group for group in table.boxes if group.name in _ROW_GROUPS]
    return sorted(groups, key=lambda group: _ROW_GROUPS.index(group.name))


def is_headed(table: Box) -> bool:
    return any(
        group.name == "thead" or sum(cell.name == "th" for cell in row.boxes) > 1
        for group in _row_groups(table)
        for row in group.boxes
    )


def is_frame(table: Box) -> bool:
    """A table that lays out the page, and holds no data of its own."""
    return table.has("h1", "h2") or (table.has("table") and not is_headed(table))


def grid_of(table: Box) -> Iterator[list[str]]:
    widest = count = 0
    for group in _row_groups(table):
        reaching: dict[int, tuple[str, int]] = {}  # by column: the text of a cell from above, and its last row
        for number, tr in enumerate(rows := group.boxes):
            reaching = {column: cell for column, cell in reaching.items() if cell[1] >= number}
            column = 0
            for td in (cell for cell in tr.boxes if cell.name in ("td", "th")):
                text = plain_text(lines_of(td))
                last = number + (integer(td.attributes.get("rowspan"), 1) or len(rows)) - 1
                for cell in across(text, min(integer(td.attributes.get("colspan"), 1) or 1, 100)):
                    while column in reaching:
                        column += 1
                    reaching[column] = (cell, last)
            row = [reaching.get(column, ("",))[0] for column in range(max(reaching, default=-1) + 1)]
            widest, count = max(widest, len(row)), count + 1
            CELLS.check(widest * count)
            yield row
