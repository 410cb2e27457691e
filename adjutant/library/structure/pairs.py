"""Questions with their answers, in a table or written out as 問：… 答：…"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import ANSWERED, ASKED, division, is_caption
from adjutant.library.structure.wrapping import join
from adjutant.text.normalise import fold

SERIAL = re.compile(r"(?i)[編序題]號|項次|序|no\.?|id|#")
_CATEGORY = re.compile(r"(?:問題)?(?:類別|分類|類型|主題)|(?i:category|topic)")
# Matched against folded text, which is in Simplified characters and lower case.
_QUESTION_HEADER = re.compile(
    r"q|questions?|问|(?:常见|民众|标准)?(?:问题|提问|题目|疑问|问句|询问)(?:内容|描述|标题|主旨|事项)?"
)
_ANSWER_HEADER = re.compile(r"a|ans|answers?|答|(?:参考|标准|建议)?(?:答案|回答|[答回][覆复]|解答|回应)(?:内容|说明)?")


def pair_columns(header: Sequence[str], body: Sequence[Sequence[str]]) -> tuple[int, int] | None:
    """Which columns hold questions and answers: by their headers, or else by the question marks."""
    names = [re.findall(r"[a-z]+|[^\W\da-z_]+", "".join(fold(cell).split())) for cell in header]
    question, answer = (
        next((column for column, words in enumerate(names) if words and all(map(pattern.fullmatch, words))), None)
        for pattern in (_QUESTION_HEADER, _ANSWER_HEADER)
    )
    if question is not None and answer is not None:
        return question, answer
    rows = [row for row in body if len(set(row) - {""}) > 1]
    for column in range(len(rows[0]) - 1 if rows else 0):
        if column == question or 2 * sum(row[column].endswith(("？", "?")) for row in rows) > len(rows):
            return column, column + 1 if answer in (None, column) else answer or 0
    return None


def pairs(header: Sequence[str], body: Sequence[Sequence[str]], question: int, answer: int) -> Iterator[Line]:
    names = header or [""] * len(body[0])
    topic = next((column for column, name in enumerate(names) if _CATEGORY.fullmatch(name)), None)
    others = [
        column
        for column, name in enumerate(names)
        if column not in (question, answer, topic) and not SERIAL.fullmatch(name) and (name or column > answer)
    ]
    asked, answers = "", []
    for row in body:
        if len(set(row) - {""}) == 1 and (row[question] == row[answer] or not (row[question] or row[answer])):
            answers.append((asked := "", max(row), max(row)))
        elif row[question] or row[answer]:
            # An answer with no question beside it carries on the one above.
            asked = join(row[question].split("\n")) or asked
            notes = [f"{names[c]}：{row[c]}" if names[c] else row[c] for c in others if row[c]]
            if row[answer]:
                answers.append((asked, "" if topic is None else row[topic], "\n".join([row[answer], *notes])))
    for asked, group in groupby(answers, lambda found: found[0]):
        _, topics, texts = zip(*group, strict=True)
        if is_caption(topics[0], 40):
            yield Line(topics[0], "heading", 9)
        if asked or topics != texts or not is_caption(topics[0], 40):
            yield Line("\n".join(dict.fromkeys(texts)), "entry" if asked else "text", label=asked)


def gather_written(lines: Sequence[Line]) -> Iterator[Line]:
    """An answer runs to the next question or heading."""
    texts = [line.text for line in lines]
    asks = [i + 1 < len(texts) and bool(ASKED.match(text)) for i, text in enumerate(texts)]
    starts = [
        asks[i] or (text.endswith(("？", "?")) and bool(ANSWERED.match(texts[min(i + 1, len(texts) - 1)])))
        for i, text in enumerate(texts)
    ]
    at = 0
    while at < len(lines):
        end = at + 1
        while starts[at] and end < len(lines) and not starts[end] and lines[end].kind in ("text", "row"):
            heads = end > at + 1 and is_caption(texts[end], 12) and starts[min(end + 1, len(lines) - 1)]
            if division(texts[end]) is not None or (heads and texts[end - 1].endswith("。")):
                break
            end += 1
        answer = "\n".join([_without(ANSWERED, texts[at + 1]), *texts[at + 2 : end]]).strip() if end > at + 1 else ""
        if answer and (question := _without(ASKED, texts[at])):
            yield Line(answer, "entry", label=question, page=lines[at].page)
        else:
            yield from lines[at:end]
        at = end


def _without(mark: re.Pattern[str], text: str) -> str:
    match = mark.match(text)
    return text[match.end() :] if match else text
