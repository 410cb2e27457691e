"""The project's own words, which are favoured: those of its lexicon, and of its library as that now stands."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from adjutant.datafiles import knows_documents
from adjutant.library.store import Edition, Library
from adjutant.search.gists import Gists
from adjutant.search.glossary import read_glossary
from adjutant.search.snapshot import sample_documents
from adjutant.search.spelling.speller import Speller
from adjutant.search.spelling.vocabulary import BREAK, HAN, Vocabulary, edition_texts
from adjutant.settings import Settings
from adjutant.speech.script import CHINESE
from adjutant.storage.database import open_database
from adjutant.text.normalise import fold
from adjutant.understanding.examples import example_texts
from adjutant.understanding.lexicon import QUANTIFIER, read_lexicon

_MOST_PROMPT_CHARACTERS = 60
_COST_OF_A_LETTER = 7.0
_FAMILIAR = 8.5  # the cost of a word that is one in 5,000
# How much likelier a mend must make the words, in nats, and how much more if Whisper was sure of its own characters.
_SURE_GAIN, _AGAINST_CERTAINTY = 6.5, 5.0
# Many pairs of characters sound like some word by chance, and few runs of three do.
_LESS_FOR_A_LONG_WORD = 3.0


class Favoured:
    """`prompt` tells Whisper of the chief words, and all of them count in choosing and mending what it writes."""

    def __init__(self, texts: Iterable[str], listed: Iterable[str], chief: Iterable[str] = ()) -> None:
        self.vocabulary = Vocabulary.of(texts, listed)
        self.speller = Speller(self.vocabulary, ())
        words = ""
        for word in chain(chief, map(self.vocabulary.written, self.vocabulary.terms())):
            if len(words) + len(word) > _MOST_PROMPT_CHARACTERS:
                break
            if word not in words:
                words += word + CHINESE["after_word"]
        self.prompt: str = CHINESE["prompt"].format(words=words)

    def cost(self, text: str) -> float:
        """How unlikely its words are, in nats. Familiar words are all alike, so only the sound tells them apart."""
        return sum(max(cost, _FAMILIAR) if len(word) > 1 else cost for word, cost in self._costs(text))

    def _costs(self, text: str) -> Iterator[tuple[str, float]]:
        for word in self.speller.words("".join(filter(str.isalnum, text))):
            yield word, _COST_OF_A_LETTER if word == BREAK else self.vocabulary.cost(word)

    def _gain(self, text: str, mended: str) -> float:
        return sum(cost for _, cost in self._costs(text)) - sum(cost for _, cost in self._costs(mended))

    def mend(self, text: str, probabilities: Sequence[float]) -> str:
        """With the respellings that are sure. The rest are left to the assistant, which tries them as for typing."""
        return HAN.sub(lambda phrase: self._mended(phrase[0], probabilities[phrase.start() : phrase.end()]), text)

    def _mended(self, phrase: str, probabilities: Sequence[float]) -> str:
        respelt, start = self.speller.respell(phrase), 0
        for word in self.speller.words(respelt):
            place = slice(start, start := start + len(word))
            changed = [at for at in range(place.start, place.stop) if fold(respelt[at]) != fold(phrase[at])]
            if changed:
                trial = phrase[: place.start] + respelt[place] + phrase[place.stop :]
                needed = _SURE_GAIN + _AGAINST_CERTAINTY * min(probabilities[at] for at in changed)
                needed -= _LESS_FOR_A_LONG_WORD * (len(word) > 2)
                phrase = trial if self._gain(phrase, trial) >= needed else phrase
        return phrase


class OwnWords:
    """Follows the library, if the project has one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        dictionary = read_lexicon(settings.data).dictionary
        self._lexicon = [word for kind, words in dictionary.items() if kind != QUANTIFIER for word in words]
        self._library = Library(open_database(settings)) if knows_documents(settings.project) else None
        self._token: str | None = None
        self._favoured: Favoured | None = None

    def current(self) -> Favoured:
        edition = self._library.edition() if self._library else None
        token = edition.token if edition else ""
        if self._favoured is None or token != self._token:
            self._favoured, self._token = self._of_library(edition) if edition else self._of_lexicon(), token
        return self._favoured

    def _of_lexicon(self) -> Favoured:
        return Favoured(example_texts(self._settings.data), self._lexicon, chief=self._lexicon)

    def _of_library(self, edition: Edition) -> Favoured:
        settings = self._settings
        listed = [*self._lexicon, *read_glossary([settings.data / "lexicon", settings.home])]
        if not edition.documents:
            return Favoured((article.text for it in sample_documents(settings) for article in it.articles), listed)
        gists = Gists.load(settings.data / "gists").with_written(settings, edition)
        return Favoured(edition_texts(edition, gists), listed)
