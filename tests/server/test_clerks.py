"""Accounts, sessions, the record and uploads' states on SQLite and on PostgreSQL, and through a restore."""

import asyncio
import hashlib
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from adjutant.server.backups.backups import back_up, restore
from adjutant.server.console.access import MOST_TRIES, Access
from adjutant.server.console.accounts import passwords, tables, tries
from adjutant.server.console.accounts.clerks import Clerks
from adjutant.server.console.accounts.record import Record
from adjutant.server.console.accounts.refusals import AccountError
from adjutant.server.console.accounts.sessions import LIFETIME, Sessions
from adjutant.server.console.library.upload_states import KEPT, SILENCE, UploadKey, UploadStates, uploads
from adjutant.storage.database import open_database
from tests.running import ECHO, Server
from tests.web.clients import PASSWORD, Clerk

pytestmark = pytest.mark.slow


@pytest.fixture(params=["sqlite", "postgres"])
def either(request, settings):
    if request.param == "postgres":
        settings = settings.copy(update={"database_url": request.getfixturevalue("postgres")})
    with open_database(settings).begin() as connection:
        for table in (tables.sessions, tables.clerks, tables.actions, uploads):
            connection.execute(table.delete())
    return settings


@pytest.fixture
def database(either):
    return open_database(either)


def age(database, column, by):
    with database.begin() as connection:
        connection.execute(column.table.update().values({column.name: datetime.utcnow() - by}))


def actions(database):
    return [line.action for line in Record(database).lines()][::-1]


def test_a_hash_is_salted_and_takes_a_password_in_either_width():
    stored = passwords.hashed("pass word 123")
    assert stored.startswith("scrypt$32768$8$3$") and stored != passwords.hashed("pass word 123")
    assert passwords.matches("ｐａｓｓ　ｗｏｒｄ　１２３", stored) and not passwords.matches("Pass word 123", stored)


def test_an_unknown_name_costs_the_same_hash_and_not_on_the_event_loop(settings, monkeypatch):
    access = Access(open_database(settings), settings.home / "console-secret")
    access.clerks.add_first("甲", PASSWORD)
    hashes = []

    def scrypt(_password, salt, **cost):
        hashes.append((len(salt), cost, threading.current_thread() is threading.main_thread()))
        return b""

    monkeypatch.setattr(hashlib, "scrypt", scrypt)
    for name in ("甲", "乙"):
        with pytest.raises(AccountError, match="No account has that name and password"):
            asyncio.run(access.sign_in(name, "a guess", "here"))
    known, unknown = hashes
    assert known == unknown and known[2] is False


