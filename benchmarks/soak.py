"""Many users at once.

    python -m benchmarks.soak [PART ...] [--work WORK]

In `paced` each sends every five seconds from a moment of their own, and in `together` all from the same instant. In
`flat-out` each sends as fast as replies come. It fails unless every message gets its own reply or "busy", and the log
holds exactly what each user was told.
"""

import random
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count, cycle, takewhile
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from adjutant.library.logged_replies import as_logged
from adjutant.server.conversations.log import TurnLog
from adjutant.server.settings import assistant_id
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from benchmarks import driving
from benchmarks.people import prepared
from benchmarks.rows import chosen, heading, ratio, row, times

PARTS = ("paced", "together", "flat-out")
_PACE = 5.0  # seconds
_IDLE_TURNS, _IDLE_USERS = 100, 10


@dataclass(frozen=True)
class Exchange:
    text: str
    seconds: float
    reply: dict[str, Any]
    recipients: set[str]

    @property
    def busy(self) -> bool:
        return self.reply.get("reason") == "busy"


def moments(part: str, sender: str, start: float, until: float) -> Iterator[float]:
    """When a user sends. One who is paced keeps to the clock, however long a reply took."""
    phase = random.Random(sender).uniform(0, _PACE) if part == "paced" else 0
    every = iter(time.monotonic, None) if part == "flat-out" else count(start + phase, _PACE)
    return takewhile(lambda moment: moment < until, every)


def user(bot: driving.Bot, sender: str, questions: Iterator[str], when: Iterable[float]) -> list[Exchange]:
    exchanges = []
    for moment, text in zip(when, questions, strict=False):
        time.sleep(max(moment - time.monotonic(), 0))
        seconds, messages = bot.say(text, sender)
        exchanges.append(Exchange(text, seconds, driving.reply_of(messages), {m["recipient_id"] for m in messages}))
        if exchanges[-1].busy:
            time.sleep(1)
    return exchanges


def faults(sender: str, exchanges: list[Exchange], log: TurnLog, others_questions: set[str]) -> int:
    served = [exchange for exchange in exchanges if not exchange.busy]
    logged = log.history(log.pseudonym("rest", sender), len(exchanges) + 1)
    unlike_the_log = [(turn.text, turn.reply) for turn in logged] != [(e.text, as_logged(e.reply)) for e in served]
    return unlike_the_log + sum(
        e.reply["kind"] == "error" or e.recipients != {sender} or e.reply["question"] in others_questions
        for e in served
    )


def crowd(part: str, bot: driving.Bot, own: dict[str, Iterator[str]], seconds: int) -> dict[str, list[Exchange]]:
    start = time.monotonic() + 0.5
    with ThreadPoolExecutor(len(own)) as pool:
        runs = {
            name: pool.submit(user, bot, f"{part}-{name}", texts, moments(part, name, start, start + seconds))
            for name, texts in own.items()
        }
    return {name: run.result() for name, run in runs.items()}


def report(part: str, results: Iterable[list[Exchange]], idle: list[float], seconds: int) -> None:
    exchanges = [exchange for each in results for exchange in each]
    served = [exchange.seconds for exchange in exchanges if not exchange.busy]
    busy, slower = len(exchanges) - len(served), np.percentile(served, 95) / np.percentile(idle, 95)
    sides = f"{len(served) / seconds:.0f}/s; {times(served)}", f"idle: {times(idle)}"
    if part == "flat-out":
        row(f"{part}: p95", *sides, slower)
    else:
        ratio(f"{part}: p95", *sides, slower, 3)
    ratio(f'{part}: told "busy"', str(busy), f"{len(exchanges)} messages", busy / len(exchanges), 0)


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}. All, unless named.")] = None,
    work: Path | None = None,
    users: int = 50,
    seconds: Annotated[int, typer.Option(help="For each part.")] = 100,
) -> None:
    parts = chosen(parts, PARTS)
    questions, wrong = driving.load_questions(), 0
    random.Random(0).shuffle(questions)
    # No two users ask the same question, so a reply shows whose it is.
    own = {f"user{number}": questions[_IDLE_TURNS + number :: users] for number in range(users)}
    heading()
    with (
        driving.working_folder(work) as folder,
        driving.copy_of(prepared(folder, "defence")) as home,
        driving.assistant(home) as bot,
    ):
        settings, asking = Settings(home=home), {name: cycle(texts) for name, texts in own.items()}
        log = TurnLog(open_database(settings), assistant_id(settings))
        idle = [driving.answered(bot, text, f"idle{n % _IDLE_USERS}") for n, text in enumerate(questions[:_IDLE_TURNS])]
        for part in parts:
            results = crowd(part, bot, asking, seconds)
            report(part, results.values(), idle, seconds)
            wrong += sum(faults(f"{part}-{n}", results[n], log, set(questions) - set(own[n])) for n in own)
        peak = bot.peak_megabytes()
    ratio("Errors, lost turns and other users' replies", str(wrong), "", wrong, 0)
    ratio("Peak memory of all processes, GB", f"{peak:.0f} MB", "", peak / 1000, 1.3)
    raise typer.Exit(bool(wrong))


if __name__ == "__main__":
    typer.run(main)
