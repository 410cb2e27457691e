"""The three similarities of Chuang and Cheng (2022), each in [0, 1]."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from rapidfuzz.distance import LCSseq


def lcs(question: str, text: str) -> float:
    """Equation 5, the longest common subsequence, as a share of the question."""
    return LCSseq.similarity(question, text) / len(question) if question else 0.0


def cosine(question: Sequence[str], text: Sequence[str]) -> float:
    """Equation 6, on term counts."""
    one, other = Counter(question), Counter(text)
    lengths = math.hypot(*one.values()) * math.hypot(*other.values())
    return sum(count * other[term] for term, count in one.items()) / lengths if lengths else 0.0


def tfidf(question: Sequence[str], text: Sequence[str], idf: Callable[[str], float]) -> float:
    """Equation 7, summed over the question's terms, with idf as a share of the question's highest."""
    counts = Counter(text)
    weights = {term: idf(term) for term in question}
    scale = len(text) * max(weights.values(), default=0.0)
    return sum(counts[term] * weight for term, weight in weights.items()) / scale if scale else 0.0
