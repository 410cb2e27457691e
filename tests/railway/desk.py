"""The railway assistant without Rasa. The wizard stands in for the policy, and by default a few words for the SVM."""

from railway.acts import perform
from railway.clock import now
from railway.journey import configured
from railway.reading.mentions import Mention
from railway.reading.transcript import mend
from railway.simulation.wizard import strategy
from railway.sources import load_network
from railway.turns import Heard, read_turn

from adjutant.dialogue.manager.hearing import heard_in
from adjutant.dialogue.manager.register import register_slot
from adjutant.dialogue.manager.state import State

TASK = configured().task
INTENTS = {"多少": "ask_fare", "多久": "ask_trip_time", "哪些車": "ask_timetable", "退票": "out_of_scope"}


class Desk:
    def __init__(self, slots=None, understanding=None):
        self.slots, self.acts, self._understanding = dict(slots or {}), (), understanding

    def hear(self, text, metadata):
        transcript = mend(text, load_network().stations)
        if not self._understanding:
            intent = next((intent for word, intent in INTENTS.items() if word in text), "inform")
            return Heard(transcript, (), {intent: 1.0}, metadata)
        parse = self._understanding.parse(transcript.text)
        tagged = [Mention(e.type, e.text, e.start, e.end, e.confidence) for e in parse.entities]
        return Heard(transcript, tagged, parse.intents, metadata)

    def say(self, text, **metadata):
        last_act = "".join(self.acts)
        asked = last_act.removeprefix("action_request_").removeprefix("action_confirm_")
        turn = read_turn(self.hear(text, metadata), self.slots, asked, load_network(), now())
        if turn.intent == "start_over":
            self.slots, self.acts = {}, ()
            return perform("action_request_question", {}, {}).reply
        heard = heard_in(text, {"name": turn.intent, "confidence": turn.confidence}, turn.entities(), metadata)
        turns = State(self.register(), acts=self.acts).after_turn(TASK, heard).turns
        self.slots = turn.applied(self.slots, heard, last_act)
        self.acts = (strategy(State(self.register(), acts=self.acts, turns=turns))[0],)
        outcome = perform(self.acts[0], self.slots, {"text": text, "entities": turn.entities()})
        self.slots |= outcome.slots
        return outcome.reply

    def register(self):
        return {name: self.slots.get(register_slot(name), 0) for name in TASK.names}


def talk(messages):
    """The reply to the last of the messages, which | divides."""
    desk = Desk()
    return [desk.say(message) for message in messages.split("|")][-1]
