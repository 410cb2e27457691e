"""What is left of a message once its values are read, where that looks like a time or a condition.

A list of trains that ignored 下班後 would look like an answer, so the traveller is asked instead.
"""

from adjutant.text.patterns import folded_pattern
from railway.reading.mentions import Mention, Scan
from railway.reading.situation import Situation
from railway.wording import cues, pattern, phrase

_SIGNS = cues("unread")
_HARMLESS = pattern("harmless")
_CORE = folded_pattern(rf"{phrase('function_words')}*(?P<core>.+?){phrase('function_words')}*")


def unread(scan: Scan, said: list[Mention], situation: Situation) -> list[Mention]:
    """The first such stretch, if there is one."""
    given = {mention.name.partition("_")[2] for mention in said}
    # Beside a day or an hour that was read, 放假 and 下班 only tell a story. A day that is missing is asked for anyway.
    passed = {"day": "date" in given or not situation.journey.day, "hour": "hour" in given}
    left = _HARMLESS.sub(lambda match: " " * len(match[0]), scan.text)
    for kind, sign in _SIGNS.items():
        if not passed.get(kind) and (match := sign.search(left)):
            core = _CORE.fullmatch(scan.text, *scan.clause(match.span()))
            span = core.span("core") if core else match.span()
            return [scan.mention("unread", "condition" if kind == "condition" else "time", span)]
    return []
