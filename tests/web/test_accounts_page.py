"""Accounts and the record in a browser."""

from playwright.sync_api import expect

from adjutant.server.console.accounts.record import Record
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from tests.web.clients import MARKUP, PASSWORD, PHONE, fits, press, secret_of

DRAFT = "import('/console/static/drafts.js').then(({ draft }) => draft('new-account').read())"


def sign_in(page, name, password=PASSWORD):
    sheet = page.locator("#sign-in")
    sheet.get_by_label("帳號").fill(name)
    sheet.get_by_label("密碼").fill(password)
    press(sheet, "登入")


def choose_password(page, password, again=None):
    page.get_by_label("新密碼").fill(password)
    page.get_by_label("再輸入一次").fill(again or password)
    page.get_by_label("再輸入一次").press("Enter")


def signed_in(new_page, clerk, name, **device):
    page = new_page(**device)
    page.goto(f"{clerk.server.url}/console#{name}")
    sign_in(page, clerk.name)
    expect(page.locator("#account")).to_contain_text(clerk.name)
    return page


def test_from_the_secret_to_an_administrator_and_a_clerk(new_console, new_page):
    desk = new_page()
    desk.goto(f"{new_console.url}/console")
    expect(desk.get_by_label("管理密碼")).to_be_focused()
    desk.get_by_label("管理密碼").fill(secret_of(new_console))
    press(desk, "登入")
    desk.get_by_role("link", name="建立第一位管理員").click()
    desk.get_by_label("帳號").fill("林科長")
    choose_password(desk, PASSWORD, "a slip of the finger")
    expect(desk.get_by_text("兩次輸入的新密碼不一樣")).to_be_visible()
    choose_password(desk, "short")
    expect(desk.get_by_text("密碼要有 12 到 128 個字")).to_be_visible()
    choose_password(desk, PASSWORD)
    press(desk, "新增帳號")
    desk.keyboard.type("王小明")
    desk.keyboard.press("Enter")
    temporary = desk.locator("code").inner_text()
    press(desk, "完成")
    expect(desk.get_by_role("button", name="新增帳號")).to_be_focused()
    expect(desk.locator("#no-accounts")).to_be_hidden()

    phone = new_page(**PHONE)
    phone.goto(f"{new_console.url}/console#record")
    sign_in(phone, "王小明", "a guess")
    expect(phone.get_by_text("帳號或密碼不正確")).to_be_visible()
    sign_in(phone, "王小明", temporary)
    choose_password(phone, "今天的午餐是滷肉飯加一顆蛋")
    expect(phone.locator("#pages a")).to_have_text(["待處理", "統計"])
    phone.locator("#account").click()
    press(phone, "變更密碼")
    phone.get_by_label("目前的密碼").fill("今天的午餐是滷肉飯加一顆蛋")
    choose_password(phone, PASSWORD)
    expect(phone.get_by_text("密碼已變更")).to_be_visible()
    expect(phone.get_by_text("所有帳號")).to_have_count(0)

    press(desk, "停用：王小明")
    press(desk, "確定停用")
    expect(desk.locator("li", has_text="已停用")).to_be_focused()
    phone.get_by_role("link", name="統計").click()
    sign_in(phone, "王小明")
    expect(phone.get_by_text("這個帳號已經停用")).to_be_visible()
    press(desk, "改為承辦人：林科長")
    press(desk, "確定改為承辦人")
    expect(desk.get_by_text("是最後一位管理員")).to_be_visible()
    press(desk, "取消")
    press(desk, "啟用：王小明")
    expect(desk.get_by_text("已啟用")).to_be_visible()
    press(desk, "重設密碼：王小明")
    press(desk, "確定重設密碼")
    sign_in(phone, "王小明", desk.locator("code").inner_text())
    expect(phone.get_by_text("您用的是臨時密碼")).to_be_visible()


def test_a_draft_and_a_waiting_request_stay_with_the_clerk_who_began_them(chief, new_page):
    chief.colleague("副科長", administrator=True)
    desk = signed_in(new_page, chief, "account")
    press(desk, "新增帳號")
    desk.keyboard.type("陳")
    desk.keyboard.press("Escape")
    desk.reload()
    press(desk, "新增帳號")
    expect(desk.get_by_role("dialog").get_by_role("textbox")).to_have_value("陳")
    desk.evaluate("localStorage.setItem('adjutant:console', 'ended')")
    press(desk, "新增")
    expect(desk.locator("#sign-in").get_by_label("密碼")).to_be_focused()
    sign_in(desk, "副科長")
    expect(desk.locator("#account")).to_contain_text("副科長")
    assert desk.evaluate(DRAFT) is None
    assert {account["name"] for account in chief.get("accounts").json()} == {"林科長", "副科長"}


def test_signing_out_clears_the_other_tabs_too(chief, new_page):
    desk = signed_in(new_page, chief, "record")
    other = desk.context.new_page()
    other.goto(desk.url)
    expect(other.get_by_text("建立第一位管理員").last).to_be_visible()
    press(desk, "登出")
    expect(other.get_by_role("heading", name="登入管理後台")).to_be_visible()
    expect(other.locator("main li")).to_have_count(0)


def test_the_record_is_read_narrowed_and_exported(chief, new_page):
    record = Record(open_database(Settings(home=chief.server.home)))
    for _ in range(110):
        record.add("王小明", "documents/upload", MARKUP)
    phone = signed_in(new_page, chief, "record", **PHONE)
    rows = phone.locator("main li")
    expect(rows).to_have_count(100)
    expect(rows.last).to_contain_text(f"王小明上傳文件{MARKUP}")
    assert fits(phone)
    press(phone, "顯示更早的紀錄")
    expect(rows).to_have_count(113)
    expect(rows.nth(100)).to_be_focused()
    phone.get_by_role("combobox").select_option("林科長")
    press(phone, "變更")
    expect(rows).to_have_count(1)
    with phone.expect_download() as download:
        press(phone, "匯出紀錄（CSV）")
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].endswith('"林科長","建立第一位管理員","林科長"')
    phone.locator("#account").click()
    expect(phone.get_by_text("您自己")).to_be_visible()
    assert fits(phone)
