"""The marks that open a chapter, an article or an item in Chinese regulations."""

import re
import unicodedata
from dataclasses import dataclass

from adjutant.text.list_marks import CHINESE_NUMBER, FORMAL_DIGITS, list_mark
from adjutant.text.numerals import arabic

_PLAIN_DIGITS = str.maketrans("○" + FORMAL_DIGITS, "〇一二三三四五六七八九十")
_NUMBER = rf"(?:{CHINESE_NUMBER}|[0-9０-９]{{1,4}})"
_SPACE = r"[ \t　]{0,4}"
_DIVISIONS = "編章節款目"

_DELETED = re.compile(r"[（(〔【＜<]?\s*(?:本[條點])?\s*[刪删]\s*除\s*[）)〕】＞>]?。?")
_ARTICLE = re.compile(
    rf"第{_SPACE}({_NUMBER})(?:{_SPACE}[-－之]{_SPACE}({_NUMBER}))?{_SPACE}([條条點点])"
    rf"(?:{_SPACE}[之\-－]{_SPACE}({_NUMBER})(?![般部切]))?"
)
_SEPARATOR = re.compile(r"[\s：:、.．]+|$|(?=[（(【〔])")
# What follows an article's number when a sentence is speaking of that article.
_REFERENCE = re.compile(
    rf"之?規定|所[定稱列訂規指述]|[之的及至或與暨和，。；,）)]|[前後]段|但書|各[款項]|條文|修正條文|[（(]含"
    rf"|第{_SPACE}{_NUMBER}{_SPACE}[項款目、]"
)
_DIVISION = re.compile(rf"第{_SPACE}{_NUMBER}{_SPACE}([{_DIVISIONS}篇节编])(?:之{_NUMBER})?")
_ANNEX = re.compile(rf"[（(【]?附{_SPACE}[表件錄則]{_SPACE}{_NUMBER}?[）)】]?(?:$|[\s：:、])")
_PUNCTUATION = re.compile(r"[。；;，,！!]|[：:︰、.]$")
_COUNT = r"\s?[\d一二三四五六七八九十]{0,3}\s?"
ASKED = re.compile(rf"(?:\d{{1,3}}[.、]\s?)?(?:[QＱ]{_COUNT}[\s：:.．、]|問題?{_COUNT}[：:、])\s*")
ANSWERED = re.compile(rf"(?:[AＡ](?:ns)?{_COUNT}[\s：:.．、]|(?:答案?|回答|[答回]覆){_COUNT}[：:、])\s*")
_NAME = re.compile(
    r"(?:法|條例|規[定則程範約章]|[細準守通]則|辦法|標準|要點|綱[要領]|須知|事項|原則|手冊|指[南引]|章程|計畫|程序|公約|簡章"
    r"|問答集?|常見問題)(?:[（(].{1,20}[）)])?$"
)


@dataclass(frozen=True)
class ArticleMark:
    """A line that opens with 第…條 or 第…點, which may begin an article or only speak of one."""

    label: str
    number: tuple[int, int]  # 第五條之一 is (5, 1)
    is_point: bool  # 第三點 and not 第三條
    rest: str
    set_off: bool  # a space or a colon stands between the label and the text
    refers: bool  # the text reads like a cross-reference

    @property
    def sure(self) -> bool:
        return self.set_off and not self.refers


@dataclass(frozen=True)
class Point:
    """A line that opens with a numbered list mark, which in a document with no 條 may begin an article."""

    label: str
    rank: int  # 0 for 壹、 then 一、 （一） 1. and (1)
    number: int
    rest: str


def article_mark(text: str) -> ArticleMark | None:
    if not (match := _ARTICLE.match(text)):
        return None
    separator = _SEPARATOR.match(text, match.end())
    rest = text[separator.end() if separator else match.end() :]
    listed = bool(separator and "、" in separator[0] and _ARTICLE.match(rest))
    number = (_value(match[1]), _value(match[2] or match[4] or "0"))
    refers = listed or bool(_REFERENCE.match(rest))
    return ArticleMark(match[0].replace("\t", " "), number, match[3] in "點点", rest, bool(separator), refers)


def point(text: str) -> Point | None:
    mark = list_mark(text)
    if mark is None or mark.numeral is None:
        return None
    return Point(mark.text, mark.depth - 1, _value(mark.numeral), text[len(mark.text) :].strip())


def division(text: str) -> int | None:
    """0 for a heading that is a 編, 1 for a 章, and so on down."""
    match = _DIVISION.match(text)
    if not match or not is_caption(text, 50) or _REFERENCE.match(text[match.end() :].lstrip()):
        return None
    level = _DIVISIONS.index(match[1].translate(str.maketrans("篇节编", "編節編")))
    # 第一款 opens sentences far more often than headings.
    return level if level < 3 or text[match.end() : match.end() + 1].isspace() else None


def is_annex(text: str) -> bool:
    return bool(_ANNEX.match(text)) and is_caption(text.rstrip("：:"), 40)


def is_item(text: str) -> bool:
    return list_mark(text) is not None


def opens(text: str) -> bool:
    """Whether a line begins something new, whatever came before it."""
    mark = article_mark(text)
    return bool(mark and mark.sure) or is_item(text) or division(text) is not None or is_annex(text)


def opens_pair(text: str) -> bool:
    return bool(ASKED.match(text) or ANSWERED.match(text))


def is_caption(text: str, longest: int) -> bool:
    """Short, and not a sentence."""
    return 0 < len(text) <= longest and not _PUNCTUATION.search(text)


def is_name(text: str) -> bool:
    """Whether it ends as the names of regulations and manuals do."""
    return is_caption(text, 60) and bool(_NAME.search("".join(text.split())))


def is_deleted(text: str, label: str = "") -> bool:
    """The bare word deletes only what is numbered. Under a question or a heading, it is the answer."""
    if len(text) >= 20 or not _DELETED.fullmatch(text.strip()):
        return False
    mark = article_mark(label) or point(label)
    return text.strip()[0] not in "刪删" or not label or label.isdigit() or bool(mark and not mark.rest)


def _value(numeral: str) -> int:
    return int(arabic(unicodedata.normalize("NFKC", numeral).translate(_PLAIN_DIGITS)))
