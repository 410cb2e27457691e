"""All that the next act may depend on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from adjutant.dialogue.manager.register import Register, Task

# The server's working tracker holds no more turns than this.
LONGEST_HISTORY = 5


@dataclass(frozen=True)
class State:
    """All that the manager knows when it chooses: the register, the context, and the last acts and turns."""

    register: Register
    context: Mapping[str, str] = field(default_factory=dict)
    acts: tuple[str, ...] = ()  # latest first
    turns: tuple[frozenset[str], ...] = ()  # the names that the user's turns gave, latest first
    acts_this_turn: int = 0

    @property
    def last_act(self) -> str | None:
        return self.acts[0] if self.acts else None

    def within(self, variable: str, value: str) -> bool:
        """Leaving a variable unstated is a context too, whose value is empty."""
        return self.context.get(variable, "") == value

    def after_turn(self, task: Task, heard: Mapping[str, float]) -> "State":
        turns = (frozenset(heard), *self.turns)[:LONGEST_HISTORY]
        return State(task.update(self.register, heard, self.last_act), self.context, self.acts, turns)

    def after_act(self, act: str) -> "State":
        acts = (act, *self.acts)[:LONGEST_HISTORY]
        return State(self.register, self.context, acts, self.turns, self.acts_this_turn + 1)

    def with_code(self, name: str, code: int) -> "State":
        return replace(self, register={**self.register, name: code})

    def with_context(self, values: Mapping[str, str]) -> "State":
        return replace(self, context={**self.context, **values})


Example = tuple[State, str]  # and the act that was chosen in it
