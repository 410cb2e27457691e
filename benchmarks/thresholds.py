"""Cross-validating the decision's thresholds: each set is scored with the values that are best on the other sets.

    python -m benchmarks.thresholds WORK

Each question is ranked once, as a first message, and a passage counts as right by its article alone.
"""

from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import typer
from rich.progress import track

from adjutant.dialogue.answer import decision
from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.project_data import ProjectData
from adjutant.evaluation.questions import Item, read_items
from adjutant.understanding.model import load_understanding
from benchmarks.people import SETS, prepared
from tests.support import QUESTIONS

_VALUES = {
    "ANSWER_FROM": (0.65, 0.7, 0.73, 0.76, 0.8),
    "RELATED_FROM": (0.3, 0.38, 0.45, 0.55),
    "_RELATED_LOGIT": (0.75, 1.1, 1.5),
    "_RELATED_IF_READ_WELL": (0.1, 0.2, 0.3),
    "_STORY": (28, 1000),
    "_RELATED_TO_A_STORY": (0.15, 0.26),
}
# What each outcome is worth. An unanswerable question that is answered counts as misled.
_WORTH = {"shown": 1.0, "right": 1.0, "misled": -3.0, "rightly declined": 1.0}
_SETS = {name: each for name, each in SETS.items() if name != "statute-book"} | {"questions": (QUESTIONS, "defence")}


def outcome(item: Item, decided: decision.Decision) -> list[bool]:
    gold = [item.grade(*finding.best.citation, "") > 0 for finding in decided.shown]
    answers, declines = decided.kind == "answer", decided.kind == "decline"
    return [any(gold), answers and gold[0], answers and not any(gold), declines and not item.gold]


def outcomes(work: Path, name: str, choices: list[dict[str, float]]) -> np.ndarray:
    """For each choice of thresholds, how many of the set's questions have each outcome, and how many there are."""
    folder, library = _SETS[name]
    settings = prepared(work, library)
    assistant, decide = Assistant(settings), ProjectData.load(settings, load_understanding(settings)).decider
    items = [item for item in read_items(folder) if item.set in ("single", "unanswerable")]
    searches = [assistant.search(item.question) for item in items]
    ranked = [(search.question, assistant.pipeline.rank(search)) for search in track(searches, name)]
    rows = []
    for choice in choices:
        with patch.multiple(decision, **choice):
            counts = np.sum([outcome(item, decide(*each)) for item, each in zip(items, ranked, strict=True)], axis=0)
        rows.append([*counts, len(items)])
    return np.array(rows)


def main(work: Path) -> None:
    choices = [dict(zip(_VALUES, values, strict=True)) for values in product(*_VALUES.values())]
    choices.insert(0, {name: getattr(decision, name) for name in _VALUES})
    counts = {name: outcomes(work, name, choices) for name in _SETS}
    worth = {name: table[:, :-1] @ list(_WORTH.values()) for name, table in counts.items()}
    print(f"| Questions | Shipped: {', '.join(_WORTH)} | Chosen on the other sets | Those values |\n{'|---' * 4}|")
    for name, table in counts.items():
        best = int(np.argmax(sum(worth[other] for other in worth if other != name)))
        cells = [", ".join(map(str, table[row, :-1])) for row in (0, best)]
        print(f"| {table[0, -1]} of {name} | {' | '.join(cells)} | {', '.join(map(str, choices[best].values()))} |")
    print(f"Best on all sets: {choices[int(np.argmax(sum(worth.values())))]}")


if __name__ == "__main__":
    typer.run(main)
