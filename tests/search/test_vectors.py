"""Retrieval by meaning: what is encoded, when, and what happens until it is."""

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.library.store import Library
from adjutant.neural.encoder import Encoder
from adjutant.search import vector_table
from adjutant.search import vectors as module
from adjutant.search.publishing import withdraw_documents
from adjutant.search.vectors import Pieces, Vectors
from adjutant.storage.database import open_database
from tests.running import share_models, wait_for
from tests.search.stocking import RULES, nearness, stock
from tests.support import adjutant

MANY = "".join(f"第{number}條　第{number}號倉庫每日盤點。\n" for number in range(1, module.FEW + 10))


@pytest.fixture
def encoded(settings, monkeypatch):
    """The texts that this process has encoded."""
    share_models(settings.home)
    texts, vector = [], Encoder.vector
    monkeypatch.setattr(Encoder, "vector", lambda self, text: texts.append(text) or vector(self, text))
    return texts


def edition(settings):
    return Library(open_database(settings)).edition()


def test_an_article_is_found_with_none_of_its_words(settings, encoded):
    stock(settings)
    vectors = Vectors(settings)
    articles = vectors.of(edition(settings))
    assert articles.near(vectors.encoder.vector("能帶啤酒進去嗎"), 1).nearest[0][1] == 2


def test_nothing_is_encoded_twice(settings, encoded):
    stock(settings)
    Vectors(settings).of(edition(settings))
    stock(settings, RULES.replace("第二條", "第二條　喪假十日。\n第九條"))
    assert Vectors(settings).of(edition(settings))
    assert (len(encoded), encoded[-1]) == (4, "規定 喪假十日。")


def test_a_damaged_store_is_made_again(settings, encoded, caplog):
    stock(settings)
    before = nearness(Vectors(settings), edition(settings))
    (path,) = (settings.home / "vectors").glob("*.db")
    path.write_bytes(b"?" * 8192)
    assert nearness(Vectors(settings), edition(settings)) == before
    assert "are damaged" in caplog.text


def test_a_purge_erases_the_vectors_of_its_text(settings, encoded):
    stock(settings)
    stock(settings, "第一條　夜間不得會客。", "會客須知")
    vectors, pieces = Vectors(settings), Pieces(edition(settings))
    vectors.fill(pieces)
    withdraw_documents(settings, ["會客須知"], purge=True)
    assert [pieces.texts[digest] for digest in vectors.missing(pieces)] == ["會客須知 夜間不得會客。"]


def test_a_large_import_answers_by_words_at_once_and_is_encoded_behind(settings, encoded):
    stock(settings, MANY + "第999條　寢室內禁止吸菸。")
    assistant = Assistant(settings.copy(update={"reranker": "off", "encoder": "hub"}))
    assert "吸菸" in assistant.hear("寢室內可以吸菸嗎")[0].passages[0].text
    assert not encoded
    assistant.warm()
    wait_for(lambda: assistant.pipeline.rank(assistant.search("房間可以抽菸嗎"))[0].evidence["meaning"] > 0)


def test_the_import_command_encodes_and_does_not_fail_without_the_encoder(settings, encoded, tmp_path):
    (tmp_path / "倉庫.txt").write_text(MANY, "utf-8")
    without = adjutant("import", tmp_path / "倉庫.txt", env={"ADJUTANT_ENCODER": str(tmp_path)})
    assert (without.returncode, "found by their words only" in without.stderr) == (0, True)
    assert "is off" in adjutant("vectors", env={"ADJUTANT_ENCODER": "off"}).stderr
    assert adjutant("import", tmp_path / "倉庫.txt").returncode == 0
    assert not Vectors(settings).missing(Pieces(edition(settings)))


def test_a_store_that_cannot_be_used_leaves_the_words(settings, encoded, caplog):
    stock(settings)
    (settings.home / "vectors").write_text("in the way")
    assert Vectors(settings).of(edition(settings)) is None
    assert "answered by their words" in caplog.text


def test_encoding_that_was_under_way_does_not_bring_purged_text_back(settings, encoded):
    stock(settings)
    vectors, pieces = Vectors(settings), Pieces(edition(settings))
    vectors.fill(pieces, lambda _: withdraw_documents(settings, ["規定"], purge=True))
    assert not encoded


def test_a_later_start_finds_the_vectors_without_reading_an_article_also_after_a_purge(settings, encoded, monkeypatch):
    stock(settings)
    alone = nearness(Vectors(settings), edition(settings))
    stock(settings, "第一條　夜間不得會客。", "會客須知")
    (vectors := Vectors(settings)).of(edition(settings))
    (path,) = (settings.home / "vectors").glob("*.db")
    purged = vectors.encoder.vector("會客須知 夜間不得會客。").astype("<f2").tobytes()
    assert purged in path.read_bytes()
    withdraw_documents(settings, ["會客須知"], purge=True)
    assert purged not in path.read_bytes()
    monkeypatch.setattr(module, "pieces", None)
    assert nearness(Vectors(settings), edition(settings)) == alone


def test_a_table_that_is_full_or_mostly_of_what_has_gone_is_made_again(settings, encoded, monkeypatch):
    monkeypatch.setattr(vector_table, "_LEAST_ROOM", 0)
    vectors = Vectors(settings)
    stock(settings, "第一條　夜間不得會客。", "會客須知")
    vectors.of(edition(settings))
    stock(settings)
    assert len(nearness(vectors, edition(settings))) == 4
    withdraw_documents(settings, ["規定"])
    assert len(nearness(vectors, edition(settings))) == vectors._table.size == 1


def test_a_large_library_is_loaded_behind_without_reading_an_article(settings, encoded, monkeypatch):
    stock(settings)
    before = nearness(Vectors(settings), current := edition(settings))
    monkeypatch.setattr(module, "_MANY_DOCUMENTS", 0)
    monkeypatch.setattr(module, "pieces", None)
    (vectors := Vectors(settings)).fill_behind()
    wait_for(lambda: vectors.of(current))
    assert nearness(vectors, current) == before
