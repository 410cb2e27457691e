"""What one sheet of a workbook stores: its cells as they are shown, and what is merged, hidden or struck out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from adjutant.library.readers.files import Unreadable
from adjutant.library.readers.limits import CELLS, CHARACTERS
from adjutant.library.readers.spreadsheets.cell_formats import shown

Position = tuple[int, int]  # row, column
Run = tuple[str, bool]  # text, and whether it is struck out
LAST_COLUMN = 16_384


@dataclass
class Worksheet:
    """Rows and columns count from 1."""

    name: str
    cells: dict[Position, str] = field(default_factory=dict)
    struck: dict[Position, str] = field(default_factory=dict)  # cells of which nothing is left, as they read before
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)  # left, top, right, bottom
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    plain_rows: set[int] = field(default_factory=set)  # with a cell that is neither bold nor shaded
    error_rows: set[int] = field(default_factory=set)
    strikes_by_rule: bool = False

    def add(
        self, position: Position, runs: Sequence[Run], pattern: str = "@", *, stands_out: bool, is_error: bool = False
    ) -> None:
        """`pattern` is the format of a cell that holds text. A number comes as it is shown."""
        # One shared or repeated text may fill any number of cells.
        CHARACTERS.spend(sum(len(text) for text, _ in runs))
        kept = shown(text, pattern) if (text := "".join(text for text, struck in runs if not struck)).strip() else ""
        gone = "".join(text for text, struck in runs if struck).strip()
        # The full stop after a struck sentence is often left standing.
        if gone and not kept.strip("。，、；：？！"):
            self.struck[position] = gone + kept
        elif kept:
            self.cells[position] = kept
            if not stands_out:
                self.plain_rows.add(position[0])
            if is_error:
                self.error_rows.add(position[0])
        CELLS.check(len(self.cells) + len(self.struck))


def uncalculated(sheet: str, row: int, column: int) -> Unreadable:
    place = f"{sheet}!{get_column_letter(column)}{row}"
    return Unreadable(
        "damaged",
        f"the formula in {place} has no saved result. Open the file in Excel or Calc and save it again.",
        chinese=f"{place} 的公式沒有存下計算結果。請用 Excel 或 Calc 開啟後重新存檔。",
    )
