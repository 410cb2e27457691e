"""What each stage adds: the table of docs/evaluation.md. The library must hold the documents asked about."""

import argparse
import math
import shutil
import tempfile
from pathlib import Path
from statistics import mean

from rich.console import Console
from rich.progress import track

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.followups import Completed
from adjutant.evaluation.questions import Item, read_items
from adjutant.evaluation.trials import DEPTH, grade
from adjutant.ranking.candidate import by_article
from adjutant.settings import Settings
from adjutant.storage.database import database_url

# Title, settings, data left out, and the stage to stop at. A row that stops early cannot decline.
ROWS = [
    ("BM25", {"recipe": "bm25"}, (), None),
    ("The paper's recipe", {"recipe": "paper"}, (), None),
    ("BM25 + glossary", {"reranker": "off"}, ("gists",), "BM25"),
    ("+ gists", {"reranker": "off"}, (), "BM25"),
    ("+ LambdaMART", {"reranker": "off"}, (), "LambdaMART"),
    ("+ confidence (`ADJUTANT_RERANKER=off`)", {"reranker": "off"}, (), None),
    ("+ cross-encoder (the default)", {}, (), None),
    ("The default without gists", {}, ("gists",), None),
]


def ranks(assistant: Assistant, items: list[Item], stop: str | None) -> list[float]:
    now, found = assistant.situation(), []
    for item in items:
        question = now.questions.question(Completed(item.question), assistant.parse(item.question))
        stages = dict(now.recipe.stages(now.shelf, question, lambda _: True))
        articles = by_article(stages[stop] if stop else list(stages.values())[-1])
        found.append(next((i for i, clauses in enumerate(articles) if item.grade(*clauses[0].citation, "")), math.inf))
    return found


def row(assistant: Assistant, items: list[Item], stop: str | None) -> list[str]:
    single = [item for item in items if item.set == "single"]
    found = ranks(assistant, single, stop)
    values = [
        mean(rank == 0 for rank in found),
        mean(rank == 0 for rank, item in zip(found, single, strict=True) if item.style == "lay"),
        mean(1 / math.log2(rank + 2) if rank < DEPTH else 0 for rank in found),
    ]
    if not stop:
        grades = [grade(item, assistant.hear(item.question)[0]) for item in single]
        kinds = [assistant.hear(item.question)[0].kind for item in items if item.set == "unanswerable"]
        values += [mean(map(bool, grades)), mean(g == 0 for g in grades), mean(kind != "answer" for kind in kinds)]
    return [f"{value:.3f}" for value in values] + [""] * (6 - len(values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    items, settings = read_items(parser.parse_args().folder), Settings.load()
    lines = ["| Configuration | First | First, lay | NDCG@10 | `right` | `wrong` | `withheld` |", "|---" * 7 + "|"]
    with tempfile.TemporaryDirectory() as scratch:
        # Other gists mean another index, which must not displace the home's own.
        (Path(scratch) / "models").symlink_to(settings.home / "models")
        for title, changes, without, stop in track(ROWS, "Configurations", console=Console(stderr=True)):
            project = Path(scratch) / "-".join(("project", *without))
            if not project.exists():
                shutil.copytree(settings.data, project / "data", ignore=shutil.ignore_patterns(*without))
                shutil.copy(settings.project / "config.yml", project)
            place = {"project": project, "home": Path(scratch), "database_url": database_url(settings)}
            cells = row(Assistant(settings.copy(update=changes | place)), items, stop)
            lines.append(f"| {' | '.join((title, *cells))} |")
    print("\n".join(lines))


if __name__ == "__main__":
    main()
