"""The dialogue register of Chairi et al. (2015, section 3): one of three codes for each concept and attribute."""

from collections.abc import Mapping
from dataclasses import dataclass, field

ABSENT, SURE, DOUBTFUL = 0, 1, 2
LISTEN = "action_listen"

Register = Mapping[str, int]


def register_slot(name: str) -> str:
    return f"register_{name}"


def context_slot(variable: str) -> str:
    return f"context_{variable}"


@dataclass(frozen=True)
class Task:
    """What a project's register holds, and what its acts mean for it. docs/dialogue-manager.md has each field."""

    concepts: tuple[str, ...] = ()
    turn_concepts: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    turn_attributes: tuple[str, ...] = ()
    threshold: float = 0.6
    thresholds: Mapping[str, float] = field(default_factory=dict)
    acceptance: str | None = None
    rejection: str | None = None
    confirms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    requires: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    replaces: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    completing: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.concepts + self.turn_concepts + self.attributes + self.turn_attributes

    def empty(self) -> Register:
        return dict.fromkeys(self.names, ABSENT)

    def code(self, name: str, confidence: float) -> int:
        return SURE if confidence >= self.thresholds.get(name, self.threshold) else DOUBTFUL

    def update(self, register: Register, heard: Mapping[str, float], last_act: str | None) -> Register:
        """The register after a user's turn, which gave the names in `heard` with those confidences."""
        given = {name: self.code(name, heard[name]) for name in self.names if name in heard}
        updated = {**register, **dict.fromkeys(self.turn_concepts + self.turn_attributes, ABSENT)}
        for name in self.confirms.get(last_act or "", ()):
            if updated[name] == DOUBTFUL and given.get(self.rejection or "") == SURE:
                updated[name] = ABSENT
            elif updated[name] == DOUBTFUL and given.get(self.acceptance or "") == SURE:
                updated[name] = SURE
        if any(name in given for name in self.concepts):
            updated |= dict.fromkeys(self.concepts, ABSENT)
        for name in given if last_act not in self.completing else ():
            updated |= dict.fromkeys(self.replaces.get(name, ()), ABSENT)
        return updated | given

    def allows(self, act: str, register: Register) -> bool:
        """Whether the act can be carried out: it has all that it needs, and something to confirm if it confirms."""
        confirmed = self.confirms.get(act)
        if confirmed and not any(register[name] for name in confirmed):
            return False
        return all(any(register[name] for name in need.split("|")) for need in self.requires.get(act, ()))
