"""A presentation as lines: each slide is cited by its title, and the cover names the whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from adjutant.library.cautions import Caution, quoted
from adjutant.library.readers.slides.shapes import AMOUNT, Shape, Slide, in_reading_order
from adjutant.library.structure.lines import Line, clean
from adjutant.library.structure.tables.cautions import warned
from adjutant.library.structure.wrapping import join

_CONTINUED = re.compile(
    r"\s*(?:[（(]\s*(?:續\w{0,2}|cont\S{0,6}|\d{1,2}\s*[/／]\s*\d{1,2})\s*[）)]|[-–—－]\s*續)$", re.I
)
_LONGEST_TITLE = 60
_DATE = re.compile(r"\d{2,4} ?(?:學?年度?|[./-]\d+)(?:[ \d./-]|月|日)*")
_AGENDA = re.compile(r"目\s*[錄次]|大\s*綱|綱要|議程|(?:簡報|報告|課程)內容|(?i:agenda|outline|contents)")
_SENTENCE = re.compile("[。；]")
_STATES = re.compile(r"[。，；！!]|\d ?\w|一律|一概|務必|必須|嚴禁|禁止|請勿|不[得予可准能]|[均皆都者][應須需要]")
_COURTESY = re.compile(
    r"(?i)(?:(?:謝謝|感謝|歡迎|敬請|[簡報][報告](?:完畢|結束))[^\W\d]{0,6}|thanks?(?: you)?[a-z ]*|Q ?& ?A|\W)+"
)
_LONGEST_NAME = 8
_BARE = Caution(
    "bare_title",
    "a slide with only a title was left out: {places}. If the title is a rule, end it with 。 and import it again.",
    "只有標題的投影片沒有收錄：{places}。如果標題本身就是規定，請在句尾加上句號後重新上傳。",
)


@dataclass
class _Topic:
    """A slide, with those after it that have the same title."""

    slide: Slide
    title: str
    lines: list[Line]


def deck_lines(slides: Sequence[Slide]) -> list[Line]:
    topics = list(_topics(_without_footers([replace(slide, shapes=list(_shown(slide))) for slide in slides])))
    lines: list[Line] = []
    if topics and _is_cover(topics[0]):
        cover = topics.pop(0)
        lines.append(Line(cover.title, "title", page=cover.slide.number))
        is_signed = all(shape.role != "text" for shape in cover.slide.shapes) and all(map(_is_byline, cover.lines))
        topics[:0] = [cover] if cover.lines and not is_signed else []
    titles = {_wording(topic.title) for topic in topics}
    section = ""
    for topic in topics:
        if topic.slide.opens_section:
            section = topic.title
        if not _is_agenda(topic, titles):
            lines += _entries(topic, section)
    lines = warned(lines, _BARE.at(quoted(topic.title for topic in topics if _is_doubtful(topic))))
    # With nothing but a cover, what is on it is all that there is to answer from.
    return lines + list(_entries(cover, "")) if len(lines) == 1 and lines[0].kind == "title" else lines


def _shown(slide: Slide) -> Iterator[Shape]:
    """Authors park what they no longer want beside the slide."""
    for shape in slide.shapes:
        beyond = bool(slide.width) and (shape.left >= slide.width or shape.top >= slide.height)
        if shape.text and not (beyond or shape.right < 0 or shape.bottom < 0):
            yield replace(shape, lines=[line for line in shape.lines if line.text.strip()])


def _without_footers(slides: list[Slide]) -> list[Slide]:
    """A footer or a slide's number may be typed into a text box on each slide."""

    def likeness(shape: Shape, slide: Slide) -> tuple[str, int]:
        text = re.sub(rf"^(\W*|第 ?|[Pp]\.?){slide.number}(?=(?: ?頁)?[\W\d]*$)", "#", shape.text)
        return text, round(shape.top / 10)

    def is_at_edge(shape: Shape, slide: Slide) -> bool:
        return shape.role == "text" and (shape.top > 0.85 * slide.height or shape.bottom < 0.12 * slide.height)

    counts = Counter(found for s in slides for found in {likeness(x, s) for x in s.shapes if is_at_edge(x, s)})
    often = {found for found, count in counts.items() if count >= max(2, 0.6 * len(slides))}
    # A sentence is a condition that each slide needs.
    often = {found for found in often if not _SENTENCE.search(found[0])}
    return [replace(s, shapes=[x for x in s.shapes if likeness(x, s) not in often]) for s in slides]


