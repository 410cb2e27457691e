"""The users whose words a correction holds: finding them, and erasing those words with them."""

from collections.abc import Collection

import sqlalchemy as sa

from adjutant.library.corrections.store import Corrections
from adjutant.server.conversations.log import LoggedTurn, TurnLog, turns
from adjutant.text.terms import squeeze

_SILENCED = "held this user's words, which are erased. It answers again once a clerk gives it a wording in the console."
_SHARED = "keeps its wording, which other users had also typed."
_OLD_FILE = "A before-restore file of an earlier version holds this user's words in a correction. Delete that file."


def words_of(turn: LoggedTurn) -> str:
    """What the user typed, and the question that it was taken for, in the form in which wordings are compared."""
    return f"{squeeze(turn.text)}\n{squeeze(turn.reply.get('question') or '')}"


def forget(log: TurnLog, conversations: Collection[str]) -> list[str]:
    """Erase the wordings that are these users' alone, keep the clerk's answers, and say what was done.

    Call it before their turns are erased. A wording that they only repeated later was never theirs.
    """
    said = [(turn.at, words_of(turn)) for turn in log.turns(turns.c.conversation.in_(conversations))]
    if not any(column["name"] == "askers" for column in sa.inspect(log.database).get_columns("corrections")):
        with log.database.connect() as connection:
            wordings = connection.scalars(sa.text("SELECT question FROM corrections WHERE kind != 'glossary'")).all()
        return [_OLD_FILE] if any(squeeze(wording) in words for wording in wordings for _, words in said) else []
    corrections, report = Corrections(log.database), []
    for correction in corrections.all(with_undone=True):
        wording, others = squeeze(correction.question), [a for a in correction.askers if a not in conversations]
        logged = any(at <= correction.created and wording in words for at, words in said)
        if correction.kind == "glossary" or not wording or not (logged or len(others) < len(correction.askers)):
            continue
        if others:
            corrections.change(correction.id, askers=others)
        else:
            title = "" if wording in squeeze(correction.title) else correction.title
            corrections.change(correction.id, askers=[], question="", title=title)
        answer = correction.text[:20] if correction.kind == "answer" else f"{correction.document} {correction.article}"
        report.append(f"The correction that answers with {answer!r} {_SHARED if others else _SILENCED}")
    if report and log.database.dialect.name == "sqlite":
        # Their turns may have expired, and then erasing those would not empty the write-ahead log.
        with log.database.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return report
