"""Reranking in two passes: a shrunk model reads every passage, and the whole one only those that may matter."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjutant.neural.cross_encoder import CrossEncoder

_READ_AGAIN = 3
_FOR_EACH_PLACE = 0.7  # what a place in the earlier stages' order is worth, in logits
# The skimmer misses synonyms that the whole model knows, so it is believed only when it is sure of the first.
_SURE_LOGIT, _SURE_LEAD = 2.5, 2.0


@dataclass(frozen=True)
class Skimming:
    """The skimmer has learnt the whole model's logits, so the two are on one scale."""

    skimmer: CrossEncoder
    whole: CrossEncoder

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        """One logit for each passage. They come with the likeliest first."""
        logits = self.skimmer.score(question, passages)
        if not logits or logits[0] >= max([_SURE_LOGIT, *(logit + _SURE_LEAD for logit in logits[1:])]):
            return logits
        again = sorted(range(len(logits)), key=lambda place: _FOR_EACH_PLACE * place - logits[place])[:_READ_AGAIN]
        for place, logit in zip(again, self.whole.score(question, [passages[place] for place in again]), strict=True):
            logits[place] = logit
        return logits
