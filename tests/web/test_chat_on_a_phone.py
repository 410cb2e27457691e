"""Long messages, reloads, pauses and lost signal, in the page and in the embed."""

import json
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import Page, expect

from adjutant.reply import Option, Passage, Reply
from tests.running import wait_for
from tests.web.clients import PATIENCE, PHONE, Visitor, ask, fits

STORY = "你好，我兒子今年大四，學校說他可能要延畢，家裡想先問清楚。" * 25
EVERYWHERE = pytest.mark.parametrize("phone", ["page", "embed", "embed without storage"], indirect=True)


@dataclass
class Phone:
    """A tab with the chat in it, on its own or embedded."""

    page: Page
    embedded: bool

    @property
    def chat(self):
        return self.page.frame_locator("iframe") if self.embedded else self.page

    @property
    def box(self):
        return self.chat.get_by_role("textbox")

    def button(self, name):
        return self.chat.get_by_role("button", name=name, exact=True)

    def open(self):
        if self.embedded:
            self.page.get_by_role("button", name="線上問答").tap()
        expect(self.chat.locator("#welcome .bubble")).to_have_count(1)

    def reload(self):
        self.page.reload()
        self.open()

    def stored(self):
        """All that the tab's own site holds, which for an embed is the embedding one."""
        return self.page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")

    def answered(self, reply):
        """The view of a reply that the echo project cannot give."""
        turn = {"id": 1, "reply": reply.as_json()}
        self.page.route("**/chat/messages", lambda route: route.fulfill(json=turn), times=1)
        return ask(self.chat, "問")

    def alter_session(self, change):
        def altered(route):
            session = route.fetch().json()
            route.fulfill(json=session | change(session))

        self.page.route("**/chat/session", altered)


@pytest.fixture
def phone(request, browser, new_page, chat, embedding, tmp_path):
    where = getattr(request, "param", "page")
    with ExitStack() as stack:
        if where == "page":
            page = new_page(**PHONE)
        else:
            # A throwaway profile always denies a frame its storage.
            preferences = {"profile": {"cookie_controls_mode": int(where == "embed without storage")}}
            (tmp_path / "Default").mkdir()
            (tmp_path / "Default" / "Preferences").write_text(json.dumps(preferences))
            launch = browser.browser_type.launch_persistent_context
            page = stack.enter_context(launch(tmp_path, executable_path=shutil.which("chromium"), **PHONE)).new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(chat.public_url if where == "page" else embedding.format("localhost"))
        opened = Phone(page, where != "page")
        opened.open()
        yield opened


