"""The railway assistant without Rasa: the wizard stands in for the policy, and a few words for the SVM."""

from railway.acts import perform
from railway.clock import now
from railway.journey import ATTRIBUTES, configured
from railway.reading.mentions import Mention
from railway.simulation.wizard import strategy
from railway.sources import load_network
from railway.turns import Heard, read_turn

from adjutant.dialogue.manager.register import register_slot
from adjutant.dialogue.manager.state import State

TASK = configured().task
INTENTS = {"多少": "ask_fare", "多久": "ask_trip_time", "哪些車": "ask_timetable", "退票": "out_of_scope"}


class Desk:
    def __init__(self, slots=None, understanding=None):
        self.slots, self.acts, self._understanding = dict(slots or {}), (), understanding

    def hear(self, text):
        if not self._understanding:
            return Heard(text, (), {next((intent for word, intent in INTENTS.items() if word in text), "inform"): 1.0})
        parse = self._understanding.parse(text)
        return Heard(
            text, [Mention(e.type, e.text, e.start, e.end, e.confidence) for e in parse.entities], parse.intents
        )

    def say(self, text):
        asked = "".join(self.acts).removeprefix("action_request_").removeprefix("action_confirm_")
        turn = read_turn(self.hear(text), self.slots, asked, load_network(), now())
        heard = {turn.intent: turn.confidence} | {mention.name: mention.confidence for mention in turn.mentions}
        state = State(self.register(), acts=self.acts).after_turn(TASK, heard)
        self.slots |= {register_slot(name): code for name, code in state.register.items()}
        self.slots |= {mention.name: mention.value for mention in turn.mentions if mention.name in ATTRIBUTES}
        self.slots |= turn.carried
        self.acts = (strategy(State(self.register(), acts=self.acts, turns=state.turns))[0],)
        entities = [vars(mention) | {"entity": mention.name} for mention in turn.mentions]
        outcome = perform(self.acts[0], self.slots, {"text": text, "entities": entities})
        self.slots |= outcome.slots
        return outcome.reply

    def register(self):
        return {name: self.slots.get(register_slot(name), 0) for name in TASK.names}
