"""The terms that an article defines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from adjutant.text.list_marks import without_mark

_TERM = r"「?(\w{2,12}?)」?"
# 本法所稱X，指… and 稱X者，謂…
_CALLED = re.compile(
    rf"所稱之?{_TERM}(?:(?<=」)者)?(?:[，：]?係?(?:指|謂)|，(?:為|包括|包含)|，?(?:定義|範圍)?如[下左])|^稱{_TERM}者，"
)
# X：指…, which is a definition wherever it stands, and X：…, which is one in a list of definitions.
_ITEM = re.compile(rf"^{_TERM}(?:（[^（）]*）)?：(係?[指謂](?![定派揮導示]))?")
_ANNOUNCES = re.compile(r"(?:定義|用[詞語辭]|名詞)[^。\n]{0,8}如[下左]")
_LONGEST_NOUN = 4
_PROVISION = re.compile(r"[前第]\w{0,6}?[條項款]|本條(?!例)")


@dataclass(frozen=True)
class Definition:
    """A term, and where in the article's text its definition names it."""

    term: str
    offset: int
    only_for: str = ""  # the words that keep it to certain provisions, as in 本法第六條所稱


def defined_terms(text: str) -> Iterator[Definition]:
    start, lead_in = 0, ""
    for line in text.splitlines(keepends=True):
        words = without_mark(line.strip())
        offset = start + max(0, line.find(words))
        for match in _CALLED.finditer(words):
            term = match[1] or match[2]
            # 者 is part of a short noun (消費者), and only a particle after a phrase (因公死亡者).
            term = term.removesuffix("者") if len(term) > _LONGEST_NOUN else term
            yield Definition(term, offset + match.start(), _scope(words[: match.start()]))
        if (item := _ITEM.match(words)) and (item[2] or lead_in) and not _ANNOUNCES.search(item[0]):
            yield Definition(item[1], offset, _scope(lead_in))
        lead_in = line[: announces.start()] + announces[0] if (announces := _ANNOUNCES.search(line)) else lead_in
        start += len(line)


def _scope(before: str) -> str:
    sentence = before.rpartition("。")[2]
    return sentence if _PROVISION.search(sentence) else ""
