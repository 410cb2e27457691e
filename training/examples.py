"""Write the examples for tuning the neural models, and the held-out folders for the ranking models.

python -m training.examples ../shared/data WORK
"""

import argparse
import json
import random
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from rich.progress import track

from adjutant.dialogue.answer.references import References
from adjutant.dialogue.project_data import ProjectData
from adjutant.evaluation.questions import Gold, Item, read_items
from adjutant.library.document import Contents
from adjutant.library.readers import read
from adjutant.neural.cross_encoder import CrossEncoder
from adjutant.neural.encoder import Encoder
from adjutant.neural.sources import ENCODER, RERANKER
from adjutant.neural.weights import converted_folder
from adjutant.search.gists import Gists
from adjutant.search.snapshot import memory_snapshot
from adjutant.settings import Settings
from adjutant.understanding.model import load_understanding
from training.corpora import corpora
from training.mining import Example, Miner

T = TypeVar("T")

_RERANKER_BATCH, _ENCODER_BATCH = 6, 32
# Gists' and CMRC's questions are less like people's, so only some are drawn, and of those fewer for the reranker.
_GISTS, _CMRC = (600, 60), (160, 100)


def _sets(
    work: Path, gists: Gists, chance: random.Random
) -> Iterator[tuple[str, list[Contents], Gists, list[Item], int | None]]:
    """Each set's name, documents, gists and questions, and how many of them the reranker gets if not all."""
    items = {folder.name: read_items(folder) for folder in (work / "tuning").iterdir()}
    documents = {name: read(next((work / "tuning" / name).glob("documents.*"))) for name in items}
    for name in ("ministries", "stard"):
        yield name, documents[name], Gists(), items[name], None
    yield "cmrc", documents["cmrc"], Gists(), chance.sample(items["cmrc"], _CMRC[0]), _CMRC[1]
    defence, military = documents["military"], items["military"]
    yield "military", defence, Gists(), military[::3], None
    yield "military, with gists", defence, gists, [item for i, item in enumerate(military) if i % 3], None
    of_gists = [
        Item("single", chance.choice(gist.questions), (Gold(contents.document.name, article.label),))
        for contents in defence
        for article in contents.articles
        if (gist := gists.of(contents.document.name, article)) and gist.questions
    ]
    yield "gists", defence, Gists(), chance.sample(of_gists, _GISTS[0]), _GISTS[1]


def _batches(examples: Sequence[T], size: int) -> list[Sequence[T]]:
    return [examples[start : start + size] for start in range(0, len(examples) - size // 2, size)]


def _neighbourly_batches(pairs: list[Example], chance: random.Random) -> list[Sequence[Example]]:
    """Half of a batch is from the same few documents, whose articles are the hardest to tell apart."""
    pairs = sorted(pairs, key=lambda pair: (zlib.crc32(pair["document"].encode()), chance.random()))
    halves = _batches(pairs, _ENCODER_BATCH // 2)
    chance.shuffle(halves)
    return _batches([pair for half in halves for pair in half], _ENCODER_BATCH)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="holds regulations/, stard/ and cmrc/")
    parser.add_argument("work", type=Path, help="a folder outside the repository")
    arguments = parser.parse_args()
    for name, corpus in corpora(arguments.shared):
        corpus.write(arguments.work / name)
    settings, chance = Settings.load(), random.Random(0)
    data = ProjectData.load(settings, load_understanding(settings))
    reranker = CrossEncoder(converted_folder(settings, RERANKER, tuned=False))
    encoder = Encoder(converted_folder(settings, ENCODER, tuned=False))
    groups: list[Example] = []
    pairs: list[Sequence[Example]] = []
    for name, documents, gists, items, most in _sets(arguments.work, Gists.load(settings.data / "gists"), chance):
        snapshot = memory_snapshot(settings.copy(update={"home": arguments.work}), documents, gists)
        miner = Miner(References(snapshot, data.drafting, data.parts), data.slang.query, reranker, encoder, chance)
        mined = [miner.examples(item) for item in track(items, name)]
        groups += [group for each, _ in mined for group in each][:most]
        pairs += _neighbourly_batches([pair for _, each in mined for pair in each], chance)
    chance.shuffle(groups)
    chance.shuffle(pairs)
    for name, batches in (("reranker", _batches(groups, _RERANKER_BATCH)), ("encoder", pairs)):
        (arguments.work / f"{name}.jsonl").write_text("".join(json.dumps(batch) + "\n" for batch in batches))


if __name__ == "__main__":
    main()
