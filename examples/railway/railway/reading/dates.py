"""Dates as travellers write them."""

import re
from datetime import date, timedelta

from adjutant.text.numerals import arabic
from adjutant.text.patterns import folded_pattern
from railway.wording import NUMBER, VOCABULARY, any_of, meanings

_FROM_TODAY, _FIXED = meanings("from_today"), meanings("fixed_days")
_WEEK = "(?:週|周|星期|禮拜)"
_WHICH = "這|本|(?<![早晚馬])上{1,3}|下{1,3}"
_NUMBERED = "(?!車[票次])" + any_of(VOCABULARY["numbered_things"])
_REPUBLIC = 1911
_MOST_YEARS_AWAY = 50
# Going on the 30th, 3號回來 is next month. Going on the 5th, it is a slip.
_LONGEST_STAY = timedelta(21)

_FORMS = (
    r"(?<![0-9])(?P<full_year>[0-9]{3,4})[-/.](?P<full_month>[0-9]{1,2})[-/.](?P<full_day>[0-9]{1,2})",
    r"(?<![0-9])(?P<slash_month>[0-9]{1,2})/(?P<slash_day>[0-9]{1,2})",
    # A lunar date and a run of days are taken whole, so that no part of them is read as a day.
    rf"農曆 ?(?:{NUMBER}月)?初?{NUMBER}?[日號]?|(?:{NUMBER}月)?{NUMBER}[日號]?[到至~-]{NUMBER}[日號]",
    rf"(?:(?P<year>[0-9]{{3,4}}|今|明|去) ?年 ?)?(?P<month>{NUMBER}) ?月 ?(?P<day>{NUMBER}) ?[日號]?",
    rf"(?:(?P<months>{_WHICH})個?月 ?)?(?<!國道)(?P<month_day>{NUMBER}) ?[日號](?!{_NUMBERED})",
    rf"(?P<count>(?<![0-9])[0-9]{{1,4}}|[一二兩三]百{NUMBER}?|{NUMBER}) ?(?:天|個?(?P<in_weeks>{_WEEK}))[之以]?後",
    rf"(?P<weeks>{_WHICH})?個?{_WEEK}(?P<weekday>[一二三四五六日天1-7])(?P<or_next>[二三四五六日](?=$|[的有呢,■]))?",
    rf"(?P<relative>{any_of(_FROM_TODAY)}|[今明昨](?=[早晚]))",
    rf"(?P<fixed>{any_of(_FIXED)})",
    rf"(?P<same_day>{any_of(VOCABULARY['same_day'])}|當(?=晚))|(?P<next_day>{any_of(VOCABULARY['next_day'])})",
    "(?P<eve>前一(?=晚))",
    rf"(?:(?P<later>晚|隔|[延往]後|(?=後一天)後)|提[早前]|(?<!最)早|往前|(?=前一天)前)(?P<shift>{NUMBER})天",
    rf"(?:住|待|玩|停留)(?P<stay>{NUMBER})個?(?:晚上?|(?P<stay_days>天))[之以]?後?",
    rf"{any_of(VOCABULARY['named_days'])}節?|(?:這|下)?個?週末|下{{1,2}}個?(?:{_WEEK}|月)|{NUMBER}月(?!台)",
)
# In 1/2 週五 the weekday is part of the date, not a second one.
DATE = folded_pattern(rf"(?:{'|'.join(_FORMS)})(?: ?\(?{_WEEK}[一二三四五六日天]\)?| ?\([一二三四五六日]\))?")


def read_date(match: re.Match[str], today: date, current: date | None, outbound: date | None = None) -> date | None:
    """None for a day that does not exist, or that the words do not pin down.

    `current` is the day under discussion. A return's 週日, 5號 and 三天後 count from `outbound`, the day of going.
    """
    try:
        day = _calendar_day(match, today) or _relative_day(match, today, current or today)
        if outbound and (match["count"] or match["stay"] or (match["weekday"] and not match["weeks"])):
            day = _relative_day(match, outbound, outbound)
        elif outbound and match["month_day"] and not match["months"]:
            ahead = _calendar_day(match, outbound)
            day = ahead if ahead and ahead - outbound <= _LONGEST_STAY else day
    except ValueError:
        return None
    return day if day and abs(day.year - today.year) <= _MOST_YEARS_AWAY else None


def _calendar_day(match: re.Match[str], today: date) -> date | None:
    if match["month_day"]:
        day = int(arabic(match["month_day"]))
        ahead = _steps(match["months"]) if match["months"] else day < today.day
        year, month = divmod(today.year * 12 + today.month - 1 + ahead, 12)
        return date(year, month + 1, day)
    if match["fixed"]:
        month, day = map(int, _FIXED[match["fixed"]].split("/"))
    elif written := match["month"] or match["slash_month"] or match["full_month"]:
        month, day = int(arabic(written)), int(arabic(match["day"] or match["slash_day"] or match["full_day"]))
    else:
        return None
    stated = match["year"] or match["full_year"]
    if not stated:
        return date(today.year + ((month, day) < (today.month, today.day)), month, day)
    if stated in "去今明":
        return date(today.year + "去今明".index(stated) - 1, month, day)
    return date(int(stated) + _REPUBLIC * (len(stated) == 3), month, day)


def _relative_day(match: re.Match[str], today: date, current: date) -> date | None:
    if match["relative"]:
        # 明晚 has only the first character of its day.
        return today + timedelta(int(next(n for word, n in _FROM_TODAY.items() if word.startswith(match["relative"]))))
    if match["count"]:
        return today + timedelta(int(arabic(match["count"])) * (7 if match["in_weeks"] else 1))
    if match["same_day"] or match["next_day"] or match["eve"]:
        return current + timedelta(bool(match["next_day"]) - bool(match["eve"]))
    if match["shift"]:
        return current + timedelta(int(arabic(match["shift"])) * (1 if match["later"] else -1))
    if match["stay"]:
        return today + timedelta(int(arabic(match["stay"])))
    if match["weekday"] and not match["or_next"]:
        ahead = (7 if match["weekday"] in "日天" else int(arabic(match["weekday"]))) - today.isoweekday()
        weeks = match["weeks"]
        # A week runs from Monday, so on a Sunday 下週一 is tomorrow.
        return today + timedelta(ahead + 7 * _steps(weeks) if weeks else ahead % 7)
    return None


def _steps(which: str) -> int:
    return which.count("下") - which.count("上")
