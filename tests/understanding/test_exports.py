import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest

from adjutant.errors import AdjutantError
from adjutant.understanding.exports import exported
from adjutant.understanding.model import load_understanding


def exports(settings):
    return {path.name: path.stat().st_ino for path in (settings.home / "understanding").glob("*.json.gz")}


def test_another_field_has_its_own_intents_types_and_roles(travel):
    parse = load_understanding(travel).parse("明天從嘉義到台中")
    assert parse.intent == "book"
    assert [(e.type, e.text, e.role) for e in parse.entities] == [
        ("date", "明天", None),
        ("station", "嘉義", "origin"),
        ("station", "台中", "destination"),
    ]


def test_a_project_needs_no_lexicon_and_no_entities(travel):
    (travel.data / "lexicon/dictionary.yml").unlink()
    nlu = "nlu:\n- intent: a\n  examples: |\n    - 訂票\n- intent: b\n  examples: |\n    - 取消\n"
    (travel.data / "nlu.yml").write_text(nlu, "utf-8-sig", newline="\r\n")
    understanding = load_understanding(travel)
    assert understanding.parse("我要取消").intent == "b"
    assert not understanding.entities("台北")
    assert understanding.marks("三張") == (False,)


def test_an_export_loads_without_heavy_libraries_or_temporary_files(travel, tmp_path):
    load_understanding(travel)
    before = exports(travel)
    (temporary := tmp_path / "temporary").mkdir()
    code = (
        "import sys; from adjutant.settings import Settings; from adjutant.understanding.model import *;"
        "print(load_understanding(Settings.load()).parse('取消').intent,"
        "*{'rasa', 'sklearn', 'scipy', 'tensorflow', 'sqlalchemy'} & set(sys.modules))"
    )
    env = os.environ | {"TMPDIR": str(temporary)}
    assert subprocess.check_output([sys.executable, "-c", code], cwd=travel.project, env=env, text=True) == "cancel\n"
    assert exports(travel) == before
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
    ],
)
def test_a_damaged_export_is_rebuilt(travel, damage):
    expected = load_understanding(travel).parse("明天到台中")
    sound = {path: path.read_bytes() for path in (travel.home / "understanding").glob("*.json.gz")}
    for path, data in sound.items():
        path.write_bytes(damage(data))
    assert load_understanding(travel).parse("明天到台中") == expected
    assert {path: path.read_bytes() for path in sound} == sound


def test_a_new_example_takes_effect(travel):
    load_understanding(travel)
    (travel.data / "more.yaml").write_text("nlu:\n- intent: fare\n  examples: |\n    - 票價多少\n", "utf-8")
    assert load_understanding(travel).parse("票價多少").intent == "fare"


def test_those_who_start_together_train_once(settings):
    trainings, all_training = [], Barrier(4)

    def train():
        trainings.append(1)
        # Training lasts until the others have had their chance to start it too.
        with suppress(BrokenBarrierError):
            all_training.wait(timeout=1)
        return {"a": 1}

    def load(_):
        return exported(settings.home, "intents", "key", train)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(load, range(4))) == [{"a": 1}] * 4
    assert len(trainings) == 1


def test_old_exports_do_not_pile_up(settings):
    for key in range(12):
        exported(settings.home, "intents", str(key), dict)
        # Files that are written within one tick of the clock are of one age.
        os.utime(settings.home / "understanding" / f"intents-{key}.json.gz", (key, key))
    assert set(exports(settings)) == {f"intents-{key}.json.gz" for key in range(4, 12)}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("data/lexicon/dictionary.yml", "station: 台北", "dictionary.yml is not valid at 'station'"),
        ("data/lexicon/entity_cues.yml", "date: {features: [verbs]}", "entity_cues.yml is not valid at 'date.features"),
        ("data/lexicon/intent_cues.yml", "smalltalk: []", "intent_cues.yml is not valid at 'smalltalk'"),
        ("data/nlu.yml", "nlu:\n- intent: a\n  examples: '- [b]{c}'", "nlu.yml is not Rasa NLU data"),
        ("data/nlu.yml", "nlu: []", "fewer than two intents"),
        ("config.yml", "pipeline: [{name: a.ChineseTokenizer, segmenter: monpa}]", "'segmenter: monpa'"),
        ("config.yml", "pipeline: [{name: a.ChineseTokenizer, segmentor: ckip}]", "'segmentor: ckip'"),
    ],
)
def test_a_faulty_file_is_named(travel, name, content, message):
    (travel.project / name).write_text(content, "utf-8")
    with pytest.raises(AdjutantError, match=message):
        load_understanding(travel)
