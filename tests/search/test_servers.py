import shutil
import ssl
import subprocess
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests
from pydantic import SecretStr

from adjutant.errors import AdjutantError
from adjutant.search.lexical.connection import Connection
from adjutant.settings import Settings
from tests.loopback import serving
from tests.running import wait_for
from tests.search.proxy import Proxy
from tests.search.stocking import LONG, best, opened, stock
from tests.support import free_port, need

pytestmark = pytest.mark.slow


def aliases(settings):
    listed = requests.get(f"{settings.search_url}/{settings.search_index}-*/_alias", timeout=60).json()
    return {index: set(it["aliases"]) for index, it in listed.items()}


def test_each_server_gets_its_own_client(proxied):
    settings, proxy = proxied
    stock(settings)
    assert proxy.agents[-1].startswith("elasticsearch-py" if proxy.elastic else "opensearch-py")


def test_the_alias_is_swapped_and_only_this_librarys_old_indexes_go(proxied, tmp_path, monkeypatch):
    settings, _ = proxied
    monkeypatch.setenv("ADJUTANT_HOME", str(tmp_path / "other"))
    stock(Settings.load().copy(update=settings.dict(include={"search_url", "search_index"})))
    (neighbour,) = aliases(settings)
    for days in "七八九":
        stock(settings, f"第一條　婚假{days}日。")
    held = aliases(settings)
    (current,) = [index for index, names in held.items() if settings.search_index in names]
    assert opened(settings)[0].token in current
    assert len(held) == 3 and neighbour in held


def test_a_rejected_item_fails_the_import_and_changes_nothing(proxied):
    settings, proxy = proxied
    stock(settings)
    before = aliases(settings)
    proxy.rewrite = lambda path, body: body.replace(b'{"clause"', b'{"unmapped"', 1) if "_bulk" in path else body
    with pytest.raises(AdjutantError, match="rejected 1 of"):
        stock(settings, "第一條　婚假十日。")
    assert aliases(settings) == before
    assert best(*opened(settings), "婚假") == "婚假十四日。"


def test_elastic_serverless_is_not_told_what_it_decides_for_itself(proxied):
    settings, proxy = proxied
    proxy.serverless = True
    stock(settings)
    assert best(*opened(settings), "婚假") == "婚假十四日。"


def test_a_refused_definition_is_not_blamed_on_the_disk(proxied):
    settings, proxy = proxied
    proxy.rewrite = lambda path, body: body.replace(b"auto_expand_replicas", b"unheard_of")
    with pytest.raises(AdjutantError, match=r"does not accept the request.*unheard_of") as refusal:
        stock(settings)
    assert "disk" not in str(refusal.value)


@pytest.mark.parametrize(("fault", "cause"), [("down", "cannot be reached"), ("slow", "did not answer in time")])
def test_a_fault_is_an_error_and_searching_resumes(proxied, monkeypatch, fault, cause):
    settings, proxy = proxied
    stock(settings)
    snapshot = opened(settings)
    proxy.fault = fault
    with monkeypatch.context() as patch, pytest.raises(AdjutantError, match=cause):
        if fault == "slow":
            patch.setattr(Connection, "answer_seconds", 0.1)
        best(*snapshot, "婚假")
    proxy.fault = None
    assert best(*snapshot, "婚假") == "婚假十四日。"


@pytest.mark.parametrize("beside", ["", LONG], ids=["whole", "one segment"])
def test_an_index_that_the_server_lost_is_rebuilt(proxied, beside):
    settings, _ = proxied
    stock(settings, beside or "第一條　盤點。", "倉庫")
    stock(settings)
    snapshot = opened(settings)
    (newest,) = [index for index in aliases(settings) if snapshot[0].token in index]
    requests.delete(f"{settings.search_url}/{newest}", timeout=60).raise_for_status()
    with pytest.raises(AdjutantError, match="being rebuilt"):
        best(*snapshot, "婚假")

    def answer():
        with suppress(AdjutantError):
            return best(*snapshot, "婚假")

    assert wait_for(answer) == "婚假十四日。"


def test_instances_that_build_at_once_end_with_one_index(proxied):
    settings, _ = proxied
    stock(settings.copy(update={"search_url": None}))
    with ThreadPoolExecutor() as pool:
        opened_at_once = list(pool.map(opened, [settings] * 3))
    assert len(aliases(settings)) == 1
    assert [index.search({"假": 1.0}, 5).articles for _, index in opened_at_once] == [3, 3, 3]


@pytest.mark.parametrize("elastic", [False, True])
def test_tls_and_credentials(opensearch, settings, tmp_path, elastic):
    need(shutil.which("openssl"), "openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    proxy = Proxy(opensearch, elastic, "Basic " + b64encode(b"clerk:p@ss/word").decode())
    with serving(proxy, tls) as url:

        def using(credentials="", **more):
            address = url.replace("//", f"//{credentials}")
            return settings.copy(update={"search_url": address, "search_ca_file": certificate} | more)

        with pytest.raises(AdjutantError, match="not trusted"):
            stock(using(search_ca_file=None))
        with pytest.raises(AdjutantError, match="refused") as refusal:
            stock(using("clerk:mistaken@"))
        assert "mistaken" not in str(refusal.value)
        assert stock(using("clerk:p%40ss%2Fword@")).added == ["規定"]
        proxy.authorization = "ApiKey abc=="
        assert best(*opened(using(search_api_key=SecretStr("abc=="))), "婚假") == "婚假十四日。"


def test_an_import_without_its_server_changes_nothing(settings):
    with pytest.raises(AdjutantError, match="cannot be reached"):
        stock(settings.copy(update={"search_url": f"http://127.0.0.1:{free_port()}"}))
    assert not opened(settings)[0].documents


@pytest.mark.parametrize("url", ["127.0.0.1", "ftp://127.0.0.1", "http://", "http://me:se/cret@127.0.0.1"])
def test_a_malformed_url_is_named_but_not_shown(settings, url):
    with pytest.raises(AdjutantError, match="ADJUTANT_SEARCH_URL is not like") as error:
        Connection(settings.copy(update={"search_url": url}))
    assert "cret" not in str(error.value)
