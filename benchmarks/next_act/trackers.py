"""A corpus as the Rasa domain and trackers that both policies are given."""

from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates

from adjutant.dialogue.manager.register import LISTEN, SURE, Task, context_slot, register_slot
from benchmarks.next_act.corpora import Corpus, Dialogue, Established, Said


def domain_of(corpus: Corpus) -> Domain:
    dialogues = corpus.train + corpus.test
    steps = [step for dialogue in dialogues for step in dialogue.steps]
    slot = {"type": "categorical", "mappings": [{"type": "custom"}]}
    slots = {register_slot(name): slot | {"values": [0, 1, 2], "initial_value": 0} for name in corpus.task.names}
    for variable in corpus.train[0].context:
        slots[context_slot(variable)] = slot | {"values": sorted({d.context[variable] for d in dialogues})}
    return Domain.from_dict(
        {
            "intents": sorted({step.intent for step in steps if isinstance(step, Said)}),
            "entities": list(corpus.task.names),
            "slots": slots,
            "actions": sorted({step for step in steps if isinstance(step, str)}),
        }
    )


def events_of(dialogue: Dialogue, task: Task) -> list[Event]:
    """What was heard stands as entities and the register as slots, which is how TED can see them."""
    events: list[Event] = [SlotSet(context_slot(variable), value) for variable, value in dialogue.context.items()]
    register, last_act = task.empty(), None
    for step in dialogue.steps:
        before = register
        if isinstance(step, Said):
            heard = {name: confidence for name, confidence in step.heard.items() if name in task.names}
            entities = [{"entity": name, "value": name, "confidence_entity": c} for name, c in heard.items()]
            intent = {"name": step.intent, "confidence": heard.get(step.intent, 1.0)}
            events += [ActionExecuted(LISTEN), UserUttered(None, intent, entities)]
            register = task.update(register, heard, last_act)
        elif isinstance(step, Established):
            register = {**register, **{name: SURE for name in step.names if name in register}}
        else:
            events.append(ActionExecuted(step))
            last_act = step
        events += [SlotSet(register_slot(name), code) for name, code in register.items() if code != before[name]]
    return [*events, ActionExecuted(LISTEN)]


def trackers_of(dialogues: list[Dialogue], task: Task, domain: Domain) -> list[TrackerWithCachedStates]:
    return [
        TrackerWithCachedStates.from_events(str(number), events_of(dialogue, task), domain.slots, domain=domain)
        for number, dialogue in enumerate(dialogues)
    ]
