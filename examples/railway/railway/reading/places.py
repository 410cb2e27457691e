"""Which station is the origin and which the destination."""

from collections.abc import Sequence
from dataclasses import replace

from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from railway.network import Sort
from railway.reading.corrections import correction_between, opens_correction, taken_back
from railway.reading.mentions import GUESSED, STATION, Mention, Scan
from railway.reading.situation import Situation
from railway.wording import VOCABULARY, any_of, cues, meanings, pattern, phrase

Place = tuple[tuple[int, int], str | None]  # a span, and its station if it is one
Stated = tuple[Place, str | None]  # and its part in the journey, if the words give it one

_ROLES = ("origin", "destination")
_BEFORE, _AFTER = cues("before_a_place", "$"), cues("after_a_place")
_ASKS_WHETHER = pattern("asks_whether")
# The traveller is due at 開會, and is not at 開會結束 or 開會到五點.
ENGAGED = folded_pattern(rf"[要得還]?{phrase('engagement')}(?!{phrase('finished')}|[之以]?後|到●)")


def place_names(stations: Sequence[str]) -> dict[str, str | None]:
    """From each folded name of a place to its station, if it has one."""
    names: dict[str, str | None] = dict.fromkeys(map(fold, [*VOCABULARY["elsewhere"], *VOCABULARY["station"]]))
    names |= {word: station if station in stations else None for word, station in meanings("station").items()}
    return names | {fold(station): station for station in stations}


def take_places(scan: Scan, stations: Sequence[str]) -> list[Place]:
    names = place_names(stations)
    place = folded_pattern(rf"({any_of(names)})(?:市|縣)?(?:高鐵站|車站|站(?!站停))?")
    return [(match.span(), names[match[1]]) for match in scan.take(place, STATION)]


def assign(scan: Scan, places: list[Place], situation: Situation, picked: bool) -> list[Mention]:
    """`picked` is whether the talk is of one train."""
    journey, asked = situation.journey, situation.asked
    stated: list[Stated] = []
    mentions = []
    for span, station in places:
        if taken_back(scan, span):
            # In 台北改成板橋, the new station takes the old one's part.
            asked = next((role for role in _ROLES if station and getattr(journey, role) == station), asked)
        elif scan.before(span, _BEFORE["passing"]):
            mentions += _stopping(scan, (span, station), picked)
        else:
            stated = _with(stated, (span, station), scan)
    if not stated and len(places) == 1 and situation.asked in _ROLES and scan.before(places[0][0], _BEFORE["denied"]):
        # A recogniser leaves the pause out of 不是，台南.
        (span, station), held = places[0], getattr(journey, situation.asked)
        mentions.append(scan.mention("deny", "", (0, span[0])))
        return mentions + (
            [scan.mention(situation.asked, station, span, GUESSED)] if station and station != held else []
        )
    guessed = [span for (span, _), _ in stated if opens_correction(scan, span[0]) == GUESSED]
    if not situation.returning and (venue := _venue(scan, stated)):
        stated = [(place, "destination" if place == venue else role) for place, role in stated]
        guessed += [] if scan.after(venue[0], ENGAGED) else [venue[0]]
    if [role for _, role in stated] == ["destination"] * 2 and not scan.after(stated[0][0][0], _AFTER["or"]):
        # In 十點到台北車站，要去左營 the first is where the journey begins.
        stated[0] = (stated[0][0], "origin")
        guessed.append(stated[0][0][0])

    free = [role for role in _ROLES if role not in {role for _, role in stated}]
    for (span, station), role in stated:
        confidence = 1.0
        if role is None and len(stated) == 1:
            role, confidence = _likely_role(station, replace(situation, asked=asked))
        elif role is None and free:
            role = free.pop(0)
        if station is None:
            mentions.append(scan.mention("uncovered", "station", span))
        elif role:
            repeated = any(mention.name == role and mention.value != station for mention in mentions)
            mentions.append(scan.mention(role, station, span, GUESSED if repeated or span in guessed else confidence))
    return mentions


def _with(stated: list[Stated], place: Place, scan: Scan) -> list[Stated]:
    """The places so far and one more, less any that it corrects."""
    span, role = place[0], _cued_role(scan, place[0])
    if stated and not role and scan.before(span, _BEFORE["either"]):
        role = stated[-1][1]
    if stated and opens_correction(scan, span[0]) and not (role and stated[-1][1]):
        return [*stated[:-1], (place, role or stated[-1][1])] if role != "destination" else [*stated, (place, role)]
    kept = [one for one in stated if not (role and one[1] == role and correction_between(scan, one[0][0], span))]
    return [*kept, (place, role)]


def _venue(scan: Scan, stated: list[Stated]) -> Place | None:
    """在台中 is where the traveller must be, if the journey starts elsewhere or they are due there at an hour."""
    roles = [role for _, role in stated]
    at = [place for place, _ in stated if scan.before(place[0], _BEFORE["at"]) and not _sets_out_from(scan, place[0])]
    due = [place for place in at if scan.after(place[0], ENGAGED)]
    if "destination" in roles or not at:
        return None
    if roles.count("origin") == 2 and len({station for (_, station), _ in stated}) == 2:
        return (due or at)[-1]
    return next((place for place in due if scan.before(place[0], _BEFORE["at_an_hour"])), None)


def _stopping(scan: Scan, place: Place, picked: bool) -> list[Mention]:
    """有停台中的車 narrows the list. Asked of one train, it is answered by that train's stops."""
    span, station = place
    if picked and _ASKS_WHETHER.search(scan.text):
        return []
    if station is None:
        return [scan.mention("uncovered", "station", span)]
    return [scan.mention("train_type", str(Sort(station, True, scan.before(span, _BEFORE["not_stopping"]))), span)]


def _cued_role(scan: Scan, span: tuple[int, int]) -> str | None:
    if scan.after(span, _AFTER["alighting"]):
        return "destination"
    if scan.before(span, _BEFORE["from"]) or _sets_out_from(scan, span):
        return "origin"
    if scan.before(span, _BEFORE["to"]):
        return "destination"
    return "origin" if scan.after(span, _AFTER["going_home"]) else None


def _sets_out_from(scan: Scan, span: tuple[int, int]) -> bool:
    """到台北搭車 does. 台北到台中搭車 and 到台中搭哪一班 do not."""
    ends_route = scan.before(span, _BEFORE["on_a_route"])
    asks = scan.before(span, _BEFORE["to"]) and scan.after(span, _AFTER["asking"])
    return scan.after(span, _AFTER["leaving"]) or (scan.after(span, _AFTER["riding"]) and not (ends_route or asks))


def _likely_role(station: str | None, situation: Situation) -> tuple[str, float]:
    journey, asked = situation.journey, situation.asked
    if asked in _ROLES:
        return asked, 1.0
    if journey.destination and not journey.origin:
        return "origin", 1.0
    line = situation.stations
    if situation.returning and all(name in line for name in (station, journey.origin, journey.destination)):
        # One sets off home from another station as often as one goes home to another. The nearer end is the guess.
        away = {role: abs(line.index(getattr(journey, role)) - line.index(station)) for role in _ROLES}
        return min(away, key=away.__getitem__), GUESSED if min(away.values()) else 1.0
    # After the whole journey was read back, a lone correction could be for either end.
    return "destination", 1.0 if journey.origin and asked not in ("journey", "change") else GUESSED
