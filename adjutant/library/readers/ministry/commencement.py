"""Which articles of a regulation were not yet in force when the Ministry exported it."""

import re
from dataclasses import dataclass
from datetime import date

_UNSET = "99991231"
_NUMBER = r"\d+(?:-\d+)?"
_LIST = re.compile(rf"第({_NUMBER}(?:[、～~至及]第?{_NUMBER}){{0,200}})條")
_SPAN = re.compile(rf"({_NUMBER})(?:[～~至]第?({_NUMBER}))?")
# The note reaches beyond the articles that it lists.
_BEYOND = re.compile(r"全文|其餘|(?<!刪)除|第[^條]{1,8}[編章節]|條之[\d一二三四五六七八九十]")
# The note excepts something, concerns only part of an article, or sets several dates.
_PARTIAL = re.compile(
    r"其餘|(?<!刪)除|但|[項款目表編章節]|附件|部分|^1\.|(?:施行|生效)(?!日).*(?:施行|生效)|自.*定之|定之.*自"
)

_Number = tuple[int, ...]


@dataclass(frozen=True)
class Commencement:
    """The notice for an amendment that has yet to take effect, and the runs of articles that carry it."""

    text: str
    spans: tuple[tuple[_Number, _Number], ...]  # empty for every article

    @classmethod
    def of(cls, effective: str, note: str, exported: date) -> "Commencement | None":
        """None where everything was in force."""
        if effective <= f"{exported:%Y%m%d}":
            return None
        note = "".join(note.split())
        as_of = f"截至資料日期（{exported.isoformat()}）"
        if _PARTIAL.search(note):
            text = f"{as_of}，本法規有部分規定尚未施行，本條可能包含在內。全國法規資料庫註記：「{note}」"
        else:
            when = (
                "施行日期未定" if effective == _UNSET else f"自 {effective[:4]}-{effective[4:6]}-{effective[6:]} 施行"
            )
            text = f"{as_of}，本條的這個版本尚未施行（{when}），當時適用的規定可能不同。"
        spans = [span for listed in _LIST.findall(note) for span in _SPAN.findall(listed)]
        entries = re.split(r"。(?=.)", note)
        if _BEYOND.search(note) or not all(_LIST.search(entry) for entry in entries):
            spans = []
        return cls(text, tuple((_number(first), _number(last or first)) for first, last in spans))

    def notice(self, label: str) -> str | None:
        number = _number(label)
        return self.text if not self.spans or any(first <= number <= last for first, last in self.spans) else None


def _number(label: str) -> _Number:
    return tuple(map(int, re.findall(r"\d+", label)))
