"""An article as search and ranking see it: split into clauses and spelt once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from adjutant.library.clauses import Clause, Span, excerpt, split
from adjutant.library.document import Article, Document
from adjutant.search.gists import Gist, Gists
from adjutant.text.normalise import normalise
from adjutant.text.terms import spell, spell_normalised

_SHORT_ARTICLE = 120
_BARE_NUMBER = re.compile(r"[\W\d第條之點項頁段列一二三四五六七八九十百千零壹貳參肆伍陸柒捌玖拾]*")
_spell_title = lru_cache(maxsize=1024)(spell)  # neighbouring articles share their names and headings


@dataclass(frozen=True, eq=False)
class Profile:
    """An article with its clauses and its gist, and each of them in the form that search terms are found in."""

    document: Document
    article: Article
    clauses: tuple[Clause, ...]
    gist: Gist | None
    normalised: Mapping[Span, str]  # the text of each span of each clause
    # The rest is in the form that `spell` gives.
    name: str
    aliases: str
    heading: str
    label: str  # empty when it is only a number
    text: str
    own_texts: tuple[str, ...]
    clause_texts: tuple[str, ...]  # each with its lead-in
    phrases: tuple[str, ...]

    @cached_property
    def is_short(self) -> bool:
        """Such an article is read and quoted whole. A table never is."""
        return len(self.article.text) <= _SHORT_ARTICLE and not any(clause.row for clause in self.clauses)

    def clause_quote(self, number: int) -> str:
        return excerpt(self.article.text, self.clauses[number].spans)


def has_words(label: str) -> bool:
    """Whether a label is a heading or a question, and not only a number."""
    return not _BARE_NUMBER.fullmatch(label)


def profile(document: Document, article: Article, short_forms: Mapping[str, str], gists: Gists) -> Profile:
    clauses = tuple(split(article.text)) or (Clause((0, len(article.text))),)
    used = {
        short: normalise(long)
        for short, long in short_forms.items()
        if short in article.text and long not in article.text
    }
    normalised, spelt = {}, {}
    for span in {span for clause in clauses for span in clause.spans}:
        normalised[span] = normalise(piece := article.text[slice(*span)])
        long_forms = [long for short, long in used.items() if short in piece]
        spelt[span] = spell_normalised("\n".join([normalised[span], *long_forms]))
    gist = gists.of(document.name, article)
    return Profile(
        document,
        article,
        clauses,
        gist,
        normalised,
        name=_spell_title(document.name),
        aliases=_spell_title("\n".join(gists.aliases.get(document.name, ()))),
        heading=_spell_title(article.heading),
        label=spell(article.label) if has_words(article.label) else "",
        text="|".join(spelt[span] for span in sorted(spelt)),
        own_texts=tuple(spelt[clause.own] for clause in clauses),
        clause_texts=tuple("|".join(spelt[span] for span in clause.spans) for clause in clauses),
        phrases=tuple(map(spell, gist.phrases)) if gist else (),
    )
