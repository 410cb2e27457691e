import pytest

from adjutant.errors import AdjutantError
from adjutant.gists.applying import count_gists
from adjutant.gists.runs import Runs
from adjutant.gists.settings import GistSettings
from adjutant.gists.writing import MOST_FAILURES, TRIES, write_gists
from tests.gists.stand_in import DORM, Model, completion, written
from tests.loopback import serving
from tests.search.stocking import stock


@pytest.mark.parametrize("missing", ["ADJUTANT_GISTS_URL", "ADJUTANT_GISTS_MODEL"])
def test_it_is_off_until_named(dorm, model, monkeypatch, missing):
    monkeypatch.setenv(missing, "")
    with pytest.raises(AdjutantError, match=f"off until.*{missing}"):
        write_gists(GistSettings.load())
    assert not model.requests


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_given_as_any_manual_gives_it(path):
    assert GistSettings(gists_url=f"http://llm.test:1{path}").gists_url == "http://llm.test:1/v1/chat/completions"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "llm.test:1/hunter2"),
        ("URL", "http://me:hunter2@llm.test"),
        ("URL", "http://llm.test?key=hunter2"),
        ("KEY", "hunter2\nX: 1"),
        ("KEY", "hunter2密"),
    ],
)
def test_a_faulty_setting_is_named_and_not_shown(settings, monkeypatch, name, value):
    monkeypatch.setenv(f"ADJUTANT_GISTS_{name}", value)
    with pytest.raises(AdjutantError, match=f"ADJUTANT_GISTS_{name}") as refusal:
        GistSettings.load()
    assert "hunter2" not in str(refusal.value)


def test_a_request_holds_the_prompt_and_one_article(dorm, model):
    write_gists(dorm)
    path, headers, body = model.requests[1]
    assert (path, headers["Authorization"], body["model"]) == ("/v1/chat/completions", None, "stand-in")
    assert body["response_format"]["json_schema"]["schema"]["required"] == ["title", "questions"]
    assert [message["role"] for message in body["messages"]] == ["system", "user", "assistant", "user"]
    assert model.articles[1].split() == ["文件：宿舍規約", "位置：", "第二條", "條文：", DORM.splitlines()[2][4:]]


def test_a_refused_key_stops_the_run_at_once_and_is_not_shown(dorm, model, monkeypatch):
    monkeypatch.setenv("ADJUTANT_GISTS_KEY", "hunter2")
    model.instead = lambda _: (401, {}, b"\x1b[2J bad key hunter2")
    with pytest.raises(AdjutantError, match=r"HTTP 401 \[2J bad key \*\*\*. Check ADJUTANT_GISTS_KEY"):
        write_gists(GistSettings.load(dorm.project))
    assert [headers["Authorization"] for _, headers, _ in model.requests] == ["Bearer hunter2"]


def test_no_redirect_is_followed_and_no_proxy_used(dorm, model, monkeypatch):
    with serving(other := Model()) as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere)
        monkeypatch.setenv("no_proxy", "")
        model.instead = lambda _: (307, {"Location": f"{elsewhere}/v1/chat/completions"}, b"")
        with pytest.raises(AdjutantError, match="redirects"):
            write_gists(dorm)
    assert not other.requests


def test_passing_faults_and_faulty_replies_are_tried_again(dorm, model):
    faults = [(503, {}, b"Loading model"), (429, {"Retry-After": "0"}, b""), completion(written("施行", ["怎么办呢"]))]
    model.instead = lambda _: faults.pop(0) if faults else None
    assert write_gists(dorm).written == 3
    assert "繁體中文" in model.articles[3] and "繁體中文" not in model.articles[4]


def test_a_server_that_refuses_the_options_is_asked_without_them(dorm, model):
    model.instead = lambda _: (400, {}, b"unknown field") if "response_format" in model.requests[-1][2] else None
    assert write_gists(dorm).written == 3


def test_an_endpoint_that_goes_down_ends_the_run_and_what_was_written_is_used(dorm, model):
    model.instead = lambda article: (500, {}, b"out of memory") if "動物" in article else None
    with pytest.raises(AdjutantError, match=r"failed 4 times in a row \(HTTP 500 out of memory\)"):
        write_gists(dorm)
    assert (len(model.requests), count_gists(dorm)) == (2 + 4, (1, 0))
    assert Runs(dorm.home).status().fault == "unreachable"


def test_an_endpoint_that_never_answers_ends_the_run(dorm, model):
    model.hangs_on = "宿舍"
    with pytest.raises(AdjutantError, match="ADJUTANT_GISTS_TIMEOUT"):
        write_gists(dorm.copy(update={"gists_timeout": 0.05}))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (completion("I cannot help."), "not JSON"),
        (completion(None), "not JSON"),
        (completion("<think>嗯", "length"), "ran out of tokens"),
        ((200, {}, b"<html>" * 100_000), "not a chat completion"),
        ((400, {}, b"context is too small"), "context is too small"),
    ],
    ids=["prose", "null", "cut", "page", "refused"],
)
def test_rubbish_ends_the_run_and_does_not_hold_up_the_next(model, tmp_path, reply, cause):
    settings = GistSettings.load(tmp_path)
    stock(
        settings, "".join(f"第{n}條　{n}號門不開放。\n" for n in "一二三四五") + "第六條　訪客不得留宿，應於夜間離開。"
    )
    model.instead = lambda article: None if "訪客" in article else reply
    with pytest.raises(AdjutantError, match=f"no usable gist for {MOST_FAILURES} articles in a row.*{cause}"):
        write_gists(settings)
    assert len(model.requests) <= MOST_FAILURES * TRIES * 2
    assert count_gists(settings) == (0, 0)
    with pytest.raises(AdjutantError):
        write_gists(settings)
    assert count_gists(settings) == (1, 0)
