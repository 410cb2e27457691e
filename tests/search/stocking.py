from adjutant.library.options import Choices
from adjutant.library.store import Library
from adjutant.search.gists import Gists
from adjutant.search.indexes import open_index
from adjutant.search.publishing import import_documents
from adjutant.storage.database import open_database
from adjutant.text.terms import terms

RULES = "第一條　婚假十四日。\n第二條　事假七日，病假三十日。\n第三條　下列物品不得攜入：\n一、酒類。\n二、空拍機。\n"
# Large enough to be a segment of its own.
LONG = "".join(f"第{number}條　第{number}號倉庫每日盤點，假日除外。\n" for number in range(1, 201))


def stock(settings, text=RULES, name="規定"):
    path = settings.home.parent / f"{name}.txt"
    path.write_text(text, "utf-8")
    return import_documents(settings, [path], choices=Choices(unrelated="replace"))


def opened(settings):
    edition = Library(open_database(settings)).edition()
    return edition, open_index(settings, edition, Gists.load(settings.data / "gists"))


def best(edition, index, question):
    """The text of the article that scores highest."""
    hits = index.search(dict.fromkeys(terms(question), 1.0), 10).hits["article"]
    key = max(hits, key=hits.get)
    return edition.articles(key.document_id)[key.position].text


def nearness(vectors, edition):
    """How near each article lies to one question."""
    found = vectors.of(edition).near(vectors.encoder.vector("能帶啤酒進去嗎"), 100)
    return dict(zip(found.nearest, found.of(found.nearest), strict=True))
