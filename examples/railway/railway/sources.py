"""Reading the folder that RAILWAY_DATA names: TDX's JSON, and tables of fares and services."""

import csv
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from adjutant.errors import AdjutantError
from adjutant.text.normalise import fold
from railway.clock import DAY, minutes
from railway.network import Fare, Network, Stop, Train

SAMPLE = Path(__file__).resolve().parents[1] / "sample"
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

Fares = dict[tuple[frozenset[str], str], Fare]


def load_network() -> Network:
    return read_network(Path(os.environ.get("RAILWAY_DATA") or SAMPLE).expanduser())


@cache
def read_network(folder: Path) -> Network:
    stations: dict[str, dict[str, str]] = {}
    for path in _files(folder, "*stations*.json"):
        with _reading(path):
            stations |= {record["StationID"]: record["StationName"] for record in json.loads(path.read_bytes())}
            # TDX numbers the stations along the line.
            names = {number: stations[number]["Zh_tw"] for number in sorted(stations)}
    trains: dict[tuple[str, date, frozenset[int]], Train] = {}
    for path in _files(folder, "*timetable*.json"):
        with _reading(path):
            found = [_train(record, names) for record in json.loads(path.read_bytes())]
            trains |= {(train.number, train.first_day, train.weekdays): train for train in found}
    if not trains:
        raise AdjutantError(f"The timetables in {folder} hold no trains. Download them again.")
    if len({train.first_day == train.last_day for train in trains.values()}) > 1:
        raise AdjutantError(f"{folder} mixes daily and regular timetables, which can disagree. Keep one kind.")
    spellings = {fold(name): station["Zh_tw"] for station in stations.values() for name in station.values()}
    fares: Fares = {}
    for path in [*folder.glob("tickets.csv"), *folder.glob("fares.csv")]:
        with _reading(path):
            fares |= _fares(_rows(path), spellings)
    services: dict[str, str] = {}
    for path in folder.glob("services.csv"):
        with _reading(path):
            services = {row[0]: row[1] for row in _rows(path)[1:]}
    notice = ""
    for path in folder.glob("notice.txt"):
        with _reading(path):
            notice = path.read_text(encoding="utf-8-sig").strip()
    return Network(tuple(names.values()), tuple(trains.values()), fares, services, notice)


def _files(folder: Path, pattern: str) -> list[Path]:
    if paths := sorted(folder.glob(pattern)):
        return paths
    raise AdjutantError(
        f"{folder} has no file named like {pattern}. Check RAILWAY_DATA; docs/railway.md lists the files."
    )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise AdjutantError(
            f"{path} cannot be read ({type(error).__name__}: {error}). "
            "It must be UTF-8, in the form that docs/railway.md describes."
        ) from error


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return [[cell.strip() for cell in row] for row in csv.reader(lines) if any(row)]


def _train(record: dict[str, Any], names: dict[str, str]) -> Train:
    if "TrainDate" in record:
        day = date.fromisoformat(record["TrainDate"][:10])
        return Train(record["DailyTrainInfo"]["TrainNo"], _stops(record["StopTimes"], names), day, day)
    regular = record["GeneralTimetable"]
    return Train(
        regular["GeneralTrainInfo"]["TrainNo"],
        _stops(regular["StopTimes"], names),
        date.fromisoformat(record["EffectiveDate"][:10]),
        date.fromisoformat((record.get("ExpiringDate") or date.max.isoformat())[:10]),
        frozenset(number for number, weekday in enumerate(_WEEKDAYS) if regular["ServiceDay"][weekday]),
    )


def _stops(records: list[dict[str, Any]], names: dict[str, str]) -> tuple[Stop, ...]:
    stops, latest = [], 0
    for record in sorted(records, key=lambda record: record["StopSequence"]):
        arrival, departure = record.get("ArrivalTime"), record.get("DepartureTime")
        # A time earlier than the one before it is past midnight.
        arrives = latest + (minutes(arrival or record["DepartureTime"]) - latest) % DAY
        latest = arrives + (minutes(departure or record["ArrivalTime"]) - arrives) % DAY
        stops.append(Stop(names[record["StationID"]], arrives, latest))
    return tuple(stops)


def _fares(rows: list[list[str]], spellings: dict[str, str]) -> Fares:
    """The operator's layout: standard fares below the diagonal, business fares above it."""
    columns = [spellings[fold(name)] for name in rows[0][1:]]
    fares = {}
    for name, *cells in rows[1:]:
        row = columns.index(spellings[fold(name)])
        for column, cell in enumerate(cells):
            if cell not in ("", "-"):
                key = frozenset((columns[row], columns[column])), "business" if column > row else "standard"
                fares[key] = Fare(int(cell.rstrip("*").replace(",", "")), cell.endswith("*"))
    return fares
