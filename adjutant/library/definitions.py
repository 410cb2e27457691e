"""What a document defines for itself: its short forms, and who its competent authority is."""

import re
from collections.abc import Iterable

from adjutant.library.document import Article

_NAME = r"[^\s，。；：、（）()「」]"
_SHORT_FORM = re.compile(
    r"[（(]以下(?:均|合|統)?簡?稱為?「?([^（）()「」，、]{2,12})」?[)）]|，?(?<!名)稱為「?(\w{2,8})[」，。；]"
)
_LONG_FORM = re.compile(rf"(?:{_NAME}|[（(]\w[)）]){{2,20}}$")
_JOINTS = re.compile(r"^.*(?:[由向為依經送報]|所稱|係指)(?=..)")
_AUTHORITY = re.compile(r"本\w{1,3}?(?:所稱|所定|之)?之?主管機關[，：]?((?:為|在中央為)[^。\n]{2,70})")


def short_forms(articles: Iterable[Article]) -> dict[str, str]:
    """Each short form (…（以下簡稱X）, …稱為X) with the words that it stands for, within this one document."""
    forms: dict[str, str] = {}
    for article in articles:
        for match in _SHORT_FORM.finditer(article.text) if "稱" in article.text else ():
            short = match[1] or match[2]
            long = _LONG_FORM.search(article.text[max(0, match.start() - 24) : match.start()])
            # 本法, 本部 and the like stand in nearly every article, and would make them all look alike.
            if long and not short.startswith("本"):
                forms.setdefault(short, _JOINTS.sub("", long[0]))
    return forms


def authority(articles: Iterable[Article]) -> tuple[Article, str] | None:
    """The article that says who 主管機關 is, and its words for that."""
    return next(((article, match[1]) for article in articles if (match := _AUTHORITY.search(article.text))), None)
