"""How much of real regulations survives being saved in each format and read back.

python -m benchmarks.formats ../shared/data/regulations/defence.json
"""

import argparse
import html
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import docx

from adjutant.library.document import Contents
from adjutant.library.readers import read
from adjutant.library.readers.numbering import spell_number
from adjutant.library.structure.lines import clean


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


def save_word(lines: list[str], path: Path) -> None:
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = lines[0]
    for line in lines:
        document.add_paragraph(line)
    document.save(str(path))


SAVERS: dict[str, Callable[[list[str], Path], object]] = {
    "plain.txt": lambda lines, path: path.write_text("\n".join(lines), "utf-8"),
    "wrapped.txt": save_wrapped,
    "page.md": lambda lines, path: path.write_text("# " + "\n\n".join(lines), "utf-8"),
    "page.html": lambda lines, path: path.write_text("".join(f"<p>{html.escape(x)}</p>" for x in lines), "utf-8"),
    "word.docx": save_word,
}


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
    arguments = parser.parse_args()
    numbered = [c for c in read(arguments.export) if c.articles and all("條" in a.label for a in c.articles)]
    regulations = numbered[:: arguments.every]
    total = sum(len(contents.articles) for contents in regulations)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind, save in SAVERS.items():
            for number, contents in enumerate(regulations):
                save(paragraphs_of(contents), folder / f"{number}-{kind}")
        kinds = list(SAVERS)
        if office := shutil.which("soffice"):
            profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
            for word in range(0, len(regulations), 100):
                files = [folder / f"{n}-word.docx" for n in range(len(regulations))[word : word + 100]]
                command = [office, profile, "--convert-to", "pdf", "--outdir", name, *map(str, files)]
                run = subprocess.run(command, capture_output=True, text=True)
                # It also exits with 0 when it has converted nothing.
                if run.returncode or not all(file.with_suffix(".pdf").exists() for file in files):
                    raise SystemExit(f"LibreOffice did not make every PDF (status {run.returncode}): {run.stderr}")
            kinds.append("word.pdf")
        for kind in kinds:
            wrong = [a for n, contents in enumerate(regulations) for a in misread(contents, folder / f"{n}-{kind}")]
            print(f"{kind:12} {total - len(wrong)} of {total} articles whole", *wrong[:8], sep="  ", flush=True)


if __name__ == "__main__":
    main()
