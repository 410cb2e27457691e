"""Questions with their answers, in the columns of a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from adjutant.library.cautions import quoted
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_caption
from adjutant.library.structure.tables.cautions import ASKED_AGAIN, EMPTY_LEAD, warned
from adjutant.library.structure.tables.grid import Continued, page_of
from adjutant.library.structure.wrapping import join
from adjutant.text.list_marks import without_mark
from adjutant.text.normalise import fold
from adjutant.text.terms import squeeze

SERIAL = re.compile(r"(?i)[編序題]號|項次|序|no\.?|id|#")
_CATEGORY = re.compile(r"(?:問題)?(?:類別|分類|類型|主題)|(?i:category|topic)")
# Matched against folded text, which is in Simplified characters and lower case.
_QUESTION_HEADER = re.compile(
    r"q|questions?|问|(?:常见|民众|标准)?(?:问题|提问|题目|疑问|问句|询问)(?:内容|描述|标题|主旨|事项)?"
)
_ANSWER_HEADER = re.compile(r"a|ans|answers?|答|(?:参考|标准|建议)?(?:答案|回答|[答回][覆复]|解答|回应)(?:内容|说明)?")
_SIMILAR_HEADER = re.compile(
    r"(?:(?:相似|类似|近似|同义|其他|其它|延伸|扩充|扩展)的?(?:问[题法句]?|提问|说法|句)|问法"
    r"|(?:similar|other|alternat\w+)(?:questions?|wordings?|phrasings?)|wordings|paraphrases)+(?:[\W\d].*|[一二三四五六七八九十])?"
)
# A comma may stand inside one question, and so parts none.
_BETWEEN_WORDINGS = re.compile(r"[\n;；|｜]|(?<=[?？])[\s,，、/／]*|(?<=[嗎吗呢])[、/／]")
_PLAIN_HEADER = re.compile(rf"(?:{_ANSWER_HEADER.pattern}|说明|内容|\W){{1,6}}")
_ASKING = re.compile(
    r"[？?嗎吗呢]$|如何|怎[麼么樣样]|[什甚][麼么]|哪|何[時处處]|為何|多[少久]|[幾几][天日點点次歲個]|[可能]否|可不可以"
)


def is_asking(text: str) -> bool:
    return bool(_ASKING.search(text))


def pair_columns(header: Sequence[str], body: Sequence[Sequence[str]]) -> tuple[int, int] | None:
    """Which columns hold questions and answers: by their headers, or else by the wording."""
    names = [re.findall(r"[a-z]+|[^\W\da-z_]+", "".join(fold(cell).split())) for cell in header]
    question, answer = (
        next((column for column, words in enumerate(names) if words and all(map(pattern.fullmatch, words))), None)
        for pattern in (_QUESTION_HEADER, _ANSWER_HEADER)
    )
    if question is not None and answer is not None:
        return question, answer
    rows = [row for row in body if len(set(row) - {""}) > 1]
    for column in range(len(rows[0]) - 1 if rows else 0):
        asking = sum(row[column].endswith(("？", "?")) if header else is_asking(row[column]) for row in rows)
        if column == question or 2 * asking > len(rows):
            return column, column + 1 if answer in (None, column) else answer or 0
    return None


@dataclass(frozen=True)
class _Pair:
    """`texts` holds the answer's rows, each with the cells beside it."""

    question: str
    topic: str
    notes: tuple[str, ...]
    texts: list[str]
    questions: list[str]  # in a sheet: the question, and the similar ones
    page: int | None


