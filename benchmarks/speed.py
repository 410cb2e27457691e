"""Adjutant's speed and memory beside its baselines.

    python -m benchmarks.speed [PART ...] [--work WORK]

WORK keeps a home for each library, as for benchmarks.people, so that importing and encoding are done once.
"""

import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from adjutant.evaluation.questions import Item, read_items
from adjutant.library.entries.entry import MOST_ENTRIES, Entry, Wording
from adjutant.library.entries.store import Entries
from adjutant.reply import MOST_CHARACTERS
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from benchmarks import driving
from benchmarks.baseline import Baseline
from benchmarks.doors import every_door
from benchmarks.driving import Bot, answered, reply_of
from benchmarks.people import SETS, prepared
from benchmarks.rows import chosen, heading, ratio, row, times
from tests.support import QUESTIONS

SENDERS = 16
_HUMAN_WRITTEN = ("labour", "courts", "military", "stard")
_progress = Console(stderr=True)


@dataclass(frozen=True)
class Run:
    work: Path
    questions: int  # of each set
    turns: int
    rounds: int

    def items(self, folder: Path) -> list[Item]:
        single = [item for item in read_items(folder) if item.set == "single"]
        return single[:: max(len(single) // self.questions, 1)][: self.questions]


def against_the_baseline(name: str, settings: Settings, items: list[Item]) -> tuple[list[float], list[float]]:
    """Each question is asked once over REST, and then of the baseline."""
    baseline = Baseline(settings)
    baseline.answer("替代役可以請喪假嗎")
    ours, theirs, right, baseline_right = [], [], 0, 0
    with driving.copy_of(settings) as home, driving.assistant(home) as bot:
        for item in track(items, name, console=_progress, transient=True, auto_refresh=False):
            seconds, messages = bot.say(item.question)
            ours.append(seconds)
            if (reply := reply_of(messages))["kind"] == "error":
                raise SystemExit(f"{item.question} was not answered: {messages}")
            for first in reply["passages"][:1]:
                right += any(gold.is_at(first["document"], first["article"]) for gold in item.gold)
            started = time.perf_counter()
            place = baseline.answer(item.question)
            theirs.append(time.perf_counter() - started)
            baseline_right += bool(place) and any(gold.is_at(*place) for gold in item.gold)
    sides = (f"{times(s)}; {n} of {len(items)} right first" for s, n in ((ours, right), (theirs, baseline_right)))
    ratio(f"A turn, {name}", *sides, mean(ours) / mean(theirs), 0.12)
    return ours, theirs


def people(run: Run) -> None:
    sides = [
        against_the_baseline(name, prepared(run.work, SETS[name][1]), run.items(SETS[name][0]))
        for name in _HUMAN_WRITTEN
    ]
    ours, theirs = ([seconds for each in side for seconds in each] for side in zip(*sides, strict=True))
    ratio("A turn, all human-written", times(ours), times(theirs), mean(ours) / mean(theirs), 0.12)


def written(run: Run) -> None:
    against_the_baseline("model-written", prepared(run.work, "defence"), run.items(QUESTIONS))


def doors(run: Run) -> None:
    """Short questions are dealt in turn. Long messages differ sixfold in cost, so every door gets the same ones."""
    questions = cycle(driving.load_questions())

    def longest() -> str:
        return "".join(islice(cycle(list(islice(questions, 20))), MOST_CHARACTERS))[:MOST_CHARACTERS]

    with driving.copy_of(prepared(run.work, "defence")) as home, every_door(home) as (bot, opened):
        short = [[say(next(questions)) for say in opened.values()] for _ in range(run.questions)]
        texts = [longest() for _ in range(max(run.questions // 5, 1))]
        # Or the first door alone would pay for reading the articles that they find.
        for text in texts:
            answered(bot, text)
        long = [[say(text) for say in opened.values()] for text in texts]
        peak = bot.peak_megabytes()
    rest = [seconds[0] for seconds in short]
    for length, rounds in (("short", short), (f"{MOST_CHARACTERS:,} characters", long)):
        for name, seconds in zip(opened, zip(*rounds, strict=True), strict=True):
            row(f"{name}, {length}", times(seconds), "REST, short", mean(seconds) / mean(rest))
    ratio("Peak memory after the doors, GB", f"{peak:.0f} MB", "", peak / 1000, 1.3)


def entries(run: Run) -> None:
    """As many as there can be, against none. Their vectors are made behind the turns, and are waited for."""
    settings, load = prepared(run.work, "defence"), driving.load_questions()
    questions = [item.question for item in run.items(QUESTIONS)]
    with (
        driving.copy_of(settings) as plain,
        driving.copy_of(settings) as home,
        driving.assistant(plain) as without,
        driving.assistant(home) as bot,
    ):
        store = Entries(open_database(Settings(home=home)))
        asked = zip(range(MOST_ENTRIES), cycle(load), cycle(load[::-1]))
        store.save(Entry(f"第{n}連{one}", f"請洽第{n}連。{other}", (Wording(one),)) for n, one, other in asked)
        answered(bot, load[0])
        bot.wait_until_idle()
        ours, theirs = zip(*((answered(bot, text), answered(without, text)) for text in questions), strict=True)
        edited = []
        for entry, text in zip(store.all()[:5], cycle(questions)):
            store.undo(entry.id)
            edited.append(answered(bot, text))
        peak = bot.peak_megabytes()
    row(f"A turn with {MOST_ENTRIES:,} entries", times(ours), times(theirs), mean(ours) / mean(theirs))
    row("The turn after one is changed", times(edited), times(theirs), mean(edited) / mean(theirs))
    ratio("Peak memory with those entries, GB", f"{peak:.0f} MB", "", peak / 1000, 1.3)


def against_stock(bot: Bot, stock: Bot, questions: list[str], load: list[str]) -> None:
    ours, theirs = zip(*((answered(bot, text), answered(stock, text)) for text in questions), strict=True)
    sides = (f"{times(s)}; peak {b.peak_megabytes():.0f} MB" for s, b in ((ours, bot), (theirs, stock)))
    ratio("A turn, reranker off", *sides, mean(ours) / mean(theirs), 0.6)
    (rate, seconds), (stock_rate, stock_seconds) = (throughput(side, load) for side in (bot, stock))
    sides = (f"{r:.0f}/s; {times(s)}" for r, s in ((rate, seconds), (stock_rate, stock_seconds)))
    row(f"Messages a second, {SENDERS} senders", *sides, rate / stock_rate, "≥ 2", rate >= 2 * stock_rate)


def throughput(bot: Bot, questions: list[str]) -> tuple[float, list[float]]:
    """Each sender holds one conversation, and sends its next question when the last is answered."""

    def converse(texts: list[str]) -> list[float]:
        sender = uuid.uuid4().hex
        return [answered(bot, text, sender) for text in texts]

    started = time.perf_counter()
    with ThreadPoolExecutor(SENDERS) as pool:
        conversations = list(pool.map(converse, (questions[index::SENDERS] for index in range(SENDERS))))
    return len(questions) / (time.perf_counter() - started), [turn for turns in conversations for turn in turns]


def long_conversations(bot: Bot, questions: list[str]) -> None:
    """Five questions go round, so the turns around the 10th and the 300th ask the same ones."""
    early, late = [], []
    for start in range(0, 15, 5):
        sender = uuid.uuid4().hex
        seconds = [answered(bot, questions[start + turn % 5], sender) for turn in range(305)]
        early += seconds[5:15]
        late += seconds[295:305]
    ratio("Turn 300 against turn 10", times(late), times(early), mean(late) / mean(early), 1.2)


def long_use(bot: Bot, questions: list[str], turns: int) -> None:
    sizes = []
    asked = cycle(questions)
    for _ in track(range(10), f"{turns:,} turns", console=_progress, transient=True, auto_refresh=False):
        throughput(bot, list(islice(asked, turns // 10)))
        sizes.append(bot.megabytes())
    ends = f"{sizes[-1]:.0f} MB", f"{sizes[0]:.0f} MB after {turns // 10:,}"
    ratio(f"Memory after {turns:,} turns", *ends, sizes[-1] / sizes[0], 1.05)
    peak = bot.peak_megabytes()
    ratio("Peak memory of all processes, GB", f"{peak:.0f} MB", "", peak / 1000, 1.3)


def memory(run: Run) -> None:
    with driving.copy_of(prepared(run.work, "defence")) as home, driving.assistant(home) as bot:
        long_use(bot, driving.load_questions(), run.turns)


def stock(run: Run) -> None:
    """Beside a stock Rasa bot that only echoes."""
    load, ours, theirs = driving.load_questions(), [], []
    with driving.copy_of(prepared(run.work, "defence")) as home:
        driving.prepare_stock(folder := home.with_name("stock"))
        with driving.assistant(home, ADJUTANT_RERANKER="off") as bot:
            with driving.stock(folder) as other:
                against_stock(bot, other, [item.question for item in run.items(QUESTIONS)], load[: 10 * SENDERS])
            long_conversations(bot, load)
        for _ in range(run.rounds):
            with driving.assistant(home) as bot:
                ours.append(bot.start_seconds)
            with driving.stock(folder) as bot:
                theirs.append(bot.start_seconds)
    sides = (f"{median(seconds):.1f} s" for seconds in (ours, theirs))
    ratio("Start to first answer", *sides, median(ours) / median(theirs), 1.2)


PARTS: dict[str, Callable[[Run], None]] = {p.__name__: p for p in (people, written, doors, entries, memory, stock)}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}. All, unless named.")] = None,
    work: Path | None = None,
    questions: Annotated[int, typer.Option(help="How many of each set are asked.")] = 200,
    turns: Annotated[int, typer.Option(help="After how many memory is measured.")] = 10_000,
    rounds: Annotated[int, typer.Option(help="How many starts are timed.")] = 3,
) -> None:
    """Print one Markdown table. Smaller numbers make a quick trial."""
    parts = chosen(parts, PARTS)
    heading()
    with driving.working_folder(work) as folder:
        for name in parts:
            PARTS[name](Run(folder, questions, turns, rounds))


if __name__ == "__main__":
    typer.run(main)
