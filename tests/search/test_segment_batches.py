"""A large library's terms are counted in batches, which must leave no trace in the index."""

import numpy as np

from adjutant.search.index import Entry, Key
from adjutant.search.lexical import segment
from adjutant.text.terms import terms


def test_batches_give_the_same_postings(monkeypatch):
    texts = [f"第{number}條{'婚假' * (number % 7) * 50}{'喪病事公'[number % 4]}假" for number in range(600)]
    entries = [Entry("clause", Key(at // 100, at, 0), terms(text)) for at, text in enumerate(texts)]
    stamps = {number: str(number) for number in range(6)}
    whole = segment.Segment.of(entries, stamps).fields["clause"]
    monkeypatch.setattr(segment, "_FULL_BATCH", (70, 20_000, 150))
    batched = segment.Segment.of(entries, stamps).fields["clause"]
    for name in ("terms", "keys", "lengths"):
        assert np.array_equal(getattr(batched, name), getattr(whole, name))
    counts = batched.counts.matrix()
    assert (counts != whole.counts.matrix()).nnz == 0 and counts.has_sorted_indices
    column = batched.terms.searchsorted(segment.term_codes(["婚假"])[0])
    assert counts[:, column].toarray().ravel().tolist() == [text.count("婚假") for text in texts]
