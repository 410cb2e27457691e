"""Small files of each kind, and what is read from them."""

import json
import zipfile

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from adjutant.library.readers import read

FONT = "STSong-Light"  # needs no font file, and has Traditional characters too
pdfmetrics.registerFont(UnicodeCIDFont(FONT))


def split(path):
    """The one document's name, and its articles' texts by label."""
    (contents,) = read(path)
    return contents.document.name, {article.label: article.text for article in contents.articles}


def written(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def printed(path, pages, head=None, foot=None, **options):
    """A PDF. A line is text, (text, size), or a function that draws on the canvas."""
    canvas = Canvas(str(path), **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont(FONT, 12)
        for text, height in ((head, 800), (foot, 40)):
            canvas.drawString(250, height, (text or "").format(number))
        for at, line in enumerate(lines):
            if callable(line):
                line(canvas)
            else:
                text, size = line if isinstance(line, tuple) else (line, 12)
                canvas.setFont(FONT, size)
                canvas.drawString(72, 750 - 24 * at, text)
        canvas.showPage()
    canvas.save()
    return path


def law(name, articles, code="A1", **fields):
    entries = [{"ArticleType": "A" if no else "C", "ArticleNo": no, "ArticleContent": text} for no, text in articles]
    usual = {"LawCategory": "行政＞示範部＞人事目", "LawModifiedDate": "20240102", "LawAbandonNote": ""}
    return {"LawName": name, "LawURL": f"https://law.example/?pcode={code}", "LawArticles": entries} | usual | fields


def exported(path, laws, date="2024/10/11"):
    text = "\ufeff" + json.dumps({"UpdateDate": f"{date} 上午 12:00:00", "Laws": laws}, ensure_ascii=False)
    if path.suffix != ".zip":
        return written(path, text)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ChLaw.json", text)
    return path
