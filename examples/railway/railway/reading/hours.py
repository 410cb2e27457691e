"""Times of day as travellers write them, read as windows."""

import re

from adjutant.text.normalise import fold
from adjutant.text.numerals import arabic
from adjutant.text.patterns import folded_pattern
from railway.clock import DAY, Window
from railway.wording import NUMBER, any_of, meanings, phrase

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
_M = r"[. ]{0,2}m(?![a-z])"
_MERIDIEM = rf" ?[ap]{_M}"
_O_CLOCK = " ?(?:[點時]鐘?|o['’ ]?clock)"
_SHORT = rf"{NUMBER} ?分鐘?|[一1]刻鐘?"
# What follows the number of a train, as in 0803幾點開.
OF_A_TRAIN = " ?(?:車次|次|號?車|[那這]?班|幾點|[會有]?停|要?多久|是)"
_COMPACT = rf"(?<![0-9])(?<!車次)(?<!車次 )(?:[01][0-9]|2[0-3])[0-5][0-9](?![0-9]|{OF_A_TRAIN}| ?[元塊年]|{_MERIDIEM})"
# In 7到9點 and 七八點, the second hour's 點 serves for both.
_SHARES_UNIT = rf"(?={_UNTIL}(?:{_PERIOD})? ?{NUMBER} ?(?:[點時:]|{_MERIDIEM}))|(?<={_DIGIT})(?={_DIGIT}點)"
# 一點 also means "a little".
_A_LITTLE = "(?<=[早晚快慢宜多少久])(?<!差不多)(?<!最晚)一點|一點[點貴趕久]|(?<=有)一點[早晚]"


def _clock(n: int) -> str:
    return (
        rf"(?:還?差(?P<short_first{n}>{_SHORT})就?到?)?(?:(?<![a-z])(?P<meridiem_first{n}>[ap]){_M}\.? ?)?"
        rf"(?:(?P<compact{n}>{_COMPACT})|(?P<hour{n}>{NUMBER})"
        rf"(?:(?: ?[:.]|(?= ?[0-9]{{2}}{_MERIDIEM})) ?(?P<digits{n}>[0-9]{{2}})(?![0-9]| ?[小元公])(?::00|分)?"
        rf"|{_O_CLOCK}(?:過?(?P<half{n}>半)鐘?|[過又]?(?P<quarters{n}>[一二兩三123])刻鐘?|整|正(?!好)"
        rf"|(?:還?[差少欠]|(?:不到|前)(?={_SHORT}))(?P<short{n}>{_SHORT}|{NUMBER})"
        rf"|[ 過又]?(?P<minute{n}>{_MINUTE})(?: ?分鐘?)?)?|(?={_MERIDIEM})|{_SHARES_UNIT}"
        rf"|(?(meridiem_first{n})(?![0-9])|(?!))))"
        rf"(?:(?={_MERIDIEM}) ?(?P<meridiem{n}>[ap]){_M}\.?)?"
    )


HOUR = folded_pattern(
    rf"(?:(?P<at_earliest>{phrase('no_earlier_than')})|(?P<at_latest>{phrase('no_later_than')}))?"
    rf"(?:(?P<period1>{_PERIOD})(?:的|大[概約])? ?)?(?P<nearly>{phrase('roughly_before')})?(?!{_A_LITTLE}){_clock(1)}"
    rf"(?:(?:{_UNTIL}|(?<={_DIGIT}))(?P<period2>{_PERIOD})? ?{_clock(2)}(?:之間)?)?"
    r" ?(?:(?P<before>[以之]?前(?!往|後))|(?P<about>左右|前後|附近|上下(?![車班])|不到)"
    r"|(?P<after>[以之過]?後|多(?![少久])|出頭))?"
    rf"|(?P<period>{_PERIOD})(?:(?P<period_before>[以之]?前(?!往))|(?P<period_after>[以之過]?後))?"
)
# With no hour and no English round it, as in 改pm.
HALF_OF_DAY = folded_pattern(rf"(?<![a-z])(?<![a-z] )(?P<half>[ap]){_M}\.?(?! [a-z])")


def in_half(window: Window, half: str) -> Window | None:
    """The same hours by the clock, am or pm. None for a part of the day, or for hours on both sides of noon."""
    ends = [end for end in (window.start, window.end) if end is not None]
    if not any(ends) or str(window) in _PERIODS.values() or len({end // NOON for end in ends}) > 1:
        return None
    return Window(*(None if end is None else end % NOON + NOON * (half == "p") for end in (window.start, window.end)))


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
    if match["about"] or match["nearly"]:
        return Window(max(time - _LEEWAY, 0), time + _LEEWAY)
    by = match["before"] or match["at_latest"] or (deadline and not (match["after"] or match["at_earliest"]))
    return Window(None, time) if by else Window(time)


def _time(match: re.Match[str], n: int, earliest: int) -> int | None:
    """八點差五分 is five minutes before whichever 八點 is meant."""
    short = match[f"short{n}"] or match[f"short_first{n}"] or "0"
    less = 15 if "刻" in short else int(arabic(short.rstrip(fold(" 分鐘"))))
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
    meridiem = match[f"meridiem{n}"] or match[f"meridiem_first{n}"]
    if hour > 12:
        return None if meridiem == "a" else time
    if meridiem:
        return time % NOON + NOON * (meridiem == "p")
    if period := match[f"period{n}"]:
        span = Window.parse(_PERIODS[period])
        middle = ((span.start or 0) + (span.end or 0)) / 2
        return min((time % NOON + NOON * half for half in range(3)), key=lambda candidate: abs(candidate - middle))
    if match[f"hour{n}"].startswith(("0", "零")):
        return time
    # No train sets out before five in the morning.
    return time + NOON if time < max(earliest, 5 * 60) and hour < 12 else time
