"""What the console asks of the assistant about entries. Every project that has an assistant offers these."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.entries.checks import Checks
from adjutant.search.index import Place

# The cosine from which two questions are taken for one. docs/own-answers.md has the figures.
GROUPED_FROM = 0.55
_SUGGESTED_FROM = 0.4  # the probability that the entry answers
_MOST_SUGGESTIONS = 60


def check_entries(assistant: Assistant, approved: Sequence[int] = ()) -> dict[str, Any]:
    def answering(question: str) -> list[Place]:
        return assistant.answering(question, situation)

    situation = assistant.situation()
    return Checks(assistant.database, situation.snapshot, answering).run(situation.standings, approved)


def group_questions(assistant: Assistant, texts: Sequence[str]) -> list[dict[str, Any]]:
    """Each group's `positions` in `texts`, with the entry that is `suggested` for it. Give the commonest text first."""
    groups, entries = [[position] for position in range(len(texts))], assistant.situation().entries
    if assistant.text_vectors and texts:
        groups = by_meaning(np.array([assistant.text_vectors.of(text) for text in texts]))
    suggested = {}
    for first, *_ in groups[:_MOST_SUGGESTIONS] if entries.by_id else ():
        matches = entries.alike(texts[first], entries.who(texts[first], {}, {}))
        # Trouble with an entry's own wording is not mended by adding that wording.
        if matches and matches[0].chance >= _SUGGESTED_FROM and texts[first] not in matches[0].standing.entry.questions:
            suggested[first] = matches[0].standing.summary
    return [{"positions": positions, "suggested": suggested.get(positions[0])} for positions in groups]


def by_meaning(vectors: np.ndarray) -> list[list[int]]:
    """Each row joins the group whose rows it is most like on average, so that no chain leads a group astray."""
    groups: list[list[int]] = []
    for position, cosines in enumerate(vectors @ vectors.T):
        likeness = [cosines[group].mean() for group in groups]
        if likeness and max(likeness) >= GROUPED_FROM:
            groups[int(np.argmax(likeness))].append(position)
        else:
            groups.append([position])
    return groups


QUERIES = {query.__name__: query for query in (check_entries, group_questions)}
