"""A change indexes only what it touches, and gives what indexing everything would."""

import random
import shutil

import pytest

from adjutant.dialogue.question import respelling
from adjutant.library.store import Edition, Library
from adjutant.search import indexes
from adjutant.search.centrality import Centrality, load_centrality
from adjutant.search.lexical.segment import Segment, term_codes
from adjutant.search.publishing import undo_change, withdraw_documents
from adjutant.search.snapshot import Snapshots
from adjutant.search.vectors import Vectors
from adjutant.storage.database import open_database
from tests.running import share_models, wait_for
from tests.search.stocking import LONG, nearness, opened, stock

pytestmark = pytest.mark.slow

QUERY = {"假": 1.0, "婚假": 2.0, "仓库": 0.5, "日": 1.0}


@pytest.fixture
def indexed(monkeypatch):
    """The names of the documents whose entries were made."""
    names, entries = [], indexes.entries
    monkeypatch.setattr(indexes, "entries", lambda i, c, gists: names.append(c.document.name) or entries(i, c, gists))
    return names


@pytest.fixture
def read(monkeypatch):
    """The names of the documents whose articles were read from the database."""
    names, original = [], Edition._read_articles

    def reading(edition, document_id):
        names.append(edition.documents[document_id].name)
        return original(edition, document_id)

    monkeypatch.setattr(Edition, "_read_articles", reading)
    return names


def segments(settings):
    return [Segment.load(path) for path in (settings.home / "indexes").iterdir() if path.is_dir()]


def test_a_small_change_leaves_a_large_document_alone(anywhere, indexed):
    stock(anywhere, LONG, "倉庫")
    stock(anywhere)
    stock(anywhere, "第一條　婚假十日。")
    found = opened(anywhere)[1].search(QUERY, 5)
    withdraw_documents(anywhere, ["規定"])
    assert opened(anywhere)[1].search(QUERY, 5).articles == 200
    assert indexed == ["倉庫", "規定", "規定"]
    # Every kind of index counts over all its segments, as an embedded one that is built at once does.
    undo_change(anywhere, "規定")
    shutil.rmtree(anywhere.home / "indexes")
    afresh = opened(anywhere.copy(update={"search_url": None}))[1].search(QUERY, 5)
    assert (found.frequencies, found.articles) == (afresh.frequencies, afresh.articles)
    assert list(found.hits["article"].values()) == pytest.approx(list(afresh.hits["article"].values()), rel=0.02)


def test_any_run_of_changes_gives_what_starting_afresh_does(settings, tmp_path):
    chance, names = random.Random(1), [f"{word}管理辦法" for word in ["臺東", "台東縣", "倉庫", "車輛", "宿舍", "圖書"]]
    for step in range(30):
        name, held = chance.choice(names), [document.name for document in opened(settings)[0].documents.values()]
        if name in held and held[1:] and chance.random() < 0.4:
            withdraw_documents(settings, [name], purge=chance.random() < 0.5)
        else:
            numbers = range(1, chance.choice([3, 4, 90, 200]))
            lines = (
                f"第{n}條　依{chance.choice(names)}第{n % 3 + 1}條，{'婚病事'[n % 3]}假{step}日。" for n in numbers
            )
            stock(settings, "\n".join(lines), name)
        edition, index = opened(settings)
        afresh = settings.copy(update={"home": tmp_path / str(step)})
        afresh.home.mkdir()
        gists = Snapshots(settings).current().gists
        assert index.search(QUERY, 50) == indexes.open_index(afresh, edition, gists).search(QUERY, 50)
        assert load_centrality(settings.home, edition) == Centrality.of(edition, afresh.home / "ledger")


def test_many_small_files_do_not_make_many_segments(settings):
    for number in range(24):
        stock(settings, "\n".join(LONG.splitlines()[:40]), f"第{number}區須知")
    assert len(opened(settings)[1]._segments) <= 4


def test_a_purge_takes_a_documents_terms_out_of_a_shared_segment(settings):
    stock(settings, "第一條　機密代號為鴛鴦。", "密件")
    stock(settings)
    stock(settings, "第一條　停車證每年換發。", "停車")

    def held():
        return any(term_codes(["鸳鸯"])[0] in segment.fields["article"].terms for segment in segments(settings))

    withdraw_documents(settings, ["密件"])
    assert held() and not opened(settings)[1].search({"鸳鸯": 1.0}, 5).hits["article"]
    stock(settings, "第一條　機密代號為鴛鴦。", "密件")
    withdraw_documents(settings, ["密件"], purge=True)
    assert not held()
    assert opened(settings)[1].search(QUERY, 5).articles == 4


def test_only_documents_that_may_name_a_newcomer_are_read_again(settings, read):
    stock(settings, LONG, "倉庫")
    stock(settings, "第一條　依臺東車輛辦法第二條辦理。", "細則")
    read.clear()
    stock(settings, "第一條　車輛登記。\n第二條　每年檢查。", "台東車輛辦法")
    assert set(read) == {"台東車輛辦法", "細則"}
    assert list(Snapshots(settings).current().centrality.articles.values()) == [1]


def test_a_running_assistant_reads_only_the_new_documents_vectors(settings, read):
    share_models(settings.home)
    stock(settings)
    vectors = Vectors(settings)
    vectors.of(opened(settings)[0])
    stock(settings, "第一條　夜間不得會客。", "會客須知")
    edition, _ = opened(settings)
    read.clear()
    after = nearness(vectors, edition)
    assert read == ["會客須知"]
    assert after == pytest.approx(nearness(Vectors(settings), edition))


def test_the_next_edition_shares_what_was_read_of_this_one_but_a_later_one_does_not(settings):
    library = Library(open_database(settings))
    stock(settings, LONG, "倉庫")
    (before,) = library.edition().documents.values()
    stock(settings)
    first, _ = library.edition().documents.values()
    assert first is before
    withdraw_documents(settings, ["規定"], purge=True)
    stock(settings, "第一條　夜間不得會客。", "會客須知")
    assert [document.name for document in library.edition().documents.values()] == ["倉庫", "會客須知"]


def test_the_speller_of_a_large_library_is_renewed_behind_the_turn(settings, monkeypatch):
    monkeypatch.setattr(respelling, "_FEW_CHARACTERS", 100)
    stock(settings, LONG, "倉庫")
    snapshots, spellers = Snapshots(settings), respelling.Spellers((), settings.data, settings.home)
    before = spellers.of(snapshots.current())
    stock(settings, "".join(f"第{n}條　{word}鴛鴦{word}。\n" for n, word in enumerate("餵養放捕看", 1)), "園區")
    assert spellers.of(snapshots.current()) is before
    wait_for(lambda: spellers.of(snapshots.current()).read_zhuyin("ㄩㄢ鴦") == "鴛鴦" != before.read_zhuyin("ㄩㄢ鴦"))
