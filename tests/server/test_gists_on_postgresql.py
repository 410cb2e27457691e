from adjutant.gists.applying import count_gists, delete_gists
from adjutant.gists.settings import GistSettings
from adjutant.gists.writing import write_gists
from adjutant.library.written_gists import WrittenGists
from adjutant.search.publishing import withdraw_documents
from adjutant.server.backups.backups import back_up, restore
from adjutant.storage.database import open_database
from tests.gists.stand_in import DORM, Model
from tests.loopback import serving
from tests.search.stocking import stock


def test_gists_are_written_inherited_restored_and_purged(settings, postgres, tmp_path):
    with serving(Model()) as url:
        settings = GistSettings(project=tmp_path, database_url=postgres, gists_url=url, gists_model="stand-in")
        stock(settings, DORM, "宿舍規約")
        write_gists(settings)
    stock(settings, DORM.replace("二十二時", "二十一時"), "宿舍規約")
    back_up(settings, tmp_path / "backup.db")
    delete_gists(settings)
    assert count_gists(settings) == (0, 0)
    restore(settings, tmp_path / "backup.db")
    assert count_gists(settings) == (2, 0)
    withdraw_documents(settings, ["宿舍規約"], purge=True)
    assert not WrittenGists(open_database(settings)).names()
