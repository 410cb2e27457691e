from playwright.sync_api import expect

from tests.library.test_replacing import GYM, SHOP
from tests.web.clients import press


def test_an_unrelated_upload_is_asked_about_undone_and_purged(clerk, new_page):
    def upload(text):
        chosen = {"name": "各單位問答.csv", "mimeType": "", "buffer": text.encode()}
        desk.locator("input[type=file]").set_input_files(chosen)

    def first_question():
        return clerk.get("articles", name="各單位問答").json()[0]["article"]

    clerk.upload("各單位問答.csv", SHOP.encode())
    desk = clerk.open(new_page(), "library")
    upload(GYM)
    expect(desk.get_by_text("第一則是「福利站幾點開門？」")).to_be_visible()
    press(desk, "取消")
    upload(GYM)
    press(desk, "取代舊的")
    kept = desk.get_by_role("region", name="舊版與已移除的文件").locator("li", has_text="各單位問答")
    expect(kept).to_contain_text("被取代")
    assert first_question() == "體育館怎麼預約？"
    kept.get_by_role("button", name="復原").dblclick()
    expect(kept).to_contain_text("復原時換下")
    assert first_question() == "福利站幾點開門？"
    upload(GYM)
    expect(desk.get_by_text("尚未匯入")).to_be_visible()
    press(desk, "兩份都保留")
    press(desk, "移除：各單位問答（2）")
    desk.get_by_label("立即永久刪除").check()
    press(desk, "確定移除")
    expect(desk.get_by_text("已移除「各單位問答（2）」")).to_be_visible()
    version = clerk.get("documents").json()["versions"][0]["version"]
    kept.get_by_role("button", name="查看").click()
    expect(desk.get_by_text("請向值星官登記。")).to_be_visible()
    press(desk, "關閉")
    kept.get_by_role("button", name="永久刪除").click()
    press(desk, "確定永久刪除")
    expect(desk.get_by_text("已永久刪除")).to_be_visible()
    expect(kept).to_have_count(0)
    assert clerk.post("versions/undo", {"version": version}).status_code == 404