@pytest.mark.parametrize("phone", ["page", "embed"], indirect=True)
def test_the_reply_to_a_long_message_begins_on_screen(phone):
    for text in (STORY, "行\n" * 60 + "完"):
        ask(phone.chat, f"answer {text}")
        expect(phone.chat.locator("cite").last).to_be_in_viewport(ratio=1)
    phone.reload()
    expect(phone.chat.locator("cite").last).to_be_in_viewport(ratio=1)
    ask(phone.chat, "短")
    expect(phone.chat.locator(".said").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("phone", ["embed"], indirect=True)
def test_a_reply_that_comes_while_the_embed_is_closed_is_on_screen(phone, tmp_path):
    ask(phone.chat, STORY)
    phone.box.fill(f"await {tmp_path / 'go'}")
    phone.button("送出").tap()
    phone.button("關閉").tap()
    expect(phone.page.locator("iframe")).to_be_hidden()
    (tmp_path / "go").touch()
    expect(phone.chat.locator(".reply")).to_have_count(2)
    phone.open()
    expect(phone.chat.locator(".reply").last).to_be_in_viewport(ratio=1)


@EVERYWHERE
def test_a_draft_and_an_unsent_message_outlive_a_reload(phone):
    ask(phone.chat, "一")
    phone.page.route("**/chat/messages", lambda route: route.abort())
    phone.box.fill("二")
    phone.button("送出").tap()
    phone.box.fill("還沒\n寫完")
    expect(phone.chat.locator("#connection")).to_contain_text("連線中斷")
    phone.reload()
    expect(phone.chat.locator(".said").last).to_contain_text("二")
    phone.page.unroute("**/chat/messages")
    expect(phone.chat.locator(".reply").last).to_contain_text("2: 二")
    phone.reload()
    expect(phone.box).to_have_value("還沒\n寫完")
    expect(ask(phone.chat, "三")).to_contain_text("3: 三")
    phone.reload()
    expect(phone.box).to_have_value("")


def test_a_message_that_was_turned_away_is_sent_after_a_reload(phone):
    refusal = {"id": None, "reply": Reply.plain("error", "太快了").as_json()}
    phone.page.route("**/chat/messages", lambda route: route.fulfill(status=429, json=refusal), times=1)
    ask(phone.chat, "一")
    phone.reload()
    expect(phone.chat.locator(".reply")).to_contain_text("1: 一")


@pytest.mark.parametrize(("meanwhile", "left"), [("別的", "我是A123456789"), ("我是A123456789", "")])
def test_an_overtaken_message_goes_back_in_the_box_unless_it_arrived(phone, chat, meanwhile, left):
    phone.page.route("**/chat/messages", lambda route: route.abort())
    phone.box.fill("我是A123456789")
    phone.button("送出").tap()
    token = phone.page.evaluate("Object.values(localStorage)[0]")
    Visitor(chat.public_url, Authorization=f"Bearer {token}").say(meanwhile)
    phone.reload()
    expect(phone.chat.locator(".turn")).to_have_count(1)
    expect(phone.box).to_have_value(left)


@pytest.mark.parametrize("end", ["a day", "erased", "another conversation"])
def test_a_draft_lasts_no_longer_than_the_history(phone, end):
    ask(phone.chat, "一")
    phone.box.fill("私事")
    assert "私事" in phone.stored() and "私事" not in phone.page.evaluate("JSON.stringify({...localStorage})")
    if end == "a day":
        phone.page.clock.install(time=datetime.now() + timedelta(hours=25))
    elif end == "erased":
        phone.alter_session(lambda _: {"turns": []})
    else:
        phone.page.evaluate("localStorage.clear()")
    phone.reload()
    expect(phone.box).to_have_value("")
    assert "私事" not in phone.stored()


@pytest.mark.parametrize("phone", ["embed"], indirect=True)
def test_the_embedding_site_is_not_handed_a_draft_that_the_frame_can_keep(phone):
    phone.box.fill("私事")
    phone.button("關閉").tap()
    expect(phone.page.locator("iframe")).to_be_hidden()
    assert phone.stored() == "[{},{}]"


@pytest.mark.parametrize("phone", ["embed without storage"], indirect=True)
def test_the_embedding_site_is_never_handed_an_id_or_phone_number(phone):
    for number in (
        "A123456789",
        "(02) 2345-6789",
        "０９１２３４５６７８",
        "零九一二三四五六七八",
        "零九幺兩之三四五六",
    ):
        phone.box.fill("私事")
        wait_for(lambda: "私事" in phone.stored())
        phone.box.fill(f"私事 {number}")
        wait_for(lambda: "私事" not in phone.stored())


@EVERYWHERE
def test_a_new_conversation_is_asked_about_first(phone):
    ask(phone.chat, "一")
    phone.box.fill("私事")
    for decline in (phone.button("取消").tap, lambda: phone.page.keyboard.press("Escape")):
        phone.button("新對話").tap()
        expect(phone.chat.get_by_role("dialog")).to_contain_text("無法再找回")
        decline()
        expect(phone.chat.get_by_role("dialog")).to_be_hidden()
        expect(phone.chat.locator(".turn")).to_be_visible()
        expect(phone.box).to_have_value("私事")
    phone.button("新對話").tap()
    phone.page.context.set_offline(True)
    phone.button("清除並開始").tap()
    expect(phone.chat.locator(".turn")).to_have_count(0)
    wait_for(lambda: "私事" not in phone.stored())
    phone.page.context.set_offline(False)
    phone.reload()
    expect(phone.box).to_have_value("")
    expect(ask(phone.chat, "重來")).to_contain_text("1: 重來")


@pytest.mark.parametrize("phone", ["page", "embed"], indirect=True)
def test_options_expire_while_the_chat_is_open(phone):
    phone.page.clock.install()
    phone.alter_session(lambda _: {"memory_seconds": 3600})
    phone.reload()
    phone.answered(Reply.plain("chat", STORY))
    phone.answered(Reply("clarify", "哪一個？", options=(Option("甲", "#a"),), question="婚假幾天"))
    phone.page.clock.fast_forward("50:00")
    expect(phone.button("甲")).to_be_visible()
    phone.page.clock.fast_forward("11:00")
    expect(phone.chat.get_by_text("選項已經失效")).to_be_visible()
    expect(phone.button("甲")).to_have_count(0)
    expect(phone.button("再問一次")).to_be_in_viewport(ratio=1)
    phone.button("再問一次").tap()
    expect(phone.chat.locator(".reply").last).to_contain_text("1: 婚假幾天")
    answer = ask(phone.chat, "answer 十四日")
    phone.page.clock.fast_forward("01:01:00")
    answer.get_by_role("button", name="不是這個").tap()
    expect(phone.box).to_have_value("answer 十四日")


@pytest.mark.parametrize(("minutes", "live"), [(50, 1), (61, 0)])
def test_options_in_the_history_expire_by_the_servers_clock(phone, minutes, live):
    def later(session):
        now = datetime.fromisoformat(session["now"].removesuffix("Z")) + timedelta(minutes=minutes)
        return {"memory_seconds": 3600, "now": f"{now.isoformat()}Z"}

    ask(phone.chat, "clarify")
    phone.page.clock.install(time=datetime.now() + timedelta(days=3))
    phone.alter_session(later)
    phone.reload()
    expect(phone.button("甲")).to_have_count(live)
    expect(phone.chat.get_by_text("選項已經失效")).to_have_count(1 - live)


def test_options_that_another_tab_used_up_go_on_coming_back(phone, chat):
    ask(phone.chat, "clarify")
    other = phone.page.context.new_page()
    other.goto(chat.public_url)
    ask(other, "別的")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.chat.locator(".reply").last).to_contain_text("2: 別的")
    expect(phone.button("甲")).to_have_count(0)


