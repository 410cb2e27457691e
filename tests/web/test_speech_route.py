"""POST /chat/speech, and the confidences that a message may carry."""

import asyncio
import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
import requests
from playwright.sync_api import expect
from prometheus_client import REGISTRY
from rapidfuzz.distance import Levenshtein

from adjutant.server.settings import ServerSettings
from adjutant.server.webchat import recordings
from adjutant.speech.limits import MOST_BYTES, MOST_SECONDS
from tests.recordings import RATE, clips, encoded, fake_listener, heard, samples_of
from tests.web.clients import PATIENCE, PHONE, Visitor, press
from tests.web.voices import FAKE_MICROPHONE, finish, microphone_states, speak, still_to_say, with_voices

NUMBER = heard("電話", ("0912", 0.5), "345", "678", "謝謝")


class Stream:
    """A request's body. Each part is bytes, or something to wait for."""

    def __init__(self, *parts):
        self.parts = parts

    async def __aiter__(self):
        for part in self.parts:
            if isinstance(part, bytes):
                yield part
            else:
                await part


def route_with(listener, last_reply=None):
    log = SimpleNamespace(on_offer=lambda _: last_reply and SimpleNamespace(reply=last_reply))
    gate = SimpleNamespace(listener=listener)
    route = recordings.Recordings(SimpleNamespace(settings=ServerSettings(rate_limit=1), gate=gate, log=log))

    async def post(*parts, conversation="one"):
        request = SimpleNamespace(stream=Stream(*parts), headers=SimpleNamespace(getall=lambda *_: ()), ip="192.0.2.1")
        response = await route.answer(request, conversation)
        return response.status, json.loads(response.body)

    return post


def upload(visitor, audio, **headers):
    headers = visitor.headers | {"Content-Type": "audio/wav"} | headers
    return requests.post(f"{visitor.url}/chat/speech", audio, headers=headers, timeout=180)


@pytest.mark.parametrize(
    ("last_reply", "words"),
    [
        (None, ["電話", "****", "***", "***", "謝謝"]),
        ({"kind": "chat"}, ["電話", "****", "***", "***", "謝謝"]),
        ({"personal": True}, ["電話", "0912", "345", "678", "謝謝"]),
    ],
)
def test_a_number_is_masked_unless_a_form_has_asked_for_it(last_reply, words):
    status, body = asyncio.run(route_with(fake_listener({b"ab": NUMBER}), last_reply)(b"a", b"b"))
    assert (status, body["text"], body["confidence"]) == (200, "".join(words), NUMBER.confidence)
    assert [word["text"] for word in body["words"]] == words
    assert [word["confidence"] for word in body["words"]] == [word.confidence for word in NUMBER.words]


def test_new_tokens_do_not_escape_an_addresss_rate():
    post = route_with(fake_listener({b"a": NUMBER}))
    before = REGISTRY.get_sample_value(*(counted := ("adjutant_recordings_total", {"outcome": "too_fast"}))) or 0
    statuses = [asyncio.run(post(b"a", conversation=str(number)))[0] for number in range(20)]
    assert statuses[:10] == [200] * 10 and 429 in statuses
    assert REGISTRY.get_sample_value(*counted) == before + statuses.count(429)


def test_recordings_that_are_still_arriving_are_bounded_in_size_and_time(monkeypatch):
    monkeypatch.setattr(recordings, "MOST_BYTES_ARRIVING", 4)
    monkeypatch.setattr(recordings, "SECONDS_TO_ARRIVE", 0.05)
    post = route_with(fake_listener({b"abc": NUMBER}))

    async def while_one_stalls():
        return [*await asyncio.gather(post(b"abc", asyncio.Future()), post(b"abc")), await post(b"abc")]

    assert [status for status, _ in asyncio.run(while_one_stalls())] == [408, 503, 200]


def test_speech_off_is_refused_and_the_page_is_told(chat):
    visitor = Visitor(chat.public_url)
    refused = upload(visitor, b"RIFF")
    assert (refused.status_code, refused.json()["reason"]) == (404, "off") and "打字" in refused.json()["message"]
    assert visitor.post("session", {}).json()["speech"] is None


