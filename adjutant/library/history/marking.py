"""The words that differ between two wordings."""

import re

from rapidfuzz.distance import Levenshtein

from adjutant.library.clauses import Span
from adjutant.text.numerals import NUMERAL

# A number is one word, so that 十四 → 十五 marks all of it.
_WORD = re.compile(rf"(?:{NUMERAL.pattern})|[A-Za-z]+|\S")


def marks(old: str, new: str) -> tuple[list[Span], list[Span]]:
    """What only the old has, and what only the new has, in code points. White space is passed over."""
    before, after = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    runs: list[list[int]] = []
    for step in Levenshtein.opcodes([word[0] for word in before], [word[0] for word in after]):
        if step.tag == "equal":
            continue
        # Rewritten phrases share single characters by chance, and marking round those would only be harder to read.
        if (
            runs
            and step.src_start - runs[-1][1] <= 1
            and _are_characters(before[max(0, runs[-1][1] - 1) : step.src_end])
        ):
            runs[-1][1], runs[-1][3] = step.src_end, step.dest_end
        else:
            runs.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    return (
        [(before[start].start(), before[end - 1].end()) for start, end, _, _ in runs if end > start],
        [(after[start].start(), after[end - 1].end()) for _, _, start, end in runs if end > start],
    )


def _are_characters(words: list[re.Match[str]]) -> bool:
    """A changed number is marked by itself."""
    return not any(NUMERAL.fullmatch(word[0]) or len(word[0]) > 1 for word in words)
