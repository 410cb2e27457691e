"""Write the tuned reranker's logits on some of the sample handbook, by which another reranker is brought to its scale.

python -m training.reference
"""

import json

from adjutant.dialogue.project_data import ProjectData
from adjutant.evaluation.questions import read_items
from adjutant.neural.cross_encoder import CrossEncoder
from adjutant.neural.sources import RERANKER
from adjutant.neural.weights import TUNED, converted_folder
from adjutant.ranking.stages.plain import plain_bm25
from adjutant.ranking.stages.reranker import passage_of
from adjutant.search.gists import Gists
from adjutant.search.snapshot import memory_snapshot, sample_documents
from adjutant.settings import Settings
from adjutant.understanding.model import load_understanding

_EVERY = 5  # questions
_RANKS = slice(0, 6, 5)  # BM25's first and sixth clause, so that about a third of the passages answer


def main() -> None:
    settings = Settings.load()
    query = ProjectData.load(settings, load_understanding(settings)).slang.query
    snapshot = memory_snapshot(settings, sample_documents(settings), Gists())
    reranker = CrossEncoder(converted_folder(settings, RERANKER))
    with (TUNED / "reference.jsonl").open("w", encoding="utf-8") as file:
        for item in read_items(settings.data / "ranking" / "handbook")[::_EVERY]:
            for candidate in plain_bm25(snapshot, query(item.question).weights, _RANKS.stop)[_RANKS]:
                passage = passage_of("", candidate.profile, candidate.key.clause)
                (logit,) = reranker.score(item.question, [passage])
                row = {"question": item.question, "passage": passage, "logit": round(logit, 2)}
                print(json.dumps(row, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
