"""Speaking to the web chat and hearing its replies, with a fake microphone, voice and recogniser."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from adjutant.reply import Option, Passage, Reply
from tests.running import wait_for
from tests.web.clients import PHONE, ask, fits, press
from tests.web.voices import FAKE_MICROPHONE, TAIWAN, finish, microphone_states, speak, still_to_say, with_voices

WORDS = [{"text": "台北", "confidence": 0.9}, {"text": "到", "confidence": 1}, {"text": "左贏", "confidence": 0.3}]
HEARD = {"text": "台北到左贏", "confidence": 0.6, "words": WORDS}


@pytest.fixture(scope="module")
def browser(browser):
    return browser.browser_type.launch(executable_path=shutil.which("chromium"), args=FAKE_MICROPHONE)


def listening(page, seconds=60):
    """As if the server had speech on, and heard HEARD in any recording. `page.sent` gathers the messages."""

    def session(route):
        route.fulfill(json=route.fetch().json() | {"speech": {"most_seconds": seconds}})

    page.route("**/chat/session", session)
    page.route("**/chat/speech", lambda route: route.fulfill(json=HEARD))
    page.sent = []
    page.on("request", lambda request: request.url.endswith("/messages") and page.sent.append(request.post_data_json))
    return page


@pytest.fixture
def page(new_page, chat):
    opened = listening(with_voices(new_page(**PHONE)))
    opened.goto(chat.public_url)
    return opened


def dictate(chat):
    speak(chat)
    finish(chat)
    expect(chat.locator("#listening-state")).to_contain_text("再按「送出」")


def send(page):
    count = page.locator("#log .reply").count()
    press(page, "送出")
    expect(page.locator("#log .reply")).to_have_count(count + 1)


def answer_next(page, reply):
    page.route("**/chat/messages", lambda route: route.fulfill(json={"id": 1, "reply": reply.as_json()}), times=1)


def test_what_was_heard_follows_a_draft_and_reaches_the_tracker_as_mended(page):
    box = page.get_by_role("textbox")
    box.fill("tracker 明天")
    dictate(page)
    expect(box).to_have_value("tracker 明天，台北到左贏")
    assert microphone_states(page) == ["ended"] and page.sent == [] and fits(page)
    page.reload()
    expect(page.locator("#microphone")).to_be_visible()
    box.press("End")
    box.press("Backspace")
    page.keyboard.insert_text("營")
    with page.expect_response("**/chat/messages") as response:
        press(page, "送出")
    metadata = json.loads(response.value.json()["reply"]["text"])["latest_message"]["metadata"]
    assert [tuple(word.values()) for word in metadata["asr_words"]] == [
        ("tracker 明天，", 1),
        ("台北", 0.9),
        ("到", 1),
        ("左營", 1),
    ]
    assert metadata["asr_confidence"] == pytest.approx(0.95)


def test_confidences_outlive_a_resend_and_stay_off_the_next_message(page):
    dictate(page)
    page.route("**/chat/messages", lambda route: route.abort())
    press(page, "送出")
    expect(page.locator("#connection")).to_contain_text("連線中斷")
    page.reload()
    page.unroute("**/chat/messages")
    expect(page.locator("#log .reply")).to_have_count(1)
    assert page.sent[-1]["again"] and page.sent[-1]["metadata"] == {"asr_confidence": 0.6, "asr_words": WORDS}
    ask(page, HEARD["text"])
    dictate(page)
    page.get_by_role("textbox").fill("")
    ask(page, HEARD["text"])
    assert ["metadata" in message for message in page.sent[-2:]] == [False, False]
    assert still_to_say(page) == ""


def test_a_spoken_question_is_answered_aloud_also_after_a_choice(page):
    dictate(page)
    answer_next(page, Reply.plain("clarify", "哪一站？", (Option("左營", "左營"), Option("板橋", "板橋"))))
    send(page)
    assert still_to_say(page) == "哪一站？可以選：左營；或是板橋。"
    # iOS allows this only to a page that has spoken within a tap.
    assert page.evaluate("said[0]") == {"text": "", "voice": TAIWAN["name"], "inTap": True}
    press(page, "左營")
    expect(page.get_by_role("button", name="停止朗讀")).to_be_visible()
    assert still_to_say(page) == "一：左營。"
    speak(page)
    assert still_to_say(page) == ""


def test_a_recording_stops_at_the_limit(new_page, chat):
    page = listening(with_voices(new_page(**PHONE)), seconds=2)
    page.goto(chat.public_url)
    with page.expect_request("**/chat/speech") as upload:
        page.locator("#microphone").click()
    expect(page.locator("#listening-state")).to_contain_text("時間到了")
    assert upload.value.headers["content-type"].startswith("audio/webm")
    assert microphone_states(page) == ["ended"]


def test_cancelling_at_any_step_releases_the_microphone_and_writes_nothing(page):
    uploads = []
    page.route("**/chat/speech", lambda route: uploads.append(route))
    page.evaluate("void (window.permission = new Promise((resolve) => (window.grant = resolve)))")
    page.locator("#microphone").click()
    press(page, "取消")
    page.evaluate("grant()")
    wait_for(lambda: microphone_states(page) == ["ended"])
    speak(page)
    page.keyboard.press("Escape")
    assert microphone_states(page) == ["ended"] * 2 and not uploads
    speak(page)
    with page.expect_request("**/chat/speech"):
        press(page, "送出")
    expect(page.locator("#listening-state")).to_contain_text("正在辨識")
    with page.expect_event("requestfailed"):
        press(page, "取消")
    expect(page.locator("#microphone")).to_be_focused()
    expect(page.get_by_role("textbox")).to_have_value("")
    expect(page.locator("#connection")).to_be_empty()


def test_a_recording_waits_for_the_connection_and_for_a_busy_server(page):
    busy = {"reason": "busy", "message": "忙碌中"}
    page.route("**/chat/speech", lambda route: route.fulfill(status=503, json=busy), times=1)
    page.route("**/chat/speech", lambda route: route.abort(), times=1)
    speak(page)
    finish(page)
    expect(page.get_by_role("alert")).to_have_text("忙碌中")
    press(page, "再試一次")
    expect(page.get_by_role("textbox")).to_have_value(HEARD["text"])
    assert len(microphone_states(page)) == 1


def test_each_fault_says_what_to_do(page):
    page.get_by_role("textbox").fill("草稿")
    for answer, words in (
        ({"json": {"text": "", "message": "請再說一次"}}, "請再說一次"),
        ({"status": 413, "body": "<h1>A proxy's page</h1>"}, "請說短一點"),
    ):
        page.route("**/chat/speech", lambda route, _, answer=answer: route.fulfill(**answer), times=1)
        speak(page)
        finish(page)
        expect(page.get_by_role("alert")).to_contain_text(words)
    for fault, words in (
        ("window.microphoneFault = 'NotAllowedError'", "權限"),
        ("window.microphoneFault = 'NotFoundError'", "找不到麥克風"),
        ("window.microphoneFault = 'NotReadableError'", "通話"),
        ("window.microphoneFault = window.MediaRecorder = null", "不能錄音"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false}), 0", "https"),
    ):
        page.evaluate(fault)
        page.locator("#microphone").click()
        expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_role("textbox")).to_have_value("草稿")
    assert set(microphone_states(page)) == {"ended"}


def test_the_embed_may_record_and_stops_when_it_is_closed(new_page, embedding):
    page = listening(with_voices(new_page()))
    page.goto(embedding.format("localhost"))
    press(page, "線上問答")
    chat = page.frame_locator("iframe")
    dictate(chat)
    speak(chat)
    page.keyboard.press("Escape")
    speak(chat)
    press(page, "關閉")
    wait_for(lambda: microphone_states(page.frames[1]) == ["ended"] * 3)


def test_a_reply_is_read_as_it_is_shown_and_in_short_breaths(page):
    rule = "軍官因結婚者，給婚假十四日，" * 6
    details = {"amended": "2023-05-01", "notice": "尚未施行", "article_text": f"前一項。\n{rule}"}
    passage = Passage("請假規則", "第 5-1 條", f"……（略）\n{rule}", **details)
    answer_next(page, Reply("answer", "", passages=(passage,), options=(Option("看第2條", "#1"),)))
    reply = ask(page, "問")
    assert still_to_say(page) == ""
    press(reply, "朗讀")
    ending = "尚未施行。民國一百一十二年五月一日修正。"
    assert still_to_say(page) == f"請假規則第五條之一。前面省略。{rule[:-1]}。{ending}可以選：看第二條。"
    assert all(len(each["text"]) < 50 and each["text"][-1] in "，。" for each in page.evaluate("said"))
    press(reply, "停止朗讀")
    assert still_to_say(page) == ""
    press(reply, "朗讀")
    ask(page, "別的")
    assert still_to_say(page) == ""
    reply.get_by_text("看整條條文").click()
    press(reply, "朗讀")
    assert "前一項" in still_to_say(page) and "省略" not in still_to_say(page) and "可以選" not in still_to_say(page)
    page.evaluate("finishSpeaking()")
    press(reply, "朗讀")
    page.evaluate("failSpeaking('synthesis-failed')")
    expect(page.get_by_role("alert")).to_contain_text("無法朗讀")


def test_only_a_local_mandarin_voice_reads_and_speech_off_has_no_microphone(new_page, chat):
    def voice(lang, name="", local=True):
        return {"name": name or lang, "lang": lang, "localService": local}

    unfit = [voice("zh-TW", local=False), voice("en-US"), *map(voice, ("zh-HK", "yue-Hant-HK", "zh_MO_#Hant"))]
    page = with_voices(new_page(), unfit)
    page.goto(chat.public_url)
    reply = ask(page, "你好")
    expect(page.locator(".aloud, #microphone")).to_have_count(0)
    voices = unfit
    for better in (voice("zh-CN"), voice("zh-TW", "Eddy (中文（台灣）)"), voice("zh_TW_#Hant")):
        page.evaluate("loadVoices", voices := [*voices, better])
        press(reply, "朗讀")
        assert page.evaluate("said.at(-1).voice") == better["name"]
        page.evaluate("finishSpeaking()")