def _topics(slides: Sequence[Slide]) -> Iterator[_Topic]:
    last: _Topic | None = None
    for slide in slides:
        heading = _title_of(slide)
        title = _CONTINUED.sub("", " ".join(clean(join(heading.text.split("\n"))).split())) if heading else ""
        body = in_reading_order([shape for shape in slide.shapes if shape is not heading])
        if heading and len(title) > _LONGEST_TITLE:
            title, body = "", heading.lines + body
        lines = [replace(line, page=slide.number) for line in body]
        if last and title and title == last.title and not _is_cover(last):
            last.lines += lines
        elif title or lines:
            yield from [last] if last else []
            last = _Topic(slide, title, lines)
    yield from [last] if last else []


def _title_of(slide: Slide) -> Shape | None:
    """Its title placeholder, or else a few words that stand over all the rest, or are larger."""
    if titles := [shape for shape in slide.shapes if shape.role == "title"]:
        return titles[0]
    for shape in sorted(slide.shapes, key=lambda shape: (-shape.size, shape.top))[:1]:
        others = [other for other in slide.shapes if other is not shape]
        is_over = all(other.top >= (shape.top + shape.bottom) / 2 for other in others)
        is_larger = all(shape.size > other.size for other in others) and not re.search(r"\d", shape.text)
        is_short = len(shape.lines) < 3 and len(shape.text) <= 40 and not _SENTENCE.search(shape.text)
        if is_short and (is_over or is_larger) and all(line.kind == "text" for line in shape.lines):
            return shape
    return None


def _is_byline(line: Line) -> bool:
    """Who speaks, and when. As a subtitle that answers nothing."""
    text = _DATE.sub("", line.text)
    return line.kind == "text" and not (re.search(r"[。；•]|^\W?\d", text) or AMOUNT.search(text))


def _is_cover(topic: _Topic) -> bool:
    roles = {shape.role for shape in topic.slide.shapes}
    is_bare = len(topic.lines) < 5 and all(map(_is_byline, topic.lines))
    return topic.slide.number == 1 and bool(topic.title) and ("subtitle" in roles or is_bare)


def _wording(text: str) -> str:
    """Without its bullet or its number."""
    return re.sub(r"^\W*(?:[\d一二三四五六七八九十壹貳參肆伍陸柒捌玖拾]+[、.．)）])?|\s", "", text)


def _is_agenda(topic: _Topic, titles: set[str]) -> bool:
    """Under a title of its own, such as 應繳文件, a list of later titles says something that they do not."""
    if topic.title and not _AGENDA.search(topic.title):
        return False
    named = sum(_wording(line.text) in titles - {""} for line in topic.lines)
    return named > 1 and 2 * named > len(topic.lines) and not any(_SENTENCE.search(x.text) for x in topic.lines)


def _is_statement(title: str) -> bool:
    return bool(_STATES.search(title)) and not _COURTESY.fullmatch(title)


def _is_doubtful(topic: _Topic) -> bool:
    """A title alone that is left out, although it is long for the name of a section."""
    is_bare = not (topic.lines or topic.slide.opens_section or _is_statement(topic.title))
    return is_bare and len(_wording(topic.title)) > _LONGEST_NAME and not _COURTESY.fullmatch(topic.title)


def _entries(topic: _Topic, section: str) -> Iterator[Line]:
    """A table of questions has entries of its own. A title with nothing under it is kept if it is a statement."""
    number, section = topic.slide.number, "" if section == topic.title else section
    texts = [line for line in topic.lines if line.kind != "entry"]
    text = "\n".join(line.text for line in texts) or topic.title * _is_statement(topic.title)
    if text:
        warnings = tuple(warning for line in texts for warning in line.warnings)
        yield Line(text, "entry", label=topic.title or f"第 {number} 頁", page=number, topic=section, warnings=warnings)
    yield from (replace(line, topic=line.topic or topic.title) for line in topic.lines if line.kind == "entry")
