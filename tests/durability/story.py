"""A unit's first days with Adjutant: a step for each thing that it stores, and what is to be seen after each."""

import shutil
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from rasa.shared.core.events import ReminderScheduled

from adjutant.cli.main import main
from adjutant.library.changes.uploads import upload_folder
from adjutant.library.entries.store import Entries
from adjutant.library.history.store import History
from adjutant.library.locking import update_lock
from adjutant.library.options import quietly
from adjutant.library.originals import Originals, file_digest
from adjutant.library.scans.store import Scans
from adjutant.library.store import Library
from adjutant.library.updates.exports import StoredExport
from adjutant.library.updates.following import Following
from adjutant.library.versions import Versions
from adjutant.library.written_gists import WrittenGists
from adjutant.neural.sources import Role
from adjutant.neural.weights import convert_once
from adjutant.office.details import Office, read_office, write_office
from adjutant.search.gists import Gists
from adjutant.search.indexes import open_index
from adjutant.search.vector_store import VectorStore
from adjutant.server.channels.messaging.receipts import Receipts
from adjutant.server.console.access import console_secret
from adjutant.server.console.accounts.clerks import Clerks
from adjutant.server.console.accounts.record import Record
from adjutant.server.console.accounts.sessions import Sessions
from adjutant.server.console.forms import Period
from adjutant.server.console.inbox.cases import DISMISSED, dismiss
from adjutant.server.console.library.importer import _outcome
from adjutant.server.console.library.upload_states import UploadKey, UploadStates
from adjutant.server.console.ministry.tasks import carry_out
from adjutant.server.console.scans import work
from adjutant.server.console.statistics.figures import statistics
from adjutant.server.conversations import origins
from adjutant.server.conversations.log import TurnLog
from adjutant.server.conversations.reminders import Reminders
from adjutant.server.office.desk import Caller, Desk
from adjutant.server.office.questions import LeftQuestions
from adjutant.server.settings import assistant_id
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.text.terms import terms
from adjutant.understanding.exports import exported
from tests.entering import enter
from tests.gists.stand_in import DORM, Model
from tests.library.attachments.standing_in import fees, linking
from tests.library.making import written
from tests.loopback import serving
from tests.office.examples import OFFICE
from tests.support import SAMPLES
from tests.updates.stand_in import STAFF, ministry_at

SAMPLE, RENAMED = "寢室管理規定", "寢室須知"
QUESTION, PASSWORD = "懇親日可以帶寵物嗎", "correct horse 電池"
UNSEEN = ("receipts", "origins")  # which no page shows
ANSWER = {"kind": "answer", "text": "十時。", "question": "幾點熄燈"}


@contextmanager
def stand_ins(folder, project):
    """The environment that names the Ministry's stand-in, to which an attachment's link leads too, and a model's."""
    with ministry_at(folder / "ministry") as ministry, serving(Model()) as model:
        ministry.laws["A3"] = linking("規費辦法", "A3", {"附表.docx": 1})
        ministry.replies["/LawClass/LawGetFile.ashx?FileId=1"] = (200, {}, fees(10))
        env = {"PROJECT": project, "RERANKER": "off", "MOJ_URL": ministry.url, "GISTS_URL": model, "GISTS_MODEL": "m"}
        yield {f"ADJUTANT_{name}": str(value) for name, value in env.items()}


