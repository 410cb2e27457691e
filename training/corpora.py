"""The training questions with the documents that they are about, divided between the neural models and the later ones.

The ranking models weigh the neural models' scores, so they learn from questions that those have not seen.
"""

import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from adjutant.datafiles import read_jsonl

Row = dict[str, Any]

_QUESTIONS = Path(__file__).with_name("questions")
# For each cited regulation. Every article for the ranking models must be encoded, so they get fewer.
_MOST_SATELLITES = {"tuning": 10, "ranking": 4}
_LONGEST_SATELLITE = 60  # articles


@dataclass(frozen=True)
class Corpus:
    """Questions, and the name and content of the file of their documents."""

    questions: list[Row]
    file: str
    documents: bytes

    def write(self, folder: Path) -> Path:
        """As a folder that `adjutant train-ranker --also` reads."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.file).write_bytes(self.documents)
        for name, answerable in (("single", True), ("unanswerable", False)):
            (folder / f"{name}.jsonl").write_bytes(_lines(r for r in self.questions if bool(r["gold"]) == answerable))
        return folder


def corpora(shared: Path) -> Iterator[tuple[str, Corpus]]:
    """Each by its folder: under `tuning/` for the neural models, and under `ranking/` for the later ones."""
    fields = {path.stem: read_jsonl(path) for path in sorted(_QUESTIONS.glob("*.jsonl"))}
    military = [row for name, rows in fields.items() if name.startswith("military") for row in rows]
    civil = [name for name in fields if not name.startswith("military")]
    export = _export(shared / "regulations")
    for use, held_out in (("tuning", False), ("ranking", True)):
        # Whole fields are held out, as a user's field is.
        rows = [row for name in civil if _one_in(5, name) == held_out for row in fields[name]]
        yield f"{use}/ministries", Corpus(rows, "documents.json", _laws_for(rows, export, _MOST_SATELLITES[use]))
        for name, questions, documents in (
            ("military", military, shared / "regulations" / "defence.json"),
            ("stard", read_jsonl(shared / "stard" / "train" / "single.jsonl"), shared / "stard" / "documents.jsonl"),
        ):
            rows = [row for row in questions if _one_in(4, row["question"]) == held_out]
            yield f"{use}/{name}", Corpus(rows, f"documents{documents.suffix}", documents.read_bytes())
    named = _lines(row for row in read_jsonl(shared / "cmrc" / "documents.jsonl") if row["document"].strip())
    yield "tuning/cmrc", Corpus(read_jsonl(shared / "cmrc" / "single.jsonl"), "documents.jsonl", named)


def _one_in(count: int, key: str) -> bool:
    return zlib.crc32(key.encode()) % count == 0


def _lines(rows: Iterable[Row]) -> bytes:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def _export(folder: Path) -> Row:
    exports = []
    for name in ("ChLaw.json", "ChOrder.json"):
        with zipfile.ZipFile(folder / f"{name}.zip") as archive:
            exports.append(json.loads(archive.read(name)))
    live = [law for export in exports for law in export["Laws"] if not (law.get("LawAbandonNote") or "").strip()]
    return {"UpdateDate": exports[0]["UpdateDate"], "Laws": live}


def _laws_for(questions: Sequence[Row], export: Row, most: int) -> bytes:
    """The regulations that the questions cite, each with some that were made under it and repeat its words."""
    laws = {law["LawName"].strip(): law for law in export["Laws"]}
    articles = {name: [a for a in law["LawArticles"] if a["ArticleType"] == "A"] for name, law in laws.items()}
    cited = {gold["document"] for row in questions for gold in row["gold"]} & laws.keys()
    others = sorted((name for name in laws.keys() - cited), key=lambda name: zlib.crc32(name.encode()))
    openings = {n: articles[n][0]["ArticleContent"][:120] for n in others if 0 < len(articles[n]) <= _LONGEST_SATELLITE}
    satellites = {name for law in cited for name in [n for n in openings if law in openings[n]][:most]}
    return json.dumps(
        export | {"Laws": [laws[name] for name in sorted(cited | satellites)]}, ensure_ascii=False
    ).encode()
