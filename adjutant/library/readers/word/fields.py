"""Fields and content controls: what Word shows for one, which its runs often do not hold."""

import re
import unicodedata
from dataclasses import dataclass

from docx.oxml.ns import nsmap

from adjutant.library.readers.numbering import BLANK, ticked
from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.office.ooxml import ON
from adjutant.library.readers.office.symbols import UNKNOWN, symbol
from adjutant.library.readers.word.elements import qn, value

_SYMBOL = re.compile(r'(?i)\s*SYMBOL\s+(0x[\da-f]{1,4}|[1-9]\d{0,4})(?:.*?\\f\s*"([^"]*)")?')
_BUTTON = re.compile(r"(?i)\s*(?:MACRO|GOTO)BUTTON\s+\S+\s+(.*)")
_EQUATION = re.compile(r"(?is)\s*EQ\s(.*)")
_SWITCHES = re.compile(r"((?:\\[a-zA-Z]+ ?-?\d* ?)+)\(([^()]*)\)")
_LONGEST_CODE = 500  # characters


@dataclass
class _Field:
    form: Element | None
    is_withdrawn: bool
    code: str = ""
    in_result: bool = False
    has_result: bool = False


class Fields:
    """The fields that are open at a place in the text. Each has a code, which is not shown, and may have a result."""

    def __init__(self) -> None:
        self._open: list[_Field] = []

    def mark(self, character: Element, is_withdrawn: bool) -> str:
        """Pass a field's beginning, middle or end, and return what is shown there."""
        kind = character.get(qn("w:fldCharType"))
        if kind == "begin":
            self._open.append(_Field(character.find("w:ffData", nsmap), is_withdrawn))
        elif kind == "separate" and self._open:
            self._open[-1].in_result = True
        elif kind == "end" and self._open:
            ended = self._open.pop()
            if not (ended.is_withdrawn or ended.has_result):
                return self.shown(code_result(ended.code) if ended.form is None else _form_value(ended.form))
        return ""

    def add_code(self, code: str) -> None:
        if self._open:
            self._open[-1].code = (self._open[-1].code + code)[:_LONGEST_CODE]

    def shown(self, text: str) -> str:
        """Text that stands here, unless it is part of a code, as one field's result may be of another's."""
        if not self._open:
            return text
        if not all(field.in_result for field in self._open):
            return ""
        innermost = self._open[-1]
        if innermost.form is not None and innermost.form.find("w:textInput", nsmap) is None:
            return ""  # Word draws a box or a list from its data
        innermost.has_result = innermost.has_result or bool(text)
        # An empty text field holds five en spaces.
        return text if innermost.form is None else re.sub("\u2002+", BLANK, text)

    def withdraw_result(self) -> None:
        """A value that is struck out does not give way to the field's default."""
        if self._open and self._open[-1].in_result:
            self._open[-1].has_result = True

    def end_paragraph(self) -> None:
        """A field that never ends must not swallow the rest of the document."""
        self._open = [field for field in self._open if field.in_result or field.code.lstrip()[:2].upper() == "IF"]


def _form_value(form: Element) -> str:
    if (box := form.find("w:checkBox", nsmap)) is not None:
        return ticked((value(box, "w:checked") or value(box, "w:default")) in ON)
    if (choices := form.find("w:ddList", nsmap)) is not None:
        entries = [entry.get(qn("w:val"), "") for entry in choices.iterfind("w:listEntry", nsmap)]
        chosen = int(value(choices, "w:result") or value(choices, "w:default") or 0)
        return "".join(entries[chosen : chosen + 1]).strip() or BLANK
    return value(form, "w:textInput/w:default") or BLANK


def code_result(code: str) -> str:
    """Of the fields that Word draws from their code alone."""
    if match := _SYMBOL.match(code):
        return symbol(match[2], int(match[1], 0))
    if match := _BUTTON.match(code):
        return match[1].strip()
    if not (match := _EQUATION.match(code[:_LONGEST_CODE])):
        return ""
    text = re.sub(r'\\\*\s*(?:"[^"]*"|\w+)', "", match[1])
    while (simpler := _SWITCHES.sub(lambda m: _drawn(m[1].lower(), m[2].split(","), "jc" in code), text)) != text:
        text = simpler
    return UNKNOWN if "\\" in text else text.strip().translate(str.maketrans("⟮⟯", "()"))


def _drawn(switches: str, parts: list[str], is_guide: bool) -> str:
    """One instruction of an EQ field: 圍繞字元, 注音標示, 組排文字 or a fraction. Its own brackets are ⟮ and ⟯."""
    if switches.startswith("\\s"):
        return "".join(parts)
    if switches.startswith("\\f") and len(parts) == 2:
        return "⟮{}/{}⟯".format(*(part if part.isalnum() else f"⟮{part}⟯" for part in map(str.strip, parts)))
    if not switches.startswith("\\o") or len(parts) != 2:
        return UNKNOWN
    shape, inside = (part.strip() for part in parts)
    if shape == "□" and inside in tuple("vVˇ✓✔√xX×"):
        return "☒" if inside in "xX×" else "☑"
    if shape == "○" and inside.isdecimal() and 0 < int(inside) <= 20:
        return chr(ord("①") + int(inside) - 1)
    if len(shape) == 1 and unicodedata.category(shape) == "So":
        return f"⟮{inside}⟯"
    return inside if is_guide else shape + inside


def control_value(control: Element) -> str | None:
    """What a content control shows, where that is not the text in it."""
    box = control.find("w:sdtPr/w14:checkbox", nsmap)
    if box is None:
        return BLANK if value(control, "w:sdtPr/w:showingPlcHdr") in ON else None
    # Its own mark may be any character of any font.
    state = box.find("w14:checked", nsmap)
    return ticked(state is not None and state.get(qn("w14:val"), "1") in ON)
