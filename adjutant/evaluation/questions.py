"""Question files: single, followups, ambiguous, unanswerable and conversations, each in JSON Lines."""

from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from adjutant.datafiles import read_jsonl
from adjutant.errors import AdjutantError
from adjutant.text.trimming import unspaced

SETS = ("single", "followups", "ambiguous", "unanswerable", "conversations")


@dataclass(frozen=True)
class Gold:
    """An article that answers, and the words of it that do."""

    document: str
    article: str
    answer: str = ""

    def is_at(self, document: str, article: str) -> bool:
        return self.document == document and unspaced(self.article) == unspaced(article)


@dataclass(frozen=True)
class Item:
    """One line of a question file. `set` is the file's name."""

    set: str
    question: str
    gold: tuple[Gold, ...] = ()
    history: tuple[str, ...] = ()
    reply: str = ""  # what the user says when asked back
    style: str = ""
    kind: str = ""
    intent: str = ""
    every: bool = False  # whether each gold article is needed, as for two questions in one message

    def grade(self, document: str, article: str, text: str) -> int:
        """2 for a gold article quoted with its answer, 1 for a gold article, otherwise 0."""
        return max((1 + (gold.answer in text) for gold in self.gold if gold.is_at(document, article)), default=0)


def read_items(folder: Path) -> list[Item]:
    items = []
    for name in SETS:
        path = folder / f"{name}.jsonl"
        for row in read_jsonl(path) if path.exists() else ():
            try:
                items.append(_item(name, row))
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                fault = f"lacks the field {error}" if isinstance(error, KeyError) else f"is no question ({error})"
                raise AdjutantError(f"{path}: {row} {fault}. docs/evaluation.md gives the form.") from error
    if not items:
        raise AdjutantError(f"{folder} holds no questions. It needs one of: {', '.join(f'{s}.jsonl' for s in SETS)}.")
    return items


def _item(name: str, row: dict[str, Any]) -> Item:
    gold = tuple(Gold(g["document"], g["article"], g.get("answer") or "") for g in row.get("gold") or ())
    labels = {key: row[key] for key in ("reply", "style", "kind", "intent", "every") if row.get(key)}
    turns = row.get("turns") or (row.get("history") or []) + [row["question"]]
    texts = [*turns, *(text for each in gold for text in astuple(each))]
    if not isinstance(turns, list) or not all(isinstance(text, str) for text in texts):
        raise TypeError("turns are a list, and each turn and each field of `gold` is a string")
    return Item(name, turns[-1], gold, tuple(turns[:-1]), **labels)
