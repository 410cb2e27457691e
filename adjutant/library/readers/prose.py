"""Making the documents of a file from its lines: one, or the several regulations of a compendium."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from adjutant.library.cautions import Caution
from adjutant.library.document import Contents, Document
from adjutant.library.readers.files import Unreadable, source_of
from adjutant.library.structure.lines import Line, clean
from adjutant.library.structure.recogniser import recognise

# Programs fill the title property with "untitled", "Sheet1" or "Microsoft Word - draft.doc".
_MEANT = re.compile(
    r"(?!.*(?:\.[A-Za-z]{3,4}$|Microsoft|未命名|無標題|^文件\d|^工作表\d|^活頁簿\d)).*[\u3400-\u9fff].*"
)


def document_of(
    path: Path, lines: Iterable[Line], *declared: str, warnings: tuple[Caution, ...] = ()
) -> list[Contents]:
    """Named by the title in its text, else by one that the file `declared`, else by the file's name."""
    titles = [" ".join(clean(title).split()) for title in declared if len(title) <= 100]
    names = [*filter(_MEANT.fullmatch, titles), clean(path.stem).strip() or path.suffix]
    regulations = recognise(lines, names)
    found = [regulation for regulation in regulations if regulation.articles]
    if not found and any(regulation.has_form for regulation in regulations):
        raise Unreadable(
            "empty",
            "it is a blank form, with no rule printed in it to answer from. Import the regulation that it belongs to.",
            chinese="這是空白表單，裡面沒有可以用來回答的規定。請改傳這份表單所屬的辦法或說明。",
        )
    documents = []
    uses: Counter[str] = Counter()
    for regulation in found or regulations[:1]:
        name = regulation.title or names[0]
        uses[name] += 1
        # The library knows a document by its name.
        name += f"（{uses[name]}）" if uses[name] > 1 else ""
        document = Document(name, source_of(path), amended=regulation.amended)
        documents.append(Contents(document, regulation.articles, warnings=(*warnings, *regulation.warnings)))
    return documents


def plain_text(lines: Iterable[Line]) -> str:
    """Of all that is in a table's cell."""
    return "\n".join(f"{line.label}\n{line.text}".strip() for line in lines)
