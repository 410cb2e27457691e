"""What users say that they are, or are not."""

from adjutant.dialogue.answering import search
from adjutant.dialogue.memory import Titles
from adjutant.dialogue.message import Message
from adjutant.dialogue.refining import refined
from adjutant.dialogue.replies import Outcome, chat
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern

_MOST_OTHER_WORDS = 2


def declared(message: Message) -> Titles:
    """What the user says that they are, as against what they ask about."""
    facets = [facet for facet in message.now.questions.facets.all.values() if facet.remembered]
    said: Titles = {}
    for words in folded_pattern(message.now.say["declaration"]).finditer(fold(message.text)):
        said |= {f.name: tuple(sorted(f.said(words[1]))) for f in facets if f.name not in said and f.opens(words[1])}
    return said


def declaration(message: Message) -> Outcome | None:
    """A message that only says who the user is. It applies to the question in hand, if there is one."""
    now, memory, said = message.now, message.memory, declared(message)
    if not said or memory.awaiting or message.asks or message.beyond_facets() > _MOST_OTHER_WORDS:
        return None
    if memory.question and memory.answered:
        return refined(now, memory, "", said)
    status = now.say("or").join(title for titles in said.values() for title in titles)
    return chat(now.say("status_noted", status=status), memory.but(status={**memory.status, **said}))


def denial(message: Message) -> Outcome | None:
    """A message that only rules values out. What is left narrows the question in hand, but is nobody's status."""
    now, memory = message.now, message.memory
    facets = [facet for facet in now.questions.facets.all.values() if facet.denied(message.text)]
    if not facets or message.asks or message.beyond_facets() > _MOST_OTHER_WORDS:
        return None
    if instead := {f.name: tuple(sorted(titles)) for f in facets if (titles := f.affirmed(message.text))}:
        return refined(now, memory, "", instead) if memory.question else None
    given = memory.question.given if memory.question else {}
    left = {}
    for facet in facets:
        others = facet.said(message.text)
        left[facet.name] = tuple(sorted(others.intersection(given.get(facet.name, others)) or others))
    status = {name: titles for name, titles in memory.status.items() if set(titles) <= set(left.get(name, titles))}
    memory = memory.but(status=status)
    if memory.question is None:
        return chat(now.say("affirm"), memory)
    return search(now, memory.question.copy(update={"given": given | left, "replied": False}), memory)
