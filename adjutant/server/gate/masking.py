"""Hiding Taiwan's national ID and phone numbers, before a message is understood or stored."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise, product
from typing import Any

# One character for one, so that a match in the folded text has the same place in the original.
_WIDTHS = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | {ord(dash): ord("-") for dash in "‐‑‒–—−─"}
    | {ord(space): ord(" ") for space in "\u3000\u00a0\t"}
)
# 幺 is how 1 is dictated. A recogniser may write it 么, which becomes 麼 in Traditional characters.
_NUMERALS = "〇○零一幺么麼二兩两三四五六七八九"
_FOLD = _WIDTHS | str.maketrans(_NUMERALS, "00011112223456789")
# A numeral beside a number may belong to a word instead, as in 什麼0912345678 and 零九一二三四五六七八一直不通.
_ENDS_A_WORD = re.compile(rf"(?<=[^\W{_NUMERALS}\dA-ZＡ-Ｚa-z])[么麼](?=[〇○零])")
_BEGINS_A_WORD = re.compile(rf"[{_NUMERALS}](?![{_NUMERALS}\d,，、 -])")
_FEWEST_DIGITS = 7
_GAP = r"[-. ()]{0,3}"
_DATE = r"(?<!\d)(?:(?:19|20|1)\d|[5-9])\d[-./ ](?:0?[1-9]|1[0-2])[-./ ](?:[0-2]?\d|3[01])(?!\d)"
_PHONE = "(?:電話|电话|手機|手机|市話|傳真|tel|phone)"
_PERSONAL = re.compile(
    "|".join(
        (
            # Matched only to be passed over: from its month on, a range of dates reads as a landline.
            rf"(?P<date>{_DATE})",
            # National ID, and the old and new resident certificate.
            r"[a-z][- ]?[1289a-d](?:[- ]?\d){8}(?!\d)",
            # Mobile, landline and toll-free numbers, from home or abroad.
            rf"(?:\+?886{_GAP}0?|\(?(?<!\d)0){_GAP}(?:9(?:{_GAP}\d){{8}}|[2-8](?:{_GAP}\d){{7,8}})(?!\d)",
            # Slashes only between a number's usual groups, since 09/01-09/30 is a period.
            r"(?<!\d)0(?:9\d\d[-/ ]?\d{3}[-/ ]?\d{3}|[2-8]\d?/\d{3,4}[-/ ]?\d{3,4})(?!\d)",
            # Without its area code, only the word before it tells a phone number from an amount or a date.
            rf"{_PHONE}\D{{0,6}}(?!{_DATE})"
            r"(?P<local>(?!886)[2-9]\d{2,3}[-/ ]?\d{4}(?![-.]?\d)|\d(?:[- ]?\d){6,7}(?![-. ]?\d))",
        )
    ),
    re.IGNORECASE,
)
# What a recogniser puts where the speaker pauses, which it cannot tell from a pause in a list or a sentence.
_PAUSE = r"(?:[-,、。之 ]{0,3})"
_ID_DIGITS = rf"[1289](?:{_PAUSE}\d){{8}}"
# Both without their first 0.
_MOBILE, _LANDLINE = rf"9(?:{_PAUSE}\d){{8}}", rf"[2-8](?:{_PAUSE}\d){{7,8}}"
_WHOLE = r"(?![-./:]?\d| ?[元塊萬億])"
_DICTATED = re.compile(
    "|".join(
        (
            rf"(?P<date>{_DATE})",
            rf"(?<![a-z])[a-z]{_PAUSE}{_ID_DIGITS}{_WHOLE}",
            rf"(?:\+?886{_PAUSE}0?|(?<!\d)(?<!\d[-./:])0){_PAUSE}(?:{_MOBILE}|{_LANDLINE}){_WHOLE}",
            # An ID's letter may be described, or be heard as a Chinese character.
            rf"(?:(?<![a-z])[a-z][^\da-z]{{1,6}}|(?:身[分份]|居留)[證证]\D{{0,16}})(?P<local>{_ID_DIGITS}){_WHOLE}",
            rf"{_PHONE}\D{{0,6}}(?!{_DATE})"
            rf"(?P<short>[2-9]\d{{2,3}}[,、。] ?\d{{4}}|{_MOBILE}|0{_PAUSE}{_LANDLINE}){_WHOLE}",
            # Passed over: after its first comma, 1,023,456,789 reads as a landline.
            r"(?P<sum>(?<!\d)[1-9]\d{0,2}(?:,\d{3})+(?!\d))",
        )
    ),
    re.IGNORECASE,
)
# A mobile number with a digit lost or doubled is still enough to find its owner. But 0900-1200 is hours,
# and 字第09200814443號 is an official letter.
_MISHEARD = re.compile(
    rf"(?<![\d#第])(?<!第\s)(?<!\d[-./:])0(?!9\d0-\d\d\d0){_PAUSE}9(?:{_PAUSE}\d){{7,9}}(?!\s*號(?!碼)){_WHOLE}"
)
# Passed over, since without their pauses they read as phone numbers: a period and a count, as in 0800-1700，一天,
# and a list of days, as in 05、06、07、08、09日.
_DAY = r"(?:[0-2]\d|3[01])"
_DAY_OR_HOUR = rf"(?:[01]\d|2[0-4])(?:{_DAY}|[3-5][05])"
_CALENDAR = re.compile(
    rf"(?<!\d)(?<!\d[-. ])(?:(?=0){_DAY_OR_HOUR}[-,、] ?{_DAY_OR_HOUR}"
    rf"(?=(?:[,、。] ?\d\d?|[,、。]? ?[{_NUMERALS}]) ?(?:[天日週周個次]|小時))"
    rf"|(?:{_DAY}[,、] ?){{4,30}}{_DAY}(?= ?(?:日|號(?!碼))))"
)
_LIST_FROM_ZERO = re.compile(r"0(?:[,、 ]+[1-9]\d{0,3}){3,}")
# As an integer a phone number has lost its 0, and a landline without 886 cannot be told from a date or an id.
_WHOLE_NUMBER = re.compile(r"(?:886)?9\d{8}|886[2-8]\d{7,8}")


def mask(text: str, public: Collection[str] = ()) -> str:
    """The text with each such number's characters replaced by asterisks, unless it is one of the `public` ones."""
    return _starred(text, (span for span in _spans(text) if text[slice(*span)] not in public))


