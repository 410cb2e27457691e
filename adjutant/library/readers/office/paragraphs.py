"""A word processor's paragraphs as lines. Styles go by their names in lower case."""

from collections.abc import Iterable
from dataclasses import replace

from adjutant.library.readers.limits import CHARACTERS, LINES
from adjutant.library.structure.lines import Line


def is_of_contents(text: str, style: str) -> bool:
    """A sentence is no line of the contents, whatever style it was given."""
    return style.startswith(("toc ", "contents ")) and not text.rstrip().endswith(("。", "，", "；", "："))


def numbered(mark: str, text: str) -> str:
    """An empty item shows nothing, but an article's text may begin in the paragraph below its number."""
    return mark + text.lstrip() if mark and (text.strip() or mark.startswith("第")) else text


def paragraph_lines(text: str, style: str, level: int, size: float | None) -> list[Line]:
    """`level` is that of a heading, or 0. `size` is that of its first words, in points."""
    LINES.spend(1)
    CHARACTERS.spend(len(text))
    if style == "title":
        return [Line(text.replace("\n", ""), "title", size=size)]
    if level:
        first, _, rest = text.strip().partition("\n")
        return [Line(first, "heading", level, size=size), Line(rest)]
    return [Line(text, size=size)]


def note_lines(note: Iterable[Line]) -> list[Line]:
    """A footnote or an endnote, as it follows the paragraph that refers to it."""
    lines = [line for line in note if line.text.strip()]
    return [replace(line, text="註：" + line.text.strip()) for line in lines[:1]] + lines[1:]
