"""The speller's words are kept for the next start, and go when text is erased."""

from adjutant.search.publishing import withdraw_documents
from adjutant.search.snapshot import Snapshots
from adjutant.search.spelling import vocabulary
from adjutant.search.spelling.vocabulary import library_vocabulary
from tests.search.stocking import stock


def holds(settings, word):
    return any(word.encode() in path.read_bytes() for path in settings.home.glob("spelling/*"))


def test_they_are_read_back_until_the_library_or_the_listed_words_change(settings, monkeypatch):
    stock(settings)
    snapshots = Snapshots(settings)
    first = library_vocabulary(settings.home, snapshots.current(), [])
    with monkeypatch.context() as patch:
        patch.setattr(vocabulary.Vocabulary, "of", None)
        assert library_vocabulary(settings.home, snapshots.current(), []) == first
    assert library_vocabulary(settings.home, snapshots.current(), ["鴛鴦"]).is_used("鸳鸯")
    stock(settings, "第一條　不得餵養鴛鴦。", "園區")
    assert "鸯" in library_vocabulary(settings.home, snapshots.current(), []).characters


def test_a_purge_erases_them_though_a_turn_in_hand_writes_them_afterwards(settings):
    stock(settings)
    stock(settings, "第一條　不得餵養鴛鴦。", "園區")
    in_hand = Snapshots(settings).current()
    library_vocabulary(settings.home, in_hand, [])
    assert holds(settings, "鴛鴦")
    withdraw_documents(settings, ["園區"], purge=True)
    assert not holds(settings, "鴛鴦")
    library_vocabulary(settings.home, in_hand, [])
    assert not holds(settings, "鴛鴦")
