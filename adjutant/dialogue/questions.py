"""From a user's words to a question that ranking can take."""

from collections.abc import Iterable

from adjutant.datafiles import read_yaml
from adjutant.dialogue.followups import Completed, FollowUps
from adjutant.dialogue.memory import Asked
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.slang import Reading, Slang
from adjutant.dialogue.swapping import Swapper
from adjutant.ranking.answer_types import AnswerTypes
from adjutant.ranking.candidate import Question
from adjutant.ranking.facets import Facets
from adjutant.ranking.fusion import Fusion
from adjutant.search.glossary import glossary, read_glossary
from adjutant.search.query import QueryMaker
from adjutant.search.shelf import Shelf
from adjutant.settings import Settings
from adjutant.understanding.model import Understanding
from adjutant.understanding.parse import Parse


class Questions:
    def __init__(self, settings: Settings, understanding: Understanding) -> None:
        lexicon = settings.data / "lexicon"
        self.facets = Facets(settings.data / "facets.yml")
        self._fillers = read_yaml(lexicon / "fillers.yml")["fillers"]
        self.parts = Parts(lexicon)
        self.swapper = Swapper(lexicon / "followups.yml", self.facets, understanding)
        self.followups = FollowUps(lexicon / "followups.yml", self.parts, self.swapper, understanding.entity_types)
        self.types = AnswerTypes(lexicon / "answer_types.yml")
        self._glossary = glossary(read_glossary([lexicon]))
        self._plain_query = QueryMaker(self._glossary, self._fillers)
        self._local = read_glossary([settings.home])
        self.use_glossary(())

    def use_glossary(self, added: Iterable[tuple[str, str]]) -> None:
        """Use the project's glossary and, beside it, the home's and these entries. The last of them is the newest."""
        self.slang = Slang((*self._local.items(), *added), self._glossary)
        self.query = QueryMaker(self._glossary, self._fillers, self.slang.glossary)

    def complete(
        self, shelf: Shelf, parse: Parse, last: Asked | None, document: str | None, leaning: Fusion
    ) -> Completed:
        """The message as a question that stands alone. `leaning` weighs whether it leans on the last one."""
        text = parse.text.strip()
        if last is None:
            return Completed(text)
        if settled := self.followups.by_form(text, last):
            return settled
        evidence = self.followups.evidence(shelf, self.question(Completed(text), parse), last, document)
        return self.followups.continued(text, last) if leaning.probabilities([evidence])[0] >= 0.5 else Completed(text)

    def question(
        self,
        completed: Completed,
        parse: Parse,
        previous: tuple[str, str, int] | None = None,
        reading: Reading = "beside",
    ) -> Question:
        text, focus = self.slang.read(completed.text, reading), self.slang.read(completed.focus, reading)
        asking = completed.focus if completed.follows == "aspect" else completed.text
        searched = self.facets.without_denials(text)
        if reading == "beside":
            query = self.query(self.facets.without_denials(completed.text), completed.focus)
        else:
            query = self._plain_query(searched, focus)
        return Question(
            searched,
            parse,
            query,
            {**self.facets.said(text), **self.facets.said(focus)},
            self.types.asked(asking),
            self.types.wants_list(asking),
            completed.follows,
            previous if completed.follows else None,
        )
