"""The users whose words an entry holds: finding them, and erasing those words with them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from adjutant.library.entries.entry import Entry, Wording
from adjutant.library.entries.store import Entries
from adjutant.server.conversations.log import LoggedTurn, TurnLog, turns
from adjutant.text.terms import squeeze

_ERASED = "held this user's words, which are erased."
_SILENCED = "It answers again once a clerk gives it a title or a wording in the console."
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
    if not sa.inspect(log.database).has_table("entries"):
        with log.database.connect() as connection:
            wordings = connection.scalars(sa.text("SELECT question FROM corrections WHERE kind != 'glossary'")).all()
        return [_OLD_FILE] if any(w and squeeze(w) in words for w in wordings for _, words in said) else []
    entries, report = Entries(log.database), []
    for entry in entries.all(with_undone=True):
        if theirs := [wording for wording in entry.wordings if _is_theirs(wording, conversations, said, log)]:
            left = _without(entry, theirs, conversations)
            entries.save([left])
            answer = entry.text[:20] or ", ".join(f"{each.document} {each.article}" for each in entry.articles)
            done = _SHARED if len(left.wordings) == len(entry.wordings) else _ERASED
            silenced = "" if left.questions else f" {_SILENCED}"
            report.append(f"The entry that answers with {answer or left.title!r} {done}{silenced}")
    if report:
        log.drop_old_pages()  # their turns may have expired, and then erasing those would not do it
    return report


def _is_theirs(
    wording: Wording, conversations: Collection[str], said: Sequence[tuple[datetime, str]], log: TurnLog
) -> bool:
    """An imported wording names no askers. It is theirs if it is the whole of what they, and no others, had asked."""
    if wording.askers:
        return any(asker in conversations for asker in wording.askers)
    if not any(at <= wording.added and squeeze(wording.text) in words.split("\n") for at, words in said):
        return False
    others = log.turns(turns.c.conversation.not_in(conversations), turns.c.text.contains(wording.text, autoescape=True))
    return next(others, None) is None


def _without(entry: Entry, theirs: Sequence[Wording], conversations: Collection[str]) -> Entry:
    """A title that is mostly an erased wording goes with it."""
    wordings, title = [], entry.title
    for wording in entry.wordings:
        others = tuple(asker for asker in wording.askers if asker not in conversations)
        if others or wording not in theirs:
            wordings.append(replace(wording, askers=others))
        elif (words := squeeze(wording.text)) in squeeze(title) and 2 * len(words) > len(squeeze(title)):
            title = ""
    return replace(entry, wordings=tuple(wordings), title=title)
