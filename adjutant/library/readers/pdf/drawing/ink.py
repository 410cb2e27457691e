"""From pdfminer's objects and a page's annotations to shapes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTRect
from pdfminer.pdftypes import resolve1
from pdfminer.psparser import LIT
from pdfminer.utils import decode_text
from pdfplumber.page import Page

from adjutant.library.readers.pdf.drawing.shapes import Box, Glyph, around, turned

_UNMAPPED = re.compile(r"\(cid:\d+\)|[\ufffd\ue000-\uf8ff\x00]")
_THICKEST_RULE = 3
_NOT_SHOWN = 2 | 32  # an annotation's flags Hidden and NoView


@dataclass
class PageDrawing:
    """All that one page draws."""

    paper: Box
    shown: Box  # the part of the paper that a viewer shows
    glyphs: list[Glyph] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    fills: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    notes: list[Box] = field(default_factory=list)  # text that a PDF editor has added
    slanted: str = ""  # text that is neither level nor upright, as watermarks are
    unmapped: int = 0  # glyphs whose font does not say which character they show
    nameless: bool = False  # one of those stands inside a line, where it is no bullet
    outlines: int = 0  # filled curves, which text becomes when it is saved as a drawing


def ink_of(page: Page) -> PageDrawing:
    """Read from the layout, because pdfplumber's own lists lose the order in which things cover each other."""
    ink = PageDrawing(Box(0, 0, page.layout.width, page.layout.height), _placed(page, page.page_obj.cropbox))
    order = 0
    for order, item in enumerate(leaves(page.layout)):
        box = Box(item.x0, ink.paper.bottom - item.y1, item.x1, ink.paper.bottom - item.y0, order)
        if isinstance(item, LTChar):
            _add_glyph(ink, item, box)
        elif isinstance(item, LTCurve):
            _add_path(ink, item, box)
        elif isinstance(item, LTImage):
            (ink.rules if _is_thin(box) else ink.pictures).append(box)
    annotations = resolve1(page.page_obj.annots)
    for annotation in map(resolve1, annotations if isinstance(annotations, list) else []):
        order += 2
        # Viewers pass over a malformed one too.
        with suppress(AttributeError, TypeError, ValueError):
            if not resolve1(annotation.get("F", 0)) & _NOT_SHOWN:
                _add_annotation(ink, page, annotation, order)
    return ink


def leaves(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, LTContainer):
            yield from leaves(item)
        else:
            yield item


def _add_glyph(ink: PageDrawing, char: LTChar, box: Box) -> None:
    a, b, _, _, x, y = char.matrix
    if min(abs(a), abs(b)) > 0.1 * max(abs(a), abs(b)):
        ink.slanted += char.get_text()
        return
    y = ink.paper.bottom - y
    turn = (0 if a > 0 else 2) if abs(a) >= abs(b) else (1 if b > 0 else 3)
    # A negative size turns a glyph round. So does a font for vertical text, but it leaves the matrix plain.
    turn = (turn + 2) % 4 if char.adv < 0 and turn == 2 else turn
    size = box.width if turn % 2 else char.size
    descent = (box.bottom - y, box.right - x, y - box.top, x - box.left)[turn]
    descent = descent if 0 <= descent <= 0.6 * size else 0.2 * size
    # Bullets and rare characters that have no code become a visible mark, so that nothing drops out unseen.
    unmapped = bool(_UNMAPPED.match(char.get_text()))
    ink.unmapped += unmapped
    if unmapped and ink.glyphs and ink.glyphs[-1].text.isalnum() and abs(ink.glyphs[-1].y - box.y) < size / 2:
        ink.nameless = True
    text = "□" if unmapped else char.get_text()
    lightness = _lightness(char.graphicstate.ncolor)
    if text and size > 0:
        ink.glyphs.append(
            Glyph(box.left, box.top, box.right, box.bottom, box.order, lightness, text, size, descent, turn)
        )


def _add_path(ink: PageDrawing, path: LTCurve, box: Box) -> None:
    box = replace(box, lightness=_lightness(path.non_stroking_color if path.fill else path.stroking_color))
    curved = any(step[0] in "cvy" for step in path.original_path or [])
    ink.outlines += curved and path.fill
    if _is_thin(box):
        ink.rules.append(box)
        return
    if path.fill and (isinstance(path, LTRect) or (len(path.pts) <= 5 and not curved)):
        ink.fills.append(box)
    if path.stroke and not curved:
        corners = [Box(x, ink.paper.bottom - y, x, ink.paper.bottom - y, box.order) for x, y in path.pts]
        sides = map(around, pairwise([*corners, corners[0]] if isinstance(path, LTRect) else corners))
        ink.rules += [replace(side, lightness=_lightness(path.stroking_color)) for side in sides if _is_thin(side)]


def _add_annotation(ink: PageDrawing, page: Page, annotation: dict[str, Any], order: int) -> None:
    """What a PDF editor strikes out, and what is typed into a form. Comments are no part of the text."""
    kind = resolve1(annotation.get("Subtype"))
    corners = resolve1(annotation.get("Rect")) or []
    if len(corners) != 4:
        return
    box = replace(_placed(page, corners), order=order)
    if kind is LIT("StrikeOut"):
        points = resolve1(annotation.get("QuadPoints")) or corners
        for area in (_placed(page, points[at : at + 8]) for at in range(0, len(points), 8)):
            ink.rules += [Box(area.left, area.y, area.right, area.y, order)] if area.width else []
    elif kind in (LIT("FreeText"), LIT("Caret")):
        ink.notes.append(box)
    elif kind is LIT("Widget"):
        parent = resolve1(annotation.get("Parent")) or {}
        value = resolve1(annotation.get("V", parent.get("V")))
        if isinstance(value, bytes) and (text := " ".join(decode_text(value).split())):
            size = min(box.height, 12)
            ink.glyphs.append(
                Glyph(box.left, box.y - size / 2, box.right, box.y + size / 2, order, 0, text, size, size / 5)
            )


def _placed(page: Page, numbers: Sequence[Any]) -> Box:
    """The box around points that are given as the file stores them, before the page's /Rotate."""
    left, bottom, right, top = page.page_obj.mediabox
    xs, ys = ([float(resolve1(number)) for number in numbers[start::2]] for start in (0, 1))
    box = Box(min(xs) - left, top - max(ys), max(xs) - left, top - min(ys))
    return turned([box], page.page_obj.rotate // 90 % 4, Box(0, 0, right - left, top - bottom))[0]


def _is_thin(box: Box) -> bool:
    return min(box.width, box.height) <= _THICKEST_RULE


def _lightness(colour: Any) -> float:
    parts = colour if isinstance(colour, tuple | list) else [colour]
    if not parts or not all(isinstance(part, int | float) for part in parts):
        return 0  # a pattern
    return float(1 - max(parts) if len(parts) == 4 else min(parts))
