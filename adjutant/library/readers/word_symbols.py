"""Word's equations and inserted symbols as plain text."""

from docx.oxml.ns import qn

from adjutant.library.readers.word_lists import Element

# After Word's own linear format. A fraction keeps its brackets, or 1½ would read as 11/2.
_WHOLES = {qn("m:f"): "({})", qn("m:d"): "({})", qn("m:rad"): "√({})"}
_OPERANDS = {qn("m:num"): "{}", qn("m:den"): "/{}", qn("m:sup"): "^{}", qn("m:sub"): "_{}", qn("m:deg"): "{}&"}
EQUATION_PARTS = _WHOLES | _OPERANDS
# These fonts have their own codes.
_FONTS = {
    "Symbol": dict(
        zip(b"%+-<=>~DWm\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb", "%+-<=>~ΔΩμ≤∞←→°±≥×•÷≠≈", strict=True)
    ),
    "Wingdings": dict(zip(b"ln\xe0\xe8\xfb\xfc\xfd\xfe", "●■→→✗✓☒☑", strict=True)),
    "Wingdings 2": dict(zip(b"OPQRST", "✗✓☒☑☒☒", strict=True)),
}


def equation_part(tag: str, text: str) -> str:
    return text and EQUATION_PARTS[tag].format(text if tag in _WHOLES or text.isalnum() else f"({text})")


def symbol(element: Element) -> str:
    """One that is not known becomes a visible mark, so that nothing drops out unseen."""
    code = int(element.get(qn("w:char"), "0"), 16)
    return chr(code) if 0xFF < code < 0xD800 else _FONTS.get(element.get(qn("w:font")), {}).get(code & 0xFF, "□")
