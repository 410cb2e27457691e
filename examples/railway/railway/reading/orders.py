"""Which one train is meant: by its place in the list, by its number, or as the best by some measure."""

import re

from adjutant.text.numerals import arabic
from adjutant.text.patterns import folded_pattern
from railway.reading.hours import OF_A_TRAIN
from railway.reading.situation import Situation
from railway.wording import NUMBER, PATTERNS, phrase

_TRAIN_NUMBER = "[0-9]{3,4}|[零〇一二三四五六七八九]{3,4}|[一二兩三四五六七八九][千百][零一二三四五六七八九百十]{1,5}"
ORDER = folded_pattern(
    rf"第 ?(?P<nth>{NUMBER}) ?[班個台列]"
    rf"|(?P<opening>{phrase('first_of_the_day')})|(?P<closing>{phrase('last_of_the_day')})|"
    + "|".join(f"(?P<{name}>{phrase('picks', name)})" for name in PATTERNS["picks"])
    + r"|(?P<next>[下後]一班|下班(?=車))|(?P<previous>[上前]一班)"
    + rf"|車次是? ?(?P<number>{_TRAIN_NUMBER})|(?<![0-9])(?P<numbered>{_TRAIN_NUMBER})(?={OF_A_TRAIN})"
)


def read_order(match: re.Match[str], situation: Situation, fresh: bool) -> str:
    """The value of `order_number`. With `fresh`, there is no list yet for 下一班 to move along."""
    if number := match["number"] or match["numbered"]:
        return f"#{arabic(number):0>4}"
    if match["nth"]:
        return str(int(arabic(match["nth"])))
    if match["next"] or match["previous"]:
        return "1" if fresh else str((situation.slots.get("position") or 1) + (1 if match["next"] else -1))
    return "first" if match["opening"] else "last" if match["closing"] else str(match.lastgroup)
