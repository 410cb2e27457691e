import json
import shutil

import pytest
from playwright.sync_api import expect

from adjutant.reply import Link, Passage, Reply
from tests.web.clients import DESKTOP, MARKUP, PATIENCE, PHONE, ask, fits


@pytest.fixture
def page(new_page, chat):
    opened = new_page(**PHONE)
    opened.goto(chat.public_url)
    return opened


def card_of(page, passage):
    """The card that the page makes of a passage that the echo project cannot give."""
    turn = {"id": 1, "reply": Reply("answer", "", passages=(passage,)).as_json(), "helpful": None}
    page.route("**/chat/messages", lambda route: route.fulfill(json=turn))
    return ask(page, "問").locator(".card")


def test_starters_options_and_history(page):
    expect(page).to_have_title("回聲")
    expect(page.get_by_text("承辦人員可能會閱讀")).to_be_visible()
    page.get_by_role("button", name="answer 婚假十四日").click()
    page.get_by_role("button", name="有幫助").click()
    ask(page, "clarify")
    page.reload()
    expect(page.get_by_role("button", name="有幫助")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="乙").click()
    expect(page.locator(".reply").last).to_contain_text("3: #0000000b")
    expect(page.locator(".said").last).to_contain_text("乙")
    expect(page.get_by_role("button", name="甲")).to_have_count(0)
    page.get_by_role("button", name="新對話").click()
    page.get_by_role("button", name="清除並開始").click()
    expect(page.locator(".turn")).to_have_count(0)
    page.reload()
    expect(ask(page, "重來")).to_contain_text("1: 重來")


def test_thumbs_down_rejects_only_the_latest_answer(page):
    earlier, latest = ask(page, "answer 甲"), ask(page, "answer 乙")
    earlier.get_by_role("button", name="不是這個").click()
    expect(page.get_by_role("textbox")).to_have_value("answer 甲")
    latest.get_by_role("button", name="不是這個").click()
    expect(page.locator(".reply").last).to_contain_text("3: 不是這個")


@pytest.mark.parametrize(
    "options",
    [
        [{"title": "不對", "payload": "#0", "role": "reject"}, {"title": "全文", "payload": "#1", "role": "whole"}],
        [{"title": "不是這個", "payload": "#0"}, {"title": "看整條條文", "payload": "#1"}],
    ],
    ids=["by role", "stored before roles"],
)
def test_the_card_and_thumbs_down_stand_in_for_two_options(page, options):
    reply = Reply("answer", "", passages=(Passage("規定", "第 1 條", "甲", article_text="甲乙"),)).as_json()
    turn = {"id": 1, "reply": reply | {"options": [*options, {"title": "別的", "payload": "#2", "role": None}]}}
    page.route("**/chat/messages", lambda route: route.fulfill(json=turn), times=1)
    shown = ask(page, "問")
    expect(shown.locator(".options button")).to_have_text(["別的"])
    expect(shown.locator("summary")).to_have_text(options[1]["title"])
    shown.get_by_role("button", name=options[0]["title"]).click()
    expect(page.locator(".reply").last).to_contain_text("1: #0")


def test_the_card(page):
    passage = Passage(
        "請假規定",
        "第 4 條",
        "𠀋🙏給婚假十四日。",
        highlight=(5, 8),
        amended="2023-05-01",
        url="https://example.org/law",
        notice="尚未施行",
        article_text="前一項。\n𠀋🙏給婚假十四日。",
        attachments=(Link("附表一", "http://example.org/table"),),
    )
    card = card_of(page, passage)
    expect(card.locator("mark").first).to_have_text("十四日")
    for words in ("請假規定 第 4 條", "民國 112 年 5 月 1 日修正", "尚未施行"):
        expect(card).to_contain_text(words)
    assert [a.get_attribute("href") for a in card.get_by_role("link").all()] == [
        passage.url,
        "http://example.org/table",
    ]
    expect(card.get_by_text("前一項")).to_be_hidden()
    card.get_by_text("看整條條文").tap()
    expect(card.get_by_text("前一項")).to_be_visible()


def test_text_stays_text_and_links_are_http_only(page):
    links = (Link(MARKUP, "data:text/html,x"), Link("附表", " javascript:alert(1)//http://"))
    passage = Passage(MARKUP, MARKUP, MARKUP, (1, 9), MARKUP, "javascript:alert(1)", MARKUP, None, MARKUP * 2, links)
    expect(ask(page, MARKUP)).to_contain_text(MARKUP)
    expect(card_of(page, passage).locator("blockquote").first).to_have_text(MARKUP)
    expect(page.locator("#log").locator("img, b, a")).to_have_count(0)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize(("scheme", "dark"), [("light", False), ("dark", True)])
