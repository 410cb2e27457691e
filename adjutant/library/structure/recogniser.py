"""From lines to regulations, each with its title and articles."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from adjutant.library.cautions import Caution
from adjutant.library.document import Article
from adjutant.library.readers.limits import ARTICLE_CHARACTERS, ARTICLES, CHARACTERS, INDEXED_CHARACTERS, LINES
from adjutant.library.structure.annexes import opens_annex, sections
from adjutant.library.structure.compendium import regulations_in
from adjutant.library.structure.forms import without_blank_forms
from adjutant.library.structure.front.contents import without_contents
from adjutant.library.structure.front.letters import Letter, read_letter
from adjutant.library.structure.front.masthead import read_masthead
from adjutant.library.structure.front.stamps import with_dates_whole, without_colophon
from adjutant.library.structure.front.titles import find_title, without_title
from adjutant.library.structure.headings import find_headings, is_childless
from adjutant.library.structure.lines import Line, clean
from adjutant.library.structure.markers import ArticleMark, Point, article_mark, is_deleted, is_item, point
from adjutant.library.structure.outline import decimal_outline
from adjutant.library.structure.sequels import translation_apart
from adjutant.library.structure.starts import article_starts, point_starts
from adjutant.library.structure.stray_headings import without_stray_headings
from adjutant.library.structure.tables.amendments import gather_tabbed_amendments
from adjutant.library.structure.tables.remarks import with_notes_below
from adjutant.library.structure.tables.tabbed import gather_tabbed
from adjutant.library.structure.wrapping import DRAWN, unwrap
from adjutant.library.structure.written_pairs import gather_written

_REPEALED = Caution(
    "repealed",
    "its history says that it was repealed or no longer applies, but it will answer. Remove it unless that is meant.",
    "這份文件的沿革記載已經廢止或停止適用，但收錄後仍會用來回答。如果不需要，請將它移除。",
)


@dataclass(frozen=True)
class Regulation:
    """One of the texts in a file."""

    title: str | None
    articles: tuple[Article, ...]
    amended: str | None  # the last day in its history
    warnings: tuple[Caution, ...]
    has_form: bool  # some blank form was left out


@dataclass(slots=True)
class _Draft:
    label: str
    above: tuple[str, ...]
    texts: list[str]
    questions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    page: int | None = None


def recognise(source: Iterable[Line], names: Sequence[str] = ()) -> list[Regulation]:
    """One regulation, or the several of a compendium. `names` help to tell which line a title is."""
    lines: list[Line] = []
    characters = 0
    for line in source:
        CHARACTERS.check(characters := characters + len(line.text))
        texts = clean(line.text).splitlines() if line.kind == "text" else [clean(line.text)]
        LINES.check(len(lines) + len(texts))
        ARTICLE_CHARACTERS.check(max(map(len, texts), default=0))
        lines += [replace(line, text=text.rstrip()) for text in texts or [""]]
    return [_regulation(part, names) for part in regulations_in(without_contents(with_dates_whole(lines)))]


def _regulation(source: Sequence[Line], names: Sequence[str]) -> Regulation:
    source = without_colophon(source)
    if letter := read_letter(source):
        return _letter(letter)
    source, translation = translation_apart(source)
    masthead = read_masthead(source, names)
    printed = without_blank_forms(masthead.lines)
    lines = without_stray_headings(_paragraphs(printed))
    warnings = (*_warnings(lines), *[_REPEALED] * masthead.repealed)
    title = find_title(lines, names)
    main, *annexes = sections(without_title(lines, *title) if title else lines)
    drafts, has_articles = _drafts(main, False)
    for annex in annexes:
        drafts += [_of_annex(draft) for draft in _drafts(annex, has_articles)[0]]
    drafts += _assemble(translation, {}, {})
    has_form = any(line.kind == "form" for line in printed)
    return Regulation(title[1] if title else None, tuple(_cited(drafts)), masthead.amended, warnings, has_form)


def _letter(letter: Letter) -> Regulation:
    lines = _paragraphs(without_blank_forms(letter.lines))
    drafts = [_of_annex(draft) for section in sections(lines) for draft in _drafts(section, False)[0]]
    drafts += _assemble([letter.details], {}, {}) if letter.details.text else []
    return Regulation(letter.title, tuple(_cited(drafts)), None, _warnings(lines), False)


def _warnings(lines: Sequence[Line]) -> tuple[Caution, ...]:
    return tuple(dict.fromkeys(warning for line in lines for warning in line.warnings))


def _drafts(lines: Sequence[Line], whole: bool) -> tuple[list[_Draft], bool]:
    """Also whether they are numbered articles. With `whole`, the text is not cut at its points."""
    articles = article_starts(lines)
    if not articles and not whole:
        lines = list(gather_written(lines))
    headings = find_headings(lines, articles, bool(articles) or whole)
    heads, clauses = ([], {}) if articles or whole else decimal_outline(lines)
    if clauses:
        return _assemble_clauses(lines, headings, heads, clauses), False
    starts = articles or ({} if whole else point_starts(lines, headings))
    return _assemble(lines, headings, starts), bool(articles)


def _assemble_clauses(
    lines: Sequence[Line], headings: Mapping[int, int], heads: Sequence[int], clauses: Mapping[int, Point]
) -> list[_Draft]:
    """Each section stands alone, so that one with no clauses is not put under the heading before it."""
    cuts = sorted([*heads, *(at for at, clause in clauses.items() if not clause.number)])
    drafts = _assemble(lines[: cuts[0]], {at: level for at, level in headings.items() if at < cuts[0]}, {})
    for start, end in pairwise([*cuts, len(lines)]):
        starts = {at - start: clauses[at] for at in range(start, end) if at in clauses}
        drafts += _assemble(lines[start:end], {} if start in clauses else {0: 1}, starts)
    return drafts


def _of_annex(draft: _Draft) -> _Draft:
    """第三條 alone means the regulation's own."""
    mark = article_mark(draft.label) or point(draft.label)
    return replace(draft, label=f"{draft.above[0]} {draft.label}") if mark and not mark.rest and draft.above else draft


