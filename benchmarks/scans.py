"""How much of real regulations survives being printed, scanned and read by OCR.

python -m benchmarks.scans $OUTSIDE_DATA/regulations/defence.json
"""

import argparse
import re
import resource
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from adjutant.library.document import Contents
from adjutant.library.readers import read
from adjutant.library.readers.ocr.scan import Scan, Spot
from adjutant.library.readers.ocr.scanner import Scanner
from adjutant.library.structure.lines import clean
from benchmarks.formats import label_of, paragraphs_of
from benchmarks.scanning import FONTS, Wear, typeset, worn

WEARS = {
    "office": Wear(dpi=200, skew=2, speckle=0.002, blur=0.6, quality=60),
    "poor": Wear(dpi=150, skew=5, speckle=0.01, blur=0.8, quality=35),
    "fax": Wear(dpi=200, skew=3, speckle=0.004, blur=0.7, quality=0),
}
_FIGURE = re.compile(r"[0-9０-９〇○零一二三四五六七八九十百千萬]+")
_CHARACTERS = 1300  # of each regulation, which makes about two pages


class _Watched(Scanner):
    def __init__(self) -> None:
        super().__init__()
        self.seen: list[Scan] = []

    def keep(self, spot: Spot, scan: Scan) -> None:
        self.seen.append(scan)


def excerpts(export: Path, tuning: bool) -> Iterator[Contents]:
    """The opening articles of regulations, in an order that their names fix. One in three is for tuning."""
    for contents in sorted(read(export), key=lambda each: zlib.crc32(each.document.name.encode())):
        ends = np.cumsum([len(article.text) for article in contents.articles])
        articles = contents.articles[: int(np.searchsorted(ends, _CHARACTERS))]
        text = "".join(article.text for article in articles)
        numbered = all(re.fullmatch(r"第 [\d-]+ 條", article.label) for article in articles)
        # Tables that are drawn with characters would need a fixed pitch.
        fit = numbered and len(text) > 0.7 * _CHARACTERS and not re.search("[─-╿]", text)
        if fit and (zlib.crc32(contents.document.name.encode()) % 3 == 0) == tuning:
            yield replace(contents, articles=articles)


def measure(contents: Contents, font: str, wear: Wear, path: Path, show: bool) -> Counter[str]:
    chance = np.random.default_rng(zlib.crc32(contents.document.name.encode()))
    printed = list(typeset(paragraphs_of(contents), font, wear.dpi))
    first, *rest = (worn(page, wear, chance) for page, _ in printed)
    first.save(
        path, save_all=True, append_images=rest, resolution=wear.dpi, **({"quality": 95} if wear.quality else {})
    )
    scanner, started = _Watched(), time.process_time()
    found = read(path, scanner)
    counts = Counter(pages=len(printed), milliseconds=round(1000 * (time.process_time() - started)))
    # From the articles as they would answer, so a lost line or a running head in the text counts as wrong.
    wanted = _squeezed("".join(label_of(article.label) + article.text for article in contents.articles))
    articles = [article for each in found for article in each.articles]
    got = _squeezed("".join(article.label + article.text for article in articles))
    edits = Levenshtein.opcodes(wanted, got)
    figures = _FIGURE.findall(wanted)
    labels = {_squeezed(article.label) for article in articles}
    counts.update(
        characters=len(wanted),
        wrong=Levenshtein.distance(wanted, got),
        figures=len(figures),
        wrong_figures=Levenshtein.distance(figures, _FIGURE.findall(got)),
        labels=len(contents.articles),
        right_labels=sum(label_of(article.label) in labels for article in contents.articles),
        titles=1,
        right_titles=int(found[0].document.name == contents.document.name),
    )
    for (_, lines), scan in zip(printed, scanner.seen, strict=True):
        counts.update(_marking(lines, scan))
    for edit in edits if show else []:
        if edit.tag != "equal":
            before = wanted[max(0, edit.src_start - 4) : edit.src_start]
            print(f"  {before}[{wanted[edit.src_start : edit.src_end]} → {got[edit.dest_start : edit.dest_end]}]")
    return counts


def _marking(printed: Sequence[str], scan: Scan) -> Counter[str]:
    """Of the lines that OCR gave, between the running head and the page number."""
    page = _squeezed("".join(printed))
    lines = [line for line in scan.lines if line.box[1] / scan.height > 0.09 and not re.fullmatch("第.+頁", line.text)]
    wrong = [line for line in lines if line.text and _squeezed(line.text) not in page]
    return Counter(
        lines=len(lines),
        marked=sum(line.doubtful for line in lines),
        wrong_lines=len(wrong),
        wrong_marked=sum(line.doubtful for line in wrong),
    )


def _squeezed(text: str) -> str:
    return "".join(clean(text).split())


def _row(name: str, n: Counter[str]) -> str:
    return (
        f"| {name} | {n['pages']} | {n['wrong'] / n['characters']:.2%} of {n['characters']:,} "
        f"| {n['wrong_figures']} of {n['figures']} | {n['right_labels']} of {n['labels']} "
        f"| {n['right_titles']} of {n['titles']} | {n['wrong_marked']} of {n['wrong_lines']} "
        f"| {n['marked'] / n['lines']:.0%} | {n['milliseconds'] / 1000 / n['pages']:.1f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path)
    parser.add_argument("--tuning", action="store_true", help="use the regulations that the reader was tuned on")
    parser.add_argument("--wears", nargs="+", choices=WEARS, default=list(WEARS))
    parser.add_argument("--show", action="store_true", help="print each mistake")
    parser.add_argument("--keep", type=Path, help="leave the scans in this folder")
    options = parser.parse_args()
    cases = list(product(WEARS, FONTS))
    totals = {wear: Counter[str]() for wear in options.wears}
    with tempfile.TemporaryDirectory() as folder:
        for (wear, font), contents in zip(
            cases, islice(excerpts(options.export, options.tuning), len(cases)), strict=True
        ):
            if wear in totals:
                path = (options.keep or Path(folder)) / f"{wear}-{font}.pdf"
                counts = measure(contents, font, WEARS[wear], path, options.show)
                totals[wear].update(counts)
                print(_row(f"{wear}, {font}", counts), flush=True)
    print(
        "\n| Scan | Pages | Characters wrong | Figures wrong | Labels right | Titles right | Wrong lines marked ",
        end="",
    )
    print("| All lines marked | CPU seconds a page |\n" + "|---" * 9 + "|")
    for name, counts in (*totals.items(), ("all", sum(totals.values(), Counter[str]()))):
        print(_row(name, counts))
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")  # as Linux counts it


if __name__ == "__main__":
    main()
