"""The Ministry's panel and the history of imports, against a stand-in."""

import pytest
import requests
from playwright.sync_api import expect

from adjutant.settings import Settings
from adjutant.storage.database import open_database
from tests.running import wait_for
from tests.updates.stand_in import STAFF, regulation
from tests.web.clients import MARKUP, PHONE, fits, press


@pytest.fixture
def ministry(_ministry, clerk):
    def forget():
        _ministry.reset()
        with open_database(Settings(home=clerk.server.home)).begin() as connection:
            for table in ("ministry_state", "ministry_regulations", "ministry_files"):
                connection.exec_driver_sql(f"DELETE FROM {table}")

    assert not _ministry.asked, "it was contacted though no clerk asked"
    forget()
    yield _ministry
    _ministry.open.set()
    settled(clerk)
    forget()


def settled(clerk):
    return wait_for(lambda: (status := clerk.get("ministry").json())["running"] is None and status)


def names(clerk):
    library = clerk.get("documents").json()
    return set() if library["sample"] else {document["name"] for document in library["documents"]}


def test_choosing_categories_updating_and_reading_the_changes(clerk, ministry, new_page):
    ministry.orders["B9"] = regulation(MARKUP, "B9")
    page = clerk.open(new_page(), "library")
    panel = page.get_by_role("region", name="全國法規資料庫")
    expect(panel.get_by_label("每週自動更新")).not_to_be_checked()
    press(panel, "選擇類別")
    assert not ministry.asked
    press(page, "下載匯出檔")
    page.get_by_label("搜尋類別").fill("人事")
    expect(page.get_by_role("checkbox", name="後勤目")).to_be_hidden()
    page.get_by_role("checkbox", name="人事目 3 份").check()
    press(page, "預覽變動")
    preview = page.get_by_role("dialog", name="套用前請確認")
    expect(preview.get_by_role("listitem")).to_have_text(["請假法", "考績規則", MARKUP])
    assert not names(clerk)
    press(preview, "確定套用")
    expect(panel).to_contain_text("新增 3 份")
    expect(page.get_by_role("heading", name="請假法", level=2)).to_be_visible()
    expect(panel).to_contain_text("資料可能已過時")
    expect(panel).to_contain_text("民國 113 年 10 月 11 日")

    ministry.amend()
    ministry.open.clear()
    press(panel, "立即更新")
    expect(panel).to_contain_text("正在下載匯出檔")
    page.reload()
    expect(panel).to_contain_text("正在下載匯出檔")
    assert clerk.post("ministry/update", {}).json()["reason"] == "busy"
    assert "十四日" in clerk.server.say("請假法第2條")["text"]
    ministry.open.set()
    expect(panel).to_contain_text("更新 1 份、移除 1 份")
    assert "十五日" in clerk.server.say("請假法第2條")["text"]
    page.set_viewport_size(PHONE["viewport"])
    press(page, "變動紀錄")
    expect(page.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("「請假法」「考績規則」")
    page.get_by_role("dialog").get_by_role("button", name="查看變動").first.click()
    changes = page.get_by_role("dialog", name="條文變動")
    expect(changes.locator("del")).to_have_text("十四")
    expect(changes.locator("ins")).to_have_text("十五")
    expect(changes.locator("summary", has_text="考績規則")).to_contain_text("廢止")
    assert fits(page)
    recorded = ["ministry/update", "ministry/settings", "ministry/update"]
    wait_for(lambda: [action for _, action, _ in clerk.deeds()[-3:]] == recorded, what="the record")
    metrics = requests.get(f"{clerk.server.url}/metrics").text
    assert float(metrics.partition("\nadjutant_ministry_export_age_seconds ")[2].split()[0]) > 30 * 86400


def test_uploaded_exports_and_a_weekly_update_that_fails(clerk, ministry, new_page):
    ministry.date = "2024/11/01"  # after any repeal that the library remembers from the other test
    page = clerk.open(new_page(), "library")
    panel = page.get_by_role("region", name="全國法規資料庫")
    # Even where any other file would go in whole.
    page.get_by_role("region", name="上傳").locator("input").set_input_files(
        [ministry.zip("Law"), ministry.zip("Order")]
    )
    expect(page.get_by_text("已收到匯出檔")).to_be_visible()
    press(panel, "選擇類別")
    page.get_by_role("checkbox", name="示範部").check()
    press(page, "示範部的類別")
    page.get_by_role("checkbox", name="人事目（舊制）").uncheck()
    press(page, "預覽變動")
    press(page, "確定套用")
    expect(panel).to_contain_text("新增 3 份")
    assert names(clerk) == {"請假法", "考績規則", "補給法"} and not ministry.asked

    preview = clerk.post("ministry/preview", {"categories": [STAFF]}).json()
    assert (preview["adding"], preview["leaving"]) == ([], ["補給法"])
    assert clerk.post("ministry/settings", {"categories": [], "plan": preview["plan"]}).json()["reason"] == "changed"
    assert clerk.post("ministry/settings", {"categories": ["示範部"]}).status_code == 404

    ministry.replies["/api/Ch/Order/JSON"] = 200, {}, b"<html>sorry</html>"
    panel.get_by_label("每週自動更新").check()
    expect(panel).to_contain_text("文件庫沒有變動。收到的不是法規的匯出檔")
    status = settled(clerk)
    assert status["checked"] is None and status["next"] > status["failure"]["at"] and len(ministry.asked) == 2