def numbers_in(text: str) -> set[str]:
    return {text[start:end] for start, end in _spans(text)}


def hide(masked: str, values: Iterable[str], text: str) -> str:
    """`masked` with asterisks also wherever `text`, which it was made from, has a value, however that is spaced."""
    folded, spans = text.translate(_FOLD), []
    for value in values:
        if characters := [each for each in value.translate(_FOLD) if each.isalnum()]:
            pattern = r"[\W_]{0,3}".join(map(re.escape, characters))
            spans += [match.span() for match in re.finditer(pattern, folded, re.IGNORECASE)]
    return _starred(masked, spans)


def is_masked_from(masked: str, text: str) -> bool:
    return len(masked) == len(text) and all(kept in ("*", typed) for kept, typed in zip(masked, text, strict=True))


def dictated_as_typed(text: str) -> str:
    """With each such number in Arabic digits and without its pauses, as a form's validator expects it."""
    for start, end in reversed(_spans(text)):
        typed = re.sub(r"[^+0-9A-Z]", "", text[start:end].translate(_FOLD).upper())
        text = text[:start] + typed + text[end:]
    return text


def _spans(text: str) -> list[tuple[int, int]]:
    """In order. Where readings overlap, all that any of them takes for the number is part of it."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(_found(text)):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _found(text: str) -> list[tuple[int, int]]:
    """The text is read three ways: with Chinese numerals as words, as digits, and as digits unless before a word."""
    text = _ENDS_A_WORD.sub("_", text)
    folded = text.translate(_FOLD)
    if sum(map(str.isdecimal, folded)) < _FEWEST_DIGITS:
        return []
    calendar = [match.span() for match in _CALENDAR.finditer(text.translate(_WIDTHS))]
    text, folded = _starred(text, calendar), _starred(folded, calendar)
    readings = dict.fromkeys([text.translate(_WIDTHS), folded, _BEGINS_A_WORD.sub("_", text).translate(_FOLD)])
    matches = (match for pattern, each in product((_PERSONAL, _DICTATED), readings) for match in pattern.finditer(each))
    exact = [match.span(match.lastgroup or 0) for match in matches if _is_personal(match, text)]
    misheard = _MISHEARD.finditer(_starred(folded, exact))
    return [*exact, *(match.span() for match in misheard if _is_personal(match, text))]


def _is_personal(match: re.Match[str], text: str) -> bool:
    if match.lastgroup:
        return match.lastgroup not in ("date", "sum")
    return not _is_amounts(text[slice(*match.span())].translate(_WIDTHS))


def _is_amounts(text: str) -> bool:
    """A list in even steps, such as 0、5、10、15, or one such as 0，200，250，300. Nobody says an area code so."""
    if not _LIST_FROM_ZERO.fullmatch(text):
        return False
    amounts = list(map(int, re.findall(r"\d+", text)))
    even = len({later - earlier for earlier, later in pairwise(amounts)}) == 1
    return even or (amounts[1] >= 10 and not str(amounts[1]).startswith("9"))


def _starred(text: str, spans: Iterable[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "*" * (end - start)
    return "".join(characters)


def encodable(text: str) -> str:
    """Without the NULs and halves of surrogate pairs that JSON allows and databases refuse."""
    return text.replace("\0", "").encode(errors="ignore").decode()


def storable(text: str) -> str:
    return mask(encodable(text))


def storable_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {storable(str(key)): storable_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable_json(item) for item in value]
    if isinstance(value, int) and _WHOLE_NUMBER.fullmatch(str(value)):
        return "*" * len(str(value))
    return storable(value) if isinstance(value, str) else value