@pytest.mark.parametrize("lost", ["signal", "**/chat/static/reply.js", "server"])
def test_an_embed_that_could_not_load_recovers_by_itself(new_page, chat, embedding, lost):
    page = new_page(**PHONE)
    page.goto(embedding.format("localhost"))
    steps = page.evaluate("history.length")
    if lost == "signal":
        page.context.set_offline(True)
    else:
        page.route(f"{chat.public_url}/" if lost == "server" else lost, lambda route: route.abort())
    page.get_by_role("button", name="線上問答").tap()
    expect(page.get_by_role("status")).to_contain_text("目前連不上")
    expect(page.locator("iframe")).to_be_hidden()
    page.context.set_offline(False)
    page.unroute_all()
    expect(ask(page.frame_locator("iframe"), "你好")).to_contain_text("1: 你好")
    expect(page.get_by_text("目前連不上")).to_be_hidden()
    assert page.evaluate("history.length") == steps


def test_an_answer_to_several_questions_shows_its_message_and_every_passage(phone):
    message = "依你的身分「志願士兵」查詢。\n「停車費多少」在收錄的文件裡找不到答案，建議洽詢承辦單位。"
    passages = tuple(Passage("請假規定", f"第 {n} 條", f"{leave}假{n}日。") for n, leave in enumerate("婚喪病", 3))
    shown = phone.answered(Reply("answer", "", message, passages=passages, status="志願士兵"))
    assert shown.locator(".bubble").inner_text() == message
    expect(shown.locator(".bubble")).to_be_in_viewport(ratio=1)
    expect(shown.locator("blockquote")).to_have_text([passage.text for passage in passages])
    expect(phone.button("更改身分")).to_be_in_viewport(ratio=1)
    assert fits(phone.page)


def test_not_sure_is_an_option_like_any_other(phone):
    options = (Option("軍官", "#a"), Option("義務役", "#b"), Option("不確定", "#c"))
    shown = phone.answered(Reply.plain("clarify", "請問你的身分？\n不確定的話，我會列出各種情形。", options))
    expect(shown.get_by_role("button")).to_have_text([option.title for option in options])
    phone.button("不確定").tap()
    expect(phone.chat.locator(".reply").last).to_contain_text("1: #c")


@pytest.mark.parametrize(("options", "sent"), [((), "更改身分"), ((Option("更改身分", "#s"),), "#s")])
def test_a_status_on_view_can_always_be_changed(phone, options, sent):
    phone.answered(Reply("no_answer", "查無規定。", options=options, status="軍官"))
    phone.button("更改身分").tap()
    expect(phone.chat.locator(".reply").last).to_contain_text(f"1: {sent}")
    phone.button("更改身分").tap()
    expect(phone.chat.locator(".reply").last).to_contain_text("2: 更改身分")


def test_a_project_may_have_its_own_words_for_changing_the_status(phone):
    phone.alter_session(lambda _: {"change_status": "換職別"})
    phone.reload()
    phone.answered(Reply("no_answer", "查無規定。", status="工讀生"))
    phone.button("換職別").tap()
    expect(phone.chat.locator(".reply").last).to_contain_text("1: 換職別")
