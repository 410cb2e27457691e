"""The short cuts that a large library takes give what the plain way gives."""

import numpy as np
import pytest

from adjutant.search import snapshot, vector_table
from adjutant.search.index import Entry, Key
from adjutant.search.lexical import embedded
from adjutant.search.lexical.segment import Segment
from adjutant.search.nearest import ArticleVectors
from adjutant.search.publishing import withdraw_documents
from adjutant.search.selection import best_rows
from adjutant.search.snapshot import Snapshots
from adjutant.search.vector_table import DocumentVectors, VectorTable
from tests.search.stocking import LONG, RULES, stock


@pytest.mark.parametrize(
    "scores",
    [np.random.default_rng(0).random(5000), np.arange(5000.0) % 32 == 0, np.zeros(50), np.arange(3.0)],
    ids=["random", "all the best in the sample", "all tied", "fewer than the limit"],
)
def test_the_best_rows_are_those_that_sorting_gives(scores):
    scores = scores.astype(float)
    for limit in (1, 20, 400):
        assert best_rows(scores, limit).tolist() == np.flatnonzero(scores >= np.sort(scores)[-limit:][0]).tolist()


@pytest.fixture(scope="module")
def segment():
    """Ten documents of words with Zipf's frequencies. Word 1 is the commonest."""
    chance = np.random.default_rng(0)
    words = (map(str, chance.zipf(1.3, chance.integers(5, 40))) for _ in range(3000))
    entries = [Entry("article", Key(n // 300, n % 300, 0), list(each)) for n, each in enumerate(words)]
    return Segment.of([*entries, Entry("article", Key(9, 300, 0), ["1"] * 300)], {i: str(i) for i in range(10)})


@pytest.mark.parametrize("documents", [range(10), range(1, 10, 2)], ids=["all", "some have gone"])
@pytest.mark.parametrize(
    "weights",
    [
        {"1": 1.0, "2": 1.0, "40": 1.0, "41": 1.0, "55": 1.5, "70": 1.0, "unknown": 1.0},
        {"1": 1.0, "2": 1.0, "3": 1.0},
        {"1": 1.0},
        {"3": 1.0, "4": 1.0, "40": 0.01, "41": 0.01, "42": 0.01},
        {},
    ],
    ids=["mixed", "only common", "a count over 255", "the common ones decide", "none"],
)
def test_counting_common_terms_only_for_a_pool_changes_no_hit(segment, monkeypatch, documents, weights):
    def search():
        return embedded.EmbeddedIndex([(segment, {str(i): i for i in documents})]).search(weights, 10)

    plain = search()
    monkeypatch.setattr(embedded, "_LARGE", 1000)
    monkeypatch.setattr(embedded, "_POOL", 200)
    pooled = search()
    assert pooled.frequencies == plain.frequencies
    assert pooled.hits["article"] == pytest.approx(plain.hits["article"])


@pytest.fixture(scope="module")
def encoded():
    """Twenty of 150 articles each. As an encoder's do, the vectors vary mostly along a few directions."""
    matrix = np.random.default_rng(0).normal(size=(20, 300, 96)) / np.arange(3, 99)
    matrix = (matrix / np.linalg.norm(matrix, axis=2, keepdims=True)).astype("<f2")
    return {str(number): DocumentVectors([1, 2, 3] * 50, each) for number, each in enumerate(matrix)}


@pytest.mark.parametrize("large", [1000, np.inf], ids=["in two passes", "in one"])
def test_the_nearest_articles_are_the_same_however_the_table_came_to_be(encoded, monkeypatch, large):
    # Document 0 has gone, 19 has come, and 5 is there twice.
    digests, vector = {i: str(i) for i in range(1, 20)} | {20: "5"}, encoded["0"].matrix[0].astype(np.float32)
    cosines = {
        (i, position): max(pieces @ vector)
        for i, digest in digests.items()
        for position, pieces in enumerate(np.split(encoded[digest].matrix, np.cumsum([1, 2, 3] * 50)[:-1]))
    }
    monkeypatch.setattr(vector_table, "_LARGE", large)
    table = VectorTable({digest: each for digest, each in encoded.items() if digest != "19"})
    earlier = ArticleVectors({i: str(i) for i in range(19)}, table)
    assert table.add({"19": encoded["19"]}) and not table.add(encoded)
    found = ArticleVectors(digests, table).near(vector, 30)
    assert found.nearest == sorted(cosines, key=cosines.get, reverse=True)[:30]
    assert {19, 20} <= {document_id for document_id, _ in found.nearest}
    scores = np.array(list(cosines.values()))
    assert found.of(list(cosines)) == pytest.approx((scores - scores.mean()) / scores.std(), abs=0.15)
    assert earlier.near(vector, 1).nearest == [(0, 0)]


def test_an_import_leaves_other_documents_prepared(settings):
    stock(settings, LONG, "倉庫")
    stock(settings)
    snapshots = Snapshots(settings)

    def first_article(name):
        return (current := snapshots.current()).profile(*current.named(name), 0)

    before = first_article("倉庫"), first_article("規定")
    stock(settings, RULES.replace("十四", "十"))
    assert first_article("倉庫") is before[0]
    assert first_article("規定").article.text == "婚假十日。"


def test_a_document_that_takes_an_erased_ones_id_does_not_take_its_text(settings):
    stock(settings, LONG, "倉庫")
    stock(settings)
    snapshots = Snapshots(settings)
    snapshots.current().warm()
    withdraw_documents(settings, ["規定"], purge=True)
    stock(settings, "第一條　夜間不得會客。", "會客須知")
    texts = [profile.article.text for profile in snapshots.current().warm() if profile.document.name != "倉庫"]
    assert texts == ["夜間不得會客。"]


def test_only_so_many_articles_stay_prepared(settings, monkeypatch):
    monkeypatch.setattr(snapshot, "_KEPT_PROFILES", 50)
    stock(settings, LONG, "倉庫")
    current = Snapshots(settings).current()
    made = [current.profile(*current.named("倉庫"), position) for position in range(200)]
    assert current.profile(*current.named("倉庫"), 199) is made[199]
    assert current.profile(*current.named("倉庫"), 0) is not made[0]
