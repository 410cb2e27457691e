"""jieba's list of ordinary words, in Simplified characters: on each line a word, its count and its part of speech."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path


@cache
def word_list() -> Path:
    """Found without importing jieba, which is slow."""
    return Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
