"""A traveller with a few things to find out, who speaks in frames and corrects the mistakes that they notice."""

from random import Random

from adjutant.dialogue.manager.register import Task
from railway.journey import ATTRIBUTES, QUESTIONS
from railway.simulation.recogniser import VALUES, Frame
from railway.simulation.wizard import READ_BACK, answer_to, needs

# The share of the needed values that each kind of traveller gives unasked.
KINDS = {"regular": 0.9, "newcomer": 0.45}
# How often a wrong value is noticed: when asked about alone, when read back among others, and in an answer's heading.
NOTICES_ALONE, NOTICES_READ_BACK, NOTICES_IN_ANSWER = 0.98, 0.9, 0.7

_QUESTION_SHARES = (4, 2, 1.5, 2, 1)
_TRAINS = {"departure_date": 0.4, "departure_hour": 0.35, "arrival_hour": 0.12, "train_type": 0.15, "order_number": 0.2}
_EXTRAS = {"ask_fare": {"ticket_class": 0.5, "departure_date": 0.15}, "ask_services": {"service": 0.8}}
_MATTERS = {"ask_fare": ("origin", "destination", "ticket_class"), "ask_services": ("service",)}
_ABOUT_TRAINS = tuple(name for name in ATTRIBUTES if name not in ("ticket_class", "service"))
_ONE_THING = ("order_number", "ticket_class", "service", "train_type")
_ASIDES = ("greet", "thanks", "out_of_scope", "not_understood", "uncovered", "affirm", "deny")


class Traveller:
    """The user's side of a simulated dialogue. It keeps the score of its own questions."""

    def __init__(self, task: Task, kind: str, random: Random, asides: float, notices: float) -> None:
        self._task, self._random, self._forthcoming = task, random, KINDS[kind]
        self._asides, self._notices = asides, notices
        self._question = "ask_timetable"
        self._wanted: Frame = {}
        self._told: set[str] = set()
        self._goals = random.randint(1, 4)
        self.results: list[bool] = []

    @property
    def satisfied(self) -> bool:
        return len(self.results) == self._goals

    def open(self) -> Frame:
        said = self._new_enquiry()
        return {self._random.choice(_ASIDES): 0} if self._chance(2 * self._asides) else said

    def reply(self, act: str, question: str, believed: Frame) -> Frame:
        """`question` and `believed` are what the assistant holds, which its confirmations and answers show."""
        said = self._reply(act, question, believed)
        if not self.satisfied and self._chance(self._asides):
            aside = self._random.choice(_ASIDES)
            return {aside: 0} | (said if aside in ("greet", "uncovered") and self._chance(0.5) else {})
        self._told |= set(said)
        return said

    def _reply(self, act: str, question: str, believed: Frame) -> Frame:
        verb, _, subject = act.removeprefix("action_").partition("_")
        wrong = {name: value for name, value in self._wanted.items() if believed.get(name) != value}
        if verb == "answer":
            return self._take_answer(act, wrong)
        if verb == "request" and subject in ATTRIBUTES and question == self._question:
            self._wanted.setdefault(subject, self._value())
            untold = {name: wrong[name] for name in wrong if name not in self._told and self._chance(0.3)}
            return {subject: self._wanted[subject]} | untold
        restated = {self._question: 0} | self._forgotten_with({self._question: 0} | wrong)
        if verb != "confirm":
            return restated
        if question != self._question and (subject == "question" or act == READ_BACK):
            return {"deny": 0} | (restated if self._chance(0.7) else {})
        shown = [name for name in wrong if name in believed] if act == READ_BACK else {subject} & set(wrong)
        noticed = [name for name in shown if self._chance(NOTICES_READ_BACK if act == READ_BACK else NOTICES_ALONE)]
        if not noticed:
            return {"affirm": 0}
        corrected = {name: wrong[name] for name in noticed} if self._chance(0.7) else {}
        return {"deny": 0} | (self._forgotten_with(corrected) if act == READ_BACK else corrected)

    def _take_answer(self, act: str, wrong: Frame) -> Frame:
        if act != answer_to(self._question):
            return {self._question: 0} | self._forgotten_with({self._question: 0})
        wrong = {name: value for name, value in wrong.items() if name in _MATTERS.get(self._question, _ABOUT_TRAINS)}
        if noticed := {name: value for name, value in wrong.items() if self._chance(self._notices)}:
            return ({"deny": 0} if self._chance(0.5) else {}) | self._forgotten_with(noticed)
        self.results.append(not wrong)
        if self.satisfied:
            return {self._random.choice(["thanks", "thanks", "affirm"]): 0}
        return self._random.choices(
            [self._new_enquiry, self._other_question, self._change, self._go_back], (2, 4, 4, 1)
        )[0]()

    def _forgotten_with(self, said: Frame) -> Frame:
        """The frame, and again whatever is still wanted that saying it would replace."""
        replaced = {name for given in said for name in self._task.replaces.get(given, ())}
        return said | {name: value for name, value in self._wanted.items() if name in replaced}

    def _new_enquiry(self) -> Frame:
        question = self._random.choices(QUESTIONS, _QUESTION_SHARES)[0]
        said = self._extras(question)
        needed = {name: self._value() for name in needs(question, "order_number" in said) if name not in said}
        said |= {name: value for name, value in needed.items() if self._wanted or self._chance(self._forthcoming)}
        if "arrival_hour" in said and "departure_date" in said and self._chance(0.7):
            said["arrival_date"] = said.pop("departure_date")
            needed.pop("departure_date", None)
        unspoken = question == "ask_timetable" and said and self._chance(0.5)
        return self._pursue(question, said | ({} if unspoken else {question: 0}), needed)

    def _other_question(self) -> Frame:
        question = self._random.choice([question for question in QUESTIONS if question != self._question])
        extras = {name: value for name, value in self._extras(question).items() if name in _ONE_THING}
        return self._pursue(question, {question: 0} | extras | ({"affirm": 0} if self._chance(0.1) else {}), {})

    def _change(self) -> Frame:
        name = self._random.choice(_MATTERS.get(self._question, _ABOUT_TRAINS) + _ABOUT_TRAINS[:6])
        replaced = self._question in self._task.replaces.get(name, ())
        return self._pursue("ask_timetable" if replaced else self._question, {name: self._value()}, {})

    def _go_back(self) -> Frame:
        if not {"origin", "destination"} <= set(self._wanted) or self._question == "ask_services":
            return self._other_question()
        said = {"return_trip": 0, "origin": self._wanted["destination"], "destination": self._wanted["origin"]}
        return self._pursue(self._question, said | ({"departure_hour": self._value()} if self._chance(0.3) else {}), {})

    def _pursue(self, question: str, said: Frame, unsaid: Frame) -> Frame:
        replaced = {name for given in said for name in self._task.replaces.get(given, ())}
        kept = {name: value for name, value in self._wanted.items() if name not in replaced}
        self._wanted = kept | unsaid | {name: value for name, value in said.items() if name in ATTRIBUTES}
        self._question, self._told = question, set(said)
        return said

    def _extras(self, question: str) -> Frame:
        return {name: self._value() for name, share in _EXTRAS.get(question, _TRAINS).items() if self._chance(share)}

    def _value(self) -> int:
        return self._random.randrange(VALUES)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
