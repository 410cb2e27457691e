"""The order in which a message is tried against the handlers, and what each of them is given."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from adjutant.dialogue.answer.answerer import Answerer
from adjutant.dialogue.answer.borrowing import Borrowing
from adjutant.dialogue.answer.passages import Passages
from adjutant.dialogue.answer.proposing import Proposer
from adjutant.dialogue.answer.references import References
from adjutant.dialogue.answer.refining import Refiner
from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.answer.replies import Replies
from adjutant.dialogue.answer.scope import Scopes
from adjutant.dialogue.answer.searcher import Searcher
from adjutant.dialogue.entries.answers import OwnAnswers
from adjutant.dialogue.entries.competing import Competition
from adjutant.dialogue.entries.in_force import EntriesInForce
from adjutant.dialogue.handlers.attachment import AttachmentHandler
from adjutant.dialogue.handlers.choice import ChoiceHandler
from adjutant.dialogue.handlers.citation import CitationHandler
from adjutant.dialogue.handlers.clarification import ClarificationHandler
from adjutant.dialogue.handlers.confirmation import Confirmation
from adjutant.dialogue.handlers.detail import DetailHandler
from adjutant.dialogue.handlers.distress import DistressHandler
from adjutant.dialogue.handlers.entry import EntryHandler
from adjutant.dialogue.handlers.explanation import ExplanationHandler
from adjutant.dialogue.handlers.former_names import FormerNames, under_present_names
from adjutant.dialogue.handlers.missing import MissingParts
from adjutant.dialogue.handlers.question import QuestionHandler
from adjutant.dialogue.handlers.rejection import RejectionHandler
from adjutant.dialogue.handlers.small_talk import SmallTalkHandler
from adjutant.dialogue.handlers.status import StatusHandler
from adjutant.dialogue.project_data import ProjectData
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.respelling import Respelling
from adjutant.dialogue.question.separating import Separator
from adjutant.dialogue.turn import Handler, Outcome, Turn
from adjutant.ranking.pipeline import Pipeline
from adjutant.search.snapshot import Snapshot


def searcher_of(
    data: ProjectData, builder: QuestionBuilder, pipeline: Pipeline, snapshot: Snapshot, entries: EntriesInForce
) -> Searcher:
    rejections = Rejections(builder.query, data.answer_types)
    scopes = Scopes(data.facets, data.circumstances, data.drafting, entries.hidden)
    borrowing = Borrowing(References(snapshot, data.drafting, data.parts), data.drafting, data.facets, data.swapper)
    return Searcher(snapshot, pipeline, builder, data.decider, data.facets, rejections, scopes, borrowing)


def route(
    turn: Turn,
    data: ProjectData,
    builder: QuestionBuilder,
    pipeline: Pipeline,
    snapshot: Snapshot,
    entries: EntriesInForce,
) -> Outcome:
    """The handlers hold nothing but what they are given, so they are made anew for each turn's snapshot."""
    say, parts, facets, statuses = data.say, data.parts, data.facets, data.statuses
    searcher = searcher_of(data, builder, pipeline, snapshot, entries)
    references, rejections = searcher.borrowing.references, searcher.rejections
    replies = Replies(snapshot, Passages(snapshot, references, data.drafting, say), data.quoter, parts, say)
    separator = Separator(snapshot, builder, data.splitter, facets)
    own = OwnAnswers(snapshot, entries, builder, separator, replies, rejections, facets, say)
    answerer = Answerer(separator, searcher, own, replies, say, snapshot.sample)
    refiner = Refiner(snapshot, answerer, facets, data.swapper, parts, say)
    proposer = Proposer(snapshot, builder, answerer, rejections, data.templates)

    rejection = RejectionHandler(answerer, searcher, rejections, replies, proposer, say)
    choice = ChoiceHandler(
        snapshot, builder, answerer, refiner, own, rejection, rejections, replies, facets, parts, say
    )
    competition = Competition(snapshot, own, replies, say)
    entry = EntryHandler(own, competition, builder, references, data.followup_forms, statuses, facets, parts)
    citation = CitationHandler(snapshot, references, replies, parts, say)
    respelling = Respelling(data.spellers, snapshot, builder, say)
    missing = MissingParts(snapshot, builder.query, data.templates, proposer, parts, say)
    question = QuestionHandler(snapshot, builder, answerer, own, missing, respelling, parts)
    contested: list[Handler] = [
        StatusHandler(answerer, refiner, statuses, data.circumstances, facets, parts, say),
        ExplanationHandler(snapshot, builder, references, replies, say),
        SmallTalkHandler(choice, rejection, facets, say, snapshot.sample),
        ClarificationHandler(builder, answerer, refiner, citation, statuses, facets, parts),
        DetailHandler(question, refiner, statuses, facets, parts),
        question,
    ]
    searching: list[Handler] = [
        citation,
        AttachmentHandler(snapshot, references, replies, parts, say),
        lambda turn: entry.by_meaning(turn, lambda turn: _first_outcome(contested, turn)),
    ]
    former_names = FormerNames(snapshot, references, citation, replies, parts, say)
    handlers: list[Handler] = [
        lambda turn: (chosen := choice(turn)) and entry.against(chosen),
        entry,
        lambda turn: former_names(turn, lambda turn: _first_outcome(searching, turn)),
    ]
    turn = replace(turn, memory=under_present_names(turn.memory, snapshot.edition.renamed))
    distress = DistressHandler(data.care, parts, entry, lambda turn: _first_outcome(handlers, turn))
    respond = partial(respelling.reading_zhuyin, respond=partial(_first_outcome, [distress, *handlers]))
    confirmation = Confirmation(snapshot, builder, data.followup_forms, data.swapper, data.care, facets, parts, say)
    return confirmation(turn, respond)


def _first_outcome(handlers: Sequence[Handler], turn: Turn) -> Outcome:
    """The last handler takes whatever the others leave."""
    return next(filter(None, (handler(turn) for handler in handlers)))
