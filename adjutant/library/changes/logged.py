"""Erasing what the log of conversations has quoted from versions that are being erased."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from adjutant.library.logged_replies import article_digest, stands_in, without_quotation, without_title
from adjutant.library.store import read_articles, read_documents

_turns = sa.table("turns", sa.column("id"), sa.column("conversation"), sa.column("reply", sa.Text))
_trackers = sa.table("trackers", sa.column("conversation"))
_REWRITE = _turns.update().where(_turns.c.id == sa.bindparam("turn")).values(reply=sa.bindparam("left"))
_PAGE = 500


class _Remains:
    """What other versions hold of the documents that are going, by name."""

    def __init__(self, database: sa.engine.Engine, going: Iterable[int], staying: Iterable[int]) -> None:
        self.names = {name for document in read_documents(database, going).values() for name in document.names}
        self.texts: dict[str, dict[str, str]] = defaultdict(dict)
        self._wording: dict[str, str] = defaultdict(str)
        for document_id, document in read_documents(database, staying if self.names else ()).items():
            for name in self.names.intersection(document.names):
                articles = read_articles(database, document_id)
                self.texts[name] |= {article_digest(a.text): a.text for a in articles}
                self._wording[name] += "".join("".join(f"{name}{a.label}{a.text}{a.heading}" for a in articles).split())

    def lose(self, passage: dict[str, Any]) -> bool:
        if passage["document"] not in self.names or not passage.get("article_digest"):
            return False
        texts = self.texts.get(passage["document"], {})
        return passage["article_digest"] not in texts and not any(stands_in(passage, text) for text in texts.values())

    def lose_title(self, option: dict[str, Any]) -> bool:
        """A title may open with words of the article, before its citation."""
        if (document := option.get("document")) not in self.names:
            return False
        words = "".join(option["title"].partition(f"（{document}")[0].split()).strip("…")
        return document not in self.texts or words not in self._wording[document]


def erase_quotations(database: sa.engine.Engine, going: Iterable[int], staying: Iterable[int]) -> None:
    """Both are ids of stored documents. The turns stay, with their questions and citations."""
    remains, last = _Remains(database, going, staying), 0
    citing = sa.select(_turns).where(_turns.c.reply.contains('"document": "')).order_by(_turns.c.id).limit(_PAGE)
    while remains.names:
        with database.connect() as connection:
            if not (page := connection.execute(citing.where(_turns.c.id > last)).all()):
                return
        last = page[-1].id
        # Worked out first, since on SQLite every turn waits for whoever is writing.
        replies = ((row, json.loads(row.reply)) for row in page)
        changed = [(row, reply, left) for row, reply in replies if (left := _erased(reply, remains)) != reply]
        rows = [{"turn": row.id, "left": json.dumps(left, ensure_ascii=False)} for row, _, left in changed]
        # A tracker holds the titles of the options too.
        offered = {row.conversation for row, reply, left in changed if left.get("options") != reply.get("options")}
        if rows:
            with database.begin() as connection:
                connection.execute(_REWRITE, rows)
                connection.execute(_trackers.delete().where(_trackers.c.conversation.in_(offered)))


def _erased(reply: dict[str, Any], remains: _Remains) -> dict[str, Any]:
    for number, passage in enumerate(reply.get("passages") or ()):
        if remains.lose(passage):
            passages = list(reply["passages"])
            # With no digest that could match, it is not taken for a quotation of the whole article.
            passages[number] = without_quotation(passage) | {"article_digest": "erased"}
            reply = reply | {"text": "", "passages": passages}
    for number, option in enumerate(reply.get("options") or ()):
        if not option.get("role") and remains.lose_title(option):
            reply = without_title(reply, number, "…")
    return reply
