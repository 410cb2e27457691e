"""Grouping the wordings of one question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from adjutant.search.glossary import Phrasebook
from adjutant.text.terms import spell, spelt_terms, units

_LEAST_LIKENESS = 0.62
# A term that this many groups share says little, and comparing with all of them would take quadratic time.
_MOST_GROUPS_A_TERM = 50
_MOST_UNITS = 120


def group(texts: Sequence[str], fillers: Iterable[str]) -> list[list[int]]:
    """Positions in `texts`. Each text joins the group whose first text is most like it, so give the commonest first.

    Likeness is Dice's coefficient over the search terms that are left without the words that merely ask.
    """
    asking = Phrasebook((filler, None) for filler in fillers)
    groups: list[list[int]] = []
    firsts: list[set[str]] = []
    holders: dict[str, list[int]] = defaultdict(list)
    for position, text in enumerate(texts):
        own = _subject(text, asking)
        near = Counter(number for term in sorted(own) for number in holders[term]).most_common(20)
        likeness = {n: 2 * len(own & firsts[n]) / (len(own) + len(firsts[n])) for n, _ in near}
        if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= _LEAST_LIKENESS:
            groups[best].append(position)
            continue
        for term in own:
            if len(holders[term]) < _MOST_GROUPS_A_TERM:
                holders[term].append(len(groups))
        groups.append([position])
        firsts.append(own)
    return groups


def _subject(text: str, asking: Phrasebook[None]) -> set[str]:
    typed = units(spell(text))[-_MOST_UNITS:]
    dropped = {i for start, end, _ in asking.find(typed) for i in range(start, end)}
    return set(spelt_terms("".join([unit for i, unit in enumerate(typed) if i not in dropped] or typed)))
