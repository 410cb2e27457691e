"""Marking the words that answer, when there is no doubt which they are."""

import re

from adjutant.dialogue.parts import Parts
from adjutant.library.clauses import Span
from adjutant.ranking.question import Question
from adjutant.text.normalise import normalise, normalise_aligned
from adjutant.text.trimming import letters_of

_PHRASE_END = re.compile(r"[,。;:\n]")


def highlight(question: Question, text: str, parts: Parts) -> Span | None:
    """The one thing of the kind asked for that the quotation holds, or the one right after the subject asked about."""
    kind = question.asks_for
    if not kind or kind.highlight != question.intent:
        return None
    aligned, asked = normalise_aligned(text), normalise(question.text)
    # What the question itself says is not its answer.
    matches = [match for match in kind.answer.finditer(aligned.text) if match[0] and match[0] not in asked]
    if len(matches) > 1:
        asking = kind.asked.search(question_end := letters_of(asked))
        subject = "".join(parts.own_words(question.text)[-2:]) if asking and asking.end() == len(question_end) else ""
        phrases = [(match, _PHRASE_END.split(aligned.text[: match.start()])[-1]) for match in matches]
        beside = [(match, phrase) for match, phrase in phrases if subject and subject in phrase]
        matches = [beside[0][0]] if len(beside) == 1 and beside[0][1].endswith(subject) else []
    return aligned.span(*matches[0].span()) if matches else None
