"""The command's entry point. Each module imports its heavy dependencies only when one of its commands runs."""

import gc
import sys

import typer

from adjutant.cli import (
    asking,
    changes,
    clerks,
    conversations,
    documents,
    gists,
    importing,
    maintenance,
    projects,
    serving,
    understanding,
    vectors,
)
from adjutant.errors import AdjutantError
from adjutant.storage.faults import naming_storage_faults

app = typer.Typer(
    help="Answers Traditional Chinese questions by quoting your regulations and manuals.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_MODULES = (
    serving,
    asking,
    importing,
    documents,
    changes,
    vectors,
    gists,
    projects,
    conversations,
    clerks,
    maintenance,
    understanding,
)
for module in _MODULES:
    app.add_typer(module.app)


def main() -> None:
    # Most objects of a short run are modules and models, which stay: the collector need not keep walking them.
    gc.set_threshold(100_000)
    try:
        with naming_storage_faults():
            app()
    except AdjutantError as error:
        sys.exit(f"adjutant: {error}")
    except MemoryError:
        sys.exit("adjutant: there was not enough memory. Free some, or raise the limit on it, and try again.")
    finally:
        gc.freeze()  # nor walk them at the exit
