"""Equations as plain text, after Word's own linear format."""

from collections.abc import Sequence

from docx.oxml.ns import nsmap

from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.word.elements import qn

# A fraction keeps its brackets, or 1½ would read as 11/2.
_WHOLES = {qn("m:f"): "({})", qn("m:rad"): "√({})", qn("m:m"): "({})"}
_OPERANDS = {qn("m:num"): "{}", qn("m:den"): "/{}", qn("m:sup"): "^{}", qn("m:sub"): "_{}", qn("m:deg"): "{}&"}
_SEPARATORS = {qn("m:mr"): ",", qn("m:m"): ";", qn("m:eqArr"): ";"}
EQUATION_PARTS = {*_WHOLES, *_OPERANDS, *_SEPARATORS, qn("m:d")}


def equation_part(element: Element, children: Sequence[str]) -> str:
    """`children` are the texts of the element's own."""
    if element.tag == qn("m:d"):
        # The brackets may mean rounding down, or an absolute value.
        opening, between, closing = (
            default if (own := element.find(f"m:dPr/m:{name}", nsmap)) is None else str(own.get(qn("m:val"), ""))
            for name, default in (("begChr", "("), ("sepChr", "|"), ("endChr", ")"))
        )
        return opening + between.join(filter(None, children)) + closing
    text = _SEPARATORS.get(element.tag, "").join(filter(None, children))
    if element.tag in _OPERANDS:
        return text and _OPERANDS[element.tag].format(text if text.isalnum() else f"({text})")
    return text and _WHOLES.get(element.tag, "{}").format(text)