def test_a_page_may_send_confidences_and_no_other_metadata(chat):
    visitor, words = Visitor(chat.url), [{"text": "tracker", "confidence": 0.4}]
    spoken = {"asr_confidence": 0.5, "asr_words": words}
    state = json.loads(visitor.say("tracker", metadata=spoken | {"channel": "line", "site": "a"})["reply"]["text"])
    assert state["latest_message"]["metadata"] == spoken | {"channel": "web"}
    for metadata in ([1], {"asr_confidence": 2}, {"asr_words": ["問"]}, {"asr_words": words * 1001}):
        assert visitor.post("messages", {"text": "問", "metadata": metadata}).status_code == 400


def test_only_the_chat_may_use_the_microphone(chat):
    policies = [requests.get(f"{chat.url}/{path}").headers["Permissions-Policy"] for path in ("", "console")]
    assert policies == ["microphone=(self)", "microphone=()"]


def test_what_is_refused_before_any_recognising(hearing_echo):
    visitor, large = Visitor(hearing_echo.public_url), bytes(MOST_BYTES + 1)
    assert visitor.post("session", {}).json()["speech"] == {"most_seconds": MOST_SECONDS, "most_bytes": MOST_BYTES}
    assert upload(visitor, b"RIFF", Origin="https://unlisted.example").status_code == 403
    for response, status, reason in (
        (upload(visitor, b"RIFF", Authorization="Bearer x"), 401, "no_token"),
        (upload(visitor, large), 413, "too_large"),
        (upload(visitor, iter([large[:1000], large[1000:]])), 413, "too_large"),
        (upload(visitor, b""), 415, "unreadable"),
        (upload(visitor, large[: 2 * 2**20]), 415, "unreadable"),
        (upload(visitor, encoded(np.zeros(8000 * (MOST_SECONDS + 5)), "wav", 8000)), 413, "too_long"),
    ):
        assert (response.status_code, response.json()["reason"]) == (status, reason)
        assert "請" in response.json()["message"]
    assert visitor.post("messages", {"text": "a" * 2**20}).status_code == 413


def test_silence_gets_a_prompt_and_is_not_logged(hearing_echo):
    visitor = Visitor(hearing_echo.public_url)
    body = upload(visitor, encoded(np.zeros(RATE), "ogg"), **{"Content-Type": "audio/ogg; codecs=opus"}).json()
    assert (body["text"], body["confidence"], body["words"]) == ("", 0, []) and "再說一次" in body["message"]
    assert visitor.history() == []


def test_a_clip_played_into_the_microphone_is_heard_and_answered_aloud(browser, hearing_echo, tmp_path):
    clip = clips()[1]
    samples = samples_of(clip.audio)
    (tmp_path / "clip.wav").write_bytes(encoded(samples, "wav"))
    arguments = [*FAKE_MICROPHONE, f"--use-file-for-fake-audio-capture={tmp_path / 'clip.wav'}%noloop"]
    playing = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=arguments)
    page = with_voices(playing.new_page(**PHONE))
    page.set_default_timeout(PATIENCE)
    page.goto(hearing_echo.public_url)
    speak(page)
    page.wait_for_timeout(1000 * (len(samples) / RATE + 0.5))
    with page.expect_response("**/chat/speech") as response:
        finish(page)
    answer = response.value.json()
    assert Levenshtein.normalized_distance(answer["text"].rstrip("。"), clip.text) < 0.4
    expect(page.get_by_role("textbox")).to_have_value(answer["text"])
    assert microphone_states(page) == ["ended"]
    with page.expect_request("**/chat/messages") as request:
        press(page, "送出")
    metadata = request.value.post_data_json["metadata"]
    assert metadata == {"asr_confidence": answer["confidence"], "asr_words": answer["words"]}
    expect(page.get_by_role("button", name="停止朗讀")).to_be_visible()
    assert answer["text"] in still_to_say(page)
    playing.close()
