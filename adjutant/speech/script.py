"""Whisper's text as Taiwan writes it. Each step gives one character for one, so confidences keep their places."""

import re
from collections.abc import Callable
from pathlib import Path

import opencc

from adjutant.datafiles import read_yaml
from adjutant.search.spelling.vocabulary import HAN
from adjutant.text.normalise import fold

CHINESE = read_yaml(Path(__file__).with_name("chinese.yml"))
_to_traditional = opencc.OpenCC("s2tw").convert
_FULL_WIDTH = {",": "，", "?": "？", "!": "！", ".": "。"}
_MARK = re.compile(r"(?<=[\u4e00-\u9fff])[,?!.]|[,?!](?=[\u4e00-\u9fff])")

Segmenter = Callable[[str], list[str]]


def as_in_taiwan(text: str, words: Segmenter) -> str:
    """In Traditional characters, with full-width marks. `words` cuts a phrase into its words, folded."""
    text = _MARK.sub(lambda mark: _FULL_WIDTH[mark[0]], text)
    return HAN.sub(lambda phrase: _traditional(phrase[0], words), text)


def _traditional(phrase: str, words: Segmenter) -> str:
    """后, 干 and 只 belong to both scripts. If nothing shows which a phrase is in, they change only within a word."""
    folded, simplified = fold(phrase), any(map(_is_only_simplified, phrase))
    in_context = _to_traditional(folded)
    if len(phrase) != len(in_context) or (phrase != folded and not simplified):
        return phrase
    converted = ""
    for word in words(phrase):
        alone = in_context[len(converted)] if simplified else word
        converted += _to_traditional(word) if len(word) > 1 else alone
    kept = CHINESE["either_way"] + ("" if simplified else CHINESE["in_names"])
    characters = zip(phrase, folded, converted, strict=True)
    return "".join(new if old == plain and old not in kept else old for old, plain, new in characters)


def _is_only_simplified(character: str) -> bool:
    """Big5 lists Taiwan's common characters first. Its rarer ones include old forms that are now Simplified, as 机."""
    common = b"\xa4\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"
    return not common and _to_traditional(character) != character
