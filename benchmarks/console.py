"""The console and the commands on conversations, with 20,000 logged turns and then with 200,000.

python -m benchmarks.console            # processor time at both sizes
python -m benchmarks.console --waits    # how long users wait during that work, by the clock, on an idle machine

With ADJUTANT_DATABASE_URL set to an empty PostgreSQL database it runs there, and counts only Adjutant's own time.
"""

import argparse
import json
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import requests
import sqlalchemy as sa

from adjutant.server.conversations.log import feedback, turns
from benchmarks.library import processor_time
from tests.running import Server
from tests.server.stored import database_of
from tests.web.clients import Clerk, Visitor

TURNS_A_USER = 5
# What each does on the sample handbook does not matter: their replies are only the stuff of the log.
ASKED = ("婚假可以請幾天", "喪假幾天", "請假", "病假要證明嗎", "可以帶手機嗎", "謝謝", "你好", "火星上有水嗎")
WORDS = "營區宿舍餐廳停車外送寵物獎金加班證明申請補助交通制服訓練體檢保險退伍眷屬郵件網路"


def made_up(examples: list[Any], first: int, count: int, days: int) -> Iterator[dict[str, Any]]:
    """Copies of real turns, by a hundred users at a time. Most wordings are typed once, and a few very often."""
    dice, start = random.Random(first), datetime.utcnow() - timedelta(days=days)
    for number in range(count):
        example, rejected = dice.choice(examples), dice.random() < 0.03
        subject = random.Random(int(dice.paretovariate(0.2)))
        text = "".join(WORDS[at : at + 2] for at in subject.sample(range(0, len(WORDS), 2), 4)) + "怎麼辦"
        reply = json.loads(example.reply) | {"question": text, "rejected": rejected}
        user = (first + number) // (100 * TURNS_A_USER) * 100 + dice.randrange(100)
        yield {"project": example.project, "conversation": f"web-{user:016x}", "channel": "web", "text": text} | {
            "at": start + timedelta(days=days) * (number + 1) / count,
            "kind": example.kind,
            "rejected": rejected,
            "reply": json.dumps(reply, ensure_ascii=False),
        }


def fill(database: sa.engine.Engine, size: int, days: int) -> None:
    with database.connect() as connection:
        examples = connection.execute(turns.select().order_by(turns.c.id).limit(len(ASKED))).all()
        count, last = connection.execute(sa.select(sa.func.count(), sa.func.max(turns.c.id))).one()
    rows = made_up(examples, count, size - count, days)
    while page := list(islice(rows, 5000)):
        with database.begin() as connection:
            connection.execute(turns.insert(), page)
    rated = sa.select(turns.c.id, turns.c.id % 40 > 0).where(turns.c.id > last, turns.c.id % 10 == 0)
    with database.begin() as connection:
        connection.execute(feedback.insert().from_select(["turn_id", "helpful"], rated))


