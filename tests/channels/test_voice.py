"""Voice messages on LINE and Telegram, before a recogniser that takes a recording's bytes for its text."""

import asyncio
import gzip
import json
from dataclasses import dataclass

import numpy as np
import pytest
import requests
from rapidfuzz.distance import Levenshtein

from adjutant.errors import AdjutantError
from adjutant.server.channels.calls import Endpoint, TooLargeError
from adjutant.server.channels.events import Event
from adjutant.server.channels.line.connector import LineCredentials
from adjutant.server.channels.messaging import voice
from adjutant.server.channels.wording import WORDING
from adjutant.server.speech.listener import Listener, NotHeardError
from adjutant.speech.limits import MOST_BYTES, MOST_SECONDS
from adjutant.text.terms import squeeze
from tests.channels.stand_ins import StandIn
from tests.loopback import serving
from tests.recordings import clips, encoded, reencoded
from tests.running import Server, speech_on, wait_for
from tests.server.stored import stored_bytes
from tests.spoken import heard

pytestmark = pytest.mark.slow

NOTICE = WORDING["notice"]


def echo_of(text):
    return WORDING["heard"].format(text=text)


def prompt(reason):
    return NotHeardError(reason).message


def turn_speech(server, on):
    requests.post(f"{server.url}/webhooks/own/hearing", json=on, timeout=120).raise_for_status()


@dataclass
class Phone:
    """One user of one service."""

    server: Server
    service: StandIn
    user: object

    def post(self, event):
        assert self.service.post(self.server.public_url, event).status_code == 200
        return event

    def speak(self, text, *faults, **fields):
        self.recording = self.service.held(text.encode(), *faults)
        return self.post(self.service.voice(self.user, self.recording, **fields))

    def type(self, text):
        make = self.service.event if hasattr(self.service, "event") else self.service.update
        self.post(make(self.user, text))

    def texts(self, count):
        """All but the notice, which is one more."""
        return [text for text in self.service.texts(self.user, count + 1) if text != NOTICE]

    @property
    def downloads(self):
        return self.service.downloads[self.recording]


@pytest.fixture
def hearing(served):
    turn_speech(served, True)
    yield served
    turn_speech(served, False)


@pytest.fixture
def on_line(hearing, line, user):
    return Phone(hearing, line, user)


@pytest.fixture
def on_telegram(hearing, telegram, number):
    return Phone(hearing, telegram, number)


@pytest.fixture(params=["on_line", "on_telegram"])
def phone(request):
    return request.getfixturevalue(request.param)


def test_the_reply_begins_with_what_was_heard_and_comes_once(phone):
    phone.post(phone.speak("婚假有幾天？"))
    phone.type("再問")
    assert phone.service.texts(phone.user, 4) == [echo_of("婚假有幾天？"), NOTICE, "1: 婚假有幾天？", "2: 再問"]
    assert phone.downloads == 1


def test_the_confidences_reach_the_tracker(phone):
    phone.speak("tracker 好")
    state = json.loads("".join(wait_for(lambda: (t := phone.texts(2)[1:])[-1].endswith("}") and t)).replace("\n", ""))
    assert state["latest_message"]["metadata"]["asr_words"][-1] == {"text": "好", "confidence": 0.93}


def test_a_dictated_number_is_masked_in_the_reply_and_on_the_disk(phone):
    phone.speak("請打零九七七，二八四，六五三。")
    assert phone.texts(2) == [echo_of(f"請打{'*' * 12}。"), f"1: 請打{'*' * 12}。"]
    assert "二八四".encode() not in stored_bytes(phone.server.home) + phone.server.output.encode()


@pytest.mark.parametrize(
    ("said", "taken"),
    [("/start", "／start"), ("#0000000a", "＃0000000a"), ("第二個。", "#0000000b"), ("甲！", "#0000000a")],
)
def test_heard_words_are_no_command_but_may_choose(phone, said, taken):
    phone.type("clarify")
    phone.speak(said)
    assert phone.texts(3)[1:] == [echo_of(said), f"2: {taken}"]


def test_a_users_typing_waits_for_their_voice_and_nobody_elses_does(phone, line, tmp_path):
    phone.speak(f"{tmp_path / 'heard'}\n先說")
    phone.type("再打")
    other = Phone(phone.server, line, f"U{tmp_path.name}")
    other.type("別人")
    assert other.texts(1) == ["1: 別人"]
    assert not phone.service.chats[phone.user]
    (tmp_path / "heard").touch()
    assert phone.texts(3) == [echo_of("先說"), "1: 先說", "2: 再打"]


