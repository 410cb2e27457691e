"""Checking a model's reply. A gist's words become buttons, and an article may have told the model what to write."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

import opencc
from rapidfuzz import fuzz

from adjutant.library.document import Article
from adjutant.search.gists import Gist
from adjutant.search.profile import has_words
from adjutant.text.normalise import normalise
from adjutant.text.terms import squeeze

LONGEST_FORMALITY = 50
_TITLE_LENGTHS, _QUESTION_LENGTHS = range(2, 21), range(4, 41)
_FEWEST_QUESTIONS, _MOST_QUESTIONS = 2, 8
_HAN = re.compile("[\u3007\u3400-\u9fff\U00020000-\U0003134f]")
# No link, address, markup, payload or direction mark can be spelt with these.
_PLAIN = re.compile(rf"(?:{_HAN.pattern}|[A-Za-z0-9 、,?%]|(?<=[0-9])\.(?=[0-9]))*")
_QUOTES = str.maketrans("", "", "「」『』《》〈〉")
# A lone 一 is more often part of a word than a figure.
_LONE_ONE = re.compile("(?<![〇零一二兩三四五六七八九十百千萬])一(?![〇零一二兩三四五六七八九十百千萬億])")
_ITEM_NUMBER = re.compile(r"^\W?[0-9]+(?:[、)]|\.(?![0-9]))", re.MULTILINE)
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_to_traditional = opencc.OpenCC("s2t").convert

_FAULTS = {
    "shape": "it is not JSON with a title and questions",
    "length": "its title or questions are too short, too long or too few",
    "script": "it is not in Traditional Chinese",
    "symbols": "it holds a link, markup or other symbols",
    "figures": "it has a figure that the article lacks",
    "copy": "it copies the article or the prompt's example",
    "subject": "its title is not about the article",
}


class Unusable(Exception):
    """No gist came of one request. `fault` is a key of the prompt's `again`."""

    def __init__(self, fault: str, cause: str = "") -> None:
        super().__init__(cause or _FAULTS[fault])
        self.fault = fault


def checked(reply: str, document: str, article: Article, examples: Sequence[Gist]) -> Gist | None:
    """The reply's gist without its faulty questions, or None if the model finds a short article a formality."""
    title, questions = _parsed(reply)
    if not questions and len(article.text) <= LONGEST_FORMALITY:
        return None
    source = _Source(document, article, examples)
    if fault := source.title_fault(title):
        raise Unusable(fault)
    faults = {question: source.question_fault(question) for question in questions}
    good = list({squeeze(question): question for question, fault in faults.items() if not fault}.values())
    if len(good) < _FEWEST_QUESTIONS:
        commonest = Counter(filter(None, faults.values())).most_common(1)
        raise Unusable(commonest[0][0] if commonest else "length")
    return Gist(title, tuple(good[:_MOST_QUESTIONS]))


def _parsed(reply: str) -> tuple[str, list[str]]:
    # A server that does not hold the model to the schema may pass on its reasoning, or a code fence.
    answer = reply.rpartition("</think>")[2]
    try:
        value = json.loads(answer[answer.find("{") : answer.rfind("}") + 1])
    except (ValueError, RecursionError) as error:
        raise Unusable("shape") from error
    title, questions = value.get("title"), value.get("questions")
    if not isinstance(questions, list) or not all(isinstance(text, str) for text in (title, *questions)):
        raise Unusable("shape")
    return _tidy(title), list(map(_tidy, questions[: 4 * _MOST_QUESTIONS]))


def _tidy(text: str) -> str:
    return text.translate(_QUOTES).strip().rstrip("?？。!！")


class _Source:
    """What a gist is compared with."""

    def __init__(self, document: str, article: Article, examples: Sequence[Gist]) -> None:
        label = article.label if has_words(article.label) else ""
        self._written = "\n".join((document, article.heading, label, article.text))
        self._words, self._text = squeeze(self._written), squeeze(article.text)
        self._figures = set(_FIGURE.findall(_ITEM_NUMBER.sub("", normalise(f"{document}\n{label}\n{article.text}"))))
        self._examples = [squeeze(phrase) for gist in examples for phrase in gist.phrases]

    def title_fault(self, title: str) -> str | None:
        if fault := self._fault(title, _TITLE_LENGTHS):
            return fault
        if squeeze(title) == self._text:
            return "copy"
        foreign = any(word not in self._words for word in re.findall("[a-z]+", normalise(title)))
        characters = _HAN.findall(squeeze(title))
        return "subject" if foreign or 3 * sum(c in self._words for c in characters) < len(characters) else None

    def question_fault(self, question: str) -> str | None:
        if fault := self._fault(question, _QUESTION_LENGTHS):
            return fault
        return "copy" if fuzz.partial_ratio(squeeze(question), self._text.ljust(len(question))) >= 95 else None

    def _fault(self, phrase: str, lengths: range) -> str | None:
        chinese = _HAN.findall(phrase)
        if 3 * len(chinese) < len(phrase) or any(_is_simplified(c) and c not in self._written for c in chinese):
            return "script"
        if len(phrase) not in lengths:
            return "length"
        if not _PLAIN.fullmatch(unicodedata.normalize("NFKC", phrase)):
            return "symbols"
        if not self._figures.issuperset(_FIGURE.findall(normalise(_LONE_ONE.sub("|", phrase)))):
            return "figures"
        return "copy" if any(fuzz.ratio(squeeze(phrase), example) >= 80 for example in self._examples) else None


@cache
def _is_simplified(character: str) -> bool:
    """OpenCC also converts 台, 里 and 后, so those among Big5's common characters are let through."""
    common = b"\xa4\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"
    return not common and _to_traditional(character) != character
