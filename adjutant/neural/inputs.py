"""How texts are put to the neural models. Tuning reads this too, in an environment without Adjutant's other needs."""

# XLM-RoBERTa's ids are SentencePiece's plus one, but for these.
START, PADDING, END, UNKNOWN = 0, 1, 2, 3
TEXT_TOKENS = 160  # for the encoder
PAIR_TOKENS, QUESTION_TOKENS = 176, 64  # for the reranker


def in_turns(*turns: str) -> str:
    """A message after the turns before it. The models have learnt to take from those only what it leaves out."""
    return " → ".join(turns)
