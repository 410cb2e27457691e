"""Entries as a check on imports: which of them the documents now answer otherwise than when a clerk approved them.

An entry rests on its own articles, and on those that a search gives as the answer to its question. Only their digests
are kept. An article counts as new only if its document is, since any import moves the scores of all others a little.
"""

import time
from collections.abc import Callable, Collection
from functools import cache
from typing import Any

import sqlalchemy as sa

from adjutant.dialogue.entries.review import Standing
from adjutant.library.logged_replies import article_digest
from adjutant.search.index import Place
from adjutant.search.snapshot import Snapshot
from adjutant.storage.database import metadata

State = dict[str, Any]
_SECONDS_A_CALL = 1.0

_checks = sa.Table(
    "entry_checks",
    metadata,
    sa.Column("entry_id", sa.Integer, primary_key=True),
    sa.Column("state", sa.JSON, nullable=False),
)
# The entry may have been purged meanwhile.
_KEEP = sa.text(
    "INSERT INTO entry_checks (entry_id, state) SELECT id, :state FROM entries WHERE id = :id "
    "ON CONFLICT (entry_id) DO UPDATE SET state = excluded.state"
).bindparams(sa.bindparam("state", type_=sa.JSON))


class Checks:
    """`answering` gives the articles with which the documents alone answer a question."""

    def __init__(self, database: sa.engine.Engine, snapshot: Snapshot, answering: Callable[[str], list[Place]]) -> None:
        self._database, self._snapshot, self._answering = database, snapshot, answering
        self._digests = cache(self._digests_of)

    def run(self, standings: Collection[Standing], approved: Collection[int] = ()) -> dict[str, Any]:
        """Work for about a second. The result lists the changes so far, and counts the entries `pending`."""
        with self._database.connect() as connection:
            states: dict[int, State] = dict(connection.execute(sa.select(_checks)).all())
        wanted = [s for s in standings if s.entry.id > 0 and s.askings and s.fate in (None, "changed", "gone")]
        deadline, pending = time.monotonic() + _SECONDS_A_CALL, set()
        for standing in wanted:
            entry, state = standing.entry, states.get(standing.entry.id, {})
            approving = entry.id in approved or state.get("question") != article_digest(standing.askings[0].text)
            if approving or (state["edition"], state["stamp"]) != (self._snapshot.edition.token, entry.stamp):
                if time.monotonic() < deadline or entry.id in approved:
                    states[entry.id] = self._checked(standing, {} if approving else state)
                else:
                    pending.add(entry.id)
        changes = {s: self._changes(states[s.entry.id]) for s in wanted if s.entry.id not in pending}
        return {"changed": [s.summary | {"changes": c} for s, c in changes.items() if c], "pending": len(pending)}

    def _checked(self, standing: Standing, state: State) -> State:
        entry, edition, question = standing.entry, self._snapshot.edition, standing.askings[0].text
        cited = [(found.document.name, found.article.label) for found in standing.found if found]
        cited += [(entry.row.document, entry.row.article)] if entry.row else []
        own = [place for citation in cited if (place := self._snapshot.place(*citation))]
        places = [] if self._snapshot.sample else dict.fromkeys([*own, *self._answering(question)])
        now = [self._ground(place) for place in places]
        newest = 0 if self._snapshot.sample else max(edition.documents)
        state = {"question": article_digest(question), "approved": now, "newest": newest} | state
        state |= {"now": now, "edition": edition.token, "stamp": entry.stamp}
        with self._database.begin() as connection:
            connection.execute(_KEEP, {"id": entry.id, "state": state})
        return state

    def _ground(self, place: Place) -> State:
        document, article = (
            self._snapshot.edition.documents[place[0]],
            self._snapshot.articles(place[0])[place[1]],
        )
        return {
            "place": place,
            "document": document.name,
            "article": article.label,
            "digest": article_digest(article.text),
        }

    def _changes(self, state: State) -> list[dict[str, str]]:
        known = {ground["digest"] for ground in state["approved"]}
        new = [
            ground for ground in state["now"] if ground["digest"] not in known and ground["place"][0] > state["newest"]
        ]
        # One that the entry still rests on is not lost, though its document may have a new name.
        held = {ground["digest"] for ground in state["now"]}
        lost = [
            g for g in state["approved"] if g["digest"] not in held and g["digest"] not in self._digests(g["document"])
        ]
        changes = {}
        for ground in new:
            text = self._snapshot.articles(ground["place"][0])[ground["place"][1]].text
            amended = any(old["document"] == ground["document"] for old in lost)
            changes[ground["document"], ground["article"]] = "changed" if amended else "new", text
        for ground in (old for old in lost if all(old["document"] != each["document"] for each in new)):
            changes[ground["document"], ground["article"]] = "gone", ""
        return [{"document": d, "article": a, "how": how, "text": text} for (d, a), (how, text) in changes.items()]

    def _digests_of(self, document: str) -> set[str]:
        document = self._snapshot.edition.renamed.get(document, document)
        articles = (article for i in self._snapshot.named(document) for article in self._snapshot.articles(i))
        return {article_digest(article.text) for article in articles}
