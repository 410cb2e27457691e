"""Everything that is stored, against a kill, a full disk and a second instance.

On SQLite the faults come at every seventh write, or with EVERY_WRITE=1 at each, which takes minutes. PostgreSQL meets a
kill before each commit, and no full disk, since its disk is its own server's.
"""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.durability import faults
from tests.durability.story import STORY, stand_ins
from tests.running import ECHO
from tests.server.conftest import postgres, stored  # noqa: F401

pytestmark = pytest.mark.slow

THOROUGH = bool(os.environ.get("EVERY_WRITE"))


@pytest.fixture(scope="module")
def tell(tmp_path_factory):
    """Tells the story in one of the ways of `faults`, given what is seen when nothing goes wrong."""
    folder = tmp_path_factory.mktemp("story")
    with stand_ins(folder, ECHO) as env, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as teller:
        views = teller.submit(faults.undisturbed, folder / "undisturbed", env).result()

        def told(way, settings, *arguments):
            database = {"ADJUTANT_DATABASE_URL": settings.database_url} if settings.database_url else {}
            return teller.submit(way, settings.home.with_name("unit"), env | database, views, *arguments).result()

        yield told


def test_a_kill_or_a_full_disk_leaves_all_of_a_change_or_none_and_is_named(tell, stored):  # noqa: F811
    blows = [faults.kill] if stored.database_url else [faults.kill, faults.fill_disk]
    complaints, struck = tell(faults.disturbed, stored, blows, 1 if THOROUGH or stored.database_url else 7)
    assert complaints == []
    assert struck > len(STORY)


@pytest.mark.parametrize("stored", ["postgres", *["sqlite"] * THOROUGH], indirect=True)
def test_what_two_instances_do_at_once_is_done_once_and_seen_by_both(tell, stored):  # noqa: F811
    assert tell(faults.doubled, stored) == []
