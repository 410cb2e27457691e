"""What an import takes for the costliest files that the limits admit, and to refuse those that are just too large.

python -m benchmarks.memory --scale 0.1
python -m benchmarks.memory --over cells.xlsx dense.pdf
"""

import argparse
import multiprocessing
import os
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from adjutant.search.publishing import import_documents
from adjutant.settings import Settings
from benchmarks import heavy_files as heavy

_Result = TypeVar("_Result")


class Shape(NamedTuple):
    """`make` gives a file with so many of its parts. With `most` it is just inside a limit, and a tenth more is not."""

    parts: str
    most: int
    make: Callable[[int], bytes | str]


def _rows(cells: int, columns: int = 5) -> list[list[str]]:
    return heavy.table(cells // columns, columns)


def _page(body: str, articles: int) -> str:
    return "<meta charset=utf-8>" + "".join(f"<p>第{at + 1}條　如下：<div>{body}</div>" for at in range(articles))


SHAPES = {
    "edited.docx": Shape(
        "pages of a much edited regulation",
        2800,
        lambda n: heavy.word("".join(map(heavy.edited_paragraph, heavy.regulation(n)))),
    ),
    "paragraphs.docx": Shape(
        "one-character paragraphs in one article",
        490_000,
        lambda n: heavy.word(heavy.paragraph("第一條　甲：") + heavy.paragraph("字") * n),
    ),
    "markup.odt": Shape(
        "empty elements with text between",
        2_990_000,
        lambda n: heavy.open_document("<text:p>甲。</text:p>" + "<text:x/>a" * n),
    ),
    "cells.xlsx": Shape("cells", 999_000, lambda n: heavy.workbook(_rows(n))),
    "cells.xls": Shape("figures", 999_000, lambda n: heavy.old_workbook(n // 10, 10)),
    "cells.ods": Shape("cells", 550_000, lambda n: heavy.open_document(heavy.open_table(_rows(n)), "spreadsheet")),
    "boxes.pptx": Shape("text boxes", 290_000, lambda n: heavy.slides(heavy.text_box("甲。") * n)),
    "slides.pptx": Shape("slides", 9900, lambda n: heavy.slides(heavy.text_box(f"{heavy.wording(200)}。"), n)),
    "cells.html": Shape("cells", 375_000, lambda n: _page(heavy.web_table(heavy.table(50, 20)), n // 1000)),
    "paragraphs.html": Shape("paragraphs in bold", 195_000, lambda n: _page("<p><b>不得飲酒。</b>" * 50, n // 50)),
    "references.html": Shape("character references", 1_990_000, lambda n: _page("&#20013;" * 10_000, n // 10_000)),
    "marks.md": Shape("words in italics", 149_000, lambda n: "不得吸菸。\n\n" + "*a* " * n),
    "regulation.txt": Shape("pages of a regulation", 9500, lambda n: "\n".join(heavy.regulation(n))),
    "article.txt": Shape("characters in one paragraph", 999_000, heavy.wording),
    "noise.txt": Shape("random characters", 2_990_000, heavy.noise),
    "regulation.pdf": Shape("pages of a regulation", 1000, heavy.printed_regulation),
    "dense.pdf": Shape("pages of 5,000 characters", 800, heavy.printed_densely),
    "tables.pdf": Shape("pages of a table with 400 cells to each", 1000, heavy.printed_tables),
    "pieces.pdf": Shape("pages of characters that stand apart", 990, heavy.printed_pieces),
    "curves.pdf": Shape("curves on one page", 199_000, heavy.printed_curves),
    "clear.png": Shape("pixels with transparency", 79_000_000, lambda n: heavy.picture(n, "RGBA", "PNG")),
    "articles.json": Shape("articles", 249_000, lambda n: heavy.export(n // 20, 20, 75)),
    "articles.jsonl": Shape("articles", 249_000, lambda n: heavy.json_lines(n // 20, 20, 75)),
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


def admitted(name: str, scale: float) -> str:
    """Below a `scale` of 1, the figures are extrapolated from that size and from a fifth of it."""
    *figures, refused = measure(name, round(SHAPES[name].most * scale))
    if scale < 1:
        *small, _ = measure(name, round(SHAPES[name].most * scale / 5))
        figures = [a + (a - b) * (1 - scale) / (0.8 * scale) for a, b in zip(figures, small, strict=True)]
    return f"refused: {refused} |" if refused else " | ".join(f"{figure:,.0f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FILE", help=f"any of {', '.join(SHAPES)}")
    parser.add_argument("--scale", type=float, default=1, help="make the files this much smaller, and extrapolate")
    parser.add_argument("--over", action="store_true", help="make them a tenth larger, to be refused")
    options = parser.parse_args()
    if unknown := set(options.names) - SHAPES.keys():
        parser.error(f"there is no {', '.join(unknown)}. There are {', '.join(SHAPES)}.")
    print("| File | Holding | Peak, MB | CPU seconds |" + " Refusal |" * options.over)
    print("|---" * (4 + options.over) + "|")
    for name in options.names or SHAPES:
        count = round(SHAPES[name].most * (1.1 if options.over else 1))
        figures = (
            "{:,.0f} | {:,.1f} | {}".format(*measure(name, count)) if options.over else admitted(name, options.scale)
        )
        print(f"| `{name}` | {count:,} {SHAPES[name].parts} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
