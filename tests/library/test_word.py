import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from adjutant.library.readers.numbering import spell_number
from tests.library.making import split

W = nsdecls("w")
LEVELS = [
    ("taiwaneseCountingThousand", "第%1章", ""),
    ("taiwaneseCountingThousand", "第%2條", '<w:lvlRestart w:val="0"/>'),
]
LEVELS += [("taiwaneseCounting", "%3、", ""), ("decimal", "%4.", "")]


@pytest.fixture
def document():
    """With list 90 of chapters, articles and items, and list 91, which takes it up again at article 20."""
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>{more}<w:lvlText w:val="{text}"/></w:lvl>'
        for at, (style, text, more) in enumerate(LEVELS)
    )
    override = '<w:lvlOverride w:ilvl="1"><w:startOverride w:val="20"/></w:lvlOverride>'
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{levels}</w:abstractNum>'))
    for name, inside in ((90, ""), (91, override)):
        numbering.append(parse_xml(f'<w:num {W} w:numId="{name}"><w:abstractNumId w:val="90"/>{inside}</w:num>'))
    return document


def number(element, level, name=90):
    numbered = f'<w:numPr {W}><w:ilvl w:val="{level}"/><w:numId w:val="{name}"/></w:numPr>'
    element.get_or_add_pPr().append(parse_xml(numbered))


def saved(document, folder):
    document.save(folder / "檔名.docx")
    return split(folder / "檔名.docx")


def test_automatic_numbers_count_as_in_word(document, tmp_path):
    outline = [(0, "總則"), (1, "甲："), (2, "子。"), (3, "細。"), (2, "丑。"), (0, "附則"), (1, "乙："), (2, "寅。")]
    for level, text, *name in [*outline, (1, "丙。", 91), (1, "丁。", 91)]:
        number(document.add_paragraph(text)._p, level, *name)
    expected = {
        "第一條": "甲：\n一、子。\n1. 細。\n二、丑。",
        "第二條": "乙：\n一、寅。",
        "第二十條": "丙。",
        "第二十一條": "丁。",
    }
    assert saved(document, tmp_path) == ("檔名", expected)


def test_numbers_from_a_style_which_a_paragraph_may_switch_off(document, tmp_path):
    number(document.styles.add_style("條文", 1).element, 1)
    document.styles.add_style("條文二", 1).base_style = document.styles["條文"]
    document.add_paragraph("甲。", "條文")
    number(document.add_paragraph("續。", "條文")._p, 0, 0)
    document.add_paragraph("乙。", "條文二")
    assert saved(document, tmp_path)[1] == {"第一條": "甲。\n續。", "第二條": "乙。"}


def test_text_reads_with_changes_accepted(document, tmp_path):
    runs = """<w:r><w:t>第一條　婚假</w:t></w:r><w:del><w:r><w:delText>八</w:delText></w:r></w:del>
    <w:ins><w:r><w:t>十四</w:t></w:r></w:ins><w:r><w:rPr><w:strike/></w:rPr><w:t>十</w:t></w:r>
    <w:r><w:rPr><w:vanish/></w:rPr><w:t>密</w:t></w:r><w:r><w:instrText>REF x</w:instrText></w:r>
    <w:hyperlink><w:r><w:rPr><w:strike w:val="0"/></w:rPr><w:t>日。</w:t>
    <w:br/><w:t>第二條　乙。</w:t></w:r></w:hyperlink>
    <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>框內文字。</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>"""
    document.element.body.insert(0, parse_xml(f"<w:sdt {W}><w:sdtContent><w:p>{runs}</w:p></w:sdtContent></w:sdt>"))
    document.sections[0].header.paragraphs[0].text = "頁首"
    assert saved(document, tmp_path)[1] == {"第一條": "婚假十四日。", "第二條": "乙。\n框內文字。"}


def math(part, *inside):
    return f"<m:{part}>{''.join(x if x[0] == '<' else f'<m:r><m:t>{x}</m:t></m:r>' for x in inside)}</m:{part}>"


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (math("oMath", "1", math("f", math("num", "1"), math("den", "2"))), "1(1/2)"),
        (math("oMath", math("f", math("num", "a+b"), math("den", "2"))), "((a+b)/2)"),
        (math("oMath", math("sSup", math("e", "10"), math("sup", "3"))), "10^3"),
        (math("oMath", math("rad", math("deg"), math("e", "2"))), "√(2)"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/><w:t>18</w:t></w:r>', "≥18"),
        ('<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', "\ufffd"),
        (math("oMath", math("d", '<m:dPr><m:begChr m:val="⌊"/><m:endChr m:val="⌋"/></m:dPr>', math("e", "x"))), "⌊x⌋"),
        (math("oMath", math("d", math("e", "1"), math("e", "2"))), "(1|2)"),
        ('<w:r><w:rPr><w:rFonts w:ascii="Wingdings 2"/></w:rPr><w:t>R甲\uf0a3乙</w:t></w:r>', "☑甲□乙"),
    ],
)
def test_equations_and_symbols(document, tmp_path, xml, text):
    runs = f"<w:r><w:t>第一條　為</w:t></w:r>{xml}"
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{runs}</w:p>"))
    assert saved(document, tmp_path)[1] == {"第一條": f"為{text}"}


