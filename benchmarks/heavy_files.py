"""Files of the shapes that cost the most to import. Each function makes the bytes of one, with `count` of its parts."""

import json
import random
import struct
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import accumulate, cycle, islice

import numpy as np
import openpyxl
import pptx
from PIL import Image, ImageDraw

from adjutant.library.readers.opendocument.elements import NAMESPACES

_OPEN_XML = "http://schemas.openxmlformats.org"
_RELATED = f"{_OPEN_XML}/officeDocument/2006/relationships"
_COMMON = [chr(code) for code in range(0x4E00, 0x9FA0) if b"\xa4\x40" <= chr(code).encode("big5", "ignore") < b"\xab"]
_PHRASES = "".join(random.Random(0).choices(_COMMON, k=20_030))


def wording(length: int, seed: int = 0) -> str:
    """Of phrases that recur, as a real text's do."""
    start = seed * 70 % len(_PHRASES)
    return (_PHRASES * ((start + length) // len(_PHRASES) + 1))[start : start + length]


def noise(length: int) -> str:
    """In which hardly a pair of characters recurs, so that each is a new term of the index."""
    text = np.random.default_rng(0).integers(0x4E00, 0x9FA0, length, np.uint16).tobytes().decode("utf-16")
    return "\n".join(text[at : at + 499] + "。" for at in range(0, length, 499))


def regulation(pages: int) -> list[str]:
    """A full page has four articles, each of a paragraph and four items: 20 paragraphs, and 1,000 characters."""
    lines = ["某某管理辦法"]
    for number in range(1, 4 * pages + 1):
        lines.append(f"第{number}條　{wording(40, number)}，{wording(40, number + 1)}如下：")
        lines += [f"{mark}、{wording(36, 5 * number + at)}。" for at, mark in enumerate("一二三四")]
    return lines


def packed(parts: Mapping[str, str | bytes], into: bytes = b"") -> bytes:
    """A zip of these parts, and of the other parts of `into`."""
    kept = zipfile.ZipFile(BytesIO(into)) if into else None
    with zipfile.ZipFile(result := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in {**({name: kept.read(name) for name in kept.namelist()} if kept else {}), **parts}.items():
            archive.writestr(name, part)
    return result.getvalue()


def _relationships(**targets: str) -> str:
    each = (f'<Relationship Id="{kind}" Type="{_RELATED}/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{"".join(each)}</Relationships>'


def word(body: str, styles: str = "") -> bytes:
    names = f'xmlns:w="{_OPEN_XML}/wordprocessingml/2006/main"'
    kinds = f'<Types xmlns="{_OPEN_XML}/package/2006/content-types"><Default Extension="xml" ContentType="text/xml"/>'
    return packed(
        {
            "[Content_Types].xml": kinds + "</Types>",
            "_rels/.rels": _relationships(officeDocument="word/document.xml"),
            "word/_rels/document.xml.rels": _relationships(styles="styles.xml"),
            "word/document.xml": f"<w:document {names}><w:body>{paragraph('不得吸菸。')}{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {names}>{styles}</w:styles>",
        }
    )


def paragraph(text: str) -> str:
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def edited_paragraph(text: str) -> str:
    """As Word saves one that has been typed and retyped: a run with its formats for every eight characters."""
    fonts = '<w:rFonts w:ascii="標楷體" w:eastAsia="標楷體" w:hAnsi="標楷體" w:hint="eastAsia"/>'
    look = f'<w:rPr>{fonts}<w:color w:val="000000"/><w:sz w:val="28"/><w:szCs w:val="28"/></w:rPr>'
    layout = '<w:spacing w:line="400" w:lineRule="exact"/><w:ind w:left="960" w:hanging="480"/><w:jc w:val="both"/>'
    runs = (f'<w:r w:rsidRPr="00A10B2C">{look}<w:t>{text[at : at + 8]}</w:t></w:r>' for at in range(0, len(text), 8))
    return f'<w:p w:rsidR="00A10B2C" w:rsidP="00D34E5F"><w:pPr>{layout}{look}</w:pPr>{"".join(runs)}</w:p>'


def word_table(rows: Iterable[Iterable[str]]) -> str:
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def table(rows: int, columns: int, length: int = 4) -> list[list[str]]:
    header = [f"{name}名稱" for name in islice(cycle(_COMMON), columns)]
    return [header, *([wording(length, row * columns + at) for at in range(columns)] for row in range(rows - 1))]


def open_document(body: str, kind: str = "text") -> bytes:
    names = " ".join(f'xmlns:{prefix}="{NAMESPACES[prefix]}"' for prefix in ("office", "text", "table"))
    content = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return packed({"mimetype": "", "content.xml": f"<office:document {names}>{content}</office:document>"})


def open_table(rows: Iterable[Iterable[str]], repeated: int = 1) -> str:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    opening = "<table:table-row" + f' table:number-rows-repeated="{repeated}"' * (repeated > 1) + ">"
    filled = (f"{opening}{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    return f"<table:table>{''.join(filled)}</table:table>"


def workbook(rows: Iterable[Iterable[str]], after: str = "", strings: str = "") -> bytes:
    """With shared strings, as Excel saves one. `after` follows the rows, and `strings` those in use."""
    shared: dict[str, int] = {}
    cells = ("".join(f'<c t="s" s="0"><v>{shared.setdefault(c, len(shared))}</v></c>' for c in row) for row in rows)
    data = "".join(f"<row>{row}</row>" for row in cells)
    names, texts = f'xmlns="{_OPEN_XML}/spreadsheetml/2006/main"', "".join(f"<si><t>{t}</t></si>" for t in shared)
    openpyxl.Workbook().save(empty := BytesIO())
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    kinds = zipfile.ZipFile(empty).read("[Content_Types].xml").decode().replace("</Types>", listed)
    sheet = f'<worksheet {names}><dimension ref="A1"/><sheetData>{data}</sheetData>{after}</worksheet>'
    parts = {"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": f"<sst {names}>{texts}{strings}</sst>"}
    return packed(parts | {"[Content_Types].xml": kinds}, empty.getvalue())


def old_workbook(rows: int, columns: int) -> bytes:
    """Of figures under a header, which Excel 97 packs into six bytes a cell. A sheet has 65,536 rows."""

    def record(kind: int, body: bytes = b"") -> bytes:
        return struct.pack("<HH", kind, len(body)) + body

    def part(kind: int, records: Iterable[bytes]) -> bytes:
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + b"".join(records) + record(0x0A)

    def figures(row: int) -> bytes:
        cells = b"".join(struct.pack("<HI", 0, (row + at) % 1000 << 2 | 2) for at in range(columns))
        return record(0xBD, struct.pack("<HH", row, 0) + cells + struct.pack("<H", columns - 1))

    names = enumerate(name.encode("utf-16-le") for name in table(1, columns)[0])
    header = [record(0x204, struct.pack("<4HB", 0, at, 0, len(name) // 2, 1) + name) for at, name in names]
    sheets = [part(0x10, [*header, *map(figures, range(1, min(left, 2**16)))]) for left in range(rows, 0, -(2**16))]
    looks = [record(0x31, bytes(14) + b"\x01\x00A"), *[record(0xE0, bytes(20))] * 16]

    def opening(places: Iterable[int]) -> bytes:
        listed = (record(0x85, struct.pack("<I2xBx", place, 3) + b"%03d" % at) for at, place in enumerate(places))
        return part(0x05, [*looks, *listed])

    first = len(opening([0] * len(sheets)))
    return opening(accumulate(map(len, sheets[:-1]), initial=first)) + b"".join(sheets)


def slides(shapes: str, count: int = 1) -> bytes:
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[6])
    deck.save(empty := BytesIO())
    names = f'xmlns="{_OPEN_XML}/presentationml/2006/main" xmlns:a="{_OPEN_XML}/drawingml/2006/main"'
    parts: dict[str, str | bytes] = {}
    saved, more = zipfile.ZipFile(empty), range(2, count + 1)
    for number in (1, *more):
        parts[f"ppt/slides/slide{number}.xml"] = f"<sld {names}><cSld><spTree>{shapes}</spTree></cSld></sld>"
        parts[f"ppt/slides/_rels/slide{number}.xml.rels"] = saved.read("ppt/slides/_rels/slide1.xml.rels")
    kind = "application/vnd.openxmlformats-officedocument.presentationml.slide+xml"
    for name, end, each in (
        ("[Content_Types].xml", "</Types>", f'<Override PartName="/ppt/slides/slide#.xml" ContentType="{kind}"/>'),
        ("ppt/presentation.xml", "</p:sldIdLst>", '<p:sldId id="#" r:id="s#"/>'),
        (
            "ppt/_rels/presentation.xml.rels",
            "</Relationships>",
            f'<Relationship Id="s#" Type="{_RELATED}/slide" Target="slides/slide#.xml"/>',
        ),
    ):
        parts[name] = saved.read(name).decode().replace(end, "".join(each.replace("#", str(n)) for n in more) + end)
    return packed(parts, empty.getvalue())


def web_table(rows: Iterable[Iterable[str]]) -> str:
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows) + "</table>"


def text_box(text: str) -> str:
    return f"<sp><txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></txBody></sp>"


def pdf(pages: Iterable[bytes], form: bytes = b"", filters: int = 1) -> bytes:
    """Each page may draw the `form` as /X, and has the font /F. Streams are deflated `filters` times."""

    def stream(data: bytes, more: bytes = b"") -> bytes:
        for _ in range(filters):
            data = zlib.compress(data, 1)
        return b"<<%b/Filter[%b]/Length %d>>stream\n%b\nendstream" % (more, b"/FlateDecode" * filters, len(data), data)

    font = b"/Subtype/CIDFontType0/BaseFont/MSung-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(CNS1)>>"
    font = b"<</Type/Font/Subtype/Type0/Encoding/UniCNS-UCS2-H/DescendantFonts[<</Type/Font%b>>]>>" % font
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", font, stream(form, b"/Subtype/Form/BBox[0 0 595 842]")]
    for page in pages:
        objects += [stream(page), b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 1)]
    kids = [b"%d 0 R" % number for number in range(6, len(objects) + 1, 2)]
    shared = b"/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>/XObject<</X 4 0 R>>>>"
    objects[1] = b"<</Type/Pages%b/Count %d/Kids[%b]>>" % (shared, len(kids), b" ".join(kids))
    data, places = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, 1):
        places.append(b"%010d 00000 n \n" % len(data))
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    ending = b"trailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF" % (len(objects) + 1, len(data))
    return bytes(data) + b"xref\n1 %d\n%b%b" % (len(objects), b"".join(places), ending)


def printed(lines: Iterable[str], size: float = 12) -> bytes:
    """What draws these lines down a page of `pdf`."""
    shown = b"".join(b"<%b>Tj T*\n" % line.encode("utf-16-be").hex().encode() for line in lines)
    return b"BT/F %.2f Tf %.2f TL 40 800 Td %bET\n" % (size, 1.5 * size, shown)


def printed_regulation(pages: int) -> bytes:
    lines = [line[at : at + 42] for line in regulation(pages) for at in range(0, len(line), 42)]
    each = -(-len(lines) // pages)
    return pdf(printed(lines[at : at + each]) for at in range(0, len(lines), each))


def printed_pieces(pages: int) -> bytes:
    """Each page has 50 lines, of 19 characters that stand apart."""

    def line(number: int) -> bytes:
        return b"[%b]TJ T*\n" % b"".join(b"<%04x>-1500" % ord(character) for character in wording(19, number))

    return _under_articles(b"BT/F 10 Tf 15 TL 40 770 Td %bET" % b"".join(map(line, range(50))), pages)


def _under_articles(drawing: bytes, pages: int) -> bytes:
    return pdf(printed([f"第{page}條　{wording(9, page)}如下："]) + drawing for page in range(1, pages + 1))


def printed_densely(pages: int) -> bytes:
    """Each page has 5,000 characters of small print, in 60 lines."""
    return pdf(printed((f"{wording(82, 60 * page + at)}。" for at in range(60)), 6) for page in range(pages))


def printed_tables(pages: int) -> bytes:
    """Each page has a ruled table of 400 cells."""
    rules = [b"%d 60 m %d 780 l S" % (x, x) for x in range(40, 541, 50)]
    rules += [b"40 %d m 540 %d l S" % (y, y) for y in range(60, 781, 18)]
    shown = (
        b"BT/F 9 Tf %d %d Td<%b>Tj ET" % (43 + 50 * at, 768 - 18 * number, cell.encode("utf-16-be").hex().encode())
        for number, row in enumerate(table(40, 10))
        for at, cell in enumerate(row)
    )
    return _under_articles(b"\n".join([*rules, *shown]), pages)


def printed_curves(count: int) -> bytes:
    return pdf([printed(regulation(1)[:6]) + b"9 9 m 20 30 40 50 60 9 c S\n" * count])


def picture(pixels: int, mode: str, kind: str) -> bytes:
    """A page with a few lines of text, enlarged."""
    page = Image.new("L", (600, 840), "white")
    ImageDraw.Draw(page).text((60, 60), "No smoking in the hall.\nReturn the key by 17:00.\n" * 3, font_size=14)
    scale = (pixels / (600 * 840)) ** 0.5
    page.convert(mode).resize((int(600 * scale), int(840 * scale))).save(saved := BytesIO(), kind, compress_level=1)
    return saved.getvalue()


def export(laws: int, articles: int, length: int) -> bytes:
    def law(number: int) -> dict[str, object]:
        texts = ((at + 1, wording(length, number * articles + at)) for at in range(articles))
        listed = [{"ArticleType": "A", "ArticleNo": f"第 {at} 條", "ArticleContent": text} for at, text in texts]
        return {"LawName": f"{wording(6, number)}{number}號辦法", "LawURL": f"={number}", "LawArticles": listed}

    return json.dumps({"UpdateDate": "2024/1/1", "Laws": list(map(law, range(laws)))}, ensure_ascii=False).encode()


def json_lines(documents: int, articles: int, length: int) -> bytes:
    rows = (
        {"document": f"{number}號辦法", "article": str(at), "text": wording(length, number * articles + at)}
        for number in range(documents)
        for at in range(articles)
    )
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows).encode()
