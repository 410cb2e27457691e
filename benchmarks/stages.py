"""What each stage adds: the table of docs/evaluation.md. The library must hold the documents asked about."""

import argparse
import shutil
import tempfile
from pathlib import Path

from rich.console import Console
from rich.progress import track

from adjutant.dialogue.assistant import Assistant
from adjutant.evaluation.figures import figures
from adjutant.evaluation.questions import Item, read_items
from adjutant.evaluation.trials import DEPTH, Trial, gold_ranks
from adjutant.ranking.candidate import by_article
from adjutant.reply import Reply
from adjutant.settings import Settings
from adjutant.storage.database import database_url

# Title, settings, data left out, and the stage to stop at. A row that stops early cannot decline.
ROWS = [
    ("BM25", {"recipe": "bm25"}, (), None),
    ("The paper's recipe", {"recipe": "paper"}, (), None),
    ("BM25, glossary and citations", {"reranker": "off"}, ("gists",), "Retrieval"),
    ("+ gists", {"reranker": "off"}, (), "Retrieval"),
    ("+ LambdaMART", {"reranker": "off"}, (), "LambdaMART"),
    ("+ confidence (`ADJUTANT_RERANKER=off`)", {"reranker": "off"}, (), None),
    ("+ both neural models (the default)", {}, (), None),
    ("The default without gists", {}, ("gists",), None),
]


def trial(assistant: Assistant, item: Item, stop: str | None) -> Trial:
    reply = Reply.plain("no_answer", "") if stop else assistant.hear(item.question)[0]
    if item.set != "single":
        return Trial(item, reply, 0.0)
    search, pipeline = assistant.search(item.question), assistant.pipeline
    ranked = next(ranked for stage, ranked in pipeline.steps(search) if stage.title == stop) if stop else None
    return Trial(
        item, reply, 0.0, ranks=gold_ranks(item, by_article(pipeline.rank(search) if ranked is None else ranked))
    )


def row(assistant: Assistant, items: list[Item], stop: str | None) -> list[str]:
    trials = [trial(assistant, item, stop) for item in items if item.set in ("single", "unanswerable")]
    every, lay = figures(trials), figures([each for each in trials if each.item.style == "lay"])
    values = [every["single.ranked_first"], lay["single.ranked_first"], every[f"single.ndcg@{DEPTH}"]]
    if not stop:
        values += [every["single.right"], every["single.wrong"], every["unanswerable.withheld"]]
    return [f"{figure.value:.3f}" for figure in values] + [""] * (6 - len(values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    items, settings = read_items(parser.parse_args().folder), Settings.load()
    lines = ["| Configuration | First | First, lay | NDCG@10 | `right` | `wrong` | `withheld` |", "|---" * 7 + "|"]
    with tempfile.TemporaryDirectory() as scratch:
        # Other gists mean another index, which must not displace the home's own.
        for kept in ("models", "vectors"):
            (Path(scratch) / kept).symlink_to(settings.home / kept)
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
