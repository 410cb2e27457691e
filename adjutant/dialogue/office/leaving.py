"""The short exchange in which a user leaves a question for a person, looks at it, or withdraws it.

It needs to know who is speaking and where, which an action is not told, so the server runs it ahead of Rasa. Its only
memory is the conversation's last replies: `leaving` says how far it has got, and `question` holds the draft.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from adjutant.dialogue.care import Care
from adjutant.dialogue.memory import PAYLOAD, payload_of
from adjutant.dialogue.office.contact import Contact
from adjutant.dialogue.wording import Wording
from adjutant.office.details import Office
from adjutant.reply import MOST_OPTIONS, LeavingStep, Option, Reply
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import squeeze
from adjutant.text.trimming import letters_of, shortened

MOST_OPEN = 3
MOST_DAILY = 5
_LONGEST_EXCERPT = 60
_LONGEST_ORDER = 20  # characters, beyond which a message is the user's own words
_MASKED = re.compile(r"\*{7}")
Earlier = Sequence[Mapping[str, Any]]  # the latest REPLYs that are still remembered, oldest first


@dataclass(frozen=True)
class Waiting:
    """One of the user's questions that has no reply yet."""

    id: int
    text: str
    due: datetime


@dataclass(frozen=True)
class Standing:
    """What decides whether this user may leave a question now."""

    office: Office
    now: datetime
    in_group: bool = False
    pushed: bool = False  # a reply is sent to them, and does not wait on a page
    waiting: tuple[Waiting, ...] = ()
    undelivered: tuple[str, ...] = ()  # the texts of replies that could not be pushed
    left_today: int = 0
    waiting_in_all: int = 0

    @property
    def due(self) -> datetime:
        return self.office.hours.due(self.now, self.office.reply_days)


@dataclass(frozen=True)
class Step:
    """What to say, and what to store with it. Without a `reply`, the assistant is to answer `ask`."""

    reply: Reply | None = None
    ask: str | None = None
    leave: str | None = None
    withdraw: int | None = None


