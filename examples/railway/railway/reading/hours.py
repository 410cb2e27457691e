"""Times of day as travellers write them, read as windows."""

import re

from adjutant.text.normalise import fold
from adjutant.text.numerals import arabic
from adjutant.text.patterns import folded_pattern
from railway.clock import DAY, Window
from railway.wording import NUMBER, any_of, meanings

NOON = DAY // 2
_LEEWAY = 30
# 今晚 and 明早 leave one character once the date is taken out.
_PERIODS = meanings("periods")
_PERIODS |= {"早": _PERIODS["早上"], "晚": _PERIODS["晚上"]}
_LATE = {word for word, span in _PERIODS.items() if (Window.parse(span).start or 0) >= NOON}
_PERIOD = rf"{any_of(word for word in _PERIODS if len(word) > 1)}|(?<=▲)[早晚](?!一?點的|一點|一些)"


_DIGIT = "[一二兩三四五六七八九]"
_UNTIL = " ?[到至~、-] ?"
# A number is minutes when 分 follows, or when it has two places and counts nothing: not in 八點兩位 or 八點一起走.
_MINUTE = rf"{NUMBER}(?= ?分)|(?=[0-9]{{2}}|零|{_DIGIT}?十){NUMBER}(?![0-9十]|(?<=十)(?!兩){_DIGIT}| ?[班張個位人名歲])"
_MERIDIEM = r" ?[ap]\.?m(?![a-z])"
_SHORT = rf"{NUMBER} ?分鐘?|一刻"
# What follows the number of a train, as in 0803幾點開.
OF_A_TRAIN = " ?(?:車次|次|號?車|[那這]?班|幾點|[會有]?停|要?多久|是)"
_COMPACT = rf"(?<![0-9])(?<!車次)(?<!車次 )(?:[01][0-9]|2[0-3])[0-5][0-9](?![0-9]|{OF_A_TRAIN}| ?[元塊年])"
# In 7到9點 and 七八點, the second hour's 點 serves for both.
_SHARES_UNIT = rf"(?={_UNTIL}(?:{_PERIOD})? ?{NUMBER} ?(?:[點時:]|{_MERIDIEM}))|(?<={_DIGIT})(?={_DIGIT}點)"
# 一點 also means "a little".
_A_LITTLE = "(?<=[早晚快慢宜多少久])(?<!差不多)(?<!最晚)一點|一點[點貴趕久]|(?<=有)一點[早晚]"


def _clock(n: int) -> str:
    return (
        rf"(?:差(?P<short_first{n}>{_SHORT}))?(?:(?<![a-z])(?P<meridiem_first{n}>[ap])\.?m\.? ?)?"
        rf"(?:(?P<compact{n}>{_COMPACT})|(?P<hour{n}>{NUMBER})(?: ?[:.](?P<digits{n}>[0-9]{{2}})(?![0-9]| ?[小元公])"
        rf"| ?[點時]鐘?(?:(?P<half{n}>半)|(?P<quarters{n}>[一三13])刻|整|還?差(?P<short{n}>{_SHORT}|{NUMBER})"
        rf"|[ 過又]?(?P<minute{n}>{_MINUTE})(?: ?分)?)?|(?={_MERIDIEM})|{_SHARES_UNIT}))"
        rf"(?:(?={_MERIDIEM}) ?(?P<meridiem{n}>[ap])\.?m\.?)?"
    )


