"""The short cuts that a large library takes give what the plain way gives."""

from types import SimpleNamespace

import numpy as np
import pytest

from adjutant.search import nearest, snapshot
from adjutant.search.index import Entry, Key
from adjutant.search.lexical import embedded
from adjutant.search.lexical.segment import Segment
from adjutant.search.publishing import withdraw_documents
from adjutant.search.selection import best_rows
from adjutant.search.snapshot import Snapshots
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


def test_a_first_pass_over_principal_components_finds_the_nearest_articles(monkeypatch):
    chance, sizes = np.random.default_rng(0), [1, 2, 3] * 1000
    # As an encoder's do, the vectors vary mostly along a few directions.
    matrix = (chance.normal(size=(sum(sizes) + 1, 96)) / np.arange(3, 99)).astype(np.float32)
    edition, documents = SimpleNamespace(digests={7: "d"}), {"d": nearest.DocumentVectors(sizes, matrix[1:])}
    plain = nearest.ArticleVectors(edition, documents).near(matrix[0], 10)
    monkeypatch.setattr(nearest, "_LARGE", 1000)
    sketched = nearest.ArticleVectors(edition, documents).near(matrix[0], 10)
    assert sketched.nearest == plain.nearest
    places = [*plain.nearest, (7, 0), (7, 2999)]
    assert sketched.of(places) == pytest.approx(plain.of(places), abs=0.15)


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
