"""Accounts and the record, through the console's routes and the command line."""

import csv
import io
import json
import re
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from itertools import count

import pytest

from adjutant.server.console.access import MOST_TRIES
from adjutant.server.console.accounts.clerks import CHANGES
from adjutant.server.console.accounts.record import Record
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from tests.support import adjutant
from tests.web.clients import PASSWORD, Clerk, secret_of

ADDRESSES = (f"127.0.1.{number}" for number in count(1))
DISMISSAL = {"turns": [], "dismissed": True}


def sign_in(server, address=None, **given):
    """The status and the body. Each comes from an address of its own, so that no test uses up another's tries."""
    source = (address or next(ADDRESSES), 0)
    with closing(HTTPConnection("127.0.0.1", server.port, source_address=source)) as connection:
        connection.request("POST", "/console/api/sign-in", json.dumps(given), {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, json.load(response)


def refusal(response):
    return response.status_code, response.json()["reason"]


def test_the_secret_makes_the_first_administrator_and_then_opens_nothing(new_console):
    other, first = Clerk(new_console), Clerk(new_console)
    assert first.get("sign-in").json()["accounts"] is False
    assert refusal(first.post("accounts/add", {"name": "王小明", "administrator": True})) == (409, "no_account")
    shared = {"name": "林科長", "password": secret_of(new_console)}
    assert refusal(first.post("accounts/first", shared)) == (400, "password_guessable")
    about = first.become_administrator("林科長").get("about").json()
    assert (about["clerk"], about["administrator"], about["named"]) == ("林科長", True, True)
    assert other.get("inbox").status_code == 401
    assert sign_in(new_console, secret=secret_of(new_console))[1]["reason"] == "secret_retired"
    assert refusal(first.post("accounts/first", {"name": "冒名", "password": PASSWORD})) == (409, "not_first")


def test_a_temporary_password_serves_only_to_choose_another(chief):
    temporary = chief.post("accounts/add", {"name": "Ｗang  小明"}).json()["password"]
    clerk = Clerk(chief.server, " wang 小明", temporary)
    assert refusal(clerk.get("inbox")) == refusal(clerk.post("inbox/dismiss", DISMISSAL)) == (401, "temporary")
    assert refusal(clerk.post("password", {"current": temporary, "password": temporary})) == (400, "password_guessable")
    clerk.token = clerk.post("password", {"current": temporary, "password": PASSWORD}).json()["token"]
    assert clerk.get("about").json()["clerk"] == "Wang 小明"
    assert sign_in(chief.server, name="wang 小明", password=temporary)[0] == 401


def test_changing_ones_password_needs_the_old_one_and_ends_the_other_sessions(chief):
    elsewhere, new = Clerk(chief.server, chief.name), " 今天的午餐是滷肉飯加蛋 "
    assert refusal(chief.post("password", {"current": "not it", "password": new})) == (400, "wrong_current")
    assert elsewhere.get("about").ok
    token = chief.post("password", {"current": PASSWORD, "password": new}).json()["token"]
    assert (elsewhere.get("about").status_code, chief.get("about").status_code) == (401, 401)
    chief.token = token
    assert chief.get("about").ok
    statuses = [sign_in(chief.server, name=chief.name, password=each)[0] for each in (PASSWORD, new.strip(), new)]
    assert statuses == [401, 401, 200]


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [
        ("林科長", "eleven char", "12 到 128"),
        ("林科長", "long enough " * 11, "12 到 128"),
        ("林科長", "121212121212", "容易猜到"),
        ("administrator", "Administrator", "容易猜到"),
        ("（終端機）", PASSWORD, "只能有文字"),
        ("<b>林</b>", PASSWORD, "只能有文字"),
        ("林\u200b科長", PASSWORD, "只能有文字"),
        ("長" * 41, PASSWORD, "最多 40"),
        (" ", PASSWORD, "只能有文字"),
    ],
)
def test_a_bad_name_or_password_is_refused_with_the_rule(new_console, name, password, words):
    clerk = Clerk(new_console)
    response = clerk.post("accounts/first", {"name": name, "password": password})
    assert response.status_code == 400 and words in response.json()["message"]
    assert clerk.get("accounts").json() == []


@pytest.mark.parametrize("given", [{"name": "a\0", "password": "b"}, {"password": "\ud800"}, {"name": "a" * 1001}])
def test_a_sign_in_that_cannot_be_read_is_refused(chief, given):
    assert sign_in(chief.server, **given)[0] == 400


def test_only_an_administrator_manages_accounts_and_reads_the_record(chief):
    clerk = chief.colleague("王小明")
    posts = [clerk.post(f"accounts/{how}", {"name": "王小明"}) for how in ("first", "add", "reset", "remove", *CHANGES)]
    gets = [clerk.get(path) for path in ("accounts", "record", "export/record.csv")]
    assert {refusal(response) for response in posts + gets} == {(403, "not_administrator")}
    assert clerk.post("inbox/dismiss", DISMISSAL).ok
    for how, status in (("promote", 200), ("demote", 403)):
        chief.post(f"accounts/{how}", {"name": "王小明"})
        assert clerk.get("record").status_code == status
    assert refusal(chief.post("accounts/add", {"name": " 王小明"})) == (409, "name_taken")
    assert refusal(chief.post("accounts/reset", {"name": "沒這個人"})) == (404, "unknown")


@pytest.mark.parametrize(("how", "status"), [("disable", 403), ("reset", 401), ("remove", 401)])
def test_disabling_resetting_or_removing_an_account_ends_its_sessions(chief, how, status):
    clerk = chief.colleague("王小明")
    assert chief.post(f"accounts/{how}", {"name": "王小明"}).ok
    assert sign_in(chief.server, name="王小明", password=PASSWORD)[0] == status
    assert sign_in(chief.server, name="王小明", password="a guess")[1]["reason"] == "wrong_password"
    chief.post("accounts/add" if how == "remove" else "accounts/enable", {"name": "王小明"})
    assert refusal(clerk.get("about")) == (401, "signed_out")
    assert (sign_in(chief.server, name="王小明", password=PASSWORD)[0] == 200) == (how == "disable")


def test_the_last_administrator_stays(chief):
    chief.colleague("副科長", administrator=True)
    chief.post("accounts/disable", {"name": "副科長"})
    for how in ("demote", "disable", "remove"):
        assert refusal(chief.post(f"accounts/{how}", {"name": chief.name})) == (409, "last_administrator")
    assert chief.post("accounts/enable", {"name": "副科長"}).ok
    assert chief.post("accounts/demote", {"name": chief.name}).ok


@pytest.mark.parametrize("name", ["林科長", "沒這個人"])
def test_tries_at_a_name_are_limited_alike_whether_or_not_it_has_an_account(chief, name):
    reasons = [sign_in(chief.server, name=name, password="a guess")[1]["reason"] for _ in range(MOST_TRIES)]
    assert reasons == ["wrong_password"] * MOST_TRIES
    status, body = sign_in(chief.server, name=f" {name}", password=PASSWORD)
    assert status == 429 and "分鐘再試" in body["message"]
    assert chief.get("about").ok


def test_no_password_or_token_is_stored_or_logged(chief):
    temporary = chief.post("accounts/add", {"name": "王小明"}).json()["password"]
    sign_in(chief.server, name="typed in the wrong box", password="")
    for secret in (PASSWORD, temporary, chief.token, "typed in the wrong box", "王小明"):
        found = subprocess.run(["grep", "-rlF", "-e", secret, chief.server.home.parent], capture_output=True).stdout
        assert bool(found) == (secret == "王小明"), secret
    assert "scrypt" not in chief.get("accounts").text


def test_the_record_says_who_changed_or_exported_what(chief):
    clerk = chief.colleague("王小明")
    assert clerk.post("inbox/dismiss", DISMISSAL).ok and clerk.get("export/conversations.csv", days=1).ok
    assert clerk.get("inbox").ok and not clerk.post("inbox/dismiss", {}).ok
    assert not clerk.get("export/conversations.csv", days=0).ok and not clerk.get("export/record.csv").ok
    clerk.post("sign-out", {})
    chief.post("accounts/remove", {"name": "王小明"})
    (export,) = chief.deeds(kind="exports")
    assert re.fullmatch(r"[\d-]{10} – [\d-]{10}", export[2])
    assert chief.deeds() == [
        ("（管理密碼）", "sign-in", ""),
        ("林科長", "accounts/first", "林科長"),
        ("林科長", "accounts/add", "王小明"),
        ("王小明", "sign-in", ""),
        ("王小明", "password", ""),
        ("王小明", "inbox/dismiss", ""),
        ("王小明", "export/conversations.csv", export[2]),
        ("王小明", "sign-out", ""),
        ("林科長", "accounts/remove", "王小明"),
    ]
    assert [deed[1] for deed in chief.deeds(clerk="王小明", kind="changes")] == ["password", "inbox/dismiss"]
    assert [deed[1] for deed in chief.deeds(words="小明")] == ["accounts/add", "accounts/remove"]
    assert chief.deeds(words="%") == []


def test_a_long_record_is_read_in_pages_and_exported_whole_as_text(chief):
    record = Record(open_database(Settings(home=chief.server.home)))
    for number in range(520):
        record.add("甲", "new/route", f"={number}\n")
    subjects, after = [], ""
    while (page := chief.get("record", clerk="甲", after=after).json())["lines"]:
        subjects += [line["subject"] for line in page["lines"]]
        after = page["lines"][-1]["id"]
        assert page["more"] == (len(subjects) < 520)
    assert subjects == [f"={number} " for number in reversed(range(520))]
    rows = list(csv.reader(io.StringIO(chief.get("export/record.csv", clerk="甲").content.decode("utf-8-sig"))))
    assert len(rows) == 521 and rows[1][1:] == ["甲", "其他變更（new/route）", "'=519 "]
    assert chief.deeds(kind="exports") == [("林科長", "export/record.csv", "")]


def test_the_operator_replaces_a_lost_password_while_the_server_runs(chief):
    def clerks(*arguments):
        return adjutant("clerks", *arguments, env=chief.server.env)

    for _ in range(MOST_TRIES):
        sign_in(chief.server, name=chief.name, password="was it this?")
    (temporary,) = re.findall(r"is (\S+)\n", clerks("reset", chief.name).stdout)
    assert chief.get("about").status_code == 401
    chief = Clerk(chief.server, chief.name, temporary)
    chief.token = chief.post("password", {"current": temporary, "password": PASSWORD}).json()["token"]
    assert "is the last administrator" in clerks("disable", chief.name).stderr
    assert "clerks list" in clerks("reset", "沒這個人").stderr
    assert clerks("add", "王小明").returncode == clerks("disable", "王小明").returncode == 0
    assert "王小明\tclerk, disabled, temporary password, never signed in" in clerks("list").stdout
    assert clerks("enable", "王小明").returncode == 0
    done = [action.removeprefix("accounts/") for _, action, _ in chief.deeds(clerk="（終端機）")]
    assert done == ["reset", "add", "disable", "enable"]


def test_the_first_account_from_a_terminal_is_an_administrators(new_console):
    nameless = Clerk(new_console)
    assert "--admin" in adjutant("clerks", "add", "王小明", env=new_console.env).stderr
    assert nameless.get("about").ok
    assert adjutant("clerks", "add", "王小明", "--admin", env=new_console.env).returncode == 0
    assert nameless.get("about").status_code == 401
