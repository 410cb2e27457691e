"""Counting who cites whom."""

from adjutant.library.document import Article, Contents, Document
from adjutant.search.centrality import load_centrality
from adjutant.search.gists import Gists
from adjutant.search.snapshot import memory_snapshot


def contents(name, *texts, exported="2024-10-11"):
    articles = tuple(Article(f"第 {number} 條", text) for number, text in enumerate(texts, 1))
    return Contents(Document(name, name, exported=exported), articles)


LAWS = [
    contents("圖書法", "為推廣閱讀。", "借期十日。", "違反第二條者，停借。"),
    contents(
        "圖書法施行細則", "本細則依圖書法第三條訂定。", "本法第二條第一項及第三條所定期間，以日計。", "依他法第二條。"
    ),
    contents("閱覽辦法", "依圖書法施行細則第二條訂定。", "逾期者依《圖書法》第二條辦理；依本辦法第一條。"),
]


def counted(settings, documents):
    snapshot = memory_snapshot(settings, documents, Gists())
    names = {i: document.name for i, document in snapshot.edition.documents.items()}
    assert load_centrality(settings.home, snapshot.edition) == snapshot.centrality
    return (
        {names[i]: count for i, count in snapshot.centrality.documents.items()},
        {(names[i], position + 1): count for (i, position), count in snapshot.centrality.articles.items()},
        {names[i] for i in snapshot.centrality.derived},
    )


def test_documents_and_articles_are_counted_by_who_cites_them(settings):
    documents, articles, derived = counted(settings, LAWS)
    assert documents == {"圖書法": 2, "圖書法施行細則": 1}
    assert articles == {("圖書法", 2): 3, ("圖書法", 3): 2, ("圖書法施行細則", 2): 1, ("閱覽辦法", 1): 1}
    assert derived == {"圖書法施行細則", "閱覽辦法"}


def test_a_units_own_rules_count_as_much_as_the_most_cited_law(settings):
    documents, _, _ = counted(settings, [*LAWS, contents("本館須知", "借期七日。", exported=None)])
    assert documents["本館須知"] == documents["圖書法"]
