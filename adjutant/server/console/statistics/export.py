"""The conversations as a spreadsheet, a turn to a row."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from adjutant.datafiles import read_yaml
from adjutant.server.console.forms import Period
from adjutant.server.console.spreadsheets import cell, csv_chunks
from adjutant.server.conversations.log import LoggedTurn

_WORDING = read_yaml(Path(__file__).with_name("wording.yml"))


def conversations_csv(turns: Iterable[LoggedTurn], period: Period) -> Iterator[bytes]:
    return csv_chunks(_WORDING["columns"], (_row(turn, period) for turn in turns))


def _row(turn: LoggedTurn, period: Period) -> list[str]:
    reply = turn.reply
    cited = reply.get("passages") or ()
    texts = (
        turn.conversation,
        turn.channel,
        turn.text,
        _WORDING["kinds"][reply["kind"]],
        reply["text"],
        "\n".join(passage["document"] for passage in cited),
        "\n".join(passage["article"] for passage in cited),
        _WORDING["helpful"].get(turn.helpful, ""),
    )
    return [f"{period.local(turn.at):%Y-%m-%d %H:%M:%S}", *map(cell, texts)]
