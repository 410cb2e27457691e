"""Which declarations of a page's style sheets apply to an element."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urljoin
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from adjutant.library.readers.html.linked import Linked
from adjutant.library.readers.html.media import on_screen
from adjutant.library.readers.html.style import PROPERTIES, SHORTHANDS
from adjutant.library.readers.limits import STYLE_RULES

Node = Any  # tinycss2's, which ships no types
Declarations = tuple[tuple[str, str, bool], ...]  # property, value, and whether it is important

_BROWSER = """
address, article, aside, blockquote, body, caption, center, dd, details, dialog, div, dl, dt, fieldset, figcaption,
figure, footer, form, h1, h2, h3, h4, h5, h6, header, hgroup, hr, legend, main, menu, nav, ol, p, pre, section,
summary, table, tbody, td, tfoot, th, thead, tr, ul { display: block }
li { display: list-item }
[hidden]:not([hidden=until-found]), dialog:not([open]) { display: none }
del, s, strike { text-decoration: line-through }
pre, textarea { white-space: pre }
sup { vertical-align: super }
ol { list-style-type: decimal }
ul, menu { list-style-type: disc }
[type="1"] { list-style-type: decimal }
[type=a] { list-style-type: lower-alpha }
[type=A] { list-style-type: upper-alpha }
[type=i] { list-style-type: lower-roman }
[type=I] { list-style-type: upper-roman }
"""
_DEFAULT, _UNLAYERED, _INLINE = -1, 10**6, 10**6 + 1  # layers; the named ones count up from 0
_LONGEST_SELECTOR = 10_000  # characters, which nested rules multiply


class StyledElement(cssselect2.ElementWrapper):
    """An element as selectors see it."""

    @property
    def previous_siblings(self) -> Iterator["StyledElement"]:
        """One by one. The library keeps a list for each element, which grows with the square of a long page."""
        sibling = self.previous
        while sibling is not None:
            yield sibling
            sibling = sibling.previous


class Cascade:
    """A page's style sheets. `missing` has the addresses of those that were not saved with it."""

    def __init__(self, root: Element, linked: Linked) -> None:
        self.missing: list[str] = []
        self._linked = linked
        self._matcher = cssselect2.Matcher()
        self._layers: dict[str, int] = {}
        self._loaded: set[str] = set()
        self._inline = cache(lambda style: _declarations(tinycss2.parse_blocks_contents(style)))
        self._add(tinycss2.parse_stylesheet(_BROWSER), _DEFAULT)
        inert = {inner for name in ("noscript", "template") for outer in root.iter(name) for inner in outer.iter()}
        for element in root.iter():
            if element.tag not in ("style", "link") or element in inert or not on_screen(element.get("media", "")):
                continue
            if element.tag == "style":
                self._add(tinycss2.parse_stylesheet(_counted(element.text or "")), _UNLAYERED)
            elif element.get("rel", "").lower().split() == ["stylesheet"] and element.get("disabled") is None:
                self._load(element.get("href", ""), _UNLAYERED)

    def declared(self, subject: StyledElement) -> Mapping[str | None, dict[str, str]]:
        """The winning value of each property, for the element (None) and for its `before` and `after`."""
        matches = [(pseudo, *payload) for _, _, pseudo, payload in self._matcher.match(subject)]
        matches.append((None, _INLINE, self._inline(subject.etree_element.get("style", ""))))
        ranked = [
            # Importance turns the order of the layers round.
            ((important, -layer if important and layer != _INLINE else layer), pseudo, name, value)
            for pseudo, layer, declarations in matches
            for name, value, important in declarations
        ]
        winners: dict[str | None, dict[str, str]] = {None: {}}
        for _, pseudo, name, value in sorted(ranked, key=lambda entry: entry[0]):
            winners.setdefault(pseudo, {})[name] = value
        return winners

    def _load(self, address: str, layer: int) -> None:
        if not address or address in self._loaded:
            return
        self._loaded.add(address)
        if (data := self._linked.get(address)) is None:
            self.missing.append(address)
        else:
            _counted(data.decode("latin-1"))
            self._add(tinycss2.parse_stylesheet_bytes(data)[0], layer, base=address)

    def _add(self, rules: list[Node], layer: int, selector: str = "", base: str = "") -> None:
        """`selector` is that of the rule that these stand in."""
        if selector and (declarations := _declarations(rules)):
            # A browser too passes over a selector that it cannot read.
            with suppress(cssselect2.SelectorError, NotImplementedError, SyntaxError):
                for compiled in cssselect2.compile_selector_list(selector):
                    self._matcher.add_selector(compiled, (layer, declarations))
        for rule in rules:
            if rule.type == "qualified-rule":
                if len(inner := _nested(tinycss2.serialize(rule.prelude), selector)) < _LONGEST_SELECTOR:
                    self._add(tinycss2.parse_blocks_contents(rule.content), layer, inner)
            elif rule.type == "at-rule":
                self._add_at_rule(rule, layer, selector, base)

    def _add_at_rule(self, rule: Node, layer: int, selector: str, base: str) -> None:
        tokens = [token for token in rule.prelude if token.type != "comment"]
        keyword, prelude = rule.lower_at_keyword, tinycss2.serialize(tokens).strip()
        if keyword == "import" and prelude:
            target, *media = (token for token in tokens if token.type != "whitespace")
            named = target.arguments if target.type == "function" else [target]
            if on_screen(" ".join(token.serialize() for token in media)):
                with suppress(ValueError):  # not an address
                    self._load(urljoin(base, "".join(t.value for t in named if t.type in ("string", "url"))), layer)
        elif keyword == "layer":
            layer, *_ = (self._layers.setdefault(name.strip(), len(self._layers)) for name in prelude.split(","))
        applies = {"layer": True, "supports": not prelude.startswith("not"), "media": on_screen(prelude)}
        if rule.content and applies.get(keyword):
            self._add(tinycss2.parse_blocks_contents(rule.content), layer, selector)


def _counted(sheet: str) -> str:
    STYLE_RULES.spend(sum(map(sheet.count, "{;,")))
    return sheet


def _nested(selector: str, outer: str) -> str:
    if not outer:
        return selector
    return selector.replace("&", f":is({outer})") if "&" in selector else f":is({outer}) {selector}"


def _declarations(nodes: Iterable[Node]) -> Declarations:
    """Those that bear on what is read."""
    found = []
    for node in nodes:
        if node.type == "declaration" and (name := SHORTHANDS.get(node.lower_name, node.lower_name)) in PROPERTIES:
            value = tinycss2.serialize(token for token in node.value if token.type != "comment").strip()
            found += [(name, value if name == "content" else value.lower(), node.important)] if value else []
    return tuple(found)