_LENGTH = (
    rf"(?:(?P<hours>{NUMBER}(?:\.[0-9])?)? ?個?(?P<half>半)?個?(?<=[^晚早前後延])(?:小時|鐘頭)(?P<and_half>半)?又?)?"
    rf"(?: ?(?P<minutes>[0-9]{{3}}|{NUMBER}) ?分鐘?)?(?<=[時頭半分鐘])"
)
# 兩小時後 counts from now, and 晚半小時 from the hour in hand. The 十分後 of 八點十分後 is neither.
INTERVAL = folded_pattern(
    rf"(?:(?P<later>晚|[延往]後|延)|(?P<earlier>提[早前]|早|往前)|(?P<hence>再?過)(?<![點時]過))?個?"
    rf"(?<![點時差過零十0-9一二三四五.](?<![^點時]過)(?<!^過))(?<![點時] )(?=[半0-9一二兩三四五六七八九十]){_LENGTH}"
    r"(?(later)|(?(earlier)|(?(hence)[之以]?後?|[之以]?後)))"
)
HOUR = folded_pattern(
    rf"(?:(?P<period1>{_PERIOD})的? ?)?(?!{_A_LITTLE}){_clock(1)}"
    rf"(?:(?:{_UNTIL}|(?<={_DIGIT}))(?P<period2>{_PERIOD})? ?{_clock(2)}(?:之間)?)?"
    r" ?(?:(?P<before>[以之]?前(?!往|後))|(?P<about>左右|前後|附近)|(?P<after>[以之過]?後|多))?"
    rf"|(?P<period>{_PERIOD})(?:(?P<period_before>[以之]?前(?!往))|(?P<period_after>[以之過]?後))?"
)


def read_hour(match: re.Match[str], deadline: bool, earliest: int) -> Window | None:
    """None for a time that no clock shows. A bare 八點 is the first such time that is not before `earliest`."""
    if match["period"]:
        span = Window.parse(_PERIODS[match["period"]])
        edge = NOON if match["period"] == fold("中午") else span.start
        return Window(None, edge) if match["period_before"] else Window(edge) if match["period_after"] else span
    time = _time(match, 1, earliest)
    if match["meridiem2"] and not match["meridiem1"] and (end := _time(match, 2, 0)) and time is not None:
        # In 7-9pm the second hour's pm serves for both.
        time = end - (end - time) % NOON
    if time is None:
        return None
    if match["hour2"] or match["compact2"]:
        end = _time(match, 2, time)
        return Window(time, end) if end is not None and end >= time else None
    if match["about"]:
        return Window(max(time - _LEEWAY, 0), time + _LEEWAY)
    return Window(None, time) if match["before"] or (deadline and not match["after"]) else Window(time)


def read_interval(match: re.Match[str]) -> int:
    """In minutes, and negative for an earlier time."""
    hours = float(arabic(match["hours"] or "0")) + 0.5 * bool(match["half"] or match["and_half"])
    return round(hours * 60 + int(arabic(match["minutes"] or "0"))) * (-1 if match["earlier"] else 1)


def _time(match: re.Match[str], n: int, earliest: int) -> int | None:
    """八點差五分 is five minutes before whichever 八點 is meant."""
    short = match[f"short{n}"] or match[f"short_first{n}"] or "0"
    less = 15 if short == fold("一刻") else int(arabic(short.rstrip(fold(" 分鐘"))))
    time = _named_time(match, n, earliest + less)
    return time - less if time is not None and less <= min(time, 59) else None


def _named_time(match: re.Match[str], n: int, earliest: int) -> int | None:
    if compact := match[f"compact{n}"]:
        return int(compact[:2]) * 60 + int(compact[2:]) + NOON * (compact < "12" and match[f"period{n}"] in _LATE)
    hour = int(arabic(match[f"hour{n}"]))
    minute = 30 if match[f"half{n}"] else int(arabic(match[f"digits{n}"] or match[f"minute{n}"] or "0"))
    minute += 15 * int(arabic(match[f"quarters{n}"] or "0"))
    if hour > 24 or minute > 59:
        return None
    time = hour * 60 + minute
    if hour > 12:
        return time
    if meridiem := match[f"meridiem{n}"] or match[f"meridiem_first{n}"]:
        return time % NOON + NOON * (meridiem == "p")
    if period := match[f"period{n}"]:
        span = Window.parse(_PERIODS[period])
        middle = ((span.start or 0) + (span.end or 0)) / 2
        return min((time % NOON + NOON * half for half in range(3)), key=lambda candidate: abs(candidate - middle))
    if match[f"hour{n}"].startswith(("0", "零")):
        return time
    # No train sets out before five in the morning.
    return time + NOON if time < max(earliest, 5 * 60) and hour < 12 else time
