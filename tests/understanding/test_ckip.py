"""The real ckiptagger on random weights, which shows that the path works and nothing about its accuracy."""

import functools
import http.server
import importlib.util
import shutil
import threading
import zipfile

import numpy as np
import pytest

from adjutant.errors import AdjutantError
from adjutant.understanding.model import load_understanding
from tests.support import adjutant, need

pytestmark = pytest.mark.slow

TAGS = ["Na", "Nc", "VC", "D"]
PARTS = ["embedding_character", "embedding_word", "model_ws", "model_pos"]


def choose_ckip(settings, folder=None):
    config = settings.project / "config.yml"
    choice = "segmenter: ckip" + (f"\n    ckip_folder: {folder}" if folder else "")
    config.write_text(config.read_text().replace("segmenter: jieba", choice))


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    need(importlib.util.find_spec("ckiptagger"), "the ckip extra")
    import ckiptagger
    import tensorflow as tf

    folder = tmp_path_factory.mktemp("ckip")
    for part in PARTS:
        (folder / part).mkdir()
    for part in PARTS[:2]:
        np.save(folder / part / "token_list.npy", np.array(list("從到票")))
        np.save(folder / part / "vector_list.npy", np.random.default_rng(0).normal(size=(3, 8)).astype("float32"))
    (folder / "model_pos/label_list.txt").write_text("".join(f"{tag} 1\n" for tag in TAGS))
    with pytest.MonkeyPatch.context() as patch:
        saver = tf.compat.v1.train.Saver
        patch.setattr(saver, "restore", functools.partialmethod(saver.save, write_meta_graph=False))
        ckiptagger.WS(str(folder))
        ckiptagger.POS(str(folder))
    yield folder
    shutil.rmtree(folder)


def test_ckip_segments_tags_and_trains(travel, weights):
    load_understanding(travel)
    choose_ckip(travel, weights)
    understanding = load_understanding(travel)
    assert len(list((travel.home / "understanding").glob("entities-*"))) == 2

    text = "從🚄臺北 到左營，ＴＲ 12號"
    tokens = understanding.segment(text)
    assert "".join(token.text for token in tokens).replace(" ", "") == "从台北到左营,tr12号"
    assert {"臺北", "左營"} <= {text[token.start : token.end] for token in tokens}
    assert {token.pos for token in tokens} <= set(TAGS)
    assert [(t.text, t.pos) for t in understanding.segment("从台北到左营,tr 12号")] == [(t.text, t.pos) for t in tokens]
    parse = understanding.parse("我要從台北到左營")
    assert (parse.intent, [entity.text for entity in parse.entities]) == ("book", ["台北", "左營"])
    assert understanding.segment(" ") == []


def test_rasa_trains_with_ckip_the_model_that_the_engine_loads(travel, weights, rasa):
    choose_ckip(travel, weights)
    rasa("train", "nlu")
    exports = set((travel.home / "understanding").iterdir())
    assert load_understanding(travel).parse("取消訂位").intent == "cancel"
    assert set((travel.home / "understanding").iterdir()) == exports


def test_a_missing_model_is_an_error_that_names_the_fix(travel):
    choose_ckip(travel, "nowhere")
    with pytest.raises(AdjutantError, match=r"travel/nowhere\. Run `adjutant download-ckip`"):
        load_understanding(travel)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # ckiptagger closes what it never opened
@pytest.mark.usefixtures("weights")
def test_a_damaged_model_is_an_error_that_names_the_fix(travel):
    for part in PARTS:
        (travel.home / "ckip" / part).mkdir(parents=True)
    choose_ckip(travel)
    with pytest.raises(AdjutantError, match=r"is damaged.*download-ckip"):
        load_understanding(travel)


@pytest.fixture
def mirror(tmp_path):
    served = tmp_path / "mirror"
    served.mkdir()
    for name, parts in (("data.zip", PARTS), ("other.zip", PARTS[1:])):
        with zipfile.ZipFile(served / name, "w") as archive:
            for part in parts:
                archive.writestr(f"data/{part}/file", part)
    (served / "cut.zip").write_bytes((served / "data.zip").read_bytes()[:100])
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def download(settings, url):
    return adjutant("download-ckip", "--url", url, "--project", settings.project)


def test_one_command_downloads_the_model_once(travel, mirror):
    result = download(travel, f"{mirror}/data.zip")
    assert "set 'segmenter: ckip'" in result.stdout, result.stderr
    assert (travel.home / "ckip/model_ws/file").read_text() == "model_ws"
    assert download(travel, f"{mirror}/absent.zip").returncode == 0


def test_the_download_goes_to_the_configured_folder_but_not_over_other_files(travel, mirror):
    choose_ckip(travel, "weights")
    (travel.project / "weights").mkdir()
    (notes := travel.project / "weights/notes.txt").touch()
    assert "holds other files" in download(travel, f"{mirror}/data.zip").stderr
    notes.unlink()
    assert download(travel, f"{mirror}/data.zip").returncode == 0
    assert (travel.project / "weights/model_pos/file").exists()


@pytest.mark.parametrize(("name", "cause"), [("absent", "404"), ("cut", "not a zip"), ("other", "holds no CKIP model")])
def test_a_failed_download_names_the_cause_and_leaves_nothing(travel, mirror, name, cause):
    result = download(travel, f"{mirror}/{name}.zip")
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(travel.home.iterdir())