@dataclass(frozen=True)
class Unit:
    """Its home, database and stand-ins are named in the environment. `files` is a folder outside the home."""

    files: Path
    scan: Path

    @property
    def settings(self):
        return Settings.load()

    @property
    def database(self):
        return open_database(self.settings)

    @property
    def log(self):
        return TurnLog(self.database, assistant_id(self.settings))

    @property
    def user(self):
        return self.log.pseudonym("line", "U1")

    @property
    def vectors(self):
        return VectorStore(self.settings.home / "vectors" / "stand-in.db")

    def command(self, *arguments):
        sys.argv = ["adjutant", *map(str, arguments)]
        try:
            main()
        except SystemExit as ending:
            if ending.code:
                raise

    def import_dorm(self, text):
        self.command("import", written(self.files / "宿舍規約.txt", text))

    def ministry(self, task, **order):
        """As the console has its own process do it."""
        with update_lock(self.settings), upload_folder(self.settings.home) as folder:
            order |= {"task": task, "folder": str(folder)}
            outcome = _outcome(f"{carry_out.__module__}:carry_out", order, quietly)
        if cause := outcome.get("error") or outcome["cause"]:
            sys.exit(cause)

    def mend(self):
        scans, file = Scans(self.database), file_digest(self.scan.read_bytes())
        spot, kept = next(iter(scans.of(file, scans.mends(file)).items()))
        lines = scans.scan(kept.token).lines
        edit = {"line": 1, "text": lines[1].text.removesuffix("（已校對）") + "（已校對）"}
        pages = [{"spot": spot, "token": kept.token, "lines": [edit], "checked": True}]
        work.save(self.settings, quietly, file, pages)

    def take_turn(self):
        log, due = self.log, datetime(2099, 1, 1, tzinfo=timezone.utc)

        def remind(connection, turn_id):
            event = ReminderScheduled("remind", due, name="熄燈", kill_on_user_message=False)
            Reminders(log).apply(connection, turn_id, self.user, "U1", [event])

        log.append(self.user, "line", "幾點熄燈", ANSWER, "[]", remind)

    def first_turn(self):
        return self.log.history(self.user)[0].id

    def tell_desk(self, *texts):
        desk = Desk(self.settings.data, self.log)
        for text in texts:
            desk.take(self.user, "line", text, Caller("U1"), None)

    def reply(self):
        desk = Desk(self.settings.data, self.log)
        desk.answer(desk.questions.of(self.user)[0].id, "不可以。", "王小明")

    def convert_model(self):
        folder, role = self.settings.home / "models" / "stand-in", Role("reranker", "", "", files=())

        def convert(_source):
            folder.mkdir()
            for name in ("graph.onnx", "about.json"):
                (folder / name).write_text(name)

        convert_once(self.settings.copy(update={"reranker": str(self.files)}), role, folder, convert)
        assert [file.read_text() for file in sorted(folder.glob("*.*"))] == ["about.json", "graph.onnx"]

    def train_model(self):
        assert exported(self.settings.home, "intents", "key", lambda: {"weights": [1]}) == {"weights": [1]}

    def back_up(self):
        if not (file := self.files / "backup.db").exists():
            self.command("backup", file)


