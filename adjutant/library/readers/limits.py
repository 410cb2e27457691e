"""How much one file may hold. Bytes say little of that, since 200 KB of zip can stand for millions of paragraphs.

    CELLS.check(rows * columns)  # an amount that is known in full
    CELLS.spend(len(row))  # or one more part of what the file has given so far

Each limit keeps an import near a gigabyte, as `python -m benchmarks.memory` shows. docs/formats.md lists them.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from adjutant.library.readers.files import MEGABYTE, Unreadable


@dataclass
class _Tally:
    share: float = 1
    spent: Counter["Limit"] = field(default_factory=Counter)


_TALLY: ContextVar[_Tally | None] = ContextVar("tally", default=None)


@contextmanager
def counting(share: float = 1) -> Iterator[None]:
    """Around the reading of one file, which may use this share of each limit."""
    before = _TALLY.set(_Tally(share))
    try:
        yield
    finally:
        _TALLY.reset(before)


@dataclass(eq=False)
class Limit:
    """Its two wordings have {} for `most`, which is in `unit`s."""

    most: int
    english: str
    chinese: str
    unit: int = 1
    remedy: tuple[str, str] = ("Split it.", "請分成幾個檔案。")
    is_absolute: bool = False  # it holds whatever share of the limits the file has

    @property
    def allowed(self) -> int:
        """`most`, or the share of it that the file in hand may use."""
        return round(self.most * tally.share) if (tally := _TALLY.get()) and not self.is_absolute else self.most

    def check(self, amount: int) -> None:
        if amount > self.allowed * self.unit:
            raise self.refusal()

    def spend(self, amount: int) -> None:
        if tally := _TALLY.get():
            amount = tally.spent[self] = tally.spent[self] + amount
        self.check(amount)

    def refusal(self) -> Unreadable:
        english, chinese = (wording.format(f"{self.allowed:,}") for wording in (self.english, self.chinese))
        advice, in_chinese = self.remedy
        return Unreadable("too_large", f"{english}, the limit. {advice}", chinese=f"{chinese}的上限。{in_chinese}")


# Of what is read, whatever the format.
CHARACTERS = Limit(10_000_000, "it has over {} characters", "文字超過 {} 字")
LINES = Limit(500_000, "it has over {} paragraphs or lines", "段落或行數（含空白的）超過 {} 個")
CELLS = Limit(1_000_000, "its tables have over {} cells", "表格超過 {} 格")
TABLE_CHARACTERS = Limit(
    CHARACTERS.most,
    "with headers and merged cells repeated in each row, its tables have over {} characters",
    "表格的標題和合併儲存格逐列重複後，超過 {} 字",
)

# Of what is stored and indexed.
ARTICLES = Limit(200_000, "it has over {} articles or rows", "條文或資料列超過 {} 則")
ARTICLE_CHARACTERS = Limit(
    1_000_000,
    "one article or section of it has over {} characters",
    "其中一條或一節超過 {} 字",
    remedy=("Divide that with headings.", "請加上標題，把它分成幾節。"),
)
INDEXED_CHARACTERS = Limit(
    20_000_000,
    "with its titles, headings and lead-ins repeated for each clause, it has over {} characters",
    "名稱、標題和引言隨每一項重複後，超過 {} 字",
    remedy=("Shorten those, or split it.", "請縮短它們，或分成幾個檔案。"),
)
# Of a file of any kind. The Ministry's whole export has 390,000.
PAIRS = Limit(
    3_000_000,
    "it has over {} different pairs of characters or words",
    "相鄰字詞的不同組合超過 {} 種",
    remedy=("Check that its text is not garbled, or split it.", "請檢查內容是否為亂碼，或分成幾個檔案。"),
)
DOCUMENTS = Limit(50_000, "it has over {} documents", "文件超過 {} 份")
# A file of records, which is JSON, may hold a whole library. The Ministry's larger one has 117,000 and 28 million.
LIBRARY_ARTICLES = Limit(250_000, ARTICLES.english, ARTICLES.chinese)
LIBRARY_CHARACTERS = Limit(40_000_000, INDEXED_CHARACTERS.english, INDEXED_CHARACTERS.chinese)
RECORD = Limit(
    5_000_000, "one line or regulation of it has over {} characters of JSON", "其中一行或一部法規的 JSON 超過 {} 字"
)

# Of what a format takes to say it.
UNPACKED = Limit(100, "it unpacks to over {} MB", "解壓縮後超過 {} MB ", MEGABYTE)
PARTS = Limit(20_000, "it is packed in over {} parts", "內部的檔案超過 {} 個")
_SIMPLER = ("Split it, or clear its formatting.", "請分成幾個檔案，或清除多餘的格式。")
MARKUP = Limit(10_000_000, "it has over {} XML tags and attributes", "內部的 XML 標記超過 {} 個", remedy=_SIMPLER)
HELD_MARKUP = Limit(
    3_000_000,
    "what must be read of it at once, such as one table, has over {} XML tags and attributes",
    "必須一次讀入的部分（例如一個表格），內部的 XML 標記超過 {} 個",
    remedy=_SIMPLER,
)
ELEMENTS = Limit(400_000, "it has over {} HTML elements", "網頁元素超過 {} 個", remedy=_SIMPLER)
TAGS = Limit(
    2_000_000, "it has over {} HTML tags and character references", "網頁的標記和字元代碼超過 {} 個", remedy=_SIMPLER
)
STYLE_RULES = Limit(
    200_000,
    "its style sheets have over {} selectors and declarations",
    "樣式表的規則超過 {} 項",
    remedy=("Print the page to PDF.", "請將網頁列印成 PDF 再上傳。"),
)
MARKS = Limit(300_000, "it has over {} lines and Markdown marks", "行數和 Markdown 符號合計超過 {} 個")
MINUTES = Limit(
    10,
    "reading it took over {} minutes of processor time",
    "讀取的時間超過 {} 分鐘",
    remedy=_SIMPLER,
    is_absolute=True,
)

PAGES = Limit(1000, "it has over {} pages", "超過 {} 頁")
_PLAINER = ("Print that page to PDF as a picture, or leave it out.", "請把那一頁改存成圖片，或將它移除。")
PAGE_OBJECTS = Limit(
    200_000, "a page draws over {} characters and shapes", "有一頁的文字和圖形超過 {} 個", remedy=_PLAINER
)
OBJECTS = Limit(4_000_000, "its pages draw over {} characters and shapes", "各頁的文字和圖形合計超過 {} 個")
PAGE_CONTENT = Limit(20, "what draws a page unpacks to over {} MB", "有一頁的繪圖指令超過 {} MB ", MEGABYTE, _PLAINER)
CONTENT = Limit(200, "what draws its pages unpacks to over {} MB", "各頁的繪圖指令合計超過 {} MB ", MEGABYTE)
PIECES = Limit(
    1_000_000, "its pages have over {} lines, pieces of lines and cells", "各頁的行、文字片段和儲存格合計超過 {} 個"
)
SCANNED_PAGES = Limit(200, "it has over {} scanned pages", "掃描的頁面超過 {} 頁")
PIXELS = Limit(
    80,  # A3 at 600 dpi has 70 million
    "a picture in it has over {} million pixels",
    "圖片超過 {}00 萬像素",
    10**6,
    ("Scan it at 300 dpi.", "請改用 300 dpi 掃描，或縮小圖片。"),
)


def check_text(text: str) -> str:
    """Returns it, unless it is too long to be taken apart."""
    CHARACTERS.check(len(text))
    LINES.check(max(map(text.count, "\n\r\v\f\u2028")))
    return text
