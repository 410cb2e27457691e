"""An edit reads only the entry that changed, and gives what reading them all would."""

from dataclasses import replace
from datetime import date

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.entries.review import Reviewer
from adjutant.library.entries.store import Entries
from tests.dialogue.conftest import home
from tests.entering import enter


def test_edits_give_what_a_fresh_start_would(tmp_path, monkeypatch):
    settings = home(tmp_path)
    running = Assistant(settings)
    store, reviewed, standing = Entries(running.database), [], Reviewer._standing
    monkeypatch.setattr(
        Reviewer, "_standing", lambda r, entry, *rest: reviewed.append(entry.id) or standing(r, entry, *rest)
    )

    def view(assistant):
        situation = assistant.situation()
        near = situation.entries.alike("福利社星期日有開嗎", {})
        return [(s.entry, s.askings, s.fate) for s in situation.standings], [(m.standing.text, m.chance) for m in near]

    def reviewed_again():
        reviewed.clear()
        seen = view(running)
        ids = list(reviewed)
        assert seen == view(Assistant(settings))
        return ids

    first = enter(running.database, "福利社幾點開", "福利社假日有開嗎", text="八點。")
    other = enter(running.database, "理髮部在哪裡", text="在二樓。")
    assert reviewed_again() == [first, other]
    newer = enter(running.database, "福利社幾點開", "福利社假日有開嗎", text="九點。")
    assert reviewed_again() == [newer]
    assert running.situation().standings[0].fate == "replaced"
    store.undo(newer)
    assert reviewed_again() == []
    assert running.situation().standings[0].fate is None
    store.save([replace(store.all()[0], ends=date(2000, 1, 1))])
    assert reviewed_again() == [first]
