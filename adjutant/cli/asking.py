"""Commands that use the assistant without a server."""

import gc
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from adjutant.errors import AdjutantError
from adjutant.settings import BUNDLED_PROJECT, Settings

app = typer.Typer()


@app.command()
def ask(text: str, as_json: Annotated[bool, typer.Option("--json", help="Print the reply as JSON.")] = False) -> None:
    """Answer one question, with no server."""
    gc.disable()  # nearly all that one turn makes is still in use when it ends
    from adjutant.neural.vocabulary import load_vocabulary_ahead

    settings = Settings.load()
    load_vocabulary_ahead(settings)
    from adjutant.dialogue.assistant import Assistant

    reply, _ = Assistant(settings).hear(text)
    print(json.dumps(reply.as_json(), ensure_ascii=False, indent=2) if as_json else reply.text)


@app.command()
def evaluate(
    folder: Annotated[Path, typer.Argument(help="Holds single.jsonl and the other question files.")],
    report: Annotated[Path, typer.Option(help="Where to write the HTML report.")] = Path("results/evaluation.html"),
    url: Annotated[str | None, typer.Option(help="Ask the assistant that is running there, over REST.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Score the assistant on questions with known answers, and write a report of the failures."""
    from adjutant.dialogue.assistant import Assistant
    from adjutant.evaluation.figures import as_table, figures
    from adjutant.evaluation.questions import read_items
    from adjutant.evaluation.report import write_report
    from adjutant.evaluation.running import RunningAssistant
    from adjutant.evaluation.trials import run_trials
    from adjutant.server.settings import ServerSettings

    items = read_items(folder)
    if url:
        token = ServerSettings.load().rest_token
        trials = run_trials(RunningAssistant(url, token.get_secret_value() if token else None), items)
    else:
        trials = run_trials(Assistant(Settings.load()), items)
    table = figures(trials)
    print(
        json.dumps({name: asdict(figure) for name, figure in table.items()}, indent=2) if as_json else as_table(table)
    )
    write_report(report, trials)
    print(f"The report is in {report}.", file=sys.stderr if as_json else sys.stdout)


@app.command()
def train_ranker(
    also: Annotated[list[Path] | None, typer.Option(help="A further folder of questions. May be repeated.")] = None,
) -> None:
    """Retrain the ranking models in data/models from the questions in data/ranking."""
    from adjutant.ranking.recipes import load_scorer
    from adjutant.training.rankers import train_rankers

    settings = Settings.load()
    if settings.project == BUNDLED_PROJECT and not (BUNDLED_PROJECT / "pyproject.toml").exists():
        raise AdjutantError("This would change the installed package. Run it in a project made by `adjutant init`.")
    train_rankers(settings, load_scorer(settings), print, also or ())
