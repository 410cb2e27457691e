"""Has this version write a home with something in every table, and a backup of it, for later versions to open.

python -m tests.durability.keep_home tests/server/homes/VERSION
"""

import os
import shutil
import sys
import tempfile
from itertools import takewhile
from pathlib import Path

from tests.durability.story import PASSWORD, STORY, Unit, stand_ins
from tests.running import Server
from tests.support import ROOT, SAMPLES
from tests.web.clients import Clerk, Visitor


def main(target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as name, stand_ins(folder := Path(name), ROOT) as env:
        os.environ.update(env, ADJUTANT_HOME=str(folder / "home"))
        # A document's source is where its file was, which must be no place of the machine that made the home.
        unit = Unit(folder, Path(shutil.copy(SAMPLES / "scan.pdf", folder)))
        for step in takewhile(lambda step: step != "vectors", STORY):
            STORY[step](unit)
        with Server(unit.settings.home) as server:
            visitor = Visitor(server.url)
            visitor.post("feedback", {"turn": visitor.say("寢室須知第1條")["id"], "helpful": True})
            Clerk(server, "王小明", PASSWORD).get("entries/changed").raise_for_status()
        unit.command("backup", target / "backup.db")
        unit.database.dispose()
        shutil.copy(unit.settings.home / "adjutant.db", target)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
