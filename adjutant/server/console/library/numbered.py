"""Finding articles by a typed number, however it is written: in Chinese or Arabic numerals, with a branch or not."""

from collections.abc import Iterator, Sequence

from adjutant.library.entries.following import Documents
from adjutant.text.normalise import normalise
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import squeeze

# These match normalised text, whose numerals are Arabic. Without 第, 3點 would be a time of day.
_TYPED = folded_pattern(r"(第)?(\d{1,5})(?:[-之](\d{1,3}))?(?:條|(?(1)點|(?!)))(?:之(\d{1,3}))?")
_LABEL = folded_pattern(r"\W*(第)?(\d{1,5})(?:[-之](\d{1,3}))?(?:[條點](?:之(\d{1,3}))?|\W*$)")


def _compact(text: str) -> str:
    return "".join(normalise(text).split())


def _number(groups: Sequence[str | None]) -> tuple[int, int]:
    _, number, before, after = groups
    return int(number or 0), int(before or after or 0)


def _fits(words: str, name: str) -> bool:
    """Whether the words hold the name, or are what is left of it when characters are dropped."""
    rest = iter(name)
    return name in words or all(character in rest for character in words)


def numbered(text: str, documents: Documents, likely: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each document and label with the number in the text.

    The other words choose the documents: by their names or, if they name none, as those in `likely`.
    """
    typed = _compact(text)
    if not (match := _TYPED.search(typed)):
        return
    readers = {document.name: read for document, read in documents}
    words = squeeze(typed[: match.start()]) or squeeze(typed[match.end() :])
    named = [name for name in readers if _fits(words, squeeze(name))]
    # Without 第 or a name, it is as likely a count of things.
    if not (named or match[1]):
        return
    named.sort(key=lambda name: (abs(len(squeeze(name)) - len(words)) if words else 0, name))
    for name in named or [name for name in dict.fromkeys(likely) if name in readers]:
        for article in readers[name]():
            if (label := _LABEL.match(_compact(article.label))) and _number(label.groups()) == _number(match.groups()):
                yield name, article.label