def test_only_wrong_tries_count_against_an_address_and_they_come_back_with_time(settings, monkeypatch):
    def sign_in(name, password, address="here"):
        return asyncio.run(access.sign_in(name, password, address))

    monkeypatch.setattr(passwords, "_COST", (16, 8, 1))
    monkeypatch.setattr(tries, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    access = Access(open_database(settings), settings.home / "console-secret")
    access.clerks.add_first("甲", PASSWORD)
    for number in range(MOST_TRIES):
        assert sign_in("甲", PASSWORD)
        with pytest.raises(AccountError, match="No account has"):
            sign_in(f"guess {number}", "a guess")
    with pytest.raises(AccountError, match="Wait 60 s"):
        sign_in("甲", PASSWORD)
    assert sign_in("甲", PASSWORD, "elsewhere")
    clock.monotonic = lambda: 61
    assert sign_in("甲", PASSWORD)


def test_the_secrets_sessions_outlast_a_restart_but_not_a_new_secret(settings):
    database, file = open_database(settings), settings.home / "console-secret"
    access = Access(database, file)
    os.utime(file, (0, 0))
    token = asyncio.run(access.sign_in_by_secret(f" {access.secret}\n", "here"))
    assert not Access(database, file).sessions.find(token).named
    age(database, tables.sessions.c.began, timedelta(seconds=1))
    file.unlink()
    with pytest.raises(AccountError, match="Sign in"):
        Access(database, file).sessions.find(token)


def test_a_session_ends_by_itself(database):
    sessions = Sessions(database, datetime.min)
    token = sessions.open(Clerks(database).add_first("甲", PASSWORD))
    age(database, tables.sessions.c.began, LIFETIME - timedelta(minutes=1))
    assert sessions.find(token).name == "甲"
    age(database, tables.sessions.c.began, LIFETIME)
    with pytest.raises(AccountError, match="Sign in"):
        sessions.find(token)


def test_a_password_that_is_reset_while_it_is_being_checked_opens_nothing(database):
    clerks = Clerks(database)
    checked = clerks.add_first("甲", PASSWORD)
    clerks.reset("甲")
    with pytest.raises(AccountError, match="just been changed"):
        Sessions(database, datetime.min).open(checked)
    with pytest.raises(AccountError, match="just been changed"):
        clerks.set_password(checked, "another password")


def test_two_administrators_cannot_demote_each_other_at_once(database):
    clerks, names = Clerks(database), ["甲", "乙"]
    for name in names:
        clerks.add(name, administrator=True)
    with ThreadPoolExecutor(2) as pool:
        for _ in range(20):
            faults = [tried.exception() for tried in [pool.submit(clerks.change, name, "demote") for name in names]]
            assert [fault.reason for fault in faults if fault] == ["last_administrator"]
            for name in names:
                clerks.change(name, "promote")


def test_a_restore_brings_back_no_account_password_or_session_and_keeps_the_record(either, database, tmp_path, capsys):
    clerks, sessions, record = Clerks(database), Sessions(database, datetime.min), Record(database)
    chief = clerks.add_first("甲", PASSWORD)
    ended = [sessions.open(clerk) for clerk in (chief, clerks.add("乙", False)[0], clerks.add("丙", False)[0])]
    record.add("甲", "before")
    back_up(either, tmp_path / "backup.db")
    token = sessions.open(clerks.set_password(chief, "another password"))
    clerks.change("乙", "disable")
    clerks.remove("丙")
    record.add("甲", "after")
    accounts = clerks.all()
    restore(either, tmp_path / "backup.db")
    assert clerks.all() == accounts and sessions.find(token).name == "甲"
    for old in ended:
        with pytest.raises(AccountError, match="Sign in"):
            sessions.find(old)
    assert actions(database) == ["before", "export/backup", "after", "restore"]
    assert "stay as they were" in capsys.readouterr().err


def test_a_database_with_no_accounts_takes_the_backups_and_says_so(either, database, tmp_path, capsys):
    old = either.copy(update={"database_url": f"sqlite:///{tmp_path / 'old.db'}"})
    clerks, sessions = Clerks(open_database(old)), Sessions(database, datetime.min)
    theirs = Sessions(open_database(old), datetime.min).open(clerks.add_first("甲", PASSWORD))
    clerks.add("乙", False)
    clerks.change("乙", "disable")
    Record(open_database(old)).add("甲", "there")
    back_up(old, tmp_path / "backup.db")
    nameless = sessions.open(None)
    Record(database).add("丙", "here")
    restore(either, tmp_path / "backup.db")
    assert Clerks(database).all() == clerks.all()
    assert "the passwords that they had then: 甲." in capsys.readouterr().err
    assert actions(database) == ["there", "here", "restore"]
    for token in (theirs, nameless):
        with pytest.raises(AccountError, match="Sign in"):
            sessions.find(token)


def test_an_upload_is_its_clerks_and_is_interrupted_once_its_server_falls_silent(database):
    states, key = UploadStates(database), UploadKey("甲", "1")
    states.begin(key, "規定.txt")
    states.tell(key, "working", step="Reading")
    assert [(each["state"], each["step"]) for each in states.of("甲")] == [("working", "Reading")]
    assert states.of("乙") == [] and not states.dismiss(key)
    age(database, uploads.c.heard, SILENCE)
    assert states.of("甲")[0]["state"] == "interrupted"
    assert states.dismiss(key) and states.of("甲") == []
    states.begin(key, "規定.txt")
    age(database, uploads.c.heard, KEPT)
    assert states.of("甲") == []


def test_two_instances_share_accounts_sessions_and_the_record(either, tmp_path):
    env = {"ADJUTANT_DATABASE_URL": either.database_url or f"sqlite:///{either.home / 'adjutant.db'}"}
    with Server(tmp_path / "first", ECHO, env) as first:
        chief = Clerk(first).become_administrator("林科長")
        clerk = chief.colleague("王小明")
        with Server(tmp_path / "second", ECHO, env) as clerk.server:
            assert "sign in with an account" in clerk.server.output
            assert clerk.post("inbox/dismiss", {"turns": [], "dismissed": True}).ok
            assert chief.deeds(kind="changes")[-1] == ("王小明", "inbox/dismiss", "")
            chief.post("accounts/disable", {"name": "王小明"})
            assert clerk.get("inbox").status_code == 401
