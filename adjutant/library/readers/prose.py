"""Making the one document of a file from its lines."""

import re
from collections.abc import Iterable
from pathlib import Path

from adjutant.library.cautions import Caution
from adjutant.library.document import Contents, Document
from adjutant.library.readers.files import source_of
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
    told = list(warnings)
    title, articles = recognise(lines, names, told)
    return [Contents(Document(title or names[0], source_of(path)), articles, warnings=tuple(told))]
