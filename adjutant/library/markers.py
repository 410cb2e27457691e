"""The marks that open a chapter, an article or an item in Chinese regulations."""

import re

CHINESE = "零〇○一二三四五六七八九十百千廿卅"
_DELETED = re.compile(r"[（(〔【]?\s*(?:本[條點])?\s*(?:刪\s*除|删\s*除)\s*[）)〕】]?。?")
ITEM = re.compile(
    rf"""[{CHINESE}壹貳參叁肆伍陸柒捌玖拾甲乙丙丁戊己庚辛]{{1,5}}\s?[、．]
    |[{CHINESE}]{{1,4}}[ 　]
    |[（(]\s?(?:[{CHINESE}甲乙丙丁戊己庚辛]{{1,4}}|\d{{1,3}}|[A-Za-z])\s?[）)]
    |\d{{1,3}}\s?(?:[.．](?!\d)|、)
    |[A-Za-z][.．、]\s?(?![A-Za-z])
    |[①-⒛㈠-㈩•●○■□◆◇※‧・]""",
    re.VERBOSE,
)


def is_deleted(text: str) -> bool:
    return len(text) < 20 and bool(_DELETED.fullmatch(text.strip()))