def pairs(header: Sequence[str], body: Sequence[Sequence[str]], question: int, answer: int, sheet: bool) -> list[Line]:
    names = header or [""] * len(body[0])
    numbers = [c for c, name in enumerate(names) if SERIAL.fullmatch(name) or (not name and _counts(body, c, question))]
    similar = [c for c, name in enumerate(names) if sheet and _SIMILAR_HEADER.fullmatch("".join(fold(name).split()))]
    others = [c for c in range(len(names)) if c not in (question, answer, *numbers, *similar)]
    topic = next((c for c in others if _CATEGORY.fullmatch(names[c]) or (not names[c] and c < question)), None)
    # Under 平日 and 假日, each answer needs its header. Under 答案 or 說明 it does not.
    named = bool(names[answer] and others[-1:] > [answer] and not _PLAIN_HEADER.fullmatch(fold(names[answer])))
    found: list[_Pair | Line] = []
    # CSV has no merged cells, so a name alone in its row is a heading only if the same questions recur under each.
    questions = [row[question] for row in body if row[question]]
    divided = not any(body[0][1:]) and len(set(questions)) < len(questions)
    last: _Pair | None = None
    unfiled, section, above = [], "", body[0]
    for row in body:
        if _is_across(row, question, answer) or (divided and not any(row[1:]) and not is_asking(row[0])):
            section, last = max(row) if is_caption(max(row), 40) else "", None
            found += [] if section else [Line(max(row), page=page_of(list(row)))]
            continue
        if set(row) - {""} == {row[question]} and row[question].endswith("。") and not is_asking(row[question]):
            # A sentence where a question should be is a remark, or a proviso to the answer above.
            if last and last.texts and row[question].startswith(("但", "惟")):
                last.texts.append(row[question])
            else:
                found.append(Line(row[question], page=page_of(list(row))))
                last = None
            continue
        filed = row[topic] if topic is not None and is_caption(row[topic], 40) else ""
        notes = tuple(_under(names[c], row[c]) for c in others if row[c] and not (c == topic and filed))
        asked, said = join(row[question].split("\n")), _under(names[answer] if named else "", row[answer])
        # An answer with no question beside it carries on the one above, unless it has a number of its own.
        carried = last and not asked and all(row[c] in ("", above[c]) for c in numbers)
        merged = last and asked == last.question and (not sheet or isinstance(row[question], Continued))
        texts = [text for text in (said, *notes) if text] if said or (named and notes) else []
        if last and (carried or merged) and filed in ("", last.topic) and notes in ((), last.notes):
            last.texts.extend(texts)
        else:
            if asked and not section and topic is not None and not row[topic] and last and last.topic:
                unfiled.append(asked)
            last = _Pair(
                last.question if last and carried else asked, filed or section, notes, texts, [], page_of(list(row))
            )
            found.append(last)
        last.questions.extend([last.question, *(each for c in similar for each in _wordings(row[c]))] if sheet else [])
        above = row
    answered = [pair for pair in found if isinstance(pair, Line) or pair.texts]
    worded = (pair if isinstance(pair, Line) else _line(pair) for pair in answered)
    first: dict[Line, Line] = {}
    for line in worded:
        first.setdefault(replace(line, page=None), line)
    lines = list(first.values())
    return warned(lines, EMPTY_LEAD.at(quoted(unfiled)) + ASKED_AGAIN.at(quoted(_asked_again(answered))))


def _wordings(cell: str) -> list[str]:
    return [without_mark(piece.strip()).strip() for piece in _BETWEEN_WORDINGS.split(cell) if squeeze(piece)]


def _is_across(row: Sequence[str], question: int, answer: int) -> bool:
    return len(set(row) - {""}) == 1 and row[question] == row[answer]


def _counts(body: Sequence[Sequence[str]], column: int, question: int) -> bool:
    return column < question and all(re.fullmatch(r"[QＱ]?\d{0,4}\W?", row[column]) for row in body)


def _under(name: str, cell: str) -> str:
    return f"{name}：{cell}" if name and cell else cell


def _line(pair: _Pair) -> Line:
    line = Line("\n".join(dict.fromkeys(pair.texts)), page=pair.page)
    if not pair.question:
        return line
    questions = tuple(dict.fromkeys(pair.questions))
    return replace(line, kind="entry", label=pair.question, topic=pair.topic, questions=questions, notes=pair.notes)


def _asked_again(found: Sequence[_Pair | Line]) -> Iterator[str]:
    first: dict[tuple[str, ...], list[str]] = {}
    for pair in found:
        if isinstance(pair, _Pair) and pair.question:
            earlier = first.setdefault((pair.question, pair.topic, *pair.notes), pair.texts)
            if earlier != pair.texts:
                yield pair.question
