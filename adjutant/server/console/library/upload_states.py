"""How each clerk's uploads are going, in the database so that any page on any instance can show it. It all blocks."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from adjutant.storage.database import metadata

State = Literal["waiting", "working", "done", "failed"]
KEPT = timedelta(days=1)
# An upload in hand is heard from every few seconds. One that is silent for this long has ended with its server.
SILENCE = timedelta(seconds=45)

uploads = sa.Table(
    "uploads",
    metadata,
    *(sa.Column(name, sa.Text, primary_key=True) for name in ("clerk", "id")),
    *(sa.Column(name, sa.Text) for name in ("file", "state")),
    sa.Column("detail", sa.Text),  # JSON: the step, the Report or the error
    *(sa.Column(name, sa.DateTime) for name in ("began", "heard")),
)
_IN_HAND = ("waiting", "working")
# Sent again, perhaps to another instance at the same moment, it keeps its place in the list.
_BEGIN = sa.text(
    "INSERT INTO uploads (clerk, id, file, state, detail, began, heard) "
    "VALUES (:clerk, :id, :file, 'waiting', '{}', :now, :now) "
    "ON CONFLICT (clerk, id) DO UPDATE SET file = :file, state = 'waiting', detail = '{}', heard = :now"
).bindparams(sa.bindparam("now", type_=sa.DateTime))


@dataclass(frozen=True)
class UploadKey:
    """The page chooses the id, and sends the file under it again with the answer to a question."""

    clerk: str
    id: str

    @property
    def row(self) -> Any:
        return (uploads.c.clerk == self.clerk) & (uploads.c.id == self.id)


class UploadStates:
    """A clerk sees their own uploads of the last day, until they dismiss them."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def begin(self, key: UploadKey, file: str) -> None:
        now = datetime.utcnow()
        with self._database.begin() as connection:
            connection.execute(uploads.delete().where(uploads.c.heard < now - KEPT))
            connection.execute(_BEGIN, vars(key) | {"file": file, "now": now})

    def tell(self, key: UploadKey, state: State, **detail: object) -> None:
        values = {"state": state, "detail": json.dumps(detail, ensure_ascii=False), "heard": datetime.utcnow()}
        with self._database.begin() as connection:
            connection.execute(uploads.update().where(key.row).values(values))

    def of(self, clerk: str) -> list[dict[str, Any]]:
        """Newest first."""
        now = datetime.utcnow()
        query = uploads.select().where(uploads.c.clerk == clerk, uploads.c.heard >= now - KEPT)
        with self._database.connect() as connection:
            rows = connection.execute(query.order_by(uploads.c.began.desc())).all()
        return [
            {"id": row.id, "file": row.file, "at": row.heard, **json.loads(row.detail)}
            | {"state": "interrupted" if row.state in _IN_HAND and row.heard < now - SILENCE else row.state}
            for row in rows
        ]

    def dismiss(self, key: UploadKey) -> bool:
        """Returns false if it is in hand, and so stays."""
        in_hand = uploads.c.state.in_(_IN_HAND) & (uploads.c.heard >= datetime.utcnow() - SILENCE)
        with self._database.begin() as connection:
            connection.execute(uploads.delete().where(key.row, ~in_hand))
            return connection.execute(uploads.select().where(key.row)).first() is None

    def forget(self, document: str) -> None:
        """Drop the results that name an erased document, since a question about it may quote one of its labels."""
        names_it = uploads.c.detail.contains(json.dumps(document, ensure_ascii=False)[1:-1], autoescape=True)
        with self._database.begin() as connection:
            connection.execute(uploads.delete().where(uploads.c.state == "done", names_it))
