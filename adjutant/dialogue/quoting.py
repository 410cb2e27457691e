"""Choosing how much of an article to quote, and what to highlight in it."""

from collections.abc import Sequence

from adjutant.library.clauses import Clause, Span, quote
from adjutant.ranking.candidate import Candidate, Question
from adjutant.search.profile import Profile

_SHORT_ARTICLE = 120
_ROOM = 260
_ROOM_WITH_CONTEXT = 160
_SURE_ITEM = 0.8
_LONGEST_LIST = 500
# A further clause is quoted when it is at least this likely beside the best.
_RIVAL = 0.04


def chosen_clauses(question: Question, candidates: Sequence[Candidate]) -> tuple[int, ...]:
    """Of one article's candidates, best first: the best, and what else is likely enough and fits."""
    best, profile = candidates[0], candidates[0].profile
    chosen = [best.key.clause]
    clause = profile.clauses[best.key.clause]
    # Where its neighbours are nearly as likely, which item applies is for the reader to see.
    unsure = best.score < _SURE_ITEM * sum(candidate.score for candidate in candidates)
    if clause.items is None and (question.wants_list or unsure):
        leads = [i for i, c in enumerate(profile.clauses) if c.items and c.own in clause.needs]
        chosen += [
            i for i in leads[-1:] if len(quoted(profile, (i,))) <= (_LONGEST_LIST if question.wants_list else _ROOM)
        ]
    likely = [c.key.clause for c in candidates[1:] if c.score >= _RIVAL * best.score > 0]
    whole = (
        range(len(profile.clauses)) if len(profile.article.text) <= _SHORT_ARTICLE and not _is_table(profile) else ()
    )
    for number in (*likely, *whole):
        size = len(quoted(profile, (*chosen, number)))
        if number not in chosen and size <= max(_ROOM, len(quoted(profile, chosen))):
            chosen.append(number)
    for number in _context(profile, best.key.clause):
        if number not in chosen and len(quoted(profile, (*chosen, number))) <= _ROOM_WITH_CONTEXT:
            chosen.append(number)
    return tuple(chosen)


def quoted(profile: Profile, clauses: Sequence[int]) -> str:
    """These clauses, each with its lead-in, its proviso and its list; with none named, the whole article."""
    return quote(profile.article.text, _spans(profile, clauses))


def shown_clauses(profile: Profile, clauses: Sequence[int]) -> set[int]:
    """Every clause that stands in the quotation, its list with it."""
    spans = _spans(profile, clauses)

    def shown(span: Span | None) -> bool:
        return span is None or any(start <= span[0] and span[1] <= end for start, end in spans)

    return {*clauses, *(i for i, clause in enumerate(profile.clauses) if shown(clause.own) and shown(clause.items))}


def _context(profile: Profile, number: int) -> list[int]:
    """What a clause may be hard to read without: the paragraph that 前項 means, and the sentences beside it."""
    text, clauses = profile.article.text, profile.clauses
    start, end = clauses[number].own
    paragraphs = [i for i, clause in enumerate(clauses[:number]) if not clause.needs]
    before = paragraphs[-1:] if "前項" in text[start:end] and not clauses[number].needs else []
    beside = [i for i in (number - 1, number + 1) if 0 <= i < len(clauses)]
    return before + [i for i in beside if clauses[i].own[1] == start or clauses[i].own[0] == end]


def _spans(profile: Profile, clauses: Sequence[int]) -> list[Span]:
    known = [profile.clauses[i] for i in clauses if i < len(profile.clauses)]
    if not known:
        return [(0, len(profile.article.text))]
    return [span for clause in known for span in (*clause.spans, *_list(profile, clause))]


def _list(profile: Profile, lead: Clause) -> list[Span]:
    """A very long list is given by its items, without their own lists."""
    if lead.items is None:
        return []
    start, end = lead.items
    if end - start <= _LONGEST_LIST:
        return [lead.items]
    inside = [clause for clause in profile.clauses if start <= clause.own[0] < end]
    nested = [clause.items for clause in inside if clause.items]
    return [clause.own for clause in inside if not any(a <= clause.own[0] < b for a, b in nested)]


def _is_table(profile: Profile) -> bool:
    return any(clause.row for clause in profile.clauses)
