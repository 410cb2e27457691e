"""The training questions with the libraries that they are put to, divided between the neural models and the later ones.

The ranking models weigh the neural models' scores, so they learn from questions that those have not seen.
"""

import json
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from adjutant.datafiles import read_jsonl
from adjutant.library.document import Article, Contents, Document
from adjutant.library.readers import read
from adjutant.search.gists import Gists

Row = dict[str, Any]

OFFICES = sorted(Path(__file__).with_name("own_answers").glob("*.jsonl"))
HELD_OUT_OFFICES = ("conscription-office", "recall-centre", "town-hall")
_QUESTIONS = Path(__file__).with_name("questions")
# Every article for the ranking models must be encoded, so their questions are from a few ministries.
_RANKED_MINISTRIES = ("finance", "transport", "education")
_SATELLITES, _LONGEST_SATELLITE = 3, 60  # for each cited regulation; articles


@dataclass(frozen=True)
class Corpus:
    """A library and its questions."""

    name: str
    documents: list[Contents]
    questions: list[Row]
    held_out: list[Row] = field(default_factory=list)
    gists: Gists = field(default_factory=Gists)


def corpora(outside: Path, gists: Gists) -> Iterator[Corpus]:
    """A ministry's questions are put to all of its regulations, as `import --category` takes them."""
    export = [c for name in ("ChLaw", "ChOrder") for c in read(outside / "regulations" / f"{name}.json.zip")]
    for path in sorted(_QUESTIONS.glob("*.jsonl")):
        if path.stem != "military":
            questions, held_out = _questions(path.stem)
            categories = {row["category"] for row in questions}
            documents = [c for c in export if not c.repealed and any(k in c.document.category for k in categories)]
            yield Corpus(path.stem, documents, questions, held_out)
    defence, (military, held_out) = read(outside / "regulations" / "defence.json"), _questions("military")
    yield Corpus("military", defence, military[1::2], held_out, gists)
    yield Corpus("military-without-gists", defence, military[::2] + _of_gists(defence, gists))
    yield Corpus("stard", read(outside / "stard" / "documents.jsonl"), *_stard(outside))
    yield Corpus("cmrc", _cmrc(outside), read_jsonl(outside / "cmrc" / "single.jsonl"))
    yield _offices()


def write_held_out(outside: Path, folder: Path) -> None:
    """As folders that `adjutant train-ranker --also` reads."""
    ministries = [row for name in _RANKED_MINISTRIES for row in _questions(name)[1]]
    laws = _laws_for(ministries, outside / "regulations")
    for name, rows, file, documents in (
        ("ministries", [row for row in ministries if _cites_only(row, laws)], "documents.json", _json(laws)),
        ("military", _questions("military")[1], None, b""),
        ("stard", _stard(outside)[1], "documents.jsonl", (outside / "stard" / "documents.jsonl").read_bytes()),
    ):
        (folder / name).mkdir(parents=True, exist_ok=True)
        if file:
            (folder / name / file).write_bytes(documents)
        sets: dict[str, list[Row]] = {}
        for row in rows:
            sets.setdefault(
                "followups" if "history" in row else "single" if row["gold"] else "unanswerable", []
            ).append(row)
        for kind, some in sets.items():
            (folder / name / f"{kind}.jsonl").write_bytes(b"".join(_json(row) + b"\n" for row in some))


def _questions(name: str) -> tuple[list[Row], list[Row]]:
    return _divided(read_jsonl(_QUESTIONS / f"{name}.jsonl"), 5 if name in (*_RANKED_MINISTRIES, "military") else 0)


def _stard(outside: Path) -> tuple[list[Row], list[Row]]:
    return _divided(read_jsonl(outside / "stard" / "train" / "single.jsonl"), 4)


def _divided(rows: Iterable[Row], one_in: int) -> tuple[list[Row], list[Row]]:
    """The questions for tuning, and those held out. A conversation stays together."""
    parts: tuple[list[Row], list[Row]] = [], []
    for row in rows:
        opening = row.get("history", [row["question"]])[0]
        parts[bool(one_in) and zlib.crc32(opening.encode()) % one_in == 0].append(row)
    return parts


def _of_gists(documents: list[Contents], gists: Gists) -> list[Row]:
    """One question of each gist, since gists are less like people's questions than the others are."""
    return [
        {"question": gist.questions[0], "gold": [{"document": contents.document.name, "article": article.label}]}
        for contents in documents
        for article in contents.articles
        if (gist := gists.of(contents.document.name, article)) and gist.questions
    ]


def _offices() -> Corpus:
    """Everyday rules, asked about in other words than their own. The entries' titles would give the words away."""
    documents, questions = [], []
    for number, path in enumerate(path for path in OFFICES if path.stem not in HELD_OUT_OFFICES):
        name, rows = f"手冊{number}", read_jsonl(path)
        articles = tuple(Article(str(label), row["text"]) for label, row in enumerate(rows))
        documents.append(Contents(Document(name, name), articles))
        for article, row in zip(articles, rows, strict=True):
            gold = [{"document": name, "article": article.label}]
            questions += [{"question": text, "gold": gold} for text in (row["title"], *row["rewordings"])]
    return Corpus("offices", documents, questions)


def _cmrc(outside: Path) -> list[Contents]:
    with tempfile.TemporaryDirectory() as folder:
        named = Path(folder) / "documents.jsonl"
        rows = (row for row in read_jsonl(outside / "cmrc" / "documents.jsonl") if row["document"].strip())
        named.write_bytes(b"\n".join(map(_json, rows)))
        return read(named)


def _json(value: Row) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def _cites_only(row: Row, export: Row) -> bool:
    return {gold["document"] for gold in row["gold"]} <= {law["LawName"].strip() for law in export["Laws"]}


def _laws_for(questions: Sequence[Row], folder: Path) -> Row:
    """An export of the regulations that the questions cite first, each with some that were made under it."""
    exports = [
        json.loads(zipfile.Path(folder / f"{name}.zip", name).read_bytes()) for name in ("ChLaw.json", "ChOrder.json")
    ]
    live = (law for export in exports for law in export["Laws"] if not (law.get("LawAbandonNote") or "").strip())
    laws = {law["LawName"].strip(): law for law in live}
    articles = {name: [a for a in law["LawArticles"] if a["ArticleType"] == "A"] for name, law in laws.items()}
    cited = {gold["document"] for row in questions for gold in row["gold"][:1]} & laws.keys()
    others = sorted(laws.keys() - cited, key=lambda name: zlib.crc32(name.encode()))
    openings = {n: articles[n][0]["ArticleContent"][:120] for n in others if 0 < len(articles[n]) <= _LONGEST_SATELLITE}
    satellites = {name for law in cited for name in [n for n in openings if law in openings[n]][:_SATELLITES]}
    return {"UpdateDate": exports[0]["UpdateDate"], "Laws": [laws[name] for name in sorted(cited | satellites)]}
