"""From a user's words to a question that ranking can take."""

import re
from collections.abc import Mapping

from adjutant.datafiles import read_yaml
from adjutant.dialogue.followups import Completed, FollowUps
from adjutant.dialogue.memory import Asked
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.swapping import Swapper
from adjutant.ranking.answer_types import AnswerTypes
from adjutant.ranking.candidate import Question
from adjutant.ranking.facets import Facets
from adjutant.ranking.fusion import Fusion
from adjutant.search.glossary import glossary, read_glossary
from adjutant.search.query import QueryMaker
from adjutant.search.shelf import Shelf
from adjutant.settings import Settings
from adjutant.text.normalise import fold, fold_aligned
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
        self._entries = read_glossary([lexicon])
        self._local = read_glossary([settings.home])
        self.use_glossary({})

    def use_glossary(self, added: Mapping[str, str]) -> None:
        """Use the project's glossary, with these entries on top."""
        local = {**self._local, **added}
        self.query = QueryMaker(glossary({**self._entries, **local}), self._fillers)
        self._rewordings = {fold(form): words for form, words in local.items() if fold(form).strip()}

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

    def question(self, completed: Completed, parse: Parse, previous: tuple[str, str, int] | None = None) -> Question:
        text, focus = self._reworded(completed.text), self._reworded(completed.focus)
        asking = completed.focus if completed.follows == "aspect" else completed.text
        searched = self.facets.without_denials(text)
        return Question(
            searched,
            parse,
            self.query(searched, focus),
            {**self.facets.said(text), **self.facets.said(focus)},
            self.types.asked(asking),
            self.types.wants_list(asking),
            completed.follows,
            previous if completed.follows else None,
        )

    def _reworded(self, text: str) -> str:
        """A unit's own slang means nothing to the cross-encoder, so it is replaced and not only searched beside."""
        folded, rewordings = fold_aligned(text), self._rewordings
        forms = sorted((form for form in rewordings if form in folded.text), key=len, reverse=True)
        matches = list(re.finditer("|".join(map(re.escape, forms)), folded.text)) if forms else []
        for match in reversed(matches):
            start, end = folded.span(*match.span())
            text = text[:start] + rewordings[match[0]] + text[end:]
        return text
