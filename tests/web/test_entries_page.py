"""The tab of the unit's own answers, in a browser."""

from playwright.sync_api import expect

from tests.web.clients import MARKUP, PHONE, Visitor, ask, fits, press
from tests.web.test_entry_routes import CITED, PARKING, RULES, as_csv, checked, save


def test_a_clerk_writes_an_entry_unprompted_and_a_reload_keeps_the_draft(clerk, new_page):
    desk = clerk.open(new_page(**PHONE), "entries")
    press(desk, "新增答覆")
    desk.get_by_label("標題").fill("服務台幾點開門")
    desk.get_by_label("其他問法").fill("營業時間\n\n早上幾點有人")
    desk.get_by_label("答覆內容").fill(MARKUP)
    desk.get_by_label("截止日期").fill("2099-12-31")
    assert fits(desk)
    desk.keyboard.press("Escape")
    desk.reload()
    press(desk, "新增答覆")
    expect(desk.get_by_label("答覆內容")).to_have_value(MARKUP)
    press(desk, "儲存")
    press(desk, "完成")
    expect(desk.locator("main li")).to_contain_text("到 2099-12-31 為止")
    assert clerk.entries()[0]["wordings"] == ["營業時間", "早上幾點有人"]
    press(desk, "新增答覆")
    expect(desk.get_by_label("答覆內容")).to_be_empty()
    phone = new_page(**PHONE)
    phone.goto(clerk.server.public_url)
    card = ask(phone, "請問營業時間？").locator(".card")
    expect(card.locator("cite")).to_have_text("服務台幾點開門")
    expect(card.locator("blockquote")).to_have_text(MARKUP)


def test_importing_searching_and_exporting(clerk, new_page):
    rows = [[f"{animal}可以寄養嗎？", f"{animal}不收。", ""] for animal in "貓狗魚鳥兔龜蛇鼠蛙蝦"]
    content = as_csv(["問題", "答覆", "適用對象"], *rows, ["馬可以寄養嗎？", "不收。", "騎兵"])
    desk = clerk.open(new_page(), "entries")
    desk.locator("input[type=file]").set_input_files({"name": "寄養.csv", "mimeType": "", "buffer": content})
    expect(desk.get_by_text("新增 10 筆")).to_be_visible()
    expect(desk.get_by_text("沒有「騎兵」這種身分")).to_be_visible()
    desk.get_by_label("搜尋答覆").fill("兔")
    press(desk, "修改：兔可以寄養嗎？")
    desk.get_by_label("答覆內容").fill("兔子可以。")
    press(desk, "儲存")
    expect(desk.get_by_text("兔子可以。")).to_be_visible()
    expect(desk.get_by_label("修改：")).to_have_count(1)
    with desk.expect_download() as download:
        press(desk, "匯出")
    assert "兔子可以。" in download.value.path().read_text("utf-8-sig")


def test_the_inbox_suggests_an_entry_for_a_group(clerk, new_page):
    visitor, question = Visitor(clerk.server.url), "訪客開汽車來要停在哪裡"
    visitor.post("feedback", {"turn": visitor.say(question)["id"], "helpful": False})
    save(clerk, **PARKING)
    desk = clerk.open(new_page(), "inbox")
    row = desk.locator("main li", has_text=question)
    expect(row).to_contain_text(f"可能就是「{PARKING['title']}」")
    press(row, "加入這筆答覆")
    press(desk, "加入問法")
    expect(row).to_have_count(0)
    assert clerk.entries()[0]["wordings"] == [question]


def test_the_library_names_the_entries_that_a_change_touches(clerk, new_page):
    clerk.upload("圖書.txt", RULES.encode())
    save(clerk, title="小說借多久", articles=[CITED | {"text": "借期為十四日。"}])
    assert checked(clerk) == {}
    desk = clerk.open(new_page(), "library")
    changed = RULES.replace("五冊", "六冊").encode()
    desk.locator("input[type=file]").set_input_files({"name": "圖書.txt", "mimeType": "", "buffer": changed})
    expect(desk.get_by_label("需要重新確認的答覆")).to_contain_text("六冊")
    press(desk, "知道了：小說借多久")
    expect(desk.get_by_label("需要重新確認的答覆")).to_be_hidden()
    press(desk, "移除：圖書室管理規定")
    expect(desk.get_by_role("dialog")).to_contain_text("小說借多久")