def test_silence_gets_its_prompt_and_takes_no_turn(phone):
    phone.speak(" ")
    phone.type("問")
    assert phone.texts(2) == [prompt("silence"), "1: 問"]


def test_a_stated_length_past_the_limit_is_not_downloaded(phone):
    phone.speak("問", seconds=MOST_SECONDS + 1)
    assert (phone.texts(1), phone.downloads) == ([prompt("too_long")], 0)


def test_content_past_the_limit_is_refused(phone):
    phone.speak("a" * (MOST_BYTES + 1))
    assert phone.texts(1) == [prompt("too_large")]


def test_a_download_is_tried_again_while_its_fault_may_pass(phone):
    phone.speak("問", None, (503, {}))
    assert phone.texts(2) == [echo_of("問"), "1: 問"]


@pytest.mark.parametrize("status", [404, 302])
def test_a_failed_download_is_told_of_without_the_token(phone, status):
    elsewhere = phone.service.held("別處".encode())
    phone.speak("問", (status, {}, {"Location": f"/v2/bot/message/{elsewhere}/content"}))
    assert (phone.texts(1), phone.service.downloads[elsewhere]) == ([prompt("failed")], 0)
    assert f"status {status}" in phone.server.output and phone.service.TOKEN not in phone.server.output


def test_with_speech_off_users_are_told_to_type(phone):
    turn_speech(phone.server, False)
    phone.speak("問")
    assert (phone.texts(1), phone.downloads) == ([WORDING["only_text"]], 0)


def test_a_paused_conversation_gets_no_echo(phone):
    phone.type("pause")
    phone.speak("有人嗎？")
    phone.speak(" ")
    phone.speak("我不想活了。")
    echo, hotlines = phone.texts(2)
    assert echo == echo_of("我不想活了。") and "1925" in hotlines


def test_a_groups_talk_is_not_downloaded(on_line, on_telegram):
    on_line.speak("閒聊", group=f"C{on_line.user}")
    on_telegram.speak("閒聊", group=-on_telegram.user)
    for phone in (on_line, on_telegram):
        phone.type("問")
        assert (phone.texts(1), phone.downloads) == (["1: 問"], 0)


def test_line_is_waited_for_while_it_transcodes(on_line):
    on_line.speak("問", (202, b""), (202, b""), seconds=None)
    assert on_line.texts(2) == [echo_of("問"), "1: 問"]
    assert on_line.service.calls_for(on_line.user) == [("reply", 200)]


def test_line_is_not_waited_for_once_transcoding_has_failed(on_line, line):
    line.unprepared.add(recording := line.held(b"", (202, b"")))
    on_line.post(line.voice(on_line.user, recording))
    assert (on_line.texts(1), line.downloads[recording]) == ([prompt("failed")], 1)


def test_an_external_recording_is_never_fetched(on_line, line):
    elsewhere = line.held("別處".encode())
    on_line.speak(
        "問", provider={"type": "external", "originalContentUrl": f"{line.url}/v2/bot/message/{elsewhere}/content"}
    )
    assert (on_line.texts(1), on_line.downloads, line.downloads[elsewhere]) == ([prompt("unreadable")], 0, 0)


def test_an_unsent_recording_gets_no_answer_or_is_erased(on_line, line):
    on_line.speak("收回", (410, {"message": "The content is gone"}))
    on_line.speak(f"也收回{on_line.user[:9]}")
    assert on_line.texts(2)[1] == f"1: 也收回{on_line.user[:9]}"
    on_line.post(line.event(on_line.user, type="unsend", unsend={"messageId": on_line.recording}))
    on_line.type("問")
    assert on_line.texts(3)[2] == "1: 問"
    assert f"也收回{on_line.user[:9]}".encode() not in stored_bytes(on_line.server.home)


def test_a_token_that_expired_meanwhile_leads_to_a_push_within_lines_limits(on_line, line):
    on_line.speak("respond " + json.dumps([{"text": str(number)} for number in range(5)]), age=61)
    assert line.texts(on_line.user, 1)[0].startswith(echo_of("respond")[:-1])
    assert line.calls_for(on_line.user) == [("reply", 400), ("push", 200)]


def test_a_sticker_is_told_that_voice_will_do_only_where_it_will(on_line, line):
    on_line.post(line.event(on_line.user, message={"type": "sticker", "id": "1"}))
    assert on_line.texts(1) == [WORDING["only_text_or_voice"]]


