"""What is asked before one document takes another's place, on the command line and in the console."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from adjutant.library.changes.naming import file_of
from adjutant.library.changes.report import Doubt, Refusal
from adjutant.library.changes.resemblance import is_related, lost_sheets
from adjutant.library.document import Article, Contents
from adjutant.library.options import Choice, Choices
from adjutant.library.store import digest

_MOST_NAMED = 5


@dataclass(frozen=True)
class ReplaceQuestion:
    """Whether to replace `old`, and why that is in doubt."""

    kind: Doubt
    old: Contents
    english: str
    chinese: str


class Unanswered(Exception):
    """A change waits for an answer, and has changed nothing."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def loss(old: Contents, new: Sequence[Article]) -> ReplaceQuestion | None:
    """The question to ask, unless `new` reads as a new version of `old`."""
    name = old.document.name
    if not is_related(old.articles, new):
        first = old.articles[0].label
        return ReplaceQuestion(
            "unrelated",
            old,
            f"it would replace {name}, most of whose text it lacks (articles: {len(old.articles)}, from {first}).",
            f"文件庫的「{name}」（{len(old.articles)} 則，第一則是「{first}」）"
            "大部分的內容不在這個檔案裡，可能不是同一份文件。",
        )
    if file_of(old.document.source).lower().endswith(".xlsx") and (lost := lost_sheets(old.articles, new)):
        return ReplaceQuestion(
            "unrelated",
            old,
            f"it would replace {name}, and lacks all of its {', '.join(lost[:_MOST_NAMED])}.",
            f"文件庫的「{name}」有「{'」、「'.join(lost[:_MOST_NAMED])}」，這個檔案裡沒有。請確認工作表是否被刪除或隱藏。",
        )
    return None


def same_title(old: Contents) -> ReplaceQuestion:
    name = old.document.name
    english = f"its title, {name}, is that of a different document, from {old.document.source}."
    return ReplaceQuestion("same_title", old, english, f"文件庫已有來自另一個檔案的「{name}」，內容不完全相同。")


def retitled(old: Contents) -> ReplaceQuestion:
    name = old.document.name
    english = f"it reads like {name}, which was uploaded under the same file name."
    return ReplaceQuestion(
        "same_title", old, english, f"文件庫的「{name}」檔名相同、內容相近，只有標題不同，可能是它的舊版。"
    )


def newer(old: Contents) -> ReplaceQuestion:
    name = old.document.name
    english = f"it would replace {name}, which has changed again since."
    return ReplaceQuestion("newer", old, english, f"「{name}」在這之後又有變動，復原會取代目前的內容。")


def decide(file: str, questions: Sequence[ReplaceQuestion], choices: Choices, default: Choice) -> Choice:
    """One answer to all of a file's questions: `replace` or `keep`. Raises Unanswered."""
    key = _key([file, *(digest(question.old) for question in questions)])
    if (choice := choices.answers.get(key, default)) != "refuse":
        return choice
    shown, more = questions[:_MOST_NAMED], len(questions[_MOST_NAMED:])
    english = " Also, ".join(q.english for q in shown) + (f" So it is with {more} more." if more else "")
    chinese = "".join(q.chinese for q in shown) + (f"另有 {more} 份文件也是如此。" if more else "")
    raise Unanswered(Refusal(file, english, questions[0].kind, chinese, key))


def _key(parts: Iterable[str]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]
