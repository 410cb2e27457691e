"""What a page is made of once its glyphs have been gathered: lines, tables, and gaps where nothing could be read."""

from dataclasses import dataclass

from adjutant.library.cautions import Caution
from adjutant.library.readers.pdf.drawing.shapes import Box


@dataclass(frozen=True)
class Span:
    """Words on one line with no space between them as wide as a character."""

    box: Box
    text: str
    space: str = ""  # what stands for the distance from the span before: a tab if it could part two columns


@dataclass(frozen=True, kw_only=True)
class _Placed:
    page: int = 0
    turn: int = 0
    column: float = 0  # the middle of it, on a page that has several


@dataclass(frozen=True)
class PrintedLine(_Placed):
    """All that stands on one baseline."""

    box: Box
    spans: tuple[Span, ...]
    size: float
    stretch: float = 1  # how many times its column goes into the width of the page's text
    overprinted: bool = False

    @property
    def text(self) -> str:
        return "".join(span.space + span.text for span in self.spans).strip()


@dataclass(eq=False)
class Cell:
    """One object stands in every place that a merged cell covers."""

    text: str = ""
    full: bool = False  # its last line reaches the border
    wrapped: bool = False


@dataclass(frozen=True)
class Grid(_Placed):
    """A table."""

    box: Box
    rows: list[list[Cell]]
    lefts: tuple[float, ...] = ()  # of its columns, if they are ruled


@dataclass(frozen=True)
class Gap(_Placed):
    """Stands for what is left out."""

    box: Box
    cause: Caution
    contained: bool = False  # no article begins in it, so what follows is still of the same one


Part = PrintedLine | Grid | Gap