STORY = {
    "the console's secret": lambda unit: console_secret(unit.settings.home / "console-secret"),
    "documents, with their files and index": lambda unit: unit.import_dorm(DORM),
    "gists": lambda unit: unit.command("gists"),
    "a version, and the history of changes": lambda unit: unit.import_dorm(DORM.replace("二點", "三點")),
    "a sample": lambda unit: unit.command("import", shutil.copy(SAMPLES / "files" / f"{SAMPLE}.txt", unit.files)),
    "a scan": lambda unit: unit.command("import", unit.scan),
    "its mends": Unit.mend,
    "the Ministry's export": lambda unit: unit.ministry("download"),
    "a subscription, with attachments": lambda unit: unit.ministry(
        "choose", categories=[STAFF], attachments=True, restoring=()
    ),
    "an entry": lambda unit: enter(unit.database, "幾點關燈", cites=[(SAMPLE, "第１條")]),
    "a new name": lambda unit: unit.command("documents", "rename", SAMPLE, RENAMED),
    "the first clerk": lambda unit: Clerks(unit.database).add_first("王小明", PASSWORD),
    "a second": lambda unit: unit.command("clerks", "add", "李小華"),
    "a session": lambda unit: Sessions(unit.database, datetime.min).open(Clerks(unit.database).find("王小明")),
    "the record": lambda unit: Record(unit.database).add("王小明", "entries/save", "#1"),
    "an upload's state": lambda unit: UploadStates(unit.database).begin(UploadKey("王小明", "1"), "宿舍規約.txt"),
    "a receipt": lambda unit: Receipts(unit.database).claim("message 1"),
    "a turn, with its tracker and reminder": Unit.take_turn,
    "its origin": lambda unit: origins.record(unit.log, unit.log.history(unit.user)[-1].id, "line", "M1", None),
    "a rating": lambda unit: unit.log.rate(unit.user, unit.first_turn(), False),
    "a dismissal": lambda unit: dismiss(unit.log, [unit.first_turn()], True),
    "the office": lambda unit: write_office(unit.database, Office(**OFFICE)),
    "a draft": lambda unit: unit.tell_desk("留言", QUESTION),
    "a left question": lambda unit: unit.tell_desk("送出"),
    "the clerk's reply": Unit.reply,
    "vectors": lambda unit: unit.vectors.write({b"1": b"one", b"2": b"two"}),
    "a converted model": Unit.convert_model,
    "a trained model": Unit.train_model,
    "a backup": Unit.back_up,
    "a removal": lambda unit: unit.command("documents", "remove", "宿舍規約"),
    "a purge": lambda unit: unit.command("documents", "purge", "宿舍規約"),
    "erasing a user": lambda unit: unit.command("erase", "--user", "U1", "--channel", "line"),
    "a restore": lambda unit: unit.command("restore", unit.files / "backup.db"),
}


def seen(unit):
    """What users and clerks can see, with no time or id in it. Each part must change all at once."""
    settings, database, log = unit.settings, unit.database, unit.log
    edition, versions = Library(database).edition(), Versions(settings)
    held = [contents for _, contents in edition.contents()]
    kept = [(version.name, version.reason, versions.contents(version)) for version in versions.kept()]
    figures = statistics(log, Period(days=3660))

    def whole(contents):
        original = contents.document.original
        file = original and file_digest(Originals(database).data(original.digest) or b"") == original.digest
        return contents.document.name, file, [(article.label, article.text) for article in contents.articles]

    def found(words):
        hits = open_index(settings, edition, Gists.load(settings.data / "gists"))
        hits = hits.search(dict.fromkeys(terms(words), 1.0), 50).hits["article"]
        return sorted(edition.articles(key.document_id)[key.position].text for key in hits)

    with database.connect() as connection:
        counts = {table: connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar() for table in UNSEEN}
    with upload_folder(settings.home) as folder:
        export = sorted(
            file_digest(path.read_bytes()) == path.parent.name for path in StoredExport(database).unpack(folder)
        )
    return counts | {
        "library": (
            sorted(map(whole, held)),
            found("寢室 記點 押金 影印 婚假") if held else [],
            [each.occasion for each in History(settings).imports()],
            Following.read(database),
            [(entry.questions, [each.document for each in entry.articles]) for entry in Entries(database).all()],
        ),
        "versions": [(name, reason, whole(contents)) for name, reason, contents in kept],
        "gists": sorted(
            row.title or "" for row in WrittenGists(database).of_edition(edition.number, edition.documents)
        ),
        "export": export,
        "clerks": [(clerk.name, clerk.administrator, bool(clerk.signed_in)) for clerk in Clerks(database).all()],
        "record": [line.subject for line in Record(database).lines("王小明")],
        "uploads": [upload["file"] for upload in UploadStates(database).of("王小明")],
        "office": read_office(database),
        "conversations": (
            [(turn.text, turn.reply["kind"], turn.helpful) for turn in log.turns()],
            len(list(log.turns(DISMISSED))),
            [(question.text, question.state, question.answer) for question in LeftQuestions(log).of(unit.user)],
            Reminders(log).awaited(unit.user),
            (figures["users"], figures["satisfaction"], sum(sum(day["kinds"].values()) for day in figures["days"])),
        ),
        "tracker": log.tracker(unit.user),
        "vectors": unit.vectors.read([b"1", b"2"]),
    }