def _paragraphs(lines: list[Line]) -> list[Line]:
    paragraphs = with_notes_below(unwrap(list(gather_tabbed(list(gather_tabbed_amendments(lines))))))
    ARTICLE_CHARACTERS.check(max((len(line.text) for line in paragraphs), default=0))
    return [replace(line, text=_trimmed(line)) for line in paragraphs if line.text.strip()]


def _trimmed(line: Line) -> str:
    if line.kind == "entry" or DRAWN.search(line.text):
        return "\n".join(filter(str.strip, line.text.splitlines())).strip()
    text = re.sub(r"[\t\n]+", " ", line.text.strip())
    # Markdown and web pages may list their articles under bullets.
    listed = article_mark(text.removeprefix("• "))
    return text.removeprefix("• ") if listed and listed.sure else text


def _assemble(
    lines: Sequence[Line], headings: Mapping[int, int], starts: Mapping[int, ArticleMark | Point]
) -> list[_Draft]:
    drafts: list[_Draft] = []
    stack: dict[int, str] = {}
    current: _Draft | None = None
    last_use = {lines[at].text: at for at in headings}
    first_start = min(starts, default=-1)
    loose = 0  # paragraphs so far that stand under no heading and in no article
    for at, line in enumerate(lines):
        above = tuple(stack.values())
        if at in headings:
            stack = {level: text for level, text in stack.items() if level < headings[at]}
            stack[headings[at]] = " ".join(line.text.split())
            current, loose = None, 0
            # A heading with nothing under it would vanish. That is right only in a table of contents.
            ended = at + 1 in starts and _ends(line.text, starts[at + 1], lines[0])
            if (
                (ended or is_childless(at, headings, len(lines)))
                and last_use[line.text] == at
                and "刪除" not in line.text
            ):
                *outer, label = stack.values()
                drafts.append(_Draft(label, tuple(outer), [line.text], page=line.page))
            continue
        if line.kind == "entry":
            above = (*above, line.topic) if line.topic else above
            questions, notes = tuple(map(clean, line.questions)), tuple(map(clean, line.notes))
            drafts.append(_Draft(line.label, above, [line.text], questions, notes, line.page))
            current = None
            continue
        if at in starts:
            stack = {level: text for level, text in stack.items() if not _ends(text, starts[at], lines[0])}
            above = tuple(stack.values())
            current, loose = _Draft(starts[at].label, above, []), 0
            drafts.append(current)
            line = replace(line, text=starts[at].rest)
            # （目的） over an article is the caption of that article alone.
            stack = {level: text for level, text in stack.items() if not text.startswith(("（", "("))}
        elif current is None or (loose and not _belongs(line, lines[at - 1], current)):
            loose += not above and at > first_start
            place = f"第 {line.page} 頁" if line.page else f"第 {loose} 段"
            current = _Draft(above[-1] if above else place if loose else "前言", above[:-1], [])
            drafts.append(current)
        current.texts += [line.text] if line.text else []
        current.page = current.page or line.page
    return drafts


def _ends(heading: str, start: ArticleMark | Point, first: Line) -> bool:
    """肆、 ends the heading 參、, and the next article ends an annex that was named or set before it."""
    if opens_annex(Line(heading)):
        return heading.split() != first.text.split()
    found = point(heading)
    return isinstance(start, Point) and found is not None and start.rank == found.rank == 0


def _belongs(line: Line, before: Line, draft: _Draft) -> bool:
    """Whether a line of unstructured text stays with the one before it."""
    if line.kind == "row" or is_item(line.text) or DRAWN.search(line.text) or before.text.endswith(("：", ":")):
        return True
    return draft.label == f"第 {line.page} 頁" or line.text.startswith(("但", "惟"))


def _cited(drafts: list[_Draft]) -> Iterator[Article]:
    """A citation must lead to one place, so a label that recurs takes its heading, or else a count."""
    drafts = [draft for draft in drafts if draft.texts and not is_deleted("".join(draft.texts), draft.label)]
    ARTICLES.check(len(drafts))
    # Each gets a copy of its headings.
    INDEXED_CHARACTERS.check(sum(len(text) for draft in drafts for text in (draft.label, *draft.above)))
    uses = Counter(draft.label for draft in drafts)
    places = {(draft.label, draft.above[-1:]) for draft in drafts}
    spread = Counter(label for label, _ in places)
    seen: Counter[str] = Counter()
    for draft in drafts:
        label = (
            " ".join((*draft.above[-1:], draft.label)) if uses[draft.label] > 1 < spread[draft.label] else draft.label
        )
        seen[label] += 1
        label += f"（{seen[label]}）" if seen[label] > 1 else ""
        text, heading = "\n".join(draft.texts), " ".join(draft.above)
        yield Article(label, text, heading, None, draft.questions, draft.notes, draft.page)
