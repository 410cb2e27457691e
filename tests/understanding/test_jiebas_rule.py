"""The embedded segmenter cuts as the jieba package does with the same words."""

import marshal
import warnings

from hypothesis import given, settings
from hypothesis import strategies as st

from adjutant.understanding.cleaning import clean
from adjutant.understanding.examples import read_examples
from adjutant.understanding.lexicon import read_lexicon
from adjutant.understanding.segmenters.jieba import _DICTIONARY_COUNT, JiebaSegmenter, _common_words
from tests.support import ROOT


def test_every_example_and_any_mixture_of_scripts_is_cut_as_jieba_cuts_it():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # jieba imports pkg_resources, which announces its own end
        import jieba
    vocabulary = read_lexicon(ROOT / "data").vocabulary()
    counts = {word: n for packed in _common_words()[1].values() for word, (n, _) in marshal.loads(packed).items()}
    counts |= {word: max(counts.get(word, 0), _DICTIONARY_COUNT) for word in vocabulary.kinds}
    theirs, ours = jieba.Tokenizer(), JiebaSegmenter(vocabulary)
    theirs.FREQ = {word[:end]: 0 for word in counts for end in range(1, len(word))} | counts
    theirs.total, theirs.initialized = sum(counts.values()), True

    def compare(text):
        assert [word for word, _ in ours.cut(text)] == theirs.lcut(text, HMM=False)

    for example in read_examples(ROOT / "data"):
        compare(clean(example.text))
    mixtures = st.text("军官婚假几天研究生命起源t恤卡拉okAB12.%+-_ ，?\r\n𠀀鿿é", max_size=20)
    settings(deadline=None, database=None)(given(mixtures)(compare))()
