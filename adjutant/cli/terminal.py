"""Progress and questions, for the commands that change the library."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from adjutant.library.options import Choice, Progress

if TYPE_CHECKING:
    from adjutant.library.changes.report import Refusal

_ANSWERS: dict[str, Choice] = {"r": "replace", "replace": "replace", "k": "keep", "keep": "keep"}
_ANSWERS |= dict.fromkeys(("c", "cancel"), "refuse")


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A live line on a terminal. In a log, each new kind of step, and a line every few seconds."""
    last = ("", 0.0)

    def log(step: str) -> None:
        nonlocal last
        if step.split()[0] != last[0] or time.monotonic() - last[1] > 5:
            last = (step.split()[0], time.monotonic())
            print(step, file=sys.stderr)

    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("Starting") as status:
            yield lambda step: status.update(Text(step))
    else:
        yield log


def ask_about(refusals: Iterable["Refusal"]) -> dict[str, Choice]:
    """The answers that let a refused change go ahead, by question. Only someone at a terminal is asked."""
    answers: dict[str, Choice] = {}
    for refusal in refusals:
        if refusal.question and sys.stdin.isatty() and sys.stderr.isatty():
            print(f"{refusal.file}: {refusal.cause}", file=sys.stderr)
            typed = ""
            while typed not in _ANSWERS:
                typed = typer.prompt("[r]eplace, [k]eep both or [c]ancel", "c", err=True).strip().lower()
            answers[refusal.question] = _ANSWERS[typed]
    return {question: choice for question, choice in answers.items() if choice != "refuse"}
