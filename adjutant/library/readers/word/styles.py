"""Formatting that a paragraph or a run has of its own, or takes from its style."""

import re
from functools import cache

from docx.oxml.ns import nsmap

from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.office.ooxml import ON
from adjutant.library.readers.word.elements import find, qn, value, within


class Styles:
    """A document's styles, by their ids."""

    def __init__(self, styles: Element | None) -> None:
        self._styles = {} if styles is None else {style.get(qn("w:styleId")): style for style in styles}
        self._usual_size = value(styles, "w:docDefaults/w:rPrDefault/w:rPr/w:sz") or "20"
        defaults = (name for name, style in self._styles.items() if style.get(qn("w:default")) in ON)
        self._usual_style = next(
            (name for name in defaults if self._styles[name].get(qn("w:type")) == "paragraph"), None
        )
        self._inherited = cache(self._from_style)
        # The run last asked about, with its own formats.
        self._run: Element | None = None
        self._own: dict[str, Element] = {}

    def name(self, style: str | None) -> str:
        return (value(self._inherited(style, "w:name"), ".") or "").lower()

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        style, path = value(paragraph, "w:pPr/w:pStyle"), f"w:pPr/{path}"
        return value(paragraph, path) or value(self._inherited(style, path), ".")

    def of_run(self, run: Element, style: str | None, name: str) -> Element | None:
        """From the run itself, else from its style, else from its paragraph's `style`."""
        path = f"w:rPr/{name}"
        if run is not self._run:
            self._run, own = run, find(run, "w:rPr")
            self._own = {} if own is None else {element.tag: element for element in reversed(own)}
        if (found := self._own.get(qn(name))) is None and qn("w:rStyle") in self._own:
            found = self._inherited(value(self._own[qn("w:rStyle")], "."), path)
        return self._inherited(style, path) if found is None else found

    def size(self, paragraph: Element) -> float | None:
        """Of its first words, in points. Word counts halves of a point, and the Strict format may name the unit."""
        style = value(paragraph, "w:pPr/w:pStyle") or self._usual_style
        runs = (run for run in within(paragraph, "w:r") if (run.findtext("w:t", "", nsmap)).strip())
        if (run := next((run for run in runs if not self.is_on(run, style, "w:vanish")), None)) is None:
            return None
        size = re.fullmatch(r"(\d+(?:\.\d+)?)(pt)?", value(self.of_run(run, style, "w:sz"), ".") or self._usual_size)
        return float(size[1]) / (1 if size[2] else 2) if size else None

    def is_on(self, run: Element, style: str | None, *names: str) -> bool:
        return any(value(self.of_run(run, style, name), ".") in ON for name in names)

    def _from_style(self, name: str | None, path: str) -> Element | None:
        for _ in range(20):  # styles may be based on each other in a circle
            style = self._styles.get(name) if name else None
            if style is None or (found := style.find(path, nsmap)) is not None:
                return None if style is None else found
            name = value(style, "w:basedOn")
        return None
