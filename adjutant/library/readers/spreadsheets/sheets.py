"""What workbooks and CSV files share: each sheet is a table whose rows are articles."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from adjutant.library.cautions import Caution
from adjutant.library.document import Contents
from adjutant.library.readers.prose import document_of
from adjutant.library.structure.lines import Line
from adjutant.library.structure.tables.as_lines import table_lines

_UNNAMED = re.compile(r"(?i)(?:sheet|工作表) ?\d*")


def document_of_sheets(
    path: Path,
    grids: Mapping[str, Sequence[Sequence[str]]],
    warnings: tuple[Caution, ...] = (),
    headed: Container[str] = (),
) -> list[Contents]:
    """`headed` names the sheets whose formatting marks a header."""
    sheets = {name: found for name, grid in grids.items() if (found := table_lines(grid, True, name in headed))}
    lines: list[Line] = []
    for name, found in sheets.items():
        if len(sheets) > 1:
            # Each sheet's title row names that sheet, so the file's name is left to name them all.
            titled = found[0].kind == "heading" and found[0].level == 2
            lines += [
                replace(found.pop(0), level=1) if titled and _UNNAMED.fullmatch(name) else Line(name, "heading", 1)
            ]
        elif found[0].kind == "heading" and found[0].level == 2:
            found[0] = replace(found[0], kind="title")
        lines += found
    titled = bool(lines) and (lines[0].kind == "title" or not any(line.kind == "entry" for line in lines))
    lines = lines if titled and len(sheets) == 1 else [Line(path.stem, "title"), *lines]
    return document_of(path, lines, warnings=warnings)
