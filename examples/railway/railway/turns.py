"""What one message does to the trip: the leg that it selects, and the values that it gives each leg."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from adjutant.dialogue.manager.hearing import heard_in
from adjutant.dialogue.manager.register import ABSENT, DOUBTFUL, SURE, register_slot
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from railway.clock import Window
from railway.frames import Situation, read_frame
from railway.journey import ATTRIBUTES, QUESTIONS, Journey, configured
from railway.network import Network
from railway.reading.intents import only_sets_a_time, settle_intent
from railway.reading.legs import LEG_NAME, Cue, Part, split_legs
from railway.reading.mentions import GUESSED, Mention
from railway.reading.transcript import Transcript
from railway.search import search, sets_out
from railway.trip import BLANK, DATES, ENDS, OF_A_LEG, Leg, Trip
from railway.wording import pattern, phrase

_TASK = configured().task
_TIMES = (*DATES, "departure_hour", "arrival_hour")
_HOURS = {"departure_hour": "arrival_hour", "arrival_hour": "departure_hour"}  # and the other one
_CHANGING = folded_pattern("[改換]")
_REPLACING = folded_pattern(f"[改換]|不是|{phrase('correction')}")
_MENDING = folded_pattern(f"{phrase('mistaken')}|{phrase('reversed')}")
_LIKEWISE = pattern("likewise")


@dataclass(frozen=True)
class Turn:
    """A message as understood. `carried` are the slots that change though the message gives no value for them."""

    intent: str
    confidence: float
    mentions: Sequence[Mention]
    carried: Mapping[str, Any] = field(default_factory=dict)

    def entities(self) -> list[dict[str, Any]]:
        """For Rasa. domain.yml maps each group of `carried` to a slot, which replaces nothing in the register."""
        latest = {mention.name: mention for mention in self.mentions}.values()
        carried = [{"entity": "carried", "group": s, "value": v, "start": 0, "end": 0} for s, v in self.carried.items()]
        return [*map(_entity, latest), *carried]

    def applied(self, slots: Mapping[str, Any], heard: Mapping[str, float], last_act: str | None) -> dict[str, Any]:
        """The slots as Rasa and the policy would leave them. `heard` is what the turn gives the register."""
        register = {name: slots.get(register_slot(name)) or ABSENT for name in _TASK.names}
        codes = {register_slot(name): code for name, code in _TASK.update(register, heard, last_act).items()}
        values = {name: value for name, value in _values(self.mentions).items() if name in (*ATTRIBUTES, "party")}
        return {**slots, **codes, **values, **self.carried}


@dataclass(frozen=True)
class Heard:
    """A message, and what the CRF and the SVM made of its mended text."""

    transcript: Transcript
    tagged: Sequence[Mention] = ()
    ranking: Mapping[str, float] = field(default_factory=dict)
    metadata: Mapping[str, Any] = field(default_factory=dict)  # with the recogniser's confidences

    @property
    def text(self) -> str:
        return self.transcript.text

    def as_written(self, mention: Mention) -> Mention:
        start, end = self.transcript.written(mention.start, mention.end)
        return replace(mention, start=start, end=end)

    def as_recognised(self, mention: Mention) -> Mention:
        """With the confidence that the policy would give it."""
        heard = heard_in(self.transcript.message, {}, [_entity(self.as_written(mention))], self.metadata)
        return replace(mention, confidence=heard[mention.name])


def read_turn(heard: Heard, slots: Mapping[str, Any], asked: str, network: Network, now: datetime) -> Turn:
    """`asked` is what the assistant last asked for or confirmed."""
    before = Trip.of(slots)
    trip, mentions, selected = _Reader(heard, before, asked, network, now).read()
    ranking = {"inform": 1.0} if only_sets_a_time(heard.text, mentions) else heard.ranking
    intent, confidence, mentions = settle_intent(ranking, mentions)
    mentions = [heard.as_written(mention) for mention in mentions]
    refused = [mention for mention in mentions if mention.name == "uncovered"]
    # A first message has nothing to spoil, and one with a whole route of its own leaves the old journey anyway.
    new_route = all(_route(mentions)) and not trip.back and "return_trip" not in _values(mentions)
    if refused and not new_route and (before.back or Journey.of(before.outbound) != Journey()):
        return Turn("inform", 1.0, refused)
    if not mentions:
        return Turn(intent, confidence, mentions)
    carried: dict[str, Any] = {"trip": trip.stored()}
    if selected:
        if intent in QUESTIONS and _TASK.code(intent, confidence) == DOUBTFUL:
            # 去的車呢 asks the question in hand of the other leg.
            intent = "inform"
        if intent == "inform" and not any(slots.get(register_slot(name)) for name in QUESTIONS):
            intent, confidence = "ask_timetable", 1.0
        leg = _given(trip.in_hand, [Mention(intent, "", 0, 0, confidence)])
        said = {slot for mention in mentions for slot in (mention.name, register_slot(mention.name))}
        carried |= {slot: value for slot, value in leg.items() if slot not in said}
    return Turn(intent, confidence, mentions, carried)


class _Reader:
    """Reads each part of a message against the leg that it is about."""

    def __init__(self, heard: Heard, trip: Trip, asked: str, network: Network, now: datetime) -> None:
        self._heard, self._asked, self._network, self._now = heard, asked, network, now
        self._parts = split_legs(heard.text, network.stations)
        self._before = trip
        self._plain = self._frame(trip, replace(self._parts[0], cue=None))
        # 對，那回程呢 settles a doubt about the leg that it leaves.
        replies = [mention for mention in self._plain if mention.name in ("affirm", "deny")]
        self._trip = trip.with_leg(_given(trip.in_hand, replies, f"action_confirm_{asked}"))
        denies = any(reply.name == "deny" for reply in replies)
        mends = self._parts[0].cue is None and _opens_with_a_slip(heard.text, self._plain)
        self._correcting = asked in ("change", "journey") or denies or mends
        self._amending = self._correcting or asked in ATTRIBUTES or bool(_CHANGING.search(fold(heard.text)))

    def read(self) -> tuple[Trip, list[Mention], bool]:
        """The trip afterwards, the mentions for its leg in hand, and whether that leg was taken up afresh."""
        part, *others = self._parts
        reversed_route = _route(self._plain) == _ends(self._trip.outbound)[::-1] != (None, None)
        if others and reversed_route and not self._frame(self._trip, others[0]):
            # 台南到台北的回程 spells out the return.
            return self._one(self._select(Cue.RETURN), replace(others[0], span=(0, len(self._heard.text))))
        if others or part.cue == Cue.BOTH:
            return self._both(part, others)
        if cue := self._leg_meant(part):
            return self._one(self._select(cue), replace(part, cue=cue))
        if self._starts_anew(self._trip):
            trip, mentions, _ = self._one(self._anew(), part)
            return replace(trip, homeward=part.cue == Cue.HOMEWARD), mentions, True
        trip = self._give(self._trip, self._plain, f"action_confirm_{self._asked}")
        homeward = not trip.back and (trip.homeward or part.cue == Cue.HOMEWARD)
        return replace(trip, homeward=homeward), self._plain, False

    def _one(self, trip: Trip, part: Part) -> tuple[Trip, list[Mention], bool]:
        mentions = self._frame(trip, part)
        if trip.returning and _route(mentions) == _ends(trip.outbound):
            # 回程，台北到台南 names the trip to return from.
            mentions = [mention for mention in mentions if mention.name not in ENDS]
        trip = self._give(replace(trip, both=False), mentions)
        return trip, mentions + self._unsaid_route(trip, mentions, part), True

    def _both(self, part: Part, others: list[Part]) -> tuple[Trip, list[Mention], bool]:
        trip = self._trip.on_outbound()
        trip = self._anew() if self._starts_anew(trip) else trip
        mentions = self._frame(trip, part)
        trip = self._give(trip, mentions)
        if not others:
            # What is said of both legs at once undoes what was chosen for the return.
            said = {name.replace("arrival", "departure") for name in _values(mentions)}
            trip = replace(trip, own=tuple(n for n in trip.own if n.replace("arrival", "departure") not in said))
        trip = trip.on_return(self._network, self._now)
        for other in others:
            returning = self._frame(trip, other)
            # The policy hears only the outbound leg, so the recogniser's doubts about the return are counted here.
            trip = self._give(trip, [self._heard.as_recognised(mention) for mention in returning])
            classes = self._classes([_values(said).get("ticket_class") for said in (mentions, returning)])
            mentions += [mention for mention in returning if mention.name not in OF_A_LEG]
            if all(classes) and len(set(classes)) > 1:
                last = next(mention for mention in reversed(mentions) if mention.name == "ticket_class")
                mentions.append(replace(last, value="/".join(filter(None, classes))))
        trip = replace(trip.on_outbound(), both=True)
        return trip, mentions + self._unsaid_route(trip, mentions, part), True

    def _classes(self, said: list[str | None]) -> list[str | None]:
        """Business class that is asked for one leg by name leaves the other in standard."""
        if set(said) == {"business", "cheapest"}:
            return [name if name == "business" else "standard" for name in said]
        if set(said) != {"business", None} or _LIKEWISE.search(fold(self._heard.text)):
            return said
        part = self._parts[said.index("business")]
        named = part.cue == Cue.RETURN or any(
            name[0].startswith(fold("去")) for name in LEG_NAME.finditer(fold(self._heard.text[slice(*part.span)]))
        )
        return [name or "standard" for name in said] if named else said

    def _leg_meant(self, part: Part) -> Cue | None:
        """The leg that the message names, in so many words or by its stations."""
        trip = self._trip
        if part.cue in (Cue.OUTBOUND, Cue.RETURN, Cue.ONE_WAY):
            return part.cue
        if part.cue == Cue.OPPOSITE:
            return Cue.OUTBOUND if trip.returning else Cue.RETURN
        if part.cue == Cue.GOING and trip.returning and not all(_route(self._plain)):
            return Cue.OUTBOUND
        (origin, destination), (home, away) = _route(self._plain), _ends(trip.outbound)
        if not away or not (destination or origin or part.cue):
            return None
        if destination == away and origin in (None, home):
            return Cue.OUTBOUND if trip.returning else None
        if self._correcting or (trip.returning and not (origin and destination)):
            return Cue.RETURN if trip.returning and part.cue == Cue.HOMEWARD else None
        back = trip.on_return(self._network, self._now)
        exact = (origin, destination) in (_ends(back.in_hand), (away, home))
        if part.cue == Cue.HOMEWARD and destination != away:
            related = origin == away or destination == home
            meant = exact or not (origin and destination) or (related and self._follows(back, part))
        else:
            # 晚上到台北 could only otherwise be a journey from 台北 to 台北.
            timed = not _values(self._plain).keys().isdisjoint(_TIMES)
            exact |= timed and not self._amending and (origin, destination) in ((away, None), (None, home))
            meant = exact and (bool(trip.back) or not self._amending) and self._follows(back, part)
        return Cue.RETURN if meant else None

    def _follows(self, back: Trip, part: Part) -> bool:
        """Whether the day and hour in the message, taken as they stand, are after the outbound leg arrives."""
        said = _values(self._frame(Trip(), replace(part, cue=None)))
        arrives = back.arrival(self._network, self._now)
        if not arrives or said.keys().isdisjoint(_TIMES):
            return True
        if said.keys().isdisjoint(DATES):
            said["departure_date"] = arrives.moment.date().isoformat()
        times = {name: value for name, value in said.items() if name in OF_A_LEG}
        return sets_out(Journey(**times), self._network, self._now) >= arrives.moment

    def _starts_anew(self, trip: Trip) -> bool:
        """Whether the message gives a whole other route, and does not amend the one in hand."""
        said, held = _route(self._plain), _ends(trip.in_hand)
        if not all((*said, *held)) or self._amending:
            return False
        dated = not _values(self._plain).keys().isdisjoint(DATES)
        if said == held:
            # The route was not taken for the return, so it is at a time that the return cannot have.
            return trip.returning
        return dated or (said[0] != held[0] and said[1] != held[1])

    def _anew(self) -> Trip:
        """Another route keeps the day and hour of the last, unless it comes with a day of its own."""
        return Trip(self._trip.outbound if _values(self._plain).keys().isdisjoint(DATES) else BLANK)

    def _select(self, cue: Cue) -> Trip:
        trip = self._trip
        if cue == Cue.RETURN:
            return trip.on_return(self._network, self._now)
        if cue == Cue.ONE_WAY:
            return Trip(trip.on_outbound().outbound)
        if trip.homeward and self._parts[0].cue == Cue.OUTBOUND:
            trip = Trip(BLANK, trip.outbound, own=(*DATES, "train_type"))
        return trip.on_outbound()

    def _frame(self, trip: Trip, part: Part) -> list[Mention]:
        start, end = part.span
        arrives = trip.arrival(self._network, self._now) if trip.returning else None
        situation = Situation(
            self._now,
            self._network.stations,
            trip.in_hand,
            self._asked if trip.returning == self._before.returning else "",
            trip.returning,
            arrives,
            part.cue is not None,
            Journey.of(self._before.in_hand).day,
        )
        tagged = [tag.moved(-start) for tag in self._heard.tagged if start <= tag.start and tag.end <= end]
        mentions = [mention.moved(start) for mention in read_frame(self._heard.text[start:end], situation, tagged)]
        certainty = self._heard.transcript.certainty
        mentions = [replace(m, confidence=min(m.confidence, certainty(m.start, m.end))) for m in mentions]
        return self._kept_hour(situation, mentions) + mentions

    def _kept_hour(self, situation: Situation, mentions: list[Mention]) -> list[Mention]:
        """A deadline is added to the hour of leaving, and that to a deadline, so long as some train meets both."""
        held, said = situation.journey, _values(mentions)
        hours = [mention for mention in mentions if mention.name in _HOURS]
        if len(hours) != 1 or hours[0].value in (str(Window()), str(Window(0))):
            return []
        new, other = hours[0], _HOURS[hours[0].name]
        # With both in hand, 改十一點出發 changes only its own.
        replaces = not getattr(held, new.name) and ("deny" in said or _REPLACING.search(fold(self._heard.text)))
        both = replace(held, **{name: value for name, value in said.items() if name in OF_A_LEG})
        moved = any(getattr(both, end) != getattr(held, end) for end in ENDS) or any(
            said[name] != str(held.day) for name in DATES if name in said
        )
        if replaces or moved or situation.slots.get(register_slot(other)) != SURE:
            return []
        fits = search(self._network, both, self._now, situation.arrival).rides
        return [Mention(other, getattr(held, other), new.start, new.end)] if fits else []

    @staticmethod
    def _give(trip: Trip, mentions: list[Mention], last_act: str | None = None) -> Trip:
        own, outbound = set(trip.own), Journey.of(trip.outbound)
        for name, value in _values(mentions).items() if trip.returning else ():
            if name in ENDS and value == getattr(outbound, ENDS[name]):
                own.discard(name)
            elif name in OF_A_LEG:
                own.add(name)
        return replace(trip.with_leg(_given(trip.in_hand, mentions, last_act)), own=tuple(sorted(own)))

    @staticmethod
    def _unsaid_route(trip: Trip, mentions: list[Mention], part: Part) -> list[Mention]:
        """Naming a leg gives its stations, so the policy hears a route and answers for it."""
        if part.cue in (None, Cue.HOMEWARD, Cue.GOING):
            return []
        leg, unsaid = trip.in_hand, [Mention("return_trip", trip.name, *part.cue_span)]
        for end in (end for end in ENDS if end not in _values(mentions) and leg[register_slot(end)]):
            unsaid.append(Mention(end, leg[end], *part.cue_span, GUESSED if leg[register_slot(end)] == DOUBTFUL else 1))
        return unsaid


def _opens_with_a_slip(text: str, mentions: Sequence[Mention]) -> bool:
    """After a value, such words correct that value and not the last message."""
    slip = _MENDING.search(fold(text))
    return bool(slip and all(mention.end > slip.start() for mention in mentions))


def _given(leg: Leg, mentions: Sequence[Mention], last_act: str | None = None) -> Leg:
    """The leg after it is given these, by the rules that the policy's register follows."""
    register = {name: leg.get(register_slot(name)) or ABSENT for name in _TASK.names}
    register = dict(_TASK.update(register, {mention.name: mention.confidence for mention in mentions}, last_act))
    values = {name: value for name, value in _values(mentions).items() if name in OF_A_LEG}
    return {**leg, **values, **{register_slot(name): register[name] for name in OF_A_LEG}}


def _entity(mention: Mention) -> dict[str, Any]:
    place = {"start": mention.start, "end": mention.end}
    return {"entity": mention.name, "value": mention.value, **place, "confidence_entity": mention.confidence}


def _values(mentions: Sequence[Mention]) -> dict[str, str]:
    return {mention.name: mention.value for mention in mentions}


def _route(mentions: Sequence[Mention]) -> tuple[str | None, str | None]:
    return _values(mentions).get("origin"), _values(mentions).get("destination")


def _ends(leg: Leg) -> tuple[str | None, str | None]:
    journey = Journey.of(leg)
    return journey.origin, journey.destination
