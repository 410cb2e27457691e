import socket
import threading
import time
from contextlib import suppress
from email.utils import formatdate

import pytest

from adjutant.library.attachments import fetching
from adjutant.library.attachments.addresses import Site
from adjutant.library.attachments.failures import Failure
from adjutant.reply import Link
from adjutant.settings import MINISTRY_HOST
from tests.library.attachments.standing_in import address, fees, linking, warned
from tests.loopback import serving
from tests.support import free_port

PDF = b"%PDF-1.4 " + b"x" * 100


def fetcher(url, **limits):
    made = fetching.Fetcher(f"{url}/api", fetching.Limits(**limits))
    return lambda at: made.fetch(Link("附件.PDF", address(at) if isinstance(at, int) else at))


@pytest.fixture
def waits(monkeypatch):
    """Only the test's own thread: the stand-ins of other tests may still be asleep on theirs."""
    slept, sleep, own = [], time.sleep, threading.get_ident()
    monkeypatch.setattr(time, "sleep", lambda s: slept.append(s) if threading.get_ident() == own else sleep(s))
    return slept


@pytest.mark.parametrize(
    ("service", "link", "wanted"),
    [
        (f"https://{MINISTRY_HOST}/api", f"http://{MINISTRY_HOST.upper()}/a?b=1", f"https://{MINISTRY_HOST}/a?b=1"),
        ("http://u:p@mirror.test/moj/api/", f"https://{MINISTRY_HOST}/a?b=1", "http://u:p@mirror.test/moj/a?b=1"),
        ("http://mirror.test", "http://mirror.test:80//other.test/a", "http://mirror.test//other.test/a"),
        ("http://mirror.test", "http://mirror.test:81/a", None),
        ("http://mirror.test", f"https://{MINISTRY_HOST}.other.test/a", None),
        ("http://mirror.test", f"https://{MINISTRY_HOST}@other.test/a", None),
        ("http://mirror.test", "https://[/a", None),
    ],
)
def test_where_a_link_is_fetched_from(service, link, wanted):
    if wanted:
        assert Site(service).address(link) == wanted
    else:
        with pytest.raises(Failure, match="only the Ministry's host"):
            Site(service).address(link)


def test_a_redirect_may_go_to_https_but_not_back_nor_from_a_mirror_to_the_ministry():
    assert (
        Site("http://mirror.test").redirected("http://mirror.test/a", "https://mirror.test/b")
        == "https://mirror.test/b"
    )
    for location in ("http://mirror.test/b", address(1)):
        with pytest.raises(Failure):
            Site("https://mirror.test").redirected("https://mirror.test/a", location)


def test_no_other_host_is_contacted(site):
    asked, fetch = [], fetcher(site.url)
    with serving(lambda *request: asked.append(request)) as other:
        site.files |= {1: (302, {"Location": f"{other}/a"}, b""), 2: (302, {"Location": "/b"}, b""), "/b": PDF}
        for link in (1, f"{other}/a"):
            with pytest.raises(Failure, match="only the Ministry's host"):
                fetch(link)
    assert (fetch(2), asked) == (PDF, [])


def test_passing_faults_are_tried_again_after_longer_and_longer(site, waits):
    site.files[1] = [(500, {}, b""), None, (200, {"Content-Length": 999}, PDF), PDF]
    assert fetcher(site.url, back_off=1)(1) == PDF
    assert [wait for wait in waits if wait] == [1, 2, 4]


@pytest.mark.parametrize("dated", [False, True])
def test_retry_after_is_obeyed(site, waits, dated):
    site.files[1] = [(429, {"Retry-After": formatdate(time.time() + 30, usegmt=True) if dated else "30"}, b""), PDF]
    assert fetcher(site.url)(1) == PDF
    assert 10 < max(waits) <= 30


def test_requests_are_spaced(site, waits):
    site.files[1], fetch = PDF, fetcher(site.url, pause=50)
    assert (fetch(1), fetch(1), waits[0], waits[1] > 30) == (PDF, PDF, 0, True)


@pytest.mark.parametrize(
    ("reply", "limits", "words", "requests"),
    [
        ((404, {}, b""), {}, "HTTP 404", 1),
        ((503, {}, b""), {}, "HTTP 503", 4),
        ((503, {"Retry-After": "3600"}, b""), {}, "left alone", 1),
        ((302, {"Location": "?FileId=1"}, b""), {}, "without end", 6),
        ((200, {"Content-Type": "application/pdf"}, b"\r\n<!DOCTYPE html><p>Error"), {}, "web page", 1),
        (b"", {}, "not the file", 1),
        (PDF, {"file_bytes": 50}, "larger than", 1),
        (PDF, {"total_time": -1}, "minutes at most", 0),
    ],
)
def test_failures(site, reply, limits, words, requests):
    site.files[1] = reply
    with pytest.raises(Failure, match=words):
        fetcher(site.url, **limits)(1)
    assert len(site.asked) == requests


def test_the_total_size_is_limited(site):
    site.files[1], fetch = PDF, fetcher(site.url, total_bytes=100)
    fetch(1)
    with pytest.raises(Failure, match="MB at most"):
        fetch(1)


@pytest.mark.parametrize(("limits", "words"), [({"file_time": 0.1}, "took over"), ({"file_bytes": 5}, "larger")])
def test_a_file_without_end(limits, words):
    def drip(listener):
        with suppress(OSError), listener.accept()[0] as connection:
            connection.sendall(b"HTTP/1.0 200 OK\r\n\r\n")
            while True:
                connection.sendall(b"x")
                time.sleep(0.01)

    with socket.create_server(("127.0.0.1", 0)) as listener, pytest.raises(Failure, match=words):
        threading.Thread(target=drip, args=(listener,), daemon=True).start()
        fetcher(f"http://127.0.0.1:{listener.getsockname()[1]}", attempts=1, **limits)(1)


def test_a_host_that_cannot_be_reached_is_given_up_at_once():
    fetch = fetcher(f"http://name:secret@127.0.0.1:{free_port()}")
    for words in ("could not be reached", "seems to be down"):
        with pytest.raises(Failure, match=words) as failure:
            fetch(1)
        assert "secret" not in str(failure.value)


def test_broken_links_stop_one_run_and_not_the_next(site):
    site.files |= dict.fromkeys(range(6), (500, {}, b"")) | {6: fees("二")}
    laws = [linking("甲法", "A1", {f"附表{number}.DOCX": number for number in range(7)})]
    assert "附表6.DOCX of 甲法 could not be read: 127" in warned(site.imported(laws, fetch=True))
    assert (len(site.asked), site.attached("甲法")) == (5 * 4, {})
    site.imported(laws, fetch=True)
    assert list(site.attached("甲法")) == ["附表6 影印", "附表6 郵寄"]
