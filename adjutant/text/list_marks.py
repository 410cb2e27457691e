"""The marks that open the items of a list, such as 一、 （一） and 1.

Readers use this grammar to find where an item begins, and the clause splitter to find which list it belongs to.
"""

import re
from typing import NamedTuple

FORMAL_DIGITS = "壹貳參叁肆伍陸柒捌玖拾"
CHINESE_NUMBER = "[一二三四五六七八九十廿卅][零〇○一二三四五六七八九十百千廿卅]{0,7}"
_ARABIC = "[0-9０-９]{1,3}"
_STEM = "[甲乙丙丁戊己庚辛壬癸]"

# Outermost first. The group holds the number of a mark that can also number the points of a whole document.
_LEVELS = [
    re.compile(pattern)
    for pattern in (
        rf"([{FORMAL_DIGITS}]{{1,3}}) ?[、．.](?!.、)",  # 陸 is also a word, as in 陸、海、空
        rf"({CHINESE_NUMBER})(?:之(?:{CHINESE_NUMBER}|{_ARABIC}))? ?[、．.]"
        rf"|{CHINESE_NUMBER}(?:之{CHINESE_NUMBER})?[ 　]|{_STEM}[、．）)]",
        rf"[（(] ?({CHINESE_NUMBER}) ?[）)]、?|[（(] ?{_STEM} ?[）)]|[㈠-㈩]",
        rf"({_ARABIC}) ?(?:[.．](?![0-9０-９])|、)|[-•‧●*] |[⒈-⒛]",
        rf"[（(] ?({_ARABIC}) ?[）)]|[⑴-⒇]",
        r"[①-⑳]",
        r"[A-Z](?:[）)、．]|\. )",
        r"[（(][A-Z][）)]",
        r"[a-z](?:[）)、．]|\. )",
        r"[（(][a-z][）)]",
        r"[•●○■□◆◇※‧・](?![○□])",
    )
]


class ListMark(NamedTuple):
    """The mark that opens an item."""

    text: str
    depth: int  # 1 for 壹、 2 for 一、 3 for （一） and so on inwards
    numeral: str | None  # as written; None for a letter, a bullet or a numeral drawn as one symbol


def list_mark(text: str, start: int = 0) -> ListMark | None:
    for depth, level in enumerate(_LEVELS, 1):
        if match := level.match(text, start):
            return ListMark(match[0], depth, match[1] if level.groups else None)
    return None


def without_mark(line: str) -> str:
    mark = list_mark(line)
    return line[len(mark.text) :].lstrip() if mark else line
