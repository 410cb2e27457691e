"""Text that a browser makes up: the markers of lists, and what a style sheet puts before and after an element."""

import re
from collections import defaultdict
from collections.abc import Mapping

import tinycss2

from adjutant.library.readers.numbering import spell_number

_FORMATS = {
    **dict.fromkeys(("cjk-ideographic", "trad-chinese-informal", "simp-chinese-informal"), "taiwaneseCounting"),
    **dict.fromkeys(("trad-chinese-formal", "simp-chinese-formal"), "ideographLegalTraditional"),
    **dict.fromkeys(("lower-alpha", "lower-latin"), "lowerLetter"),
    **dict.fromkeys(("upper-alpha", "upper-latin"), "upperLetter"),
    "cjk-decimal": "ideographDigital",
    "cjk-heavenly-stem": "ideographTraditional",
    "cjk-earthly-branch": "ideographZodiac",
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "decimal-leading-zero": "decimalZero",
}
_COUNTED = re.compile(r"([^\s\d+-]\S*)(?:\s+([+-]?\d{1,6}))?")
_ICONS = re.compile("[\ue000-\uf8ff]")
_LONGEST = 200  # characters; one rule may apply to every element


def marker(list_style: str, number: int) -> str:
    if "none" in list_style.split():
        return ""
    if list_style in ("disc", "circle", "square", "") or list_style[0] in "\"'":
        return "• "
    numeral = spell_number(number, _FORMATS.get(list_style, "decimal"))
    return f"{numeral}. " if numeral.isascii() else f"{numeral}、"


class Counters:
    """CSS counters. Each lasts until the parent of the element that made it ends."""

    def __init__(self) -> None:
        self._values: defaultdict[str, dict[int, int]] = defaultdict(dict)  # by name, then by depth
        self._made: defaultdict[int, set[str]] = defaultdict(set)

    def count(self, declared: Mapping[str, str], depth: int) -> None:
        for action in ("counter-reset", "counter-increment", "counter-set"):
            for name, amount in _COUNTED.findall(declared.get(action, "")):
                values = self._values[name]
                if action == "counter-reset" or not values:
                    values[depth] = 0
                    self._made[depth].add(name)
                innermost = next(reversed(values))
                adds = action == "counter-increment"
                values[innermost] = values[innermost] + int(amount or 1) if adds else int(amount or 0)

    def leave(self, depth: int) -> None:
        for name in self._made.pop(depth, ()):
            del self._values[name][depth]

    def content(self, value: str, attributes: Mapping[str, str]) -> str:
        """The text of a `content` declaration."""
        text = ""
        for token in tinycss2.parse_component_value_list(value[:_LONGEST]):
            if token == "/":  # what follows is for screen readers
                break
            if token.type == "string":
                text += token.value
            elif token.type == "function" and (names := [t.lower_value for t in token.arguments if t.type == "ident"]):
                style = _FORMATS.get(names[-1], "decimal")
                numerals = [spell_number(n, style) for n in self._values[names[0]].values() or [0]]
                between = "".join(t.value for t in token.arguments if t.type == "string")
                results = {
                    "attr": attributes.get(names[0]),
                    "counter": numerals[-1],
                    "counters": between.join(numerals),
                }
                text += results.get(token.lower_name) or ""
        return _ICONS.sub("", text)
