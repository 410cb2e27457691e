"""Which documents a shortened name may mean, and when it can only mean one."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from adjutant.dialogue.quotation.drafting import Drafting

_USUAL_KIND = 2  # characters, for a kind of document that drafting.yml does not list
_WIDEST_GAP = 2
_TELLING_LENGTH = 7


@dataclass(frozen=True)
class ShortNames:
    """People shorten a name by leaving characters out. All names here are squeezed."""

    names: Collection[str]
    drafting: Drafting

    def fitting(self, short: str) -> list[str]:
        """The names that hold its characters in order, shortest first."""
        return sorted((name for name in self.names if LCSseq.similarity(short, name) == len(short)), key=len)

    def sure(self, short: str, fits: Sequence[str]) -> str | None:
        """The one name of the same kind that fits, unless `short` could well be the whole name of another law."""
        kind = self._kind(short)
        alike = [name for name in fits if self._kind(name) == kind]
        # An act's name is as short as an abbreviation, and its kind is one character, which 施行法 shares.
        act = len(kind) == 1
        if act and not self.drafting.derived.search(short):
            alike = [name for name in alike if not self.drafting.derived.search(name)]
        if len(alike) != 1:
            return None
        topic, whole = short.removesuffix(kind), alike[0].removesuffix(kind)
        if len(short) >= _TELLING_LENGTH:
            return alike[0]
        # 保險法 is not 全民健康保險法, nor 土地法 土地稅法. But 健保法, which takes a character of each word, is.
        if len(topic) < 2 or (act and len(topic) == 2 and topic in whole):
            return None
        # Whole words left out after the topic make another law: 國家安全法 is not 國家安全局組織法.
        gap = f".{{0,{_WIDEST_GAP}}}"
        return alike[0] if re.search(f"{gap.join(map(re.escape, topic))}{gap}$", whole) else None

    def _kind(self, name: str) -> str:
        listed = re.search(f"(?:{self.drafting.document_kind.pattern})$", name)
        return listed[0] if listed else name[-_USUAL_KIND:]
