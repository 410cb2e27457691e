from adjutant.gists.settings import GistSettings
from adjutant.gists.writing import write_gists
from adjutant.search import indexes
from adjutant.search.snapshot import Snapshots
from adjutant.text.terms import terms
from tests.gists.stand_in import DORM, Model
from tests.loopback import serving
from tests.search.stocking import stock


def test_written_gists_are_indexed_before_anyone_searches_them(anywhere, tmp_path, monkeypatch):
    def found(snapshot):
        return [key.position for key in snapshot.index.search(dict.fromkeys(terms("火鍋"), 1.0), 9).hits["gist"]]

    settings = anywhere.copy(update={"project": tmp_path})
    stock(settings, DORM, "宿舍規約")
    snapshots = Snapshots(settings)
    before = snapshots.current()
    with serving(Model()) as url:
        write_gists(GistSettings(**settings.dict(), gists_url=url, gists_model="stand-in"))
    monkeypatch.setattr(indexes, "entries", None)
    assert (found(before), found(snapshots.current())) == ([], [3])
