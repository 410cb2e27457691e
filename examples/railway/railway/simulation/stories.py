"""Writes data/stories.yml. Run as `python -m railway.simulation.stories` in the project's folder."""

from rich.progress import track

from adjutant.dialogue.manager.register import Task, context_slot, register_slot
from adjutant.dialogue.manager.state import State
from adjutant.dialogue.manager.training import train
from railway.journey import QUESTIONS, configured
from railway.simulation.dialogues import Conditions, Dialogue, simulate
from railway.simulation.recogniser import SITES
from railway.simulation.wizard import strategy
from railway.wording import PROJECT

_CONDITIONS = Conditions(sites=(None, *SITES, None), asides=0.12)
_FIRST, _ROUNDS, _TRIED, _ADDED = 80, 11, 700, 20
_INTENTS = (*QUESTIONS, "not_understood", "greet", "thanks", "out_of_scope", "affirm", "deny")
_HEADING = """\
# Written by `python -m railway.simulation.stories`.
# `rasa train` would spend minutes gluing stories end to end, which RegisterPolicy has no use for.
# It cannot, because each story starts only while `listed` is empty, and ends by setting it.
version: "3.1"

stories:
- story: opening
  steps:
  - slot_was_set: [position: null]
  - checkpoint: start
"""


def wizard(state: State) -> str:
    return strategy(state)[0]


def choose_dialogues() -> list[Dialogue]:
    """Rasa reads stories slowly, so after the first few only dialogues that the manager gets wrong are kept."""
    options = configured(updates=900)
    kept = simulate(wizard, options.task, _FIRST, "stories", _CONDITIONS)
    for number in track(range(_ROUNDS), "Choosing dialogues"):
        manager = train([dialogue.examples for dialogue in kept], options)
        tried = simulate(wizard, options.task, _TRIED, f"stories {number}", _CONDITIONS)
        missed = [(sum(manager.choose(s) != act for s, act in d.examples) / len(d.examples), d) for d in tried]
        kept += [dialogue for share, dialogue in sorted(missed, key=lambda pair: -pair[0])[:_ADDED] if share]
    return kept


def story(name: str, dialogue: Dialogue, task: Task) -> str:
    """A turn names what was heard. Its slots give only the codes that a confident hearing would not."""
    steps = [f"slot_was_set: [{context_slot('site')}: {site}]"] if (site := dialogue.context.get("site")) else []
    before = State(task.empty())
    for state, act in dialogue.examples:
        heard = [name for name in task.names if name in state.turns[0]]
        intent = next((name for name in heard if name in _INTENTS), "inform")
        entities = ", ".join(name for name in heard if name != intent)
        steps.append(f"{{intent: {intent}, entities: [{entities}]}}" if entities else f"intent: {intent}")
        confident = before.after_turn(task, dict.fromkeys(heard, 1.0)).register
        if codes := [f"{register_slot(n)}: {code}" for n, code in state.register.items() if code != confident[n]]:
            steps.append(f"slot_was_set: [{', '.join(codes)}]")
        steps.append(f"action: {act}")
        before = state.after_act(act)
    steps = ["{checkpoint: start, slot_was_set: [listed: null]}", *steps, "slot_was_set: [listed: []]"]
    return f"- story: {name}\n  steps:\n" + "".join(f"  - {step}\n" for step in steps)


def main() -> None:
    task, path = configured().task, PROJECT / "data" / "stories.yml"
    stories = [story(f"simulated {number}", d, task) for number, d in enumerate(choose_dialogues(), 1)]
    path.write_text(_HEADING + "".join(stories), encoding="utf-8")
    print(f"Wrote {len(stories)} stories to {path}")


if __name__ == "__main__":
    main()
