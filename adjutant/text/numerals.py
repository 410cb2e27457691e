"""Chinese and Arabic numerals, read to one form."""

import re
from decimal import Decimal

_DIGITS = {c: i for i, c in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
_UNITS = {"十": 10, "百": 100, "千": 1000}
_GROUPS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_TENS = {"廿": "二十", "卅": "三十"}
_CHINESE = "".join([*_DIGITS, *_UNITS, *_GROUPS, *_TENS])
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}(?![0-9])|[0-9]{1,18}(?:\.[0-9]{1,6})?)"
_PIECE = re.compile(rf"{_ARABIC}|.")

# Bounded, so that an endless run of digits costs linear time. The look-ahead passes over other characters quickly.
NUMERAL = re.compile(
    rf"(?=[0-9{_CHINESE}])(?:(?:{_ARABIC}[百千万萬亿億]{{1,2}}){{1,4}}|{_ARABIC}|[{_CHINESE}]{{1,24}})"
)


def arabic(numeral: str) -> str:
    """The numeral in Arabic digits: 一百十三 and 一一三 are 113, 1.5萬 is 15000. 萬一 is no number, and stays."""
    if numeral[0] in "百千万萬亿億":
        return numeral
    pieces = _PIECE.findall("".join(_TENS.get(c, c) for c in numeral))
    if not any(piece in _UNITS or piece in _GROUPS for piece in pieces):
        return "".join(str(_DIGITS.get(piece, piece)).replace(",", "") for piece in pieces)
    total = group = digit = Decimal(0)
    implied = 1
    for piece in pieces:
        if piece in _UNITS:
            group, digit, implied = group + (digit or 1) * _UNITS[piece], Decimal(0), _UNITS[piece] // 10
        elif piece in _GROUPS:
            total += (group + digit) * _GROUPS[piece]
            group, digit, implied = Decimal(0), Decimal(0), _GROUPS[piece] // 10
        else:
            digit = Decimal(str(_DIGITS.get(piece, piece)).replace(",", ""))
            # Speech drops the last unit (兩萬五 is 25000) unless a zero says otherwise (一百零五).
            implied = implied if digit else 1
    return f"{(total + group + digit * implied).normalize():f}"
