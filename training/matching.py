"""Learning when one of a unit's entries answers a question.

python -m training.matching texts WORK    # the examples for tuning the paraphraser
python -m training.matching pairs WORK    # those for tuning the matcher
python -m training.matching weights       # the logistic regressions, from the offices that tuning has not seen
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import typer
from rich.progress import track

from adjutant.datafiles import read_jsonl
from adjutant.dialogue.entries.judging import MODEL, NEURAL, Judge, closest, variant
from adjutant.dialogue.entries.review import Reviewer, Standing
from adjutant.dialogue.entries.shortlist import Near, Shortlist, gist_of
from adjutant.dialogue.entries.vectors import TextVectors
from adjutant.dialogue.project_data import ProjectData
from adjutant.library.entries.entry import Entry, Wording
from adjutant.neural.cross_encoder import CrossEncoder
from adjutant.neural.encoder import Encoder
from adjutant.neural.inputs import PADDING, PAIR_TOKENS
from adjutant.neural.sources import ENCODER, RERANKER
from adjutant.neural.weights import converted_folder
from adjutant.ranking.logit import Logit
from adjutant.settings import Settings
from adjutant.understanding.examples import read_examples
from adjutant.understanding.model import load_understanding
from adjutant.understanding.parse import QUESTION_INTENTS
from training.corpora import HELD_OUT_OFFICES, OFFICES

_QUESTIONS = Path(__file__).with_name("questions")
_STRAYS = {"military": 300, "others": 50, "chat": 15}  # messages for each office that none of its entries answers
_WITH_A_RIVAL = 0.6
# An entry that cites an article says little in the words of its question, so some are learnt without their text.
_WITHOUT_TEXT = 0.1

app = typer.Typer(help=__doc__)


def entry_of(row: dict[str, Any]) -> Entry:
    return Entry(row["title"], row["text"], tuple(map(Wording, row["wordings"])))


class Offices:
    """Puts each office's messages to its own entries."""

    def __init__(self) -> None:
        self.settings, self.chance = Settings.load(), random.Random(0)
        data = ProjectData.load(self.settings, load_understanding(self.settings))
        self._query, self._reviewer = data.slang.query, Reviewer(self.settings.data, data.facets)
        self.judge = Judge(self.settings, self._query, self._reviewer.sameness, data.answer_types)
        self.vectors = TextVectors(self.settings)
        chat = [e.text for e in read_examples(self.settings.data) if e.intent not in (None, "human", *QUESTION_INTENTS)]
        self._strays = {"military": [], "others": [], "chat": chat}
        for path in sorted(_QUESTIONS.glob("*.jsonl")):
            alone = (row["question"] for row in read_jsonl(path) if not row.get("history"))
            self._strays[path.stem if path.stem in self._strays else "others"] += alone

    def messages(
        self, path: Path, vectors: TextVectors | None
    ) -> Iterator[tuple[str, Standing | None, bool, list[Near]]]:
        """Each message, the entry that it was written for, whether that answers it, and its shortlist."""
        rows = read_jsonl(path)
        standings = self._reviewer.review(list(map(entry_of, rows)), [], False)
        live = [(row, standing) for row, standing in zip(rows, standings, strict=True) if not standing.fate]
        shortlist = Shortlist([standing for _, standing in live], vectors)
        asked = [
            (text, s, kind == "rewordings")
            for r, s in live
            for kind in ("rewordings", "near_misses")
            for text in r[kind]
        ]
        strays = [text for kind, count in _STRAYS.items() for text in self.chance.sample(self._strays[kind], count)]
        for text, standing, answers in track([*asked, *((text, None, False) for text in strays)], path.stem):
            yield text, standing, answers, shortlist(text, self._query(text), lambda _: True)


@app.command()
def texts(work: Path) -> None:
    encode, rows, places = Encoder(converted_folder(Settings.load(), ENCODER, tuned=False)).encode, [], []
    for office, path in enumerate(path for path in OFFICES if path.stem not in HELD_OUT_OFFICES):
        for entry, row in enumerate(read_jsonl(path)):
            for text in (row["title"], f"{row['title']} {row['text']}", *row["wordings"], *row["rewordings"]):
                rows.append(_padded(encode(text)))
                places.append((office, entry, text in row["rewordings"]))
    (work / "matching").mkdir(parents=True, exist_ok=True)
    np.savez(work / "matching" / "texts.npz", texts=np.array(rows), places=np.array(places))


def _padded(ids: list[int]) -> list[int]:
    return ids + [PADDING] * (PAIR_TOKENS - len(ids))


@app.command()
def pairs(work: Path) -> None:
    offices, rows, labels = Offices(), [], []
    encode, chance = CrossEncoder(converted_folder(offices.settings, RERANKER, tuned=False)).encode, offices.chance
    for path in (path for path in OFFICES if path.stem not in HELD_OUT_OFFICES):
        for text, own, answers, shortlist in offices.messages(path, offices.vectors):
            chosen = [next((near for near in shortlist if near.standing is own), Near(own, {}, []))] if own else []
            rivals = [near for near in shortlist if near.standing is not own][:1]
            chosen += rivals if rivals == shortlist[:1] or chance.random() < _WITH_A_RIVAL * answers else []
            for near in chosen:
                wording = closest(text, near)
                ids = encode(text, wording if chance.random() < _WITHOUT_TEXT else gist_of(near.standing, wording))
                rows.append(_padded(ids))
                labels.append(answers and near.standing is own)
    (work / "matching").mkdir(parents=True, exist_ok=True)
    np.savez(work / "matching" / "pairs.npz", pairs=np.array(rows), labels=np.array(labels))
    print(f"{len(rows)} pairs, of which {sum(labels)} are right.")


@app.command()
def weights() -> None:
    offices, models = Offices(), {}
    for vectors in (offices.vectors, None):
        rows, right = [], []
        for path in (path for path in OFFICES if path.stem in HELD_OUT_OFFICES):
            for text, own, answers, shortlist in offices.messages(path, vectors):
                rows += offices.judge.evidence(text, shortlist)
                right += [[answers and near.standing is own] for near in shortlist]
        for without in ((), NEURAL["matcher"]):
            inputs = [[{name: value for name, value in row.items() if name not in without}] for row in rows]
            models[variant(inputs[0][0])] = Logit.train(inputs, right).weights
    MODEL.write_text(json.dumps(models, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    app()