class Leaving:
    """Nothing is left until the user has seen the words and chosen to send them."""

    def __init__(self, data: Path) -> None:
        self._say = say = Wording(data)
        self._care = Care(data / "care.yml")
        self._contact = Contact(say)
        orders = ("leave", "leave_send", "leave_cancel", "left", "left_withdraw")
        self._said = {order: folded_pattern(say[f"{order}_said"]) for order in orders}
        self.listing = self.option("left")

    def option(self, key: str) -> Option:
        return Option(self._say(key), payload_of(key))

    def may_take(self, text: str, earlier: Earlier) -> bool:
        """False for an ordinary message, for which the standing then need not be read."""
        return bool(_step_of(earlier)) or self._starts(text, earlier) or self._asks_for_list(text, earlier)

    def step(self, text: str, earlier: Earlier, standing: Standing) -> Step:
        if _step_of(earlier) in ("typing", "confirming") and (step := self._drafting(text, earlier[-1], standing)):
            return step
        if not (standing.office.takes_questions or standing.waiting or standing.undelivered or _step_of(earlier)):
            return Step()
        for question, option in zip(standing.waiting, self._withdrawals(standing), strict=True):
            # The words that drop a draft, if sent twice, must not go on to withdraw an earlier question.
            alone = len(standing.waiting) == 1 and self._is(text, "left_withdraw") and _step_of(earlier) != "cancelled"
            if alone or text == option.payload or squeeze(text) == squeeze(option.title):
                said = self._say("left_withdrawn", question=excerpt(question.text))
                return Step(_reply("withdrawn", said, question=question.text), withdraw=question.id)
        if self._asks_for_list(text, earlier):
            return Step(self._list(standing))
        if self._starts(text, earlier):
            draft = self._last_question(earlier, standing)
            return Step(self._refusal(standing) or (self._confirm(draft, standing) if draft else self._type()))
        return Step()

    def offering(self, reply: dict[str, Any], standing: Standing) -> dict[str, Any]:
        """A REPLY that refers the user to the office, with the way to leave a question if they could."""
        lines, added = [], []
        if standing.waiting and reply["referral"] in ("request", "complaint"):
            lines.append(self.count(len(standing.waiting)))
            added.append(self.listing)
        message = "\n".join([reply["message"], *lines])
        if standing.office.takes_questions and standing.in_group:
            lines.append(self._say("leave_in_private"))
        elif not self._refusal(standing):
            lines.append(self._say("leave_offer"))
            added.append(self.option("leave"))
        text, kept = reply["text"], list(reply["options"])
        while len(kept) + len(added) > MOST_OPTIONS:
            text = text.replace(f"\n{len(kept)}. {kept.pop()['title']}", "", 1)
        options = [*kept, *(vars(replace(option, role="person")) for option in added)]
        return reply | {"text": "\n".join([text, *lines]), "message": message, "options": options}

    def count(self, waiting: int) -> str:
        return self._say("left_count", count=waiting)

    def from_clerk(self, question: str, answer: str) -> Reply:
        text = self._say("clerk_reply", question=excerpt(question), answer=answer)
        return replace(Reply.plain("chat", text), question=question, clerk_reply=answer)

    def is_urgent(self, question: str) -> bool:
        return self._care.concern(question) is not None

    def _drafting(self, text: str, last: Mapping[str, Any], standing: Standing) -> Step | None:
        """None when the message has to do with something else."""
        draft = last.get("question")
        if self._is(text, "leave_cancel"):
            return Step(_reply("cancelled", self._say("leave_cancelled")))
        if draft and self._is(text, "leave_search"):
            return Step(ask=draft)
        if draft and self._is(text, "leave_send"):
            return self._send(draft, standing)
        if self._is(text, "leave", "leave_send") or len(squeeze(text)) < 2:
            return Step(self._refusal(standing) or (self._confirm(draft, standing) if draft else self._type()))
        if PAYLOAD.fullmatch(text) or self._is(text, "left", "left_withdraw"):
            return None
        return Step(self._caring(text, self._refusal(standing) or self._confirm(text, standing, typed=True)))

    def _send(self, draft: str, standing: Standing) -> Step:
        if any(squeeze(each.text) == squeeze(draft) for each in standing.waiting):
            return Step(self._list(standing, self._say("leave_repeated")))
        if refusal := self._refusal(standing):
            return Step(refusal)
        where = self._say("leave_where_push" if standing.pushed else "leave_where_page")
        said = self._say("leave_done", due=self._contact.moment(standing.due, standing.office.hours), where=where)
        return Step(self._caring(draft, _reply("left", said, question=draft)), leave=draft)

    def _type(self) -> Reply:
        return _reply("typing", self._say("leave_type"), self.option("leave_cancel"))

    def _confirm(self, draft: str, standing: Standing, typed: bool = False) -> Reply:
        due = self._contact.moment(standing.due, standing.office.hours)
        said = self._say("leave_confirm", question=draft, due=due)
        if _MASKED.search(draft):
            said += f"\n{self._say('leave_masked')}"
        # Someone who types on may only have meant to ask the assistant something new.
        keys = ("leave_send", "leave_search", "leave_cancel") if typed else ("leave_send", "leave_cancel")
        return _reply("confirming", said, *map(self.option, keys), question=draft)

    def _caring(self, words: str, reply: Reply) -> Reply:
        """Hotlines come first, since a clerk may not read this for days."""
        if (concern := self._care.concern(words)) is None:
            return reply
        text = "\n".join([concern.message, self._say("leave_not_urgent"), reply.text])
        return replace(reply, text=text, message=text)

    def _refusal(self, standing: Standing) -> Reply | None:
        say, office = self._say, standing.office
        if not office.takes_questions:
            cause = say("leave_off")
        elif standing.in_group:
            return _reply("refused", say("leave_in_private"))
        elif len(standing.waiting) >= MOST_OPEN:
            return self._list(standing, say("leave_most_open", most=MOST_OPEN))
        elif standing.left_today >= MOST_DAILY:
            cause = say("leave_most_daily", most=MOST_DAILY)
        elif standing.waiting_in_all >= office.most_waiting:
            cause = say("leave_full")
        else:
            return None
        contact = self._contact.details(office, standing.now)
        return replace(_reply("refused", f"{cause}\n{contact}".strip()), contact=contact or None)

    def _list(self, standing: Standing, *first: str) -> Reply:
        say, waiting = self._say, standing.waiting
        lines = [*first, *standing.undelivered, self.count(len(waiting)) if waiting else say("left_none")]
        for number, each in enumerate(waiting, 1):
            key = "left_due" if each.due > standing.now else "left_late"
            due = self._contact.moment(each.due, standing.office.hours)
            lines.append(say(key, number=number, question=excerpt(each.text), due=due))
        return _reply("listed", "\n".join(lines), *self._withdrawals(standing))

    def _withdrawals(self, standing: Standing) -> list[Option]:
        key = "left_withdraw_number" if len(standing.waiting) > 1 else "left_withdraw"
        return [
            Option(self._say(key, number=number), payload_of(f"withdraw {each.text}"))
            for number, each in enumerate(standing.waiting, 1)
        ]

    def _asks_for_list(self, text: str, earlier: Earlier) -> bool:
        """Also by sending a draft that is gone, or by withdrawing what has had its reply since it was listed."""
        listed = _step_of(earlier) == "listed" and any(option["payload"] == text for option in earlier[-1]["options"])
        return listed or self._is(text, "left", "left_withdraw") or self._presses(text, "leave_send")

    def _starts(self, text: str, earlier: Earlier) -> bool:
        """Beside options that are numbered, it is chosen by the next number."""
        payloads = [option["payload"] for reply in earlier[-1:] for option in reply.get("options", ())]
        numbered = len(payloads) > 1 and payloads[-1] == payload_of("leave") and squeeze(text) == str(len(payloads))
        return numbered or self._is(text, "leave")

    def _is(self, text: str, *orders: str) -> bool:
        """By its button, its button's title, or one of its usual wordings."""
        typed = letters_of(fold(text))
        return len(typed) <= _LONGEST_ORDER and any(
            self._presses(text, order) or (order in self._said and self._said[order].fullmatch(typed))
            for order in orders
        )

    def _presses(self, text: str, key: str) -> bool:
        return text == payload_of(key) or squeeze(text) == squeeze(self._say(key))

    @staticmethod
    def _last_question(earlier: Earlier, standing: Standing) -> str | None:
        """What the user last asked the assistant, unless they have since dealt with it here."""
        for reply in reversed(earlier):
            if reply.get("leaving"):
                return None
            if question := reply.get("question"):
                return None if any(each.text == question for each in standing.waiting) else str(question)
        return None


def excerpt(question: str) -> str:
    return shortened(" ".join(question.split()), _LONGEST_EXCERPT)


def _step_of(earlier: Earlier) -> str | None:
    return earlier[-1].get("leaving") if earlier else None


def _reply(step: LeavingStep, text: str, *options: Option, question: str | None = None) -> Reply:
    return replace(Reply.plain("chat", text, options), leaving=step, question=question)
