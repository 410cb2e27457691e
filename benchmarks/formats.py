"""How much of real regulations survives being saved in each format and read back.

python -m benchmarks.formats $OUTSIDE_DATA/regulations/defence.json
"""

import argparse
import html
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import docx
import pptx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.util import Cm

from adjutant.library.document import Contents
from adjutant.library.readers import read
from adjutant.library.readers.numbering import spell_number
from adjutant.library.structure.lines import clean

_LEVELS = ("第{}條　", "{}、", "（{}）")


def label_of(label: str) -> str:
    """第 16-1 條 as a unit would type it."""
    number, *added = (spell_number(int(n), "taiwaneseCounting") for n in re.findall(r"\d+", label))
    return "之".join([f"第{number}條", *added])


def paragraphs_of(contents: Contents) -> list[str]:
    lines, heading = [contents.document.name], ""
    for article in contents.articles:
        if article.heading != heading:
            lines += [part for part in re.split(r" (?=第 \S+ [章節])", article.heading) if part not in heading]
        heading = article.heading
        lines += f"{label_of(article.label)}　{article.text}".split("\n")
    return lines


def save_wrapped(lines: list[str], path: Path) -> None:
    path.write_text("\r\n".join(line[at : at + 30] for line in lines for at in range(0, len(line), 30)), "utf-16")


def save_word(lines: list[str], path: Path, vertical: bool = False) -> None:
    document = docx.Document()
    if vertical:
        document.sections[0]._sectPr.append(parse_xml(f'<w:textDirection {nsdecls("w")} w:val="tbRl"/>'))
        # To keep a paragraph's columns together, LibreOffice 7.4 prints them over those before.
        document.styles["Normal"].paragraph_format.widow_control = False
    document.sections[0].header.paragraphs[0].text = lines[0]
    for line in lines:
        document.add_paragraph(line)
    document.save(str(path))


def save_numbered(lines: list[str], path: Path) -> None:
    """With Word counting the articles and their items, wherever its count gives the number that they have."""
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="taiwaneseCountingThousand"/>'
        f'<w:lvlText w:val="{pattern.format(f"%{at + 1}").strip()}"/></w:lvl>'
        for at, pattern in enumerate(_LEVELS)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    listed, counts = numbering.add_num(90).numId, [0] * len(_LEVELS)
    for line in lines:
        marks = [
            pattern.format(spell_number(n + 1, "taiwaneseCounting")) for pattern, n in zip(_LEVELS, counts, strict=True)
        ]
        at = next((at for at, mark in enumerate(marks) if line.startswith(mark) and all(counts[:at])), None)
        paragraph = document.add_paragraph(line if at is None else line.removeprefix(marks[at]))
        if at is not None:
            counts[at:] = [counts[at] + 1] + [0] * len(counts[at + 1 :])
            place = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            place.get_or_add_ilvl().val, place.get_or_add_numId().val = at, listed
    document.save(str(path))


def save_slides(lines: list[str], path: Path) -> None:
    """A cover, and a slide for each article."""
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = lines[0]
    text = "\n".join(line for line in lines[1:] if not re.match(r"第 \S+ [編章節]", line))
    for label, body in re.findall(r"(?ms)^(第\w+條(?:之\w+)?)　(.*?)(?=^第\w+條(?:之\w+)?　|\Z)", text):
        slide = deck.slides.add_slide(deck.slide_layouts[5])
        slide.shapes.title.text = label
        slide.shapes.add_textbox(Cm(1), Cm(5), Cm(23), Cm(12)).text_frame.text = body
    deck.save(str(path))


SAVERS: dict[str, Callable[[list[str], Path], object]] = {
    "plain.txt": lambda lines, path: path.write_text("\n".join(lines), "utf-8"),
    "wrapped.txt": save_wrapped,
    "page.md": lambda lines, path: path.write_text("# " + "\n\n".join(lines), "utf-8"),
    "page.html": lambda lines, path: path.write_text("".join(f"<p>{html.escape(x)}</p>" for x in lines), "utf-8"),
    "word.docx": save_word,
    "numbered.docx": save_numbered,
    "vertical.docx": partial(save_word, vertical=True),
    "slides.pptx": save_slides,
}
# What LibreOffice makes of those.
CONVERTED = {
    "word.docx": ("pdf",),
    "numbered.docx": ("odt", "doc", "rtf"),
    "vertical.docx": ("odt", "pdf"),
    "slides.pptx": ("odp", "ppt"),
}


def convert(office: str, files: list[Path], target: str) -> None:
    folder = files[0].parent
    for start in range(0, len(files), 100):
        some = files[start : start + 100]
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [office, profile, "--convert-to", target, "--outdir", str(folder), *map(str, some)]
        run = subprocess.run(command, capture_output=True, text=True)
        # It also exits with 0 when it has converted nothing.
        if run.returncode or not all(file.with_suffix(f".{target}").exists() for file in some):
            raise SystemExit(f"LibreOffice did not make every .{target} (status {run.returncode}): {run.stderr}")


def misread(contents: Contents, path: Path) -> list[str]:
    """The articles that do not come back under their document's name and their label with the same characters."""
    found = {(c.document.name, a.label): "".join(a.text.split()) for c in read(path) for a in c.articles}
    name = contents.document.name
    return [
        f"{name} {article.label}"
        for article in contents.articles
        if found.get((name, label_of(article.label))) != "".join(clean(article.text).split())
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth regulation")
    parser.add_argument("--only", nargs="+", metavar="KIND", help="such as vertical.pdf")
    arguments = parser.parse_args()
    numbered = [c for c in read(arguments.export) if c.articles and all("條" in a.label for a in c.articles)]
    regulations = numbered[:: arguments.every]
    total = sum(len(contents.articles) for contents in regulations)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        office = shutil.which("soffice")
        made = {
            f"{Path(kind).stem}.{target}": kind for kind, targets in CONVERTED.items() for target in targets if office
        }
        for kind in arguments.only or [*SAVERS, *made]:
            original = made.get(kind, kind)
            files = [folder / f"{number}-{original}" for number in range(len(regulations))]
            for contents, file in zip(regulations, files, strict=True):
                if not file.exists():
                    SAVERS[original](paragraphs_of(contents), file)
            if office and kind in made:
                convert(office, files, kind.partition(".")[2])
            wrong = [a for n, contents in enumerate(regulations) for a in misread(contents, folder / f"{n}-{kind}")]
            print(f"{kind:14} {total - len(wrong)} of {total} articles whole", *wrong[:8], sep="  ", flush=True)


if __name__ == "__main__":
    main()
