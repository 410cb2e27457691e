"""Telling the reader of a passage, and whoever imports the file, what was read by OCR."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Set
from dataclasses import replace

from adjutant.library.cautions import Caution, pages
from adjutant.library.document import Article, Contents
from adjutant.library.readers.limits import SCANNED_PAGES
from adjutant.library.readers.ocr.scan import Scan, Spot
from adjutant.library.structure.lines import clean

_READ = Caution(
    "ocr",
    "{places}: read by OCR, which makes mistakes. Check the text against the pages in the console's library.",
    "{places}是以文字辨識（OCR）讀出的，可能有錯字。請在文件庫的「掃描文件校對」對照原件。",
)
_DOUBTFUL = Caution(
    "doubtful",
    "{places}: OCR is unsure of some lines, which are marked there. Check those first, and above all their figures.",
    "{places}有辨識沒把握的地方，已在校對畫面標示。請優先核對，尤其是數字。",
)
_COPIERS = Caution(
    "copiers_ocr",
    f"{{places}}: the scan has over {SCANNED_PAGES.most} pages, so the text that its scanner recognised was taken as "
    "it is, mistakes and all. To have it read anew and check it in the console, split it.",
    f"掃描的頁面超過 {SCANNED_PAGES.most} 頁，所以{{places}}直接採用掃描器辨識的文字，可能有錯字。"
    "如果要重新辨識並校對，請分成幾個檔案再上傳。",
)
_UNCHECKED = "這段文字是以文字辨識（OCR）從掃描檔或圖片讀出，尚未經人工校對，可能有錯字；數字與日期請以原件為準。"
_UNSURE = "這段文字是以文字辨識（OCR）從掃描檔或圖片讀出，其中有辨識沒把握的字，尚未經人工校對；請務必核對原件。"
_CHECKED = "這段文字是以文字辨識（OCR）從掃描檔或圖片讀出，已由承辦人員對照原件校對。"
_TELLING = 4  # characters. A shorter line is found in any text by chance.


def with_notices(found: list[Contents], scans: Mapping[Spot, Scan], last_page: int) -> list[Contents]:
    """`scans` are those whose text was taken."""
    if not scans:
        return found
    warnings = _READ.at(pages(spot.page for spot, scan in scans.items() if not scan.checked))
    warnings += _DOUBTFUL.at(pages(spot.page for spot, scan in scans.items() if scan.doubts))
    reach = _reaches(found, last_page)

    def noticed(article: Article) -> Article:
        reached = reach(article)
        return _noticed(article, {spot: scan for spot, scan in scans.items() if spot.page in reached})

    return _with(found, noticed, warnings)


def with_copiers_notices(found: list[Contents], numbers: Set[int], last_page: int) -> list[Contents]:
    """`numbers` are of the scanned pages whose hidden text was taken as it is."""
    if not numbers:
        return found
    reach = _reaches(found, last_page)

    def noticed(article: Article) -> Article:
        return article if article.ocr or numbers.isdisjoint(reach(article)) else _marked(article, _UNCHECKED)

    return _with(found, noticed, _COPIERS.at(pages(numbers)))


def _reaches(found: list[Contents], last_page: int) -> Callable[[Article], range]:
    """The pages that an article may stand on. The rows of a table may all have the page on which it begins."""
    starts = [*sorted({a.page for contents in found for a in contents.articles if a.page}), last_page]

    def reach(article: Article) -> range:
        following = bisect_right(starts, article.page, hi=len(starts) - 1) if article.page else -1
        return range(article.page or 1, starts[following] + 1)

    return reach


def _with(
    found: list[Contents], noticed: Callable[[Article], Article], warnings: tuple[Caution, ...]
) -> list[Contents]:
    return [replace(c, articles=tuple(map(noticed, c.articles)), warnings=(*c.warnings, *warnings)) for c in found]


def _noticed(article: Article, near: Mapping[Spot, Scan]) -> Article:
    """Its lines are looked for in it, because tables and pairs are put together from pieces of many lines."""
    whole = _squeezed(article.label + article.text)
    cells = {_squeezed(cell) for cell in re.split("[：；\n]", article.text)}

    def holds(line: str) -> bool:
        return line in whole if len(line) >= _TELLING else bool(line) and (line in cells or whole.endswith(line))

    lines = {spot: [line for line in scan.lines if holds(_squeezed(line.text))] for spot, scan in near.items()}
    sources = [spot for spot in near if lines[spot] or spot == Spot(article.page or 0)]
    if not sources:
        return article
    unchecked = [spot for spot in sources if not near[spot].checked]
    unsure = any(line.doubtful for spot in unchecked for line in lines[spot])
    return _marked(article, _UNSURE if unsure else _UNCHECKED if unchecked else _CHECKED)


def _marked(article: Article, notice: str) -> Article:
    return replace(article, ocr=True, notice="\n".join(filter(None, (notice, article.notice))))


def _squeezed(text: str) -> str:
    return "".join(clean(text).split())
