"""A user and a clerk, each in a browser."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.office.examples import UNANSWERABLE, Served
from tests.web.clients import MARKUP, PHONE, ask, fits


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("person") / "home") as running:
        yield running


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).last.click()


def choose(page, title, leads_to):
    expect(page.locator("#send")).to_have_attribute("aria-disabled", "false")
    press(page, title)
    expect(page.locator("#log .reply").last).to_contain_text(leads_to)


def row_of(console, question):
    return console.locator(".waiting li", has_text=question)


def test_from_asking_for_a_person_to_reading_the_reply_with_a_restart_between(served, new_page):
    question, answer = f"懇親日可以帶寵物嗎{MARKUP}", f"不可以，導盲犬除外。{MARKUP}"
    page = new_page(**PHONE)
    page.goto(served.server.public_url)
    expect(ask(page, "轉人工")).to_contain_text("沒有承辦人員的聯絡方式")

    console = served.clerk.open(new_page(), "office")
    console.get_by_label("單位名稱").fill("雲杉服務中心")
    console.get_by_label("電話").fill("02-2345-6789")
    console.get_by_label("讓使用者留言").check()
    press(console, "儲存")
    expect(console.locator("main .fault")).to_contain_text("至少一個服務時段")
    press(console, "新增時段")
    console.get_by_label("休息日", exact=True).fill("2099-02-01")
    console.get_by_label("連續休息到").fill("2099-02-02")
    console.reload()
    expect(console.get_by_role("button", name="移除休息日")).to_have_count(2)
    press(console, "儲存")
    expect(console.get_by_label("使用者現在會看到")).to_contain_text("週一至週五 08:00–17:00")
    console.close()

    expect(ask(page, "我要找真人").get_by_role("link")).to_have_attribute("href", "tel:0223456789")
    choose(page, "留言給承辦人員", "寫下想問")
    ask(page, question)
    choose(page, "送出留言", "17:00 前回覆")
    expect(page.locator("#awaited")).to_contain_text("1 則留言")
    expect(ask(page, "軍官婚假幾天").locator("cite").first).to_be_visible()
    page.goto("about:blank")

    served.restart()
    console = served.clerk.open(new_page(), "inbox")
    expect(console.locator("main h1").first).to_have_text("等候回覆的留言（1）")
    press(row_of(console, question), "回覆")
    expect(console.get_by_label("對話內容")).to_contain_text("軍官婚假幾天")
    console.get_by_label("你的回覆").fill(answer)
    console.keyboard.press("Escape")
    press(row_of(console, question), "回覆")
    expect(console.get_by_label("你的回覆")).to_have_value(answer)
    press(console, "送出回覆")
    expect(row_of(console, question)).to_contain_text("等使用者回到網頁")

    page.goto(served.server.public_url)
    reply = page.locator(".by-clerk")
    expect(reply).to_be_in_viewport()
    for words in "承辦人員的回覆", question, answer:
        expect(reply).to_contain_text(words)
    expect(page.locator("#awaited")).to_be_empty()
    expect(row_of(console, question)).to_contain_text("已送出")
    assert fits(page) and not page.locator("main img").count() and not console.locator("main img").count()


def test_a_reply_comes_to_an_open_page_once_and_leaves_the_options_on_offer(served, new_page):
    served.set_office()
    page = new_page()
    page.goto(served.server.public_url)
    ask(page, UNANSWERABLE)
    choose(page, "留言給承辦人員", UNANSWERABLE)
    choose(page, "送出留言", "已留言")
    press(page, "新對話")
    expect(page.get_by_role("dialog").get_by_text("看不到承辦人員的回覆")).to_be_visible()
    press(page, "取消")
    ask(page, "軍官婚假幾天")
    served.reply(UNANSWERABLE, "不可以。")
    expect(page.locator(".by-clerk")).to_contain_text("不可以。")
    page.get_by_role("button", name="不是這個").click()
    expect(page.locator("#log .said").last).to_contain_text("不是這個")
    expect(page.locator("#log .reply").last).to_contain_class("reply clarify")
    page.reload()
    expect(page.locator("#log .said").last).to_contain_text("不是這個")
    expect(page.locator(".by-clerk")).to_have_count(1)


def test_a_clerk_who_is_writing_learns_that_the_question_was_withdrawn(served, new_page):
    served.set_office()
    page = new_page()
    page.goto(served.server.public_url)
    for text in "留言", "想撤回的問題", "送出":
        ask(page, text)
    console = served.clerk.open(new_page(), "inbox")
    press(row_of(console, "想撤回的問題"), "回覆")
    console.get_by_label("你的回覆").fill("寫到一半")
    choose(page, "我的留言", "想撤回的問題")
    choose(page, "撤回留言", "已撤回")
    expect(page.locator("#awaited")).to_be_empty()
    press(console, "送出回覆")
    expect(console.get_by_role("dialog").locator(".fault")).to_contain_text("已撤回")


def test_a_failed_delivery_is_shown_and_retried_and_a_question_is_closed(served, new_page):
    served.set_office()
    user = f"U{uuid.uuid4().hex}"
    served.leave_on_line(user, "送不到的問題"), served.leave_on_line(user, "不必回的問題")
    served.line.faults[user] = [(429, "You have reached your monthly limit.")]
    served.reply("送不到的問題", "這是回覆。")
    console = served.clerk.open(new_page(**PHONE), "inbox")
    expect(row_of(console, "送不到的問題")).to_contain_text("額度已經用完")
    assert fits(console)
    press(row_of(console, "送不到的問題"), "重送")
    expect(row_of(console, "送不到的問題")).to_contain_text("已送出")
    assert "這是回覆。" in served.line.chats[user][-1]["text"]
    press(row_of(console, "不必回的問題"), "不回覆")
    press(console.get_by_role("dialog"), "結案")
    expect(row_of(console, "不必回的問題")).to_have_count(0)
    console.get_by_role("link", name="聯絡與留言").click()
    expect(console.locator("li", has_text="不必回的問題")).to_contain_text("已結案，沒有回覆")
    assert fits(console)


def test_a_reply_becomes_an_entry(served, new_page):
    served.set_office()
    served.leave_on_line(f"U{uuid.uuid4().hex}", "停車場在哪裡")
    served.reply("停車場在哪裡", "在大門左側。")
    console = new_page()
    press(row_of(served.clerk.open(console, "inbox"), "停車場在哪裡"), "存成本單位答覆")
    expect(console.get_by_label("標題")).to_be_empty()
    press(console, "儲存")
    expect(console.get_by_role("dialog").locator(".card")).to_contain_text("在大門左側。")
    press(console.get_by_role("dialog"), "復原")
    expect(console.get_by_label("答覆內容")).to_be_visible()