def test_telegrams_audio_is_heard_as_plain_text_and_a_reaction_to_it_is_not(on_telegram, telegram):
    on_telegram.post(telegram.edit(on_telegram.speak("<b>*問*</b>", kind="audio")))
    on_telegram.type("再問")
    assert on_telegram.texts(3) == [echo_of("<b>*問*</b>"), "1: <b>*問*</b>", "2: 再問"]
    assert not any("parse_mode" in message for message in telegram.chats[on_telegram.user])


def test_a_size_that_telegram_states_or_refuses_is_not_downloaded(on_telegram, telegram):
    on_telegram.speak("問", size=MOST_BYTES + 1)
    telegram.faults[huge := telegram.held(b"")] = [{"error_code": 400, "description": "Bad Request: file is too big"}]
    on_telegram.post(telegram.voice(on_telegram.user, huge))
    assert (on_telegram.texts(2), on_telegram.downloads) == ([prompt("too_large")] * 2, 0)


def test_in_a_telegram_group_a_spoken_reply_to_the_bot_is_heard(on_telegram, telegram):
    on_telegram.speak("問", group=-on_telegram.user, reply_to_message={"from": {"id": telegram.BOT}})
    assert telegram.texts(-on_telegram.user, 3) == [echo_of("問"), NOTICE, "1: 問"]


@pytest.fixture
def recognising(served, project):
    """A second instance, with the real recogniser."""
    with Server(served.home, project, served.env | speech_on(served.home), public=True) as server:
        yield server


def test_real_audio_is_heard_in_each_services_format_even_while_the_server_stops(
    recognising, line, user, telegram, number
):
    said = dict(zip([(line, user, "m4a"), (telegram, number, "ogg")], clips(), strict=False))
    hushed = Phone(recognising, telegram, number + 1)
    hushed.post(telegram.voice(hushed.user, telegram.held(encoded(np.zeros(96_000), "ogg"))))
    for (service, sender, kind), clip in said.items():
        Phone(recognising, service, sender).post(service.voice(sender, service.held(reencoded(clip, kind))))
    assert recognising.stop() == 0
    assert hushed.texts(1) == [prompt("silence")]
    for (service, sender, _), clip in said.items():
        echo, notice, answer = (message["text"] for message in service.chats[sender])
        assert (echo, notice) == (echo_of(answer.removeprefix("1: ")), NOTICE)
        assert Levenshtein.normalized_distance(squeeze(answer.removeprefix("1: ")), squeeze(clip.text)) < 0.3


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ({}, "https://api-data.line.me"),
        ({"api_url": "https://api.line.me/"}, "https://api-data.line.me"),
        ({"api_url": "http://127.0.0.1:9/"}, "http://127.0.0.1:9"),
        ({"api_url": "http://127.0.0.1:9", "api_data_url": "http://127.0.0.1:7/"}, "http://127.0.0.1:7"),
    ],
)
def test_another_api_address_takes_the_recordings_with_it(settings, given, used):
    assert LineCredentials.load("line", {"channel_secret": "a", "channel_access_token": "b"} | given).data_url == used


def test_the_recordings_address_must_keep_the_token_private(settings, monkeypatch):
    monkeypatch.setenv("ADJUTANT_LINE_API_DATA_URL", "http://relay.example")
    with pytest.raises(AdjutantError, match="api_data_url: must be an https"):
        LineCredentials.load("line", {"channel_secret": "a", "channel_access_token": "b"})


def test_a_download_that_understates_its_size_is_cut_off():
    packed = gzip.compress(bytes(10**6))
    with serving(lambda *_: (200, {"Content-Encoding": "gzip"}, packed)) as url, pytest.raises(TooLargeError):
        asyncio.run(Endpoint("LINE", url).get("/", 2 * len(packed)))


def test_a_rush_of_recordings_waits_and_one_that_never_comes_is_given_up(monkeypatch):
    # A fetch that awaits nothing ends before any time limit is looked at, however slow the machine.
    monkeypatch.setattr(voice, "FETCH_SECONDS", 0.1)

    async def fetch(recording):
        if recording == "0":
            await asyncio.Future()
        return recording.encode()

    async def recognise(audio):
        await asyncio.sleep(0.001)
        return heard(audio.decode())

    async def rush():
        recordings, listener = voice.VoiceMessages(fetch), Listener(recognise)
        events = [Event(name, name, name, "voice", recording=name) for name in map(str, range(30))]
        return await asyncio.gather(*(recordings.hear(e, listener, e.id) for e in events), return_exceptions=True)

    stuck, *others = asyncio.run(rush())
    assert stuck.reason == "failed" and [each.text for each in others] == list(map(str, range(1, 30)))
