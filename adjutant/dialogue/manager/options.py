"""The policy's entry in config.yml, checked."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PositiveInt, ValidationError

from adjutant.dialogue.manager.register import Task
from adjutant.dialogue.manager.state import LONGEST_HISTORY
from adjutant.errors import AdjutantError

_Share = Annotated[float, Field(ge=0, le=1)]
_Names = tuple[str, ...]


class Options(BaseModel):
    """The settings of the task and of the classifier. docs/dialogue-manager.md describes each field."""

    concepts: _Names = ()
    turn_concepts: _Names = ()
    attributes: _Names = ()
    turn_attributes: _Names = ()
    threshold: _Share = 0.6
    thresholds: dict[str, _Share] = {}
    acceptance: str | None = None
    rejection: str | None = None
    confirms: dict[str, _Names] = {}
    requires: dict[str, _Names] = {}
    replaces: dict[str, _Names] = {}
    completing: _Names = ()

    classifier: Literal["mlp", "naive_bayes", "ngram", "automaton"] = "mlp"
    history: int = Field(1, ge=1, le=LONGEST_HISTORY)
    hidden_units: PositiveInt = 64
    updates: PositiveInt = 1500
    weight_decay: float = Field(0.02, ge=0)
    random_seed: int = Field(0, ge=0, lt=2**32)

    context: _Names = ()
    fusion: Literal["features", "vote"] = "features"
    fewest_dialogues: int = Field(20, ge=5)

    class Config:
        """Makes a misspelt setting an error."""

        extra = "forbid"
        frozen = True

    @classmethod
    def read(cls, config: Mapping[str, Any]) -> "Options":
        try:
            options = cls(**config)
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]
        else:
            faults = options._faults()
        if faults:
            raise AdjutantError(
                f"RegisterPolicy's entry in config.yml is not valid ({'; '.join(faults)}). "
                "See docs/dialogue-manager.md."
            )
        return options

    def _faults(self) -> list[str]:
        names = Counter(self.task.names)
        lists = [*self.confirms.values(), *self.requires.values(), *self.replaces.values()]
        used = {name for needs in lists for need in needs for name in need.split("|")}
        used |= {*self.thresholds, *self.replaces, *filter(None, [self.acceptance, self.rejection])}
        return [
            *([] if names else ["it lists no concepts and no attributes"]),
            *(f"{name} is listed twice" for name, count in names.items() if count > 1),
            *(f"{name} is neither a concept nor an attribute" for name in sorted(used - set(names))),
        ]

    @property
    def task(self) -> Task:
        return Task(**{field.name: getattr(self, field.name) for field in fields(Task)})
