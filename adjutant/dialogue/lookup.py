"""Answering a citation."""

from adjutant.dialogue.citations import Lookup, position_of
from adjutant.dialogue.memory import Asked, Cited, Memory, Offer
from adjutant.dialogue.replies import Outcome, answer, prompt
from adjutant.dialogue.situation import Situation


def look_up(now: Situation, lookup: Lookup, text: str, memory: Memory) -> Outcome:
    """A citation with no name is of the document last quoted. A shortened name is offered, never guessed."""
    shelf, last = now.shelf, memory.answered
    documents = lookup.documents if lookup.named or not last else shelf.named(last.document)
    memory = memory.but(question=Asked(text=text))
    if not documents:
        kind, key = ("no_answer", "no_document") if lookup.named else ("clarify", "which_document")
        return prompt(kind, now.say(key), [], memory, awaiting=None if lookup.named else "subject")  # type: ignore[arg-type]
    places = [(i, p) for i in documents[:12] if (p := position_of(shelf, i, lookup.number)) is not None]
    profiles = [shelf.profile(*place) for place in places]
    cited = [Cited(document=profile.document.name, article=profile.article.label) for profile in profiles]
    if not places:
        return prompt(
            "no_answer", now.say("no_article", document=shelf.edition.documents[documents[0]].name), [], memory
        )
    if len(places) == 1 and (lookup.exact or not lookup.named):
        return answer(now, places[0], cited[0], memory)
    offers = [Offer(title=f"{each.document}{each.article}", does="open", cited=each) for each in cited]
    return prompt("clarify", now.say("which_of_these"), offers, memory, awaiting="choice")
