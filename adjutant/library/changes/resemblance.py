"""How much of a document's wording is still in what would replace it.

A new version keeps most of the old one's phrases, in whatever order and under whatever numbers. Another document of
the same form shares only its headers, figures and stock phrases, so those count for little or nothing.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from adjutant.library.document import Article
from adjutant.text.normalise import normalise

# `python -m benchmarks.resemblance` shows how new versions and other documents fall on either side.
ENOUGH = 0.4
_RUN = 4  # characters
_MOST_ARTICLES = 1000
_MOST_CHARACTERS = 5000
_HEADER = re.compile(r"(?:^|(?<=[；\n]))[^：；。\n]{1,60}：")


def is_related(old: Sequence[Article], new: Sequence[Article]) -> bool:
    return share_kept(old, new) >= ENOUGH


def share_kept(old: Sequence[Article], new: Sequence[Article]) -> float:
    """From 0 to 1. A very long document is judged by an even sample."""
    scores = list(_scores(_sample(old, _MOST_ARTICLES), new, _headers(old)))
    # Numbered rules open with their basis and close with their commencement, in much the same words everywhere.
    for at in (0, -1) if len(old) > 3 and not _is_worded(old[-1].label) else ():
        scores[at] = scores[at][0] / 2, scores[at][1] / 2
    return _share(scores)


def lost_sheets(old: Sequence[Article], new: Sequence[Article]) -> list[str]:
    """The headings that have gone with what stood under them. A workbook's sheets are its outermost headings."""
    remaining = {_outermost(article) for article in new} | {article.heading for article in new}
    parts: dict[str, list[Article]] = {}
    for article in old:
        if article.heading and article.heading not in remaining:
            outermost = _outermost(article)
            parts.setdefault(article.heading if outermost in remaining else outermost, []).append(article)
    # A category that held one row of many goes with that row in any ordinary edit.
    large = {name: _sample(part, 20) for name, part in parts.items() if part[1:] or len(old) <= 5}
    scores = _scores([article for part in large.values() for article in part], new, _headers(old))
    return [name for name, part in large.items() if _share(list(islice(scores, len(part)))) < ENOUGH]


def _outermost(article: Article) -> str:
    return article.heading.partition(" ")[0]


def _sample(articles: Sequence[Article], most: int) -> Sequence[Article]:
    return articles[:: len(articles) // most + 1]


def _share(scores: list[tuple[float, float]]) -> float:
    return sum(kept for kept, _ in scores) / sum(weight for _, weight in scores) if scores else 1


def _scores(sample: Sequence[Article], new: Sequence[Article], headers: set[str]) -> Iterator[tuple[float, float]]:
    """For each article, how much of it is kept, and how much there is of it."""
    labels = {article.label for article in sample}
    forms = {_form(article, headers) for article in new if article.label in labels}
    runs = [set(_runs(_phrases(article, headers, _MOST_CHARACTERS))) for article in sample]
    uses = Counter(run for found in runs for run in found)
    shared = {run for article in new for run in _runs(_phrases(article, headers)) if run in uses}
    for article, found in zip(sample, runs, strict=True):
        # What many articles repeat is the document's form, not its content.
        weights = {run: uses[run] ** -2 for run in found}
        weight = sum(weights.values()) or 1
        if _form(article, headers) in forms:
            yield weight, weight
        elif (key := set(_key(article))) and 2 * len(key & shared) < len(key):
            yield 0, weight  # a row about another thing, however alike its other cells
        else:
            yield sum(weights[run] for run in found & shared), weight


def _key(article: Article) -> Iterator[str]:
    """The runs of the cell that a row is cited by."""
    return _runs(_split(article.label) if f"：{article.label}；" in f"{article.text}；" else [])


def _headers(articles: Sequence[Article]) -> set[str]:
    """The column names that a table's rows repeat, as in `品項：…；價格：…`."""
    rows = (_HEADER.findall(line) for article in articles for line in article.text.split("\n"))
    uses = Counter(name for names in rows for name in (names * 2 if names[1:] else names))
    return {name for name, count in uses.items() if count > 1}


def _phrases(article: Article, headers: set[str], most: int | None = None) -> list[str]:
    text = _HEADER.sub(lambda match: "" if match[0] in headers else match[0], article.text[:most])
    return _split(f"{article.label}。{text}" if _is_worded(article.label) else text)


def _is_worded(label: str) -> bool:
    """A question or a heading is content, and a label such as 第 3 條 is not."""
    return sum(c.isalpha() and not c.isnumeric() for c in label) > 2


def _split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalise(text))


def _runs(phrases: list[str]) -> Iterator[str]:
    for phrase in phrases:
        if 2 * sum(map(str.isnumeric, phrase)) < len(phrase):
            yield from (phrase[at : at + _RUN] for at in range(max(1, len(phrase) - _RUN + 1)))


def _form(article: Article, headers: set[str]) -> tuple[str, str]:
    """Equal where only figures have changed, unless figures are all there is."""
    text = " ".join(_phrases(article, headers))
    words = "".join("#" if figure else "".join(run) for figure, run in groupby(text, str.isnumeric))
    return article.label, words if any(map(str.isalpha, words)) else text
