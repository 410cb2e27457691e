"""Giving the office's contact details, wherever the assistant is of no further help."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timezone

from adjutant.dialogue.office.contact import Contact
from adjutant.dialogue.project_data import ProjectData
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.office.details import read_office
from adjutant.reply import Reply
from adjutant.settings import Settings
from adjutant.storage.database import open_database


class Referrals:
    """Stands round the handlers of every turn, and completes a `no_answer` or a reply that has a `referral`."""

    def __init__(self, settings: Settings, data: ProjectData) -> None:
        self._database = open_database(settings)
        self._say = data.say

    def __call__(self, turn: Turn, respond: Callable[[Turn], Outcome]) -> Outcome:
        reply, memory = respond(turn)
        if reply.kind == "no_answer":
            reply = replace(reply, referral="no_answer")
        return self._referring(reply) if reply.referral else reply, memory

    def _referring(self, reply: Reply) -> Reply:
        say, office = self._say, read_office(self._database)
        stock = {"request": "human", "complaint": "complaint"}.get(str(reply.referral))
        if not office.known:
            # The stock lines say so themselves, unless a project has put its own telephone number there.
            return reply if stock else _ending_with(say("contact_unknown"), reply)
        contact = Contact(say).details(office, datetime.now(timezone.utc))
        if stock:
            # Only that line is replaced, since hotlines may stand before it.
            text = reply.text.replace(say(stock), say(f"contact_{reply.referral}"))
            reply = replace(reply, text=text, message=text)
        elif reply.referral == "rejection":
            contact = f"{say('contact_rejection')}\n{contact}"
        return replace(_ending_with(contact, reply), contact=contact)


def _ending_with(lines: str, reply: Reply) -> Reply:
    return replace(reply, text=f"{reply.text}\n{lines}", message=f"{reply.message}\n{lines}".strip())
