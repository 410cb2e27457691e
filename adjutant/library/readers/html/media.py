"""Whether a media query holds on a desktop screen."""

import operator
import re

_PIXELS = {"width": 1280, "height": 800}
_FEATURES = {
    "orientation": "landscape",
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "hover": "hover",
    "pointer": "fine",
    "scripting": "enabled",
}
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_INNERMOST = re.compile(r"\(([^()]*)\)")
_LONGEST = 1000  # characters


def on_screen(queries: str) -> bool:
    return not queries.strip() or any(map(_holds, queries[:_LONGEST].lower().split(",")))


def _holds(query: str) -> bool:
    # Each condition in brackets gives way to a media type that is as true as it is.
    while (simpler := _INNERMOST.sub(lambda m: " all " if _condition(m[1]) else " none ", query)) != query:
        query = simpler
    words = [word for word in query.split() if word not in ("only", "and")]
    met = [word in ("all", "screen") for word in words if word not in ("not", "or")]
    return bool(met) and (any(met) if "or" in words else all(met)) != (words[0] == "not")


def _condition(text: str) -> bool:
    name, colon, value = (part.strip() for part in text.replace("device-", "").partition(":"))
    if name in _FEATURES:
        return not colon or _FEATURES[name] == value
    if colon:
        sign = {"min-": ">=", "max-": "<="}.get(name[:4])
        text = f"{name[4:]}{sign}{value}" if sign else f"{name}={value}"
    terms = re.split("([<>]=?|=)", text)
    if len(terms) == 1:
        return _holds(text)
    sizes = [_size(term.strip()) for term in terms[::2]]
    return all(
        left is not None and right is not None and _COMPARE[sign](left, right)
        for left, sign, right in zip(sizes, terms[1::2], sizes[1:], strict=False)
    )


def _size(term: str) -> float | None:
    length = re.fullmatch(r"(\d*\.?\d+)(px|r?em)?", term)
    return float(length[1]) * (16 if term.endswith("em") else 1) if length else _PIXELS.get(term)
