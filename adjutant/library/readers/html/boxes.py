"""A page as a tree that holds only the text that a reader sees."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from adjutant.library.readers.html.cascade import Cascade, StyledElement
from adjutant.library.readers.html.generated import Counters, marker
from adjutant.library.readers.html.style import Style, is_concealed, is_for_screen_readers
from adjutant.library.readers.numbering import raised, ticked

BREAK = "\u2028"
_NOT_TEXT = {"head", "title", "script", "style", "noscript", "template", "datalist", "rt", "rp", "svg", "annotation"}
_NOT_TEXT |= {"audio", "video", "canvas", "noframes", "noembed"}
_FRAMES = ("iframe", "frame", "embed", "object")
_WORDLESS_INPUTS = ("hidden", "password", "submit", "reset", "button", "image", "file", "range", "color", "search")
_TOGGLES = {"data-toggle", "data-bs-toggle"}


@dataclass(eq=False)
class Box:
    """An element that is shown."""

    name: str
    attributes: Mapping[str, str]
    is_block: bool = False
    marker: str = ""  # of an item in a list
    children: list["Box | str"] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)  # the text directly inside it that is not shown
    frame: str = ""  # the address of the page or file that it shows

    @property
    def boxes(self) -> list["Box"]:
        return [child for child in self.children if isinstance(child, Box)]

    def walk(self) -> Iterator["Box"]:
        waiting = [self]
        while waiting:
            yield (box := waiting.pop())
            waiting += reversed(box.boxes)

    def has(self, *names: str) -> bool:
        return any(box.name in names for box in self.walk() if box is not self)

    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text() for child in self.children)


def integer(value: str | None, default: int) -> int:
    match = re.match(r"\s*([0-9]{1,4})", value or "")
    return int(match[1]) if match else default


class Renderer:
    """Makes the boxes of one page."""

    def __init__(self, root: Element, cascade: Cascade) -> None:
        self._root = root
        self._cascade = cascade
        self._counters = Counters()
        self._panels = {name for element in root.iter() for name in _opened_by(element)}

    def box(self) -> Box:
        page = Box("", {})
        self._add(StyledElement.from_html_root(self._root), page, Style(), 0)
        return page

    def _add(self, subject: StyledElement, parent: Box, inherited: Style, depth: int) -> tuple[Box, Style] | None:
        element, name = subject.etree_element, subject.local_name
        if name in _NOT_TEXT:
            return None
        declared = self._cascade.declared(subject)
        own = declared[None]
        # A tab or a folded answer is a click away, and a page that hides all of itself is waiting for a script.
        if name in ("html", "body") or subject.id in self._panels or element.get("role") == "tabpanel":
            own = own | {"display": "block", "visibility": "inherit"}
        elif is_for_screen_readers(own):
            return None
        elif is_concealed(own):
            parent.hidden.append(_wording(element))
            return None
        style = inherited.of_child(own)
        box = Box(name, element.attrib, style.is_block)
        parent.children.append(box)
        self._counters.count(own, depth)
        if name in _FRAMES:
            box.frame = element.get("src") or element.get("data") or ""
        elif (shown := _in_place_of(element)) is not None:
            _write(box, shown, style)
        else:
            self._generate(declared.get("before"), box, style, depth + 1)
            _write(box, element.text, style)
            children, items = subject.iter_children(), []
            for child in element:
                added = self._add(next(children), box, style, depth + 1) if isinstance(child.tag, str) else None
                items += [added] if added and added[1].display == "list-item" else []
                _write(box, child.tail, style)
            self._generate(declared.get("after"), box, style, depth + 1)
            self._counters.leave(depth + 1)
            _number(items, element)
        if own.get("vertical-align") == "super":
            box.children = [raised(box.text())]
        return box, style

    def _generate(self, declared: Mapping[str, str] | None, box: Box, inherited: Style, depth: int) -> None:
        if declared and "content" in declared and not is_concealed(declared):
            self._counters.count(declared, depth)
            if (style := inherited.of_child(declared)).is_seen:
                _write(box, self._counters.content(declared["content"], box.attributes), style)


def _write(box: Box, text: str | None, style: Style) -> None:
    if not text:
        return
    text = text.replace("\n", BREAK) if style.keeps_lines else text.replace("\t", " ")
    if not style.is_seen:
        box.hidden.append(text)
    # Text that is not read still breaks its lines.
    box.children.append(text if style.is_seen and not style.struck else BREAK * (BREAK in text))


def _number(items: list[tuple[Box, Style]], parent: Element) -> None:
    step = 1 if parent.get("reversed") is None else -1
    number = integer(parent.get("start"), 1 if step > 0 else len(items))
    for item, style in items:
        number = integer(item.attributes.get("value"), number)
        item.marker = marker(style.list_style, number)
        number += step


def _in_place_of(element: Element) -> str | None:
    """What stands for an element that is not shown by its own text."""
    kind = element.get("type", "").lower()
    if element.tag == "br":
        return BREAK
    if element.tag == "input" and kind in ("checkbox", "radio"):
        return ticked(element.get("checked") is not None)
    if element.tag == "input":
        return "" if kind in _WORDLESS_INPUTS else element.get("value", "")
    if element.tag == "select":
        options = list(element.iter("option"))
        chosen = [option for option in options if option.get("selected") is not None]
        return "、".join(_wording(option).strip() for option in chosen or options[: element.get("multiple") is None])
    # A rare character or a tick is often set as a picture.
    return element.get("alt") if element.tag == "img" and len(element.get("alt", "")) == 1 else None


def _opened_by(element: Element) -> list[str]:
    """The ids of the panels that a click on this element opens."""
    targets = [element.get(name, "") for name in ("data-target", "data-bs-target", "href")]
    toggled = [target[1:] for target in targets if target.startswith("#")] if _TOGGLES & element.attrib.keys() else []
    return toggled + element.get("aria-controls", "").split()


def _wording(element: Element) -> str:
    if not isinstance(element.tag, str) or element.tag in _NOT_TEXT:
        return ""
    return (element.text or "") + "".join(_wording(child) + (child.tail or "") for child in element)
