"""What the console's pages share, in a browser: drafts, the keyboard's place, confirmations and the lists' filter."""

import pytest
from playwright.sync_api import expect

from tests.web.clients import Clerk, press

DRAFT = "import('/console/static/drafts.js').then(({{ draft }}) => draft('reply').{})"
# A list like any of the console's: each change draws it again, after a wait.
LIST = """async () => {
  const { button, fill, h } = await import("/chat/static/dom.js");
  const { confirmation, dialog, list, load } = await import("/console/static/widgets.js");
  let names = ["甲", "乙", "丙"];
  const held = h("div");
  const wait = () => new Promise((done) => setTimeout(done, 50));
  const refresh = () => load(held, () => wait().then(() => list(names, row, "空")));
  const remove = (name) => confirmation("移除", "確定", async () => {
    await window.slow;
    names = names.filter((each) => each !== name);
    refresh();
  });
  const edit = () => dialog("", "修改", h("input", { "aria-label": "內容" }), button("", "儲存", refresh));
  const row = (name) => [h("h2", null, name), button("", "修改", edit), button("", "移除", () => remove(name))];
  fill(document.querySelector("main"), held);
  await refresh();
}"""
SEARCH = (
    """async ([items, typed]) => (await import("/console/static/matching.js")).searcher(items, (item) => item)(typed)"""
)
ARTICLES = ["第 2 條\n依第二十三條辦理。", "第 16 條", "第 16-1 條", "第 16-10 條", "第 23 條\n臺灣", "第 123 條"]
ARTICLES += ["第一百零五條之二\n兩條毛巾", "三、\n一般規定"]


@pytest.fixture
def desk(chat, new_page):
    page = Clerk(chat).open(new_page(), "charts")
    expect(page.get_by_role("heading", name="統計")).to_be_visible()
    return page


def test_a_draft_outlasts_a_reload_and_ends_with_signing_out(desk):
    assert desk.evaluate(DRAFT.format("read()")) is None
    desk.evaluate(DRAFT.format("write({ text: '寫到一半' })"))
    desk.reload()
    expect(desk.get_by_role("heading", name="統計")).to_be_visible()
    assert desk.evaluate(DRAFT.format("read()")) == {"text": "寫到一半"}
    press(desk, "登出")
    expect(desk.get_by_role("heading", name="登入管理後台")).to_be_visible()
    assert "寫到一半" not in desk.evaluate("JSON.stringify(localStorage)")


def test_the_focus_returns_to_its_button_though_the_list_was_drawn_again(desk):
    desk.evaluate(LIST)
    second = desk.locator("li", has_text="乙")
    press(second, "修改")
    expect(desk.get_by_label("內容")).to_be_focused()
    press(desk, "儲存")
    desk.keyboard.press("Escape")
    expect(second.get_by_role("button", name="修改")).to_be_focused()


def test_after_a_removal_the_focus_is_on_the_row_that_took_its_place(desk):
    desk.evaluate(LIST)
    for removed, focused in (("乙", "丙"), ("丙", "甲")):
        press(desk.locator("li", has_text=removed), "移除")
        expect(desk.get_by_role("button", name="取消")).to_be_focused()
        press(desk, "確定")
        expect(desk.locator("li", has_text=focused)).to_be_focused()


def test_cancelling_is_offered_only_while_it_can_cancel(desk):
    desk.evaluate(LIST)
    desk.evaluate("() => { window.slow = new Promise((_, fail) => (window.fail = fail)); }")
    press(desk.locator("li").first, "移除")
    press(desk, "確定")
    expect(desk.get_by_text("已經無法取消")).to_be_visible()
    expect(desk.get_by_role("button", name="取消")).to_have_count(0)
    press(desk, "關閉")
    desk.evaluate("window.fail(new Error('沒有成功'))")
    expect(desk.locator("#news")).to_have_text("沒有成功")


def test_the_filter_reads_a_citation_however_it_is_written(desk):
    for typings, positions in (
        (["第二十三條", "第23條", "第 23 條", "第２３條", "第廿三條"], [4, 0]),
        (["第16條之1", "第十六條之一", "第16-1條", "第 16 之 1 條", "16之1", "16條之1"], [2]),
        (["第十六條"], [1, 2, 3]),
        (["第105條之2", "第一〇五之二條", "兩條毛巾"], [6]),
        (["台灣第23條", "第二十三條 台灣"], [4]),
        (["第3點"], [7]),
        (["第3條", "第16條之2"], []),
        ([" "], range(len(ARTICLES))),
    ):
        for typed in typings:
            found = desk.evaluate(SEARCH, [ARTICLES, typed])
            assert found == [ARTICLES[position] for position in positions], typed
