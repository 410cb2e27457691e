"""What one turn works with."""

from dataclasses import dataclass

from adjutant.dialogue.answer.agreement import Agreement
from adjutant.dialogue.answer.quoting import Quoter
from adjutant.dialogue.corrected import Corrected
from adjutant.dialogue.questions import Questions
from adjutant.dialogue.templates import Templates
from adjutant.dialogue.wording import Wording
from adjutant.ranking.fusion import Fusion
from adjutant.ranking.recipes import Recipe
from adjutant.search.shelf import Shelf
from adjutant.understanding.model import Understanding


@dataclass(frozen=True)
class Situation:
    """The shelf and the corrections are those of one moment, whatever is imported during the turn."""

    shelf: Shelf
    corrected: Corrected
    questions: Questions
    leaning: Fusion
    recipe: Recipe
    understanding: Understanding
    templates: Templates
    say: Wording
    quoter: Quoter
    agree: Agreement
