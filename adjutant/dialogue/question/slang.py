"""A unit's own everyday words: those of the console, and of glossary.yml in the home folder."""

from collections.abc import Iterable, Sequence
from typing import Literal

from adjutant.search.glossary import Glossary, Phrasebook, glossary
from adjutant.search.query import QueryMaker, plain_weights
from adjutant.search.snapshot import Snapshot
from adjutant.text.normalise import normalise_aligned
from adjutant.text.terms import spell, squeeze, units

# How a question is read: with the unit's meanings beside its words, without them, or with them for its words.
Reading = Literal["beside", "without", "instead"]


class Slang:
    """`known` is the project's glossary. Of several of the unit's `entries` for one word, the last comes first."""

    def __init__(self, known: Glossary, fillers: Sequence[str], entries: Sequence[tuple[str, str]]) -> None:
        self._fillers, self._entries = fillers, entries
        self._meanings: dict[str, str] = {}
        for form, words in entries:
            if key := squeeze(form):
                self._meanings[key] = " ".join(dict.fromkeys(f"{words} {self._meanings.get(key, '')}".split()))
        self.query = QueryMaker(known, fillers, glossary(self._meanings))
        self.plain_query = QueryMaker(known, fillers)  # without the unit's entries
        self._forms = Phrasebook((form, form) for form in self._meanings)
        self._known = known

    def adding(self, entries: Iterable[tuple[str, str]]) -> "Slang":
        return Slang(self._known, self._fillers, (*self._entries, *entries))

    def readings(self, snapshot: Snapshot, text: str) -> list[Reading]:
        """Those to try until one settles the question, so that an entry takes no answer away.

        Slang that nothing else explains is noise to the cross-encoder, so the meaning is also tried alone.
        """
        forms = [form for _, _, form in self._forms.find(units(spell(text)))] if self._meanings else []
        if not forms:
            return ["beside"]
        explained = any(self._explained(snapshot, form) for form in forms)
        return ["beside", "without"] if explained else ["beside", "instead", "without"]

    def read(self, text: str, reading: Reading) -> str:
        if reading == "without" or not self._meanings:
            return text
        plain, done, pieces = normalise_aligned(text), 0, []
        forms = [form for form in self._meanings if form in plain.text]
        for at in range(len(plain.text)):
            form = max((form for form in forms if plain.text.startswith(form, at)), key=len, default="")
            start, end = plain.span(at, at + len(form)) if form else (-1, -1)
            if start >= done:
                meaning = self._meanings[form]
                pieces += [text[done:start], meaning if reading == "instead" else f"{text[start:end]}（{meaning}）"]
                done = end
        return "".join(pieces) + text[done:]

    def _explained(self, snapshot: Snapshot, form: str) -> bool:
        typed, weights = units(spell(form)), plain_weights(form)
        if any(end - start == len(typed) for start, end, _ in self._known.find(typed)):
            return True
        frequencies = snapshot.index.search(weights, 1).frequencies
        return all(frequencies.get(term) for term in weights)
