"""What users say that they are."""

from adjutant.dialogue.memory import Titles
from adjutant.dialogue.parts import Parts
from adjutant.ranking.facets import Facets, Values
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern

_OF_ONESELF = folded_pattern(r"(?:我|本人)是\w+")


def titles_of(values: Values) -> Titles:
    """Facets' values as the memory holds them: in order, so that the same values make the same JSON."""
    return {name: tuple(sorted(titles)) for name, titles in values.items()}


class Statuses:
    """A status is the value of a facet that is remembered for the conversation."""

    def __init__(self, declaration: str, facets: Facets, parts: Parts) -> None:
        self._declaration = folded_pattern(declaration)
        self._facets = facets
        self._parts = parts

    def declared(self, text: str) -> Titles:
        """What the user says that they are, as against what they ask about."""
        facets = [facet for facet in self._facets.all.values() if facet.remembered]
        said: Titles = {}
        for words in (match[1] for match in self._declaration.finditer(fold(text))):
            said |= titles_of({f.name: f.said(words) for f in facets if f.name not in said and f.opens(words)})
        return said

    def named(self, text: str) -> Titles:
        """The one status that a question is about. What users say of themselves, as in 我是員工的太太, is not."""
        said = self._facets.said(_OF_ONESELF.sub(" ", fold(text)))
        return {name: tuple(said[name]) for name in said if self._facets.all[name].remembered and len(said[name]) == 1}

    def implied(self, text: str) -> Titles:
        """The status of most people who use its words."""
        folded = fold(text)
        return {
            facet.name: (value.title,)
            for facet in self._facets.all.values()
            for value in facet.values.values()
            if value.implied.search(folded)
        }

    def other_characters(self, text: str) -> int:
        """How many characters of the text's subject give no facet."""
        text = fold(text)
        for facet in self._facets.all.values():
            for word, _ in facet.mentions(text):
                text = text.replace(fold(word), " ")
        return len(self._parts.own_words(text))
