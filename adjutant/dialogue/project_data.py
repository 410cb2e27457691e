"""Reading a project's data folder, once, into the objects that a turn is made of."""

from dataclasses import dataclass

from adjutant.datafiles import read_with_defaults
from adjutant.dialogue.answer.agreement import Agreement
from adjutant.dialogue.answer.decision import Decider
from adjutant.dialogue.care import Care
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.circumstances import Circumstances
from adjutant.dialogue.question.followups import FollowUpForms, FollowUpModel
from adjutant.dialogue.question.respelling import Spellers
from adjutant.dialogue.question.slang import Slang
from adjutant.dialogue.question.splitting import Splitter
from adjutant.dialogue.question.statuses import Statuses
from adjutant.dialogue.question.swapping import Swapper
from adjutant.dialogue.question.templates import Templates
from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.dialogue.quotation.quoter import Quoter
from adjutant.dialogue.wording import Wording
from adjutant.ranking.answer_types import AnswerTypes
from adjutant.ranking.facets import Facets
from adjutant.search.glossary import glossary, read_glossary
from adjutant.settings import Settings
from adjutant.understanding.model import Understanding


@dataclass(frozen=True)
class ProjectData:
    """Only router.py and training take this whole. They hand each part to whatever needs it."""

    say: Wording
    care: Care
    parts: Parts
    facets: Facets
    answer_types: AnswerTypes
    statuses: Statuses
    circumstances: Circumstances
    splitter: Splitter
    swapper: Swapper
    followup_forms: FollowUpForms
    slang: Slang  # with the words of the home folder's glossary, and none of the console's
    templates: Templates
    drafting: Drafting
    quoter: Quoter
    decider: Decider
    spellers: Spellers

    @classmethod
    def load(cls, settings: Settings, understanding: Understanding) -> "ProjectData":
        data, lexicon = settings.data, settings.data / "lexicon"
        say, parts, facets, drafting = Wording(data), Parts(lexicon), Facets(data / "facets.yml"), Drafting.load(data)
        followups = read_with_defaults(data, "lexicon/followups.yml")
        swapper = Swapper(followups.get("contrasts") or (), facets, understanding)
        fillers = read_with_defaults(data, "lexicon/fillers.yml")["fillers"]
        return cls(
            say,
            Care(data / "care.yml"),
            parts,
            facets,
            AnswerTypes(lexicon / "answer_types.yml"),
            Statuses(say["declaration"], facets, parts),
            Circumstances(data),
            Splitter(followups, parts, facets),
            swapper,
            FollowUpForms(followups, parts, swapper, facets),
            Slang(glossary(read_glossary([lexicon])), fillers, tuple(read_glossary([settings.home]).items())),
            Templates(data / "templates.yml"),
            drafting,
            Quoter(drafting),
            Decider(facets, Agreement(drafting, facets), drafting),
            Spellers([*read_glossary([lexicon, settings.home]), *fillers], data, settings.home),
        )

    def builder(self, understanding: Understanding, followups: FollowUpModel, slang: Slang) -> QuestionBuilder:
        return QuestionBuilder(
            understanding,
            followups,
            self.statuses,
            self.facets,
            self.answer_types,
            slang,
            self.parts,
            self.circumstances,
        )
