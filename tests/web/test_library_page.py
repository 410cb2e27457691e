"""The library and the try-it box in a browser, as a clerk uses them from day to day."""

from filelock import FileLock
from playwright.sync_api import expect

from tests.web.clients import PHONE, fits, press

LAUNDRY = "洗衣規定\n第一條 每週一收件。\n第二條 每週三取件。"
# Stands in for the entries' notices. The check of answers ends only when the test says so.
NOTICES = """
const line = (text) => Object.assign(document.createElement("p"), { textContent: text });
export const dependentsOf = async (name) => line(`有答覆用到${name}`);
export const changedAnswers = () => new Promise((done) => (window.checks ??= []).push((text) => done(line(text))));
"""


def choose(page, *files):
    chosen = [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files]
    page.locator("input[type=file]").set_input_files(chosen)


def go(page, title):
    page.get_by_role("link", name=title, exact=True).click()


def test_an_uploads_progress_result_and_question_outlast_the_page(clerk, new_page):
    desk = clerk.open(new_page(), "library")
    expect(desk.get_by_text("不必登入就能讀到上傳文件的全部內容")).to_be_visible()
    with FileLock(clerk.server.home / "import.lock"):
        choose(desk, ("舊.txt", LAUNDRY), ("新.txt", LAUNDRY.replace("週一", "週二")))
        expect(desk.get_by_text("等候另一項變更完成")).to_be_visible()
        expect(desk.get_by_text("已收到，等候匯入")).to_be_visible()
        desk.reload()
        expect(desk.get_by_role("progressbar")).to_have_count(2)
        expect(desk.get_by_role("button", name="取消")).to_have_count(0)
        go(desk, "統計")
    expect(desk.locator("#news")).to_contain_text("「新.txt」沒有匯入")
    go(desk, "文件庫")
    expect(desk.get_by_text("已新增：洗衣規定")).to_be_visible()

    elsewhere = clerk.open(new_page(**PHONE), "library")
    expect(elsewhere.get_by_text("這個瀏覽器裡沒有這個檔案")).to_be_visible()
    assert fits(elsewhere)

    desk.reload()
    expect(desk.get_by_text("「洗衣規定」（2 則，上傳自「舊.txt」）")).to_be_visible()
    press(desk, "取代舊的")
    expect(desk.get_by_role("button", name="取消")).to_have_count(0)
    expect(desk.get_by_text("已更新：洗衣規定")).to_be_visible()
    assert "週二" in clerk.get("articles", name="洗衣規定").text
    press(desk, "知道了：舊.txt")
    expect(desk.locator(".upload")).to_have_count(1)
    desk.reload()
    press(desk.locator(".upload"), "復原")
    expect(desk.locator(".upload")).to_have_count(0)
    assert "週一" in clerk.get("articles", name="洗衣規定").text


def test_a_file_that_did_not_arrive_can_be_sent_again_after_a_reload(clerk, new_page):
    desk = clerk.open(new_page(), "library")
    desk.route("**/documents/upload?*", lambda route: route.abort(), times=1)
    choose(desk, ("洗衣.txt", LAUNDRY))
    expect(desk.get_by_text("沒有傳送成功。連不上系統")).to_be_visible()
    desk.reload()
    press(desk, "重新上傳")
    expect(desk.get_by_role("button", name="查看切分：洗衣規定")).to_be_visible()
    desk.reload()
    expect(desk.locator(".upload")).to_contain_text(["已新增：洗衣規定"])


def test_a_removal_names_what_depends_on_it_and_shows_its_state_in_the_list(clerk, new_page):
    clerk.upload("洗衣.txt", LAUNDRY.encode())
    clerk.upload("門禁.txt", "門禁規定\n第一條 二十二時關門。".encode())
    desk = new_page()
    desk.route("**/entry-notices.js", lambda route: route.fulfill(body=NOTICES, content_type="text/javascript"))
    clerk.open(desk, "library")
    press(desk, "移除：洗衣規定")
    expect(desk.get_by_role("dialog")).to_contain_text("有答覆用到洗衣規定")
    with FileLock(clerk.server.home / "import.lock"):
        press(desk, "確定移除")
        expect(desk.get_by_role("dialog")).to_have_count(0)
        expect(desk.locator("main li", has_text="洗衣規定").first).to_contain_text("移除中…")
    expect(desk.locator("main li", has_text="門禁規定").first).to_be_focused()
    desk.evaluate("checks[1]('第二次檢查'); checks[0]('第一次檢查')")
    expect(desk.get_by_text("次檢查")).to_have_text(["第二次檢查"])


def test_a_documents_articles_are_found_by_number(clerk, new_page):
    articles = "".join(f"\n第 {number} 條 規定之內容。" for number in [*range(1, 17), "16-1", *range(17, 24)])
    clerk.upload("長.txt", f"長篇規定{articles}".encode())
    desk = clerk.open(new_page(), "library")
    press(desk, "查看切分：長篇規定")
    for typed, label in (("第二十三條", "第 23 條"), ("第16條之1", "第 16-1 條")):
        desk.get_by_label("輸入條號或關鍵字").fill(typed)
        expect(desk.get_by_role("dialog").locator("h3")).to_have_text([label])


def test_a_trials_options_are_followed_for_several_turns(clerk, new_page):
    before = clerk.messages()
    phone = clerk.open(new_page(**PHONE), "trial")
    phone.get_by_label("要試的問題").fill("婚假幾天")
    phone.reload()
    press(phone, "試問")
    options, replies = phone.get_by_role("group", name="選項"), phone.locator(".reply")
    options.get_by_role("button", name="軍官").click()
    expect(replies.nth(1).locator("cite").first).to_contain_text("軍官士官請假規定")
    expect(replies.nth(1)).to_be_focused()
    phone.get_by_label("接著問").fill("那喪假呢")
    press(phone, "送出")
    expect(replies.nth(2)).to_contain_text("喪假")
    expect(phone.get_by_text("這是單獨問「")).to_contain_text("喪假幾天")
    press(options, "不是這個")
    expect(replies).to_have_count(4)
    assert fits(phone) and clerk.messages() == before
    press(phone, "試問")
    expect(replies).to_have_count(1)


def test_many_results_are_cleared_at_once(clerk, new_page):
    desk = clerk.open(new_page(), "library")
    choose(desk, *((f"{number}.docx", "不是 Word 檔") for number in range(3)))
    expect(desk.get_by_text("檔案已損壞")).to_have_count(3)
    press(desk, "清除所有已結束的")
    expect(desk.locator(".upload")).to_have_count(0)
    assert clerk.get("uploads").json() == []