def test_wide_content_fits_in_light_and_dark(new_page, chat, device, scheme, dark):
    page = new_page(**device, color_scheme=scheme)
    page.goto(chat.url)
    ask(page, "x" * 400)
    text = f"如下表：\n\n┌{'─' * 80}┐\n│{'甲' * 80}│\n└{'─' * 80}┘\n以上。"
    assert card_of(page, Passage("名" * 60, "第 1 條", text)).locator("blockquote").text_content() == text
    assert fits(page)
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 128) == dark


@pytest.mark.parametrize("key", [{"isComposing": True, "keyCode": 13}, {"isComposing": False, "keyCode": 229}])
def test_enter_in_an_input_method_sends_nothing(page, key):
    ask(page, "一")
    box = page.get_by_role("textbox")
    box.fill("ㄏㄨㄣ")
    box.dispatch_event("keydown", {"key": "Enter"} | key)
    assert box.input_value() == "ㄏㄨㄣ"
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 13})
    expect(page.locator(".reply").last).to_contain_text("2: ㄏㄨㄣ")


def test_the_keyboard_alone_is_enough(new_page, chat):
    page = new_page()
    page.goto(chat.url)
    expect(page.get_by_role("textbox")).to_be_focused()
    ask(page, "clarify")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".reply").nth(1)).to_be_focused()
    expect(page.get_by_role("log")).to_have_attribute("aria-live", "polite")


def test_blank_and_long_text_get_a_hint_and_numbers_are_masked(page):
    expect(ask(page, "我是A123456789")).to_contain_text("*" * 10)
    expect(page.locator(".said")).not_to_contain_text("A123456789")
    for text, hint in (("　 ", "請先輸入"), ("字" * 1001, "最多 1,000 個字")):
        page.get_by_role("textbox").fill(text)
        page.get_by_role("button", name="送出").click()
        expect(page.get_by_role("alert")).to_contain_text(hint)
    expect(page.locator(".turn")).to_have_count(1)


def test_a_failed_turn_keeps_the_options_and_can_be_tried_again(page):
    ask(page, "clarify")
    ask(page, "fail").get_by_role("button", name="再試一次").click()
    expect(page.locator(".reply.error")).to_have_count(2)
    expect(page.get_by_role("button", name="甲")).to_be_visible()


def test_a_lost_connection_is_shown_and_recovered_from(page):
    ask(page, "一")
    page.context.set_offline(True)
    page.get_by_role("textbox").fill("二")
    page.get_by_role("button", name="送出").click()
    expect(page.locator("#connection")).to_contain_text("連線中斷")
    page.context.set_offline(False)
    expect(page.locator(".reply").last).to_contain_text("2: 二")
    expect(page.locator("#connection")).to_be_empty()


def test_a_lost_reply_is_fetched_and_not_asked_twice(page):
    page.route("**/chat/messages", lambda route: (route.fetch(), route.abort()), times=1)
    expect(ask(page, "一")).to_contain_text("1: 一")
    expect(ask(page, "二")).to_contain_text("2: 二")


def test_a_reload_while_waiting_still_shows_the_reply(page):
    ask(page, "一")
    page.get_by_role("textbox").fill("sleep 2")
    page.get_by_role("textbox").press("Enter")
    page.reload()
    expect(page.locator(".reply").last).to_contain_text("2: sleep 2")
    expect(ask(page, "三")).to_contain_text("3: 三")


@pytest.mark.parametrize("blocked", [0, 1], ids=["third-party cookies allowed", "third-party cookies blocked"])
def test_a_listed_site_embeds_the_chat(browser, embedding, tmp_path, blocked):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text(json.dumps({"profile": {"cookie_controls_mode": blocked}}))
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=shutil.which("chromium"), **PHONE) as profile:
        profile.set_default_timeout(PATIENCE)
        page = profile.new_page()
        frame = page.frame_locator("iframe")
        for number in (1, 2):
            page.goto(embedding.format("localhost"))
            page.get_by_role("button", name="線上問答").click()
            expect(ask(frame, "你好")).to_contain_text(f"{number}: 你好")
            frame.get_by_role("button", name="關閉").click()
            expect(page.locator("iframe")).to_be_hidden()
        # The site is handed the token only when the frame cannot keep it.
        assert page.evaluate("localStorage.length") == blocked


def test_an_unlisted_site_cannot_embed_the_chat(new_page, embedding):
    page = new_page()
    page.goto(embedding.format("127.0.0.1"))
    with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
        page.get_by_role("button", name="線上問答").click()
    expect(page.frame_locator("iframe").locator("#composer")).to_have_count(0)