class Bench:
    """One running assistant, with a clerk and a user who has been there from the start."""

    def __init__(self, server: Server, days: int) -> None:
        self.server, self.period = server, {"days": days + 1}
        self.clerk, self.visitor = Clerk(server), Visitor(server.url)
        for text in ASKED:
            self.visitor.say(text)
        server.say("你好", "api")

    def milliseconds(self, work: Callable[[], Any]) -> float:
        """Of processor time in the server's own process. Linux names another process's clock by its id."""
        clock = ~self.server.process.pid << 3 | 2
        began = time.clock_gettime(clock)
        work()
        return (time.clock_gettime(clock) - began) * 1000

    def get(self, path: str, **query: Any) -> None:
        self.clerk.get(path, **self.period | query).raise_for_status()

    def export(self) -> float:
        """The megabytes by which the server grew."""
        process, headers = psutil.Process(self.server.process.pid), {"Authorization": f"Bearer {self.clerk.token}"}
        url, before = f"{self.server.url}/console/api/export/conversations.csv", process.memory_info().rss
        with requests.get(url, self.period, headers=headers, stream=True, timeout=600) as response:
            response.raise_for_status()
            return max(process.memory_info().rss - before for _ in response.iter_content(2**20)) / 1e6

    def pages(self) -> dict[str, Callable[[], Any]]:
        wordings, tracker = {"wordings": ["營區可以養寵物嗎"]}, f"{self.server.url}/conversations/api/tracker"
        return {
            "statistics": partial(self.get, "statistics"),
            "statistics, in Nepal": partial(self.get, "statistics", offset=345),
            "inbox": partial(self.get, "inbox"),
            "a case's conversation": partial(self.get, "conversation", turn=100),
            "entries": partial(self.get, "entries"),
            "proposed wordings": partial(self.get, "entries/proposals"),
            "an entry's askers": lambda: self.clerk.post("entries/choices", wordings).raise_for_status(),
            "office": partial(self.get, "office/questions"),
            "record": partial(self.get, "record"),
            "web chat's history": self.visitor.history,
            "conversation API": lambda: requests.get(tracker, timeout=60).raise_for_status(),
            "a turn": partial(self.server.say, "你好"),
        }

    def times(self, folder: Path) -> dict[str, float]:
        found = {"statistics, first request": self.milliseconds(partial(self.get, "statistics"))}
        for name, work in self.pages().items():
            first = self.milliseconds(work)
            found[name] = first if first > 100 else median(self.milliseconds(work) for _ in range(9))
        groups = self.clerk.get("inbox", **self.period).json()["groups"]
        found["turns in the inbox, a count"] = sum(len(case["turns"]) for each in groups for case in each["cases"])
        found["export"] = self.milliseconds(lambda: found.update({"export, MB of growth": self.export()}))
        command = partial(processor_time, self.server.home)
        found["adjutant backup"] = 1000 * command("backup", folder)
        user = f"web-{self.clerk.get('statistics', **self.period).json()['users'] // 2:016x}"
        return found | {"adjutant erase --user": 1000 * command("erase", "--user", user)}

    def waits(self, work: Callable[[], Any]) -> list[float]:
        """The milliseconds of each turn that a user takes meanwhile."""
        found = []
        with ThreadPoolExecutor(1) as pool:
            task = pool.submit(work)
            while not found or not task.done():
                began = time.perf_counter()
                if reason := self.server.say("你好").get("reason"):
                    raise SystemExit(f"A turn was refused: {reason}.")
                found.append((time.perf_counter() - began) * 1000)
                time.sleep(0.1)
            task.result()
        return found


def print_times(bench: Bench, folder: Path, most: int, days: int) -> None:
    bench.get("statistics")  # so that neither size pays for what a process does only once
    sizes, measured = (most // 10, most), []
    for size in sizes:
        fill(database_of(bench.server), size, days)
        measured.append(bench.times(folder))
    print(f"{'Processor time, ms':28}{sizes[0]:>10,}{sizes[1]:>10,}{'ratio':>8}")
    for what, small in measured[0].items():
        large = measured[1][what]
        print(f"{what:28}{small:10.1f}{large:10.1f}" + ("" if "MB" in what else f"{large / small:8.2f}"))


def print_waits(bench: Bench, folder: Path, most: int, days: int) -> None:
    fill(database_of(bench.server), most, days)
    command = partial(processor_time, bench.server.home)
    oldest = f"{datetime.now() - timedelta(days=days * 0.8):%Y-%m-%d}"
    meanwhile = {
        "nothing": partial(time.sleep, 3),
        "inbox": partial(bench.get, "inbox"),
        "export": partial(bench.get, "export/conversations.csv", days=days // 4 + 1),
        "adjutant backup": partial(command, "backup", folder),
        "adjutant erase --before": partial(command, "erase", "--before", oldest),
    }
    print(f"{'A turn, ms, during':28}{'median':>10}{'longest':>10}")
    for what, work in meanwhile.items():
        waits = bench.waits(work)
        print(f"{what:28}{median(waits):10.0f}{max(waits):10.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--turns", type=int, default=200_000, help="in the larger log; the smaller has a tenth")
    parser.add_argument("--days", type=int, default=30, help="over which the turns are spread")
    parser.add_argument("--waits", action="store_true", help="measure users' waits instead of processor time")
    given = parser.parse_args()
    env = {"ADJUTANT_RERANKER": "off"} | {k: v for k, v in os.environ.items() if k == "ADJUTANT_DATABASE_URL"}
    with (
        tempfile.TemporaryDirectory() as name,
        Server(Path(name) / "home", env=env, arguments=["--enable-api"]) as server,
    ):
        (print_waits if given.waits else print_times)(Bench(server, given.days), Path(name), given.turns, given.days)


if __name__ == "__main__":
    main()
