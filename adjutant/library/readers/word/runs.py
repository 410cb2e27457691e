"""The text of a paragraph, as Word shows it."""

import re
from collections.abc import Iterator

from docx.oxml.ns import nsmap

from adjutant.library.readers.numbering import BLANK, raised
from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.office.omissions import OBJECT, SYMBOL, WIDEST_LOGO, Omissions
from adjutant.library.readers.office.ooxml import POINT
from adjutant.library.readers.office.symbols import UNKNOWN, in_font, symbol
from adjutant.library.readers.word.elements import UNREAD, font_of, qn, value
from adjutant.library.readers.word.equations import EQUATION_PARTS, equation_part
from adjutant.library.readers.word.fields import Fields, code_result, control_value
from adjutant.library.readers.word.styles import Styles

NOTES = (qn("w:footnoteReference"), qn("w:endnoteReference"))
_CHARACTERS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_TEXTS = (qn("w:t"), qn("m:t"))
_RUNS = (qn("w:r"), qn("m:r"))
_WITHDRAWN = ("w:vanish", "w:strike", "w:dstrike")
_DRAWINGS = (qn("w:drawing"), qn("w:pict"), qn("w:object"))


class RunReader:
    """Reads paragraphs in order, since a field may reach over several."""

    def __init__(self, styles: Styles, omissions: Omissions) -> None:
        self._styles = styles
        self._omissions = omissions
        self._fields = Fields()
        self._style: str | None = None
        self._aside: list[Element] = []

    def read(self, paragraph: Element) -> tuple[str, list[Element]]:
        """Its text, and the text boxes and references to notes that are in it."""
        self._style, self._aside = value(paragraph, "w:pPr/w:pStyle"), []
        text = re.sub(f"(?:{BLANK}){{2,5}}", BLANK, self._text(paragraph))
        self._fields.end_paragraph()
        # A control may wrap the whole paragraph, or the cell or row that it is in.
        for control in paragraph.iterancestors(qn("w:sdt")):
            if text and (shown := control_value(control)) is not None and (shown == BLANK or len(text) == 1):
                text = shown
        if UNKNOWN in text:
            self._omissions.note(SYMBOL)
        return "" if text.strip() == BLANK else text, self._aside

    def _text(self, element: Element, fonts: Element | None = None) -> str:
        return "".join(self._pieces(element, fonts))

    def _pieces(self, element: Element, fonts: Element | None) -> Iterator[str]:
        for child in element:
            if child.tag in _RUNS:
                yield self._run(child)
            elif (text := _characters(child, fonts)) is not None:
                yield self._fields.shown(text)
            elif child.tag == qn("w:fldChar"):
                yield self._fields.mark(child, is_withdrawn=False)
            elif child.tag == qn("w:instrText"):
                self._fields.add_code(child.text or "")
            elif child.tag == qn("w:fldSimple") and not len(child):
                yield self._fields.shown(code_result(child.get(qn("w:instr"), "")))
            elif child.tag == qn("w:sdt"):
                yield self._control(child)
            elif child.tag in EQUATION_PARTS:
                yield equation_part(child, list(self._pieces(child, fonts)))
            elif child.tag in (*NOTES, qn("w:txbxContent")):
                self._aside.append(child)
            elif child.tag not in UNREAD:
                if child.tag in _DRAWINGS and _may_hold_text(child):
                    self._omissions.note(OBJECT)
                yield self._text(child, fonts)

    def _run(self, run: Element) -> str:
        if self._styles.is_on(run, self._style, *_WITHDRAWN):
            for character in run.iterfind("w:fldChar", nsmap):
                self._fields.mark(character, is_withdrawn=True)
            if run.find("w:t", nsmap) is not None:
                self._fields.withdraw_result()
            # Struck text still breaks its line.
            breaks = run.find("w:br", nsmap) is not None and not self._styles.is_on(run, self._style, "w:vanish")
            return "\n" * breaks
        text = self._text(run, self._styles.of_run(run, self._style, "w:rFonts"))
        is_raised = value(self._styles.of_run(run, self._style, "w:vertAlign"), ".") == "superscript"
        return raised(text) if is_raised else text

    def _control(self, control: Element) -> str:
        text, shown = self._text(control), control_value(control)
        is_gone = not text and any(len(content) for content in control.iterfind("w:sdtContent", nsmap))
        return text if shown is None or is_gone else self._fields.shown(shown)


def _characters(element: Element, fonts: Element | None) -> str | None:
    if element.tag in _TEXTS:
        return in_font(element.text or "", font_of(fonts))
    if element.tag == qn("w:sym"):
        return symbol(element.get(qn("w:font")), int(element.get(qn("w:char"), "0"), 16))
    if element.tag == qn("m:chr"):
        return str(element.get(qn("m:val"), ""))
    return UNKNOWN if element.tag == qn("w:control") else _CHARACTERS.get(element.tag)


def _may_hold_text(drawing: Element) -> bool:
    """An embedded object, a chart, a diagram, or a picture that is more than a logo."""
    if drawing.tag == qn("w:object"):
        return drawing.find("w:control", nsmap) is None
    kinds = {data.get("uri", "").rpartition("/")[2] for data in drawing.iterfind(".//a:graphicData", nsmap)}
    widths = [float(extent.get("cx", 0)) / POINT for extent in drawing.iterfind(".//wp:extent", nsmap)]
    older = [image.getparent().get("style", "") for image in drawing.iterfind(".//{*}imagedata")]
    widths += [float(width) for style in older for width in re.findall(r"width:(\d+)[\d.]*pt", style)]
    is_picture = bool(older) or "picture" in kinds
    return bool(kinds & {"chart", "chartex", "diagram"}) or (is_picture and max(widths, default=0) > WIDEST_LOGO)
