"""What an element's declarations mean for its text: whether it is seen, and how it is set."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

# A shorthand competes with the one longhand of it that matters here.
SHORTHANDS = {
    "text-decoration-line": "text-decoration",
    "list-style-type": "list-style",
    "font": "font-size",
    "overflow-y": "overflow",
    "transition-property": "transition",
    "animation-name": "animation",
}
PROPERTIES = {
    *SHORTHANDS.values(),
    *("display", "visibility", "content-visibility", "opacity", "color", "white-space", "vertical-align"),
    *("position", "left", "top", "text-indent", "clip", "clip-path", "width", "height", "max-height"),
    *("content", "counter-reset", "counter-set", "counter-increment"),
}
_INHERIT = ("inherit", "unset")
_ZERO = re.compile(r"(?:0+|0*\.0+)(?:[a-z]+|%)?(?:$|[\s/])")
_RELATIVE = re.compile(r"[\d.]+(?:em|%)|inherit|unset|smaller|larger")
_FAR_OFF = re.compile(r"-(?:\d{4,}|9\d\d)(?:px|pt)|-\d{3,}r?em")
_CLIPPED = re.compile(r"rect\((?:\s*[01](?:px)?\s*,?){4}\)|inset\((?:50|100)%\)")
_CLEAR = re.compile(r"transparent|#[\da-f]{6}00|(?:rgb|hsl)a?\((?:(?:[^,]+,){3}|[^/]+/)\s*0\s*\)")


@dataclass(frozen=True)
class Style:
    """An element's style, with what it inherits."""

    display: str = "block"
    invisible: bool = False
    sizeless: bool = False
    colourless: bool = False
    struck: bool = False
    keeps_lines: bool = False
    list_style: str = "disc"

    @property
    def is_seen(self) -> bool:
        return not (self.invisible or self.sizeless or self.colourless)

    @property
    def is_block(self) -> bool:
        return not self.display.startswith(("inline", "contents", "ruby", "initial", "unset"))

    def of_child(self, declared: Mapping[str, str]) -> "Style":
        own = {name: value for name, value in declared.items() if value not in _INHERIT}
        size, spacing = own.get("font-size", "inherit"), own.get("white-space")
        return Style(
            display=own.get("display", "block" if self.display in ("flex", "grid") else "inline"),
            invisible=own["visibility"] in ("hidden", "collapse") if "visibility" in own else self.invisible,
            sizeless=bool(_ZERO.match(size) or (self.sizeless and _RELATIVE.fullmatch(size))),
            colourless=bool(_CLEAR.fullmatch(own["color"])) if "color" in own else self.colourless,
            # The line is drawn through all that an element holds, whatever that says of itself.
            struck=self.struck or "line-through" in own.get("text-decoration", ""),
            keeps_lines=spacing.startswith(("pre", "break-spaces")) if spacing else self.keeps_lines,
            list_style=re.sub(r"url\(.*\)|\b(?:in|out)side\b", "", own.get("list-style", self.list_style)).strip(),
        )


def is_concealed(declared: Mapping[str, str]) -> bool:
    """Whether nothing inside the element shows, whatever that says of itself."""
    clips = declared.get("overflow") in ("hidden", "clip") and declared.get("display", "inline") != "inline"
    flat = clips and any(_ZERO.match(declared.get(name, "")) for name in ("height", "max-height", "width"))
    # What fades in as the page is scrolled starts out transparent.
    faded = _ZERO.match(declared.get("opacity", "")) and not declared.keys() & {"transition", "animation"}
    return bool(declared.get("display") == "none" or declared.get("content-visibility") == "hidden" or flat or faded)


def is_for_screen_readers(declared: Mapping[str, str]) -> bool:
    """Clipped to a point, or moved far off the screen."""
    moved = declared.get("position", "static") != "static"
    offsets = ("left", "top", "text-indent") if moved else ("text-indent",)
    clipped = any(_CLIPPED.fullmatch(declared.get(name, "")) for name in ("clip", "clip-path"))
    return (moved and clipped) or any(_FAR_OFF.fullmatch(declared.get(name, "")) for name in offsets)
