"""What a table leaves open. Nothing is added on a guess, and whoever imports it is told."""

from collections.abc import Sequence
from dataclasses import replace

from adjutant.library.cautions import Caution
from adjutant.library.structure.lines import Line

EMPTY_LEAD = Caution(
    "empty_first_cell",
    'the rows of {places} begin with an empty cell, which was left empty. If it means "as above", fill it in.',
    "{places}所在的列，開頭的儲存格是空白的，已照空白收錄。如果空白表示「同上」，請填上內容後重新上傳。",
)
LONE_CELL = Caution(
    "lone_cell",
    "{places}: alone in its row, and not taken to head the rows below. If it does, give it a column of its own.",
    "{places}單獨占一列，沒有當成下方各列的標題。如果它是分類，請另設一欄並逐列填上。",
)
NO_HEADER = Caution(
    "no_header",
    "the first row ({places}) was read as an ordinary row. If it is a header, use plain names such as 問題 and 答案, "
    "or 項目 and 說明.",
    "第一列（{places}）已當成一般資料。如果它是標題列，請改用「問題」「答案」或「項目」「說明」這類欄名。",
)
GUESSED_HEADER = Caution(
    "guessed_header",
    "the first row ({places}) was taken for the header. If it is an ordinary row, add a header above it.",
    "第一列（{places}）已當成標題列。如果它是一般資料，請在上方加一列標題後重新上傳。",
)
ASKED_AGAIN = Caution(
    "repeated_question",
    "{places}: asked more than once, with different answers and nothing to tell them apart. Keep one, or add a 類別.",
    "{places}出現不只一次，答案不同，又沒有可以區分的欄位。請只留一個，或加上「類別」欄。",
)


def warned(lines: Sequence[Line], warnings: tuple[Caution, ...]) -> list[Line]:
    return [*lines[:-1], *(replace(last, warnings=last.warnings + warnings) for last in lines[-1:])]
