"""How many full tickets a fare is wanted for."""

import re

from adjutant.text.numerals import arabic
from adjutant.text.patterns import folded_pattern
from railway.reading.corrections import uncorrected
from railway.reading.mentions import Mention, Scan
from railway.wording import NUMBER, any_of, meanings, phrase

_COMPANIONS, _PARTIES = meanings("companions"), meanings("parties")
_MEASURE, _COMPANION = phrase("measure_words"), any_of(_COMPANIONS)
_COUNT = rf"(?<![第哪那這每同上下前後])(?:[0-9]{{3}}|[六七八九]十[一二三四五六七八九]?|{NUMBER})"
_NAMED = folded_pattern(_COMPANION)
# The word for a class has been blotted out by now, as in 兩張◆◆票.
PARTY = folded_pattern(
    rf"{_COUNT}(?P<children>小)(?!時)|(?P<me>{phrase('with_me')})?(?P<count>{_COUNT})"
    rf"(?:{_MEASURE}?{phrase('adults')}|(?P<tickets>張)|[位名]|個?(?=◆)|(?<=[^一])個(?=[的呢一要多,]|$))"
    rf"|{phrase('with_me')}(?P<named>{_COMPANION}(?:[跟和與及、]我?{_COMPANION})*)|(?P<whole>{any_of(_PARTIES)})"
)


def read_party(scan: Scan, matches: list[re.Match[str]], classes: list[Mention]) -> list[Mention]:
    """Those with a concession are not counted, as the data has no fare for them."""
    concessions = {mention.start for mention in classes if mention.value == "concession"}
    mentions = [scan.mention("ticket_class", "concession", match.span()) for match in matches if match["children"]]
    # 我跟太太兩個人，兩張票 says one number three times.
    named = people = tickets = 0
    for match in uncorrected(scan, matches):
        if scan.written(match.span())[1] in concessions:
            people += bool(match["me"])
        elif match["count"] and match["tickets"]:
            tickets += int(arabic(match["count"]))
        elif match["count"]:
            people += int(arabic(match["count"])) + bool(match["me"])
        elif match["named"]:
            named = 1 + sum(int(_COMPANIONS[word]) for word in _NAMED.findall(match["named"]))
        elif match["whole"]:
            named = int(_PARTIES[match["whole"]])
    size = tickets or max(named, people)
    return mentions + ([scan.mention("party", str(size), matches[-1].span())] if size else [])