def test_text_that_a_style_hides_or_strikes_out(document, tmp_path):
    document.styles.add_style("備註", 2).font.hidden = True
    document.styles.add_style("舊文", 1).font.strike = True
    document.styles.add_style("舊文二", 1).base_style = document.styles["舊文"]
    document.add_paragraph("第一條　甲。").add_run("密。", "備註")
    document.add_paragraph("舊。", "舊文二").add_run("乙。").font.strike = False
    assert saved(document, tmp_path)[1] == {"第一條": "甲。\n乙。"}


def test_headings_and_merged_cells(document, tmp_path):
    document.add_heading("生活公約", 0)
    document.add_heading("罰款", 1)
    table = document.add_table(3, 3)
    for cell, text in zip(table._cells, ["身分", "圖書", "期刊", "軍官", "5元", "10元", "士兵", "免罰"], strict=False):
        cell.text = text
    table.cell(2, 1).merge(table.cell(2, 2))
    expected = {"罰款": "身分：軍官；圖書：5元；期刊：10元\n身分：士兵；圖書：免罰；期刊：免罰"}
    assert saved(document, tmp_path) == ("生活公約", expected)


@pytest.mark.parametrize(
    ("value", "style", "spelt"),
    [
        (10, "taiwaneseCounting", "十"),
        (105, "taiwaneseCountingThousand", "一百零五"),
        (110, "chineseCounting", "一百一十"),
        (12, "ideographLegalTraditional", "拾貳"),
        (3, "ideographTraditional", "丙"),
        (12, "decimalFullWidth", "１２"),
        (14, "upperRoman", "XIV"),
    ],
)
def test_number_formats(value, style, spelt):
    assert spell_number(value, style) == spelt


def test_a_paragraph_whose_end_is_deleted_or_hidden_takes_no_number(document, tmp_path):
    for mark, runs in (
        ("<w:del/>", "<w:r><w:t>婚假</w:t></w:r>"),
        ("", "<w:r><w:t>十日。</w:t></w:r>"),
        ("<w:vanish/>", "<w:r><w:rPr><w:vanish/></w:rPr><w:t>密。</w:t></w:r>"),
        ("<w:moveFrom/>", "<w:moveFrom><w:r><w:t>乙。</w:t></w:r></w:moveFrom>"),
        ("", "<w:r><w:t>乙。</w:t></w:r>"),
    ):
        paragraph = parse_xml(f"<w:p {W}><w:pPr><w:rPr>{mark}</w:rPr></w:pPr>{runs}</w:p>")
        number(paragraph, 1)
        document.element.body.sectPr.addprevious(paragraph)
    assert saved(document, tmp_path)[1] == {"第一條": "婚假十日。", "第二條": "乙。"}


def test_a_sentence_in_the_style_of_the_contents_is_kept(document, tmp_path):
    document.styles.add_style("toc 1", 1)
    document.add_paragraph("第一條　假別\t1", "toc 1")
    document.add_paragraph("第一條　甲。", "toc 1")
    assert saved(document, tmp_path)[1] == {"第一條": "甲。"}


def test_bullets_that_are_boxes_show_their_ticks(document, tmp_path):
    document.add_paragraph("第一條　應附：")
    for name, code, text in ((70, "\uf0fe", "甲"), (71, "\uf0a8", "乙"), (72, "\uf06c", "丙")):
        level = f'<w:numFmt w:val="bullet"/><w:lvlText w:val="{code}"/><w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr>'
        document.part.numbering_part.element.extend(
            map(
                parse_xml,
                (
                    f'<w:abstractNum {W} w:abstractNumId="{name}"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>',
                    f'<w:num {W} w:numId="{name}"><w:abstractNumId w:val="{name}"/></w:num>',
                ),
            )
        )
        number(document.add_paragraph(text)._p, 0, name)
    assert saved(document, tmp_path)[1] == {"第一條": "應附：\n• ☑甲\n• □乙\n• 丙"}
