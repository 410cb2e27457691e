"""What stands above a field 法規名稱 is kept if it says something, and left out if it is a site's."""

import pytest

from adjutant.library.readers import read
from tests.library.making import written

MENUS = (
    ":::|跳到主要內容|首頁 > 法規查詢|最新消息 法規體系 English|字級：小 中 大|請輸入關鍵字|列印時間：113/01/02 15:04"
)
MENUS += "|全國法規資料庫|法規整編資料截止日：民國 113 年 01 月 05 日|本網站需要啟用 JavaScript。|澄川縣政府"


def articles(folder, above):
    text = f"{above}|法規名稱：學生請假辦法|修正日期：民國110年3月2日|第一條　甲應辦。|第二條　乙應辦。"
    (contents,) = read(written(folder / "a.txt", text.replace("|", "\n")))
    assert (contents.document.name, contents.document.amended) == ("學生請假辦法", "2021-03-02")
    return {article.label: article.text for article in contents.articles}


@pytest.mark.parametrize(
    "note",
    [
        "申請截止日：113年9月30日",
        "請於9月30日前至本系統填報。",
        "收件地點：行政大樓註冊組",
        "實施日期：113年8月1日",
        "9月2日開放報名",
        "僅適用於進修部一年級新生",
        "補助每人500元",
    ],
)
@pytest.mark.parametrize("around", ["{}", MENUS + "|{}|法規內容"])
def test_a_note_is_kept(tmp_path, around, note):
    assert articles(tmp_path, around.format(note)) == {"前言": note, "第一條": "甲應辦。", "第二條": "乙應辦。"}


def test_a_sites_menus_are_not(tmp_path):
    assert list(articles(tmp_path, MENUS)) == ["第一條", "第二條"]
