"""Many users at once, each sending as fast as replies come: python -m benchmarks.soak

Fails unless every message gets its own reply or "busy", and the log holds exactly what each user was told.
"""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from adjutant.library.logged_replies import as_logged
from adjutant.server.conversations.log import TurnLog
from adjutant.server.settings import assistant_id
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from benchmarks import driving
from benchmarks.speed import times


@dataclass(frozen=True)
class Exchange:
    text: str
    seconds: float
    reply: dict[str, Any]
    recipients: set[str]


def user(bot: driving.Bot, sender: str, questions: list[str], until: float) -> list[Exchange]:
    chance, exchanges = random.Random(sender), []
    while time.monotonic() < until:
        seconds, messages = bot.say(text := chance.choice(questions), sender)
        reply = driving.reply_of(messages)
        exchanges.append(Exchange(text, seconds, reply, {message["recipient_id"] for message in messages}))
        if reply.get("reason") == "busy":
            time.sleep(1)
    return exchanges


def faults(sender: str, exchanges: list[Exchange], log: TurnLog, others_questions: set[str]) -> int:
    served = [exchange for exchange in exchanges if exchange.reply.get("reason") != "busy"]
    logged = log.history(log.pseudonym("rest", sender), len(exchanges) + 1)
    unlike_the_log = [(turn.text, turn.reply) for turn in logged] != [(e.text, as_logged(e.reply)) for e in served]
    return unlike_the_log + sum(
        e.reply["kind"] == "error" or e.recipients != {sender} or e.reply["question"] in others_questions
        for e in served
    )


def main(users: int = 50, seconds: int = 300) -> None:
    questions = driving.load_questions()
    # No two users ask the same question, so a reply shows whose it is.
    own = {f"user{number}": questions[number::users] for number in range(users)}
    with tempfile.TemporaryDirectory() as scratch:
        driving.prepare_home(home := Path(scratch, "home"))
        with driving.assistant(home) as bot, ThreadPoolExecutor(users) as pool:
            print(f"{users} users for {seconds} s...", flush=True)
            until = time.monotonic() + seconds
            runs = {sender: pool.submit(user, bot, sender, texts, until) for sender, texts in own.items()}
            results = {sender: run.result() for sender, run in runs.items()}
            peak = bot.peak_megabytes()
        settings = Settings.load()
        log = TurnLog(open_database(settings), assistant_id(settings))
        wrong = sum(faults(sender, results[sender], log, set(questions) - set(own[sender])) for sender in own)
    for name, busy in (("Served", False), ("Busy", True)):
        groups = [[e.seconds for e in run if (e.reply.get("reason") == "busy") == busy] for run in results.values()]
        if taken := [turn for group in groups for turn in group]:
            print(f"{name}: {len(taken)} messages of {sum(map(bool, groups))} users; {times(taken)}")
    print(f"Errors, lost turns and other users' replies: {wrong}. Peak memory: {peak:.0f} MB.")
    raise typer.Exit(bool(wrong))


if __name__ == "__main__":
    typer.run(main)
