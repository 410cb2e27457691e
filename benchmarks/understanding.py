"""Accuracy and speed of the CRF and the SVM, and Rasa's DIET on the same split.

python -m benchmarks.understanding [split] [questions] [uner] [speed] [diet]
"""

import argparse
import asyncio
import json
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import yaml
from sklearn.metrics import f1_score

from adjutant.datafiles import read_jsonl
from adjutant.settings import BUNDLED_PROJECT, Settings
from adjutant.understanding.cleaning import clean
from adjutant.understanding.document_names import DOCUMENT, DocumentNames
from adjutant.understanding.entity_model import EntityModel
from adjutant.understanding.examples import Example, read_examples
from adjutant.understanding.intent_model import GROUPS, IntentModel
from adjutant.understanding.jieba_segmenter import JiebaSegmenter
from adjutant.understanding.lexicon import EntityCues, Lexicon, read_lexicon
from adjutant.understanding.model import Understanding, load_understanding
from adjutant.understanding.parse import QUESTION_INTENTS, Entity, Parse
from adjutant.understanding.segmenters import segment

DATA = BUNDLED_PROJECT / "data"
SHARED = BUNDLED_PROJECT.parent / "shared" / "data"
DIET_PIPELINE = [
    {"name": "components.tokenizer.ChineseTokenizer"},
    {"name": "LexicalSyntacticFeaturizer"},
    {"name": "CountVectorsFeaturizer"},
    {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
    {"name": "DIETClassifier", "epochs": 100, "constrain_similarities": True, "random_seed": 0},
]


def split() -> tuple[list[Example], list[Example]]:
    """A fifth is held back, by a hash of the cleaned text, so that no sentence is on both sides in two scripts."""
    sides: tuple[list[Example], list[Example]] = [], []
    for example in read_examples(DATA):
        sides[zlib.crc32(clean(example.text).encode()) % 5 == 0].append(example)
    return sides


def train(examples: Sequence[Example], lexicon: Lexicon, groups: dict[str, float] = GROUPS) -> Understanding:
    segmenter = JiebaSegmenter(lexicon.vocabulary())
    pairs = [(example, segment(segmenter, example.text)) for example in examples]
    entities, intents = EntityModel.train(pairs, lexicon), IntentModel.train(pairs, lexicon, groups)
    return Understanding(lexicon, segmenter, EntityModel(entities), IntentModel(intents))


def entity_f1(pairs: Iterable[tuple[Iterable[Entity], Iterable[Entity]]]) -> dict[str, str]:
    """Type and both ends must be right. The number of labelled entities follows each figure."""
    labelled, found, right = Counter[str](), Counter[str](), Counter[str]()
    for sides in pairs:
        gold, guess = ({(e.type, e.start, e.end) for e in side if e.type != DOCUMENT} for side in sides)
        for counter, spans in ((labelled, gold), (found, guess), (right, gold & guess)):
            counter.update(key for kind, _, _ in spans for key in (kind, "all"))
    return {kind: f"{2 * right[kind] / (n + found[kind]):.3f} ({n})" for kind, n in sorted(labelled.items())}


def intent_figures(examples: Sequence[Example], parses: Sequence[Parse]) -> dict[str, float]:
    gold, guess = [example.intent for example in examples], [str(parse.intent) for parse in parses]
    bins = [0.0] * 10
    for intent, parse in zip(gold, parses, strict=True):
        confidence = max(parse.intents.values(), default=0.0)
        bins[min(int(confidence * 10), 9)] += confidence - (parse.intent == intent)
    return {
        "question_intents_f1": round(f1_score(gold, guess, labels=QUESTION_INTENTS, average="macro"), 3),
        "all_intents_f1": round(f1_score(gold, guess, labels=sorted(set(gold)), average="macro"), 3),
        "calibration_error": round(sum(map(abs, bins)) / len(gold), 3),
    }


def questions(paths: Iterable[Path]) -> list[Example]:
    return [Example(row["question"], row["intent"]) for path in paths for row in read_jsonl(path)]


def show(name: str, figures: object) -> None:
    print(name, json.dumps(figures, ensure_ascii=False), flush=True)


def report(name: str, parse: Callable[[str], Parse], held: Sequence[Example], training_seconds: float) -> None:
    start = time.process_time()
    parses = [parse(example.text) for example in held]
    cost = {"training_cpu_s": training_seconds, "parse_cpu_ms": (time.process_time() - start) * 1000 / len(held)}
    show(f"{name}, cost", {key: round(value, 1) for key, value in cost.items()})
    show(f"{name}, held-back intents", intent_figures(held, parses))
    show(f"{name}, held-back entities", entity_f1((e.entities, p.entities) for e, p in zip(held, parses, strict=True)))
    asked = questions([SHARED / "questions" / "single.jsonl"])
    show(f"{name}, shared questions", intent_figures(asked, [parse(example.text) for example in asked]))


def run_split() -> None:
    training, held = split()
    show("sentences", {"training": len(training), "held_back": len(held)})
    for name, groups in (("SVM and CRF", GROUPS), ("Table 4 alone", {"table": 1.0})):
        start = time.process_time()
        model = train(training, read_lexicon(DATA), groups)
        report(name, model.parse, held, time.process_time() - start)


def run_questions() -> None:
    """The model as shipped, trained on every example."""
    model = load_understanding(Settings.load(BUNDLED_PROJECT))
    sets = {"shared": [SHARED / "questions" / "single.jsonl"], "ranking": DATA.glob("ranking/*/single.jsonl")}
    for name, paths in sets.items():
        asked = questions(paths)
        show(f"{len(asked)} {name} questions", intent_figures(asked, [model.parse(e.text) for e in asked]))


def read_uner(part: str) -> list[Example]:
    """The words are joined again: the CRF sees this project's segmentation, not the gold one."""
    examples = []
    for block in (SHARED / "uner" / f"zh_gsd-ud-{part}.iob2").read_text("utf-8").strip().split("\n\n"):
        text = ""
        spans: list[tuple[str, int, int]] = []
        for _, word, tag, *_ in (line.split("\t") for line in block.splitlines() if not line.startswith("#")):
            if tag != "O":
                start = spans.pop()[1] if tag[0] == "I" else len(text)
                spans.append((tag[2:], start, len(text) + len(word)))
            text += word
        examples.append(Example(text, "", tuple(Entity(kind, text[a:b], a, b) for kind, a, b in spans)))
    return examples


def run_uner() -> None:
    """With no dictionary, and with the project's surnames and address suffixes as they are."""
    cues = read_lexicon(DATA).entity_cues
    person = EntityCues(features=cues["person"].features, surnames=cues["person"].surnames)
    lexicon = Lexicon(entity_cues={"PER": person, "LOC": cues["unit"]})
    segmenter = JiebaSegmenter(lexicon.vocabulary())
    model = EntityModel(EntityModel.train([(e, segment(segmenter, e.text)) for e in read_uner("train")], lexicon))
    show("UNER test", entity_f1((e.entities, model.find(segment(segmenter, e.text))) for e in read_uner("test")))


_LOAD = """
import json, time, psutil
start = time.perf_counter()
{}
print(json.dumps({{"s": round(time.perf_counter() - start, 2), "mb": psutil.Process().memory_info().rss >> 20}}))
"""
_OURS = """from adjutant.settings import Settings
from adjutant.understanding.model import load_understanding
model = load_understanding(Settings.load())"""
_STOCK = "import jieba.posseg, tempfile; jieba.dt.tmp_dir = {!r}; jieba.setLogLevel(30); jieba.posseg.lcut('你好')"


def run_speed() -> None:
    """Beside jieba's own tagger, which only segments and tags."""
    import jieba.posseg

    settings = Settings.load(BUNDLED_PROJECT)
    model = load_understanding(settings)
    jieba.dt.tmp_dir = str(settings.home)
    jieba.initialize()
    for name, code in (("understanding", _OURS), ("jieba.posseg", _STOCK.format(str(settings.home)))):
        output = subprocess.check_output([sys.executable, "-c", _LOAD.format(code)], cwd=BUNDLED_PROJECT)
        show(f"loading {name}", json.loads(output))
    texts = [e.text for e in questions(DATA.glob("ranking/*/single.jsonl")) if 18 <= len(e.text) <= 22]
    names = DocumentNames(row["document"] for row in read_jsonl(DATA / "handbook" / "handbook.jsonl"))
    for name, work in (("parse", lambda text: model.parse(text, names)), ("jieba.posseg", jieba.posseg.lcut)):
        seconds = []
        for text in texts:
            start = time.perf_counter()
            work(text)
            seconds.append(time.perf_counter() - start)
        show(f"{name}, median ms for 20 characters", round(statistics.median(seconds) * 1000, 2))


def run_diet() -> None:
    """DIET reads the same tokens, so it has the dictionary's segmentation too."""
    from rasa.core.agent import Agent
    from rasa.model_training import train_nlu
    from rasa.utils.log_utils import configure_structlog

    configure_structlog(logging.WARNING)  # or else every parse is printed

    training, held = split()
    rows = [
        {
            "text": example.text,
            "intent": example.intent,
            "entities": [{"entity": e.type, "value": e.text, "start": e.start, "end": e.end} for e in example.entities],
        }
        for example in training
    ]
    with tempfile.TemporaryDirectory() as folder:
        config, nlu = Path(folder, "config.yml"), Path(folder, "nlu.json")
        config.write_text(yaml.safe_dump({"recipe": "default.v1", "language": "zh", "pipeline": DIET_PIPELINE}))
        nlu.write_text(json.dumps({"rasa_nlu_data": {"common_examples": rows}}))
        start = time.process_time()
        archive = train_nlu(str(config), str(nlu), folder)
        seconds = time.process_time() - start
        agent = Agent.load(archive)
    loop = asyncio.new_event_loop()

    def parse(text: str) -> Parse:
        parsed = loop.run_until_complete(agent.parse_message(text))
        entities = tuple(Entity(e["entity"], e["value"], e["start"], e["end"]) for e in parsed["entities"])
        return Parse(text, {i["name"]: i["confidence"] for i in parsed["intent_ranking"]}, entities)

    parse(held[0].text)  # the first call builds TensorFlow's graph
    report("DIET", parse, held, seconds)
    segmenter = JiebaSegmenter(read_lexicon(DATA).vocabulary())
    edges = [{at for t in segment(segmenter, e.text).tokens for at in (t.start, t.end)} for e in held]
    whole = [{e.start, e.end} <= at for example, at in zip(held, edges, strict=True) for e in example.entities]
    show(
        "share of held-back entities on token boundaries, the most that DIET can find", round(statistics.mean(whole), 3)
    )


def main() -> None:
    parts = {"split": run_split, "questions": run_questions, "uner": run_uner, "speed": run_speed, "diet": run_diet}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    chosen = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ADJUTANT_HOME=home, RASA_TELEMETRY_ENABLED="false", RASA_MAX_CACHE_SIZE="0")
        for part in chosen:
            parts[part]()


if __name__ == "__main__":
    main()
