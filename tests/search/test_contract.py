"""What every index must do: the embedded one, OpenSearch, and the Elasticsearch client by way of a proxy."""

import math

import pytest

from adjutant.search.gists import Gist, Gists
from adjutant.search.index import FIELDS, K1, B, entries
from adjutant.search.indexes import open_index
from adjutant.search.publishing import withdraw_documents
from tests.search.stocking import best, opened, stock

pytestmark = pytest.mark.slow

NOTHING = {field: {} for field in FIELDS}


def bm25(held, weights):
    """Lucene's formula, written out."""
    mean = sum(len(entry.terms) for entry in held) / len(held)
    scores = {}
    for term, weight in weights.items():
        holding = [entry for entry in held if term in entry.terms]
        idf = math.log(1 + (len(held) - len(holding) + 0.5) / (len(holding) + 0.5))
        for _, key, terms in holding:
            count = terms.count(term)
            scores[key] = scores.get(key, 0) + weight * idf * count / (count + K1 * (1 - B + B * len(terms) / mean))
    return scores


def test_each_field_is_scored_by_weighted_bm25(anywhere):
    stock(anywhere)
    edition, _ = opened(anywhere)
    gists = Gists({"規定": {"第1条": Gist("婚假天數", ("結婚可以放幾天",))}}, version="1")
    weights = {"假": 0.5, "婚假": 2.0, "<14>": 1.0, "酒": 1.0, "无此": 1.0}
    found = open_index(anywhere, edition, gists).search(weights, 10)
    held = list(entries(*next(edition.contents()), gists))
    for field in FIELDS:
        expected = bm25([entry for entry in held if entry.field == field], weights)
        # Lucene rounds the lengths of long entries.
        assert expected and found.hits[field] == pytest.approx(expected, rel=0.02)
    assert found.frequencies == {"假": 2, "婚假": 1, "<14>": 1, "酒": 1, "无此": 0}
    assert found.articles == 3


def test_limits_and_odd_queries(anywhere):
    stock(anywhere)
    _, index = opened(anywhere)
    (key,) = index.search({"假": 1.0, "病": 1.0}, 1).hits["article"]
    assert key.position == 1
    assert index.search({}, 5) == (NOTHING, {}, 3)
    assert index.search({"*": 1.0, '"} OR 假': 1.0, "婚": 0.0}, 5).hits == NOTHING
    many = {chr(0x3400 + i): 0.1 for i in range(2000)} | {"婚": 1.0}
    assert [key.position for key in index.search(many, 5).hits["article"]] == [0]


def test_an_open_index_keeps_to_its_edition_while_the_next_is_published(anywhere):
    stock(anywhere)
    before = opened(anywhere)
    stock(anywhere, "第一條　喪假八日。\n第二條　婚假十日。")
    assert best(*before, "婚假") == "婚假十四日。"
    assert best(*opened(anywhere), "婚假") == "婚假十日。"


def test_a_removed_document_is_not_found(anywhere):
    stock(anywhere)
    stock(anywhere, "第一條　停車證每年換發。", "停車")
    withdraw_documents(anywhere, ["規定"])
    found = opened(anywhere)[1].search({"婚假": 1.0}, 5)
    assert (found.hits, found.articles) == (NOTHING, 1)
    assert withdraw_documents(anywhere, ["停車"]).removed == ["停車"]
