"""The console in a browser, beside the web chat, on the regulations project."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.web.clients import DESKTOP, MARKUP, PHONE, Visitor, ask, fits, press, secret_of


def test_the_whole_loop(clerk, new_page):
    """Ask, be declined, correct it in the console, ask again, be answered; then undo it."""
    server, question = clerk.server, "想吞雲吐霧要躲去哪個角落"
    phone = new_page(**PHONE)
    phone.goto(server.public_url)
    expect(ask(phone, question)).to_contain_class("no_answer")

    desk = new_page()
    desk.goto(f"{server.url}/console")
    desk.get_by_label("管理密碼").fill("not the secret")
    press(desk, "登入")
    expect(desk.get_by_text("密碼不正確")).to_be_visible()
    desk.get_by_label("管理密碼").fill(secret_of(server))
    press(desk, "登入")
    row = desk.locator("main li", has_text=question)
    press(row, "看對話")
    expect(desk.get_by_role("dialog").locator(".said")).to_contain_text(question)
    press(desk, "關閉")
    press(row, "答覆")
    press(desk, "指定條文")
    press(desk, "加入條文")
    desk.get_by_label("搜尋條文").fill("吸菸區")
    press(desk, "搜尋")
    press(desk, "選這條：雲杉訓練中心生活與裝備管理規定 第 7 條")
    desk.get_by_label("吸菸應於休息時間").check()
    press(desk, "加入這條")
    press(desk, "儲存")
    expect(desk.get_by_role("dialog").locator(".card")).to_contain_text("吸菸區")
    press(desk, "完成")
    expect(row).to_have_count(0)

    card = ask(phone, question).locator(".card")
    expect(card.locator("cite")).to_have_text("雲杉訓練中心生活與裝備管理規定 第 7 條")
    expect(card).to_contain_text("指定之吸菸區")

    desk.get_by_role("link", name="本單位答覆").click()
    press(desk, f"撤銷：{question}")
    expect(desk.get_by_text("已撤銷這筆答覆")).to_be_visible()
    press(phone, "新對話")
    press(phone, "清除並開始")
    expect(ask(phone, question)).to_contain_class("no_answer")
    desk.get_by_role("link", name="待處理").click()
    expect(row).to_be_visible()


def test_thumbs_down_leads_to_the_inbox_and_to_an_answer_of_the_units_own(clerk, new_page):
    question = "誰決定勤務支援的優先順序"
    phone = new_page(**PHONE)
    phone.goto(clerk.server.url)
    press(phone, question)
    press(phone, "不是這個")
    expect(phone.locator(".reply")).to_have_count(2)
    desk = clerk.open(new_page(), "inbox")
    row = desk.locator("main li", has_text=question)
    expect(row).to_contain_text("按了 👎 1")
    press(row, "答覆")
    press(desk, "自訂答覆")
    desk.get_by_label("答覆內容").fill(MARKUP)
    # The session ends while the clerk is writing, and nothing is lost.
    desk.evaluate("localStorage.setItem('adjutant:console', 'ended')")
    press(desk, "儲存")
    desk.get_by_label("管理密碼").fill(secret_of(clerk.server))
    press(desk, "登入")
    expect(desk.get_by_text("已儲存")).to_be_visible()
    reply = ask(phone, question)
    expect(reply).to_contain_text("本單位自訂答覆")
    expect(reply.locator("blockquote")).to_have_text(MARKUP)
    press(desk.get_by_role("dialog"), "復原")
    expect(desk.get_by_label("答覆內容")).to_be_visible()
    assert clerk.entries() == []


def test_the_clerk_takes_a_name_out_of_a_wording(clerk, new_page):
    visitor = Visitor(clerk.server.url)
    visitor.post("feedback", {"turn": visitor.say("陳大文可以養鸚鵡嗎")["id"], "helpful": False})
    desk = clerk.open(new_page(**PHONE), "inbox")
    row = desk.locator("main li", has_text="養鸚鵡")
    press(row, "答覆")
    expect(desk.get_by_text("其他使用者看不到")).to_be_visible()
    expect(desk.get_by_label("標題")).to_be_empty()
    desk.get_by_label("其他問法").fill("可以養鸚鵡嗎")
    assert fits(desk)
    press(desk, "自訂答覆")
    desk.get_by_label("答覆內容").fill("不可以。")
    press(desk, "儲存")
    press(desk, "回覆正確，結案")
    expect(row).to_have_count(0)
    assert [entry["wordings"] for entry in clerk.entries()] == [["可以養鸚鵡嗎"]]


def test_the_clerk_sees_and_edits_whom_an_entry_is_for(clerk, new_page):
    visitor, question = Visitor(clerk.server.url), "烏龜要寄放在哪"
    visitor.say("我是替代役")
    visitor.post("feedback", {"turn": visitor.say(question)["id"], "helpful": False})
    desk = clerk.open(new_page(), "inbox")
    press(desk.locator("main li", has_text=question), "答覆")
    expect(desk.get_by_label("替代役", exact=True)).to_be_checked()
    desk.get_by_label("標題").fill("寵物寄放")
    press(desk, "自訂答覆")
    desk.get_by_label("答覆內容").fill("值星室。")
    press(desk, "儲存")
    expect(desk.get_by_role("dialog").locator(".card")).to_contain_text("值星室")
    press(desk, "完成")
    desk.get_by_role("link", name="本單位答覆").click()
    press(desk, "修改：寵物寄放")
    desk.get_by_label("軍校生").check()
    press(desk, "儲存")
    expect(desk.locator("main li")).to_contain_text("適用：替代役／軍校生")
    assert clerk.entries()[0]["title"] == "寵物寄放"


def test_the_clerk_confirms_an_entry_whose_article_has_changed(clerk, new_page):
    rules, question = "洗衣規定\n第一條 衣物每週一上午收件。\n第二條 衣物每週三下午取件。", "髒衣服哪天交"
    clerk.upload("洗衣.txt", rules.encode())
    clerk.post("entries/save", {"title": question, "articles": [{"document": "洗衣規定", "article": "第一條"}]})
    clerk.upload("洗衣.txt", rules.replace("週一", "週二").encode())
    desk = clerk.open(new_page(**PHONE), "entries")
    expect(desk.get_by_text("有 1 筆答覆已停止回答")).to_be_visible()
    press(desk, f"修改：{question}")
    expect(desk.get_by_role("dialog")).to_contain_text("每週二")
    assert fits(desk)
    press(desk, "仍然正確，改引用整條")
    press(desk, "儲存")
    expect(desk.get_by_text("沒有作用")).to_have_count(0)
    expect(desk.get_by_text("已停止回答")).to_be_hidden()
    assert "每週二" in clerk.server.say(question)["text"]


def test_clicking_twice_undoes_one_entry_and_each_can_be_brought_back(clerk, new_page):
    questions = ["可以養貓嗎", "可以養狗嗎", "可以養魚嗎"]
    for question in questions:
        clerk.post("entries/save", {"title": question, "text": "不可以。"})
    before = [entry["id"] for entry in clerk.entries()]
    desk = clerk.open(new_page(), "entries")
    for question, count in (("可以養魚嗎", 2), ("可以養狗嗎", 1)):
        box = desk.get_by_label(f"撤銷：{question}").bounding_box()
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        desk.mouse.dblclick(*point)
        expect(desk.get_by_label(f"復原：{question}")).to_be_visible()
        desk.mouse.click(*point)
        expect(desk.get_by_label("撤銷：")).to_have_count(count)
        assert len(clerk.entries()) == count
    press(desk, "復原：可以養魚嗎")
    expect(desk.get_by_label("撤銷：")).to_have_count(2)
    press(desk, "已撤銷")
    expect(desk.get_by_label("撤銷：")).to_have_count(0)
    press(desk, "復原：可以養狗嗎")
    expect(desk.get_by_label("撤銷：可以養狗嗎")).to_be_visible()
    assert [entry["id"] for entry in clerk.entries()] == before


def test_trying_a_question_and_adding_slang(clerk, new_page):
    desk = clerk.open(new_page(), "trial")
    desk.get_by_label("要試的問題").fill("軍官的囍囍幾天")
    press(desk, "試問")
    expect(desk.get_by_text("問時間（when）")).to_be_visible()
    expect(desk.get_by_text("軍官：人員")).to_be_visible()
    assert desk.locator(".ranking").count() >= 2
    press(desk, "更正這題")
    press(desk, "俗稱")
    desk.get_by_label("使用者的說法").fill("囍囍")
    desk.get_by_label("文件裡的用語").fill("婚假、結婚")
    press(desk, "儲存")
    press(desk, "完成")
    expect(desk.locator("main .tag").get_by_text("婚假", exact=True)).to_be_visible()
    expect(desk.locator(".ranking li").first).to_contain_text("婚假")


def test_hidden_rows_are_reported_as_such(clerk, new_page, tmp_path):
    book = openpyxl.Workbook()
    for row in (["問題", "答案"], ["何時收件？", "每週一。"], ["何時取件？", "每週三。"]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "收件問答.xlsx")
    desk = clerk.open(new_page(), "library")
    desk.locator("input[type=file]").set_input_files(tmp_path / "收件問答.xlsx")
    expect(desk.get_by_text("隱藏或被篩選掉的列沒有收錄")).to_be_visible()


def test_the_library(clerk, new_page):
    def upload(name, text):
        desk.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": text.encode()})

    desk = clerk.open(new_page(), "library")
    expect(desk.get_by_text("文件庫是空的")).to_be_visible()
    upload("壞掉.docx", "不是 Word 檔")
    expect(desk.get_by_text("檔案已損壞")).to_be_visible()
    upload("舊.txt", "洗衣規定\n第一條 每週一收件。\n第二條 每週三取件。")
    expect(desk.get_by_text("已新增：洗衣規定")).to_be_visible()
    upload("新.txt", f"洗衣規定\n第一條 每週二收件。\n第二條 {MARKUP}")
    press(desk, "取代舊的")
    expect(desk.get_by_text("已更新：洗衣規定")).to_be_visible()
    press(desk, "查看切分：洗衣規定")
    expect(desk.locator(".clause")).to_have_text(["每週二收件。", MARKUP])
    press(desk, "關閉")
    assert all("洗衣" in question for question in Visitor(clerk.server.url).post("session", {}).json()["questions"])
    press(desk, "移除：洗衣規定")
    press(desk, "確定移除")
    expect(desk.get_by_text("文件庫是空的")).to_be_visible()


def test_a_users_markup_stays_text_and_can_be_dismissed(clerk, new_page):
    visitor = Visitor(clerk.server.url)
    visitor.post("feedback", {"turn": visitor.say(MARKUP)["id"], "helpful": False})
    desk = clerk.open(new_page(), "inbox")
    row = desk.locator("main li", has_text="onerror")
    press(row, "看對話")
    expect(desk.locator(".said")).to_contain_text(MARKUP)
    expect(desk.locator("main, dialog").locator("img, b")).to_have_count(0)
    press(desk, "關閉")
    press(row, "結案")
    expect(row).to_have_count(0)
    press(desk, "復原")
    expect(row).to_be_visible()


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_every_page_fits_and_the_charts_export(clerk, new_page, device, scheme):
    clerk.server.talk("軍官婚假幾天", "不是這個")
    page = clerk.open(new_page(**device, color_scheme=scheme), "inbox")
    for name, content in (
        ("待處理", "人次"),
        ("本單位答覆", "還沒有"),
        ("文件庫", "查看切分"),
        ("統計", "累計到第二輪"),
    ):
        page.get_by_role("link", name=name).click()
        expect(page.locator("main")).to_contain_text(content)
        assert fits(page), name
    assert page.locator(".day .series-answer").last.bounding_box()["height"] > 0
    with page.expect_download() as download:
        press(page, "匯出對話（CSV）")
    assert "軍官婚假幾天" in download.value.path().read_text("utf-8-sig")
