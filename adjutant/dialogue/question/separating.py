"""Making each of the questions of one message stand alone."""

from dataclasses import dataclass, field

from adjutant.dialogue.memory import Memory, SavedQuestion
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.splitting import Splitter
from adjutant.dialogue.turn import Turn
from adjutant.ranking.facets import Facets
from adjutant.search.snapshot import Snapshot
from adjutant.understanding.parse import Parse


@dataclass(frozen=True)
class Separator:
    """A later question is read as it would be in the next turn, so it keeps the subject only if it leaves one out."""

    snapshot: Snapshot
    builder: QuestionBuilder
    splitter: Splitter
    facets: Facets
    # It lasts one turn, which separates its message for the entries and again for the documents.
    _parses: dict[str, Parse] = field(default_factory=dict, init=False)

    def __call__(self, memory: Memory) -> dict[str, Memory]:
        """For each question's words, the memory with that question. Most messages hold one."""
        whole = memory.saved
        sides = [] if whole.follows else self.splitter.sides(whole.text)
        texts = [whole.text] if whole.follows else sides or self.splitter.questions(whole.text)
        if len(texts) < 2:
            return {whole.text: memory}
        parts: dict[str, Memory] = {}
        last: SavedQuestion | None = None
        for text in texts:
            before = memory.but(question=last, answered=None, awaiting=None)
            parse = self._parses[text] = self._parses.get(text) or self.builder.parse(text)
            part = self.builder.remember(Turn(parse, before), self.snapshot)
            last = None if sides else part.saved
            # Each side of a comparison is shown for whomever it is about, with no question back.
            asked = tuple(self.facets.all) if sides else whole.asked
            kept = {name: getattr(whole, name) for name in ("given", "presumed", "replied", "within")}
            parts[text] = part.but(question=part.saved.but(asked=asked, **kept))
        return parts
