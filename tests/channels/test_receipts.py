from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from adjutant.server.channels.messaging.receipts import Receipts
from adjutant.storage.database import open_database


def test_one_of_many_claims_wins(settings):
    receipts = Receipts(open_database(settings))
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(receipts.claim, ["deed"] * 32)) == 1


def test_only_an_expired_receipt_is_forgotten(settings):
    receipts = Receipts(open_database(settings))
    deeds = {"old": timedelta(seconds=-1), "recent": timedelta(days=1), "for ever": None}
    assert all(receipts.claim(deed, lasting) for deed, lasting in deeds.items())
    assert [receipts.claim(deed) for deed in deeds] == [True, False, False]
