"""Time and memory to load, and time to parse."""

import json
import statistics
import subprocess
import sys
import time

from adjutant.datafiles import read_jsonl
from adjutant.settings import BUNDLED_PROJECT, Settings
from adjutant.understanding.document_names import DocumentNames
from adjutant.understanding.model import load_understanding
from benchmarks.understanding.corpora import DATA, questions
from benchmarks.understanding.scores import show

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
