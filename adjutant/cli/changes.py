"""Showing what the recent imports changed."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from adjutant.cli.reports import counted, local_time, print_comparison
from adjutant.errors import AdjutantError
from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.library.history.store import History

app = typer.Typer()


@app.command()
def changes(
    number: Annotated[int | None, typer.Argument(help="An import's number. Without it, they are listed.")] = None,
    document: Annotated[str | None, typer.Option(help="Only this document, with every article that differs.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
) -> None:
    """List the recent imports, or show the articles that one of them added, changed and repealed."""
    from adjutant.library.history.comparison import Comparison, side_by_side
    from adjutant.library.history.store import History

    history = History(Settings.load())
    if number is None:
        if document is not None:
            raise AdjutantError("--document needs an import's number. `adjutant changes` lists them.")
        _list(history, as_json)
        return
    history.find(number)
    for change in history.documents(number) if document is None else [history.document(number, document)]:
        counted_only = document is None and change.how == "added"
        comparison = Comparison(change, []) if counted_only else history.compared(change)
        if as_json:
            articles = None if comparison.articles is None else list(map(side_by_side, comparison.articles))
            print(json.dumps(change.as_json() | {"articles": articles}, ensure_ascii=False))
        else:
            print_comparison(comparison)


def _list(history: "History", as_json: bool) -> None:
    imports = history.imports()
    for each in imports:
        if as_json:
            print(json.dumps(each.as_json()))
        else:
            documents, articles = counted(each.documents), counted(vars(each.articles))
            print(
                each.id,
                local_time(each.at),
                each.occasion,
                f"documents: {documents}",
                f"articles: {articles}",
                sep="\t",
            )
    if not imports:
        print("No import is on record yet.", file=sys.stderr)
