"""The peak memory of a whole import, for the costliest files that the limits admit. `formats --memory` runs it."""

import multiprocessing
import os
import resource
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from adjutant.search.publishing import import_documents
from adjutant.settings import Settings
from benchmarks import heavy_files as heavy

_Result = TypeVar("_Result")


class Shape(NamedTuple):
    """`make` gives a file with so many of its parts. With `most`, it is just inside a limit."""

    parts: str
    most: int
    make: Callable[[int], bytes | str]


def _rows(cells: int, columns: int = 5) -> list[list[str]]:
    return heavy.table(cells // columns, columns)


SHAPES = {
    "edited.docx": Shape(
        "pages of a much edited regulation",
        1000,
        lambda n: heavy.word("".join(map(heavy.edited_paragraph, heavy.regulation(n)))),
    ),
    "paragraphs.docx": Shape(
        "one-character paragraphs in one article",
        490_000,
        lambda n: heavy.word(heavy.paragraph("第一條　甲：") + heavy.paragraph("字") * n),
    ),
    "table.docx": Shape(
        "cells of one table",
        350_000,
        lambda n: heavy.word(heavy.word_table(heavy.table(n // 10, 10, 1)).replace("名稱", "")),
    ),
    "cells.xlsx": Shape("cells", 999_000, lambda n: heavy.workbook(_rows(n))),
    "cells.ods": Shape("cells", 550_000, lambda n: heavy.open_document(heavy.open_table(_rows(n)), "spreadsheet")),
    "markup.odt": Shape(
        "empty elements with text between",
        2_990_000,
        lambda n: heavy.open_document("<text:p>甲。</text:p>" + "<text:x/>a" * n),
    ),
    "boxes.pptx": Shape("text boxes", 200_000, lambda n: heavy.slides(heavy.text_box("不得。") * n)),
    "cells.html": Shape(
        "cells",
        330_000,
        lambda n: "<meta charset=utf-8>" + heavy.web_table(heavy.table(n // 5, 5, 1)).replace("名稱", ""),
    ),
    "marks.md": Shape("words in italics", 149_000, lambda n: "不得吸菸。\n\n" + "*a* " * n),
    "regulation.txt": Shape("pages of a regulation", 9500, lambda n: "\n".join(heavy.regulation(n))),
    "article.txt": Shape("characters in one paragraph", 999_000, heavy.wording),
    "noise.txt": Shape("paragraphs of random characters", 19_900, heavy.noise),
    "regulation.pdf": Shape("pages of a regulation", 1000, heavy.printed_regulation),
    "pieces.pdf": Shape("pages of characters that stand apart", 999, heavy.printed_pieces),
    "clear.png": Shape("pixels with transparency", 79_000_000, lambda n: heavy.picture(n, "RGBA", "PNG")),
    "articles.json": Shape("articles", 399_000, lambda n: heavy.export(n // 20, 20, 75)),
    "articles.jsonl": Shape("articles", 399_000, lambda n: heavy.json_lines(n // 20, 20, 75)),
}


def _apart(work: Callable[..., _Result], *arguments: object) -> _Result:
    """In a process of its own, whose peak is then its alone."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(work, *arguments).result()


def _write(path: Path, count: int) -> None:
    made = SHAPES[path.name].make(count)
    path.write_bytes(made.encode() if isinstance(made, str) else made)


def _import(path: Path) -> tuple[float, float, str]:
    os.environ["ADJUTANT_HOME"] = str(path.with_name("home"))
    refused = import_documents(Settings.load(), [path]).refused
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # as Linux counts it
    return megabytes, time.process_time(), refused[0].cause if refused else ""


def measure(name: str, count: int) -> tuple[float, float, str]:
    """Megabytes, CPU seconds, and the cause if it was refused."""
    with tempfile.TemporaryDirectory() as folder:
        _apart(_write, path := Path(folder, name), count)
        return _apart(_import, path)


def print_table(names: Sequence[str], scale: float) -> None:
    """Below a `scale` of 1, the figures are extrapolated from that size and from a fifth of it."""
    print("| File | Holding | Peak, MB | CPU seconds |\n|---|---|---|---|")
    for name in names or SHAPES:
        shape = SHAPES[name]
        *figures, refused = measure(name, round(shape.most * scale))
        if scale < 1:
            *small, _ = measure(name, round(shape.most * scale / 5))
            figures = [a + (a - b) * (1 - scale) / (0.8 * scale) for a, b in zip(figures, small, strict=True)]
        outcome = f"refused: {refused} | " if refused else " | ".join(f"{figure:,.0f}" for figure in figures)
        print(f"| `{name}` | {shape.most:,} {shape.parts} | {outcome} |", flush=True)
