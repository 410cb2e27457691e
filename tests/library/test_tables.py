# One case a line reads better than wrapped ones.
# ruff: noqa: E501
import openpyxl
import pytest
from openpyxl.styles import Font

from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable
from tests.library.making import split, written


def reading(path):
    """Each article as `heading/label=text`, and the kinds of warning."""
    (contents,) = read(path)
    articles = [f"{a.heading}/{a.label}={a.text}".lstrip("/").replace("\n", "¶") for a in contents.articles]
    return "|".join(articles), " ".join(warning.kind for warning in contents.warnings)


@pytest.mark.parametrize(
    ("rows", "articles", "warnings"),
    [
        ("類別,問題,答案|軍官,婚假幾天？,十四日。|士兵,婚假幾天？,八日。", "軍官/軍官 婚假幾天？=十四日。|士兵/士兵 婚假幾天？=八日。", ""),
        ("軍官,婚假幾天？,十四日。|士兵,婚假幾天？,八日。", "軍官/軍官 婚假幾天？=十四日。|士兵/士兵 婚假幾天？=八日。", ""),
        ("問題,答案,對象|婚假幾天？,十四日。,軍官|,八日。,士兵", "婚假幾天？=十四日。¶對象：軍官|婚假幾天？（2）=八日。¶對象：士兵", ""),
        ("問題,答案|婚假幾天？,十四日。|婚假幾天？,八日。", "婚假幾天？=十四日。|婚假幾天？（2）=八日。", "repeated_question"),
        ("問題,答案|婚假幾天？,八日。|婚假幾天？,八日。", "婚假幾天？=八日。", ""),
        ("問題,答案|帶什麼？,證件。|,印章。", "帶什麼？=證件。¶印章。", ""),
        ("編號,問題,答案|1,帶什麼？,證件。|2,,十時熄燈。", "帶什麼？=證件。|第 1 段=十時熄燈。", ""),
        ("問題,軍官,士兵|婚假幾天？,14日,8日|旅費多少？,,300", "婚假幾天？=軍官：14日¶士兵：8日|旅費多少？=士兵：300", ""),
        ("類別,問題,答案|軍官,加給多少？,五千。|,伙食費多少？,三千。", "軍官/加給多少？=五千。|伙食費多少？=三千。", "empty_first_cell"),
        ("問題,答案|軍官,|婚假幾天？,14日|士兵,|婚假幾天？,8日", "軍官/軍官 婚假幾天？=14日|士兵/士兵 婚假幾天？=8日", ""),
        ("問題,答案|去哪領？,二樓。|去哪還？,同上", "去哪領？=二樓。|去哪還？=二樓。", ""),
        ("對象,項目,金額|軍官,加給,50|,伙食,30", "加給=對象：軍官；項目：加給；金額：50|伙食=項目：伙食；金額：30", "empty_first_cell"),
        ("對象,項目,金額|軍官,加給,50|〃,伙食,30", "加給=對象：軍官；項目：加給；金額：50|伙食=對象：軍官；項目：伙食；金額：30", ""),
        ("對象,項目,金額|軍官,,|,加給,50|士兵,伙食,30", "加給=軍官；項目：加給；金額：50|伙食=對象：士兵；項目：伙食；金額：30", ""),
        ("假別,日數|事假,|婚假,8|公假,|病假,30", "事假=假別：事假|婚假=假別：婚假；日數：8|公假=假別：公假|病假=假別：病假；日數：30", "lone_cell"),
        ("假別,日數|一、軍官,|婚假,14|二、士兵,|喪假,8", "婚假=一、軍官；假別：婚假；日數：14|喪假=二、士兵；假別：喪假；日數：8", ""),
        ("如何請假,向連長提出|怎麼銷假,向值星官報告|會客地點,大門", "如何請假=向連長提出|怎麼銷假=向值星官報告|會客地點=大門", ""),
        ("會客地點,大門|如何請假,向連長提出|怎麼銷假,向值星官報告", "會客地點=大門|如何請假=向連長提出|怎麼銷假=向值星官報告", "no_header"),
        ("雨衣,二樓庫房|水壺,一樓庫房", "雨衣=雨衣：二樓庫房|水壺=水壺：一樓庫房", "no_header"),
        ("雨衣,二樓庫房", "雨衣=雨衣：二樓庫房", ""),
        ("地點,二樓|開放時間,8時|電話,123", "地點=地點：二樓|開放時間=開放時間：8時|電話=電話：123", ""),
        ("雨衣,庫房,補給士|水壺,庫房,班長", "雨衣=雨衣：庫房；補給士|水壺=水壺：庫房；班長", ""),
        ("裝備,存放地點|雨衣,庫房", "雨衣=裝備：雨衣；存放地點：庫房", ""),
        ("車種,月費|汽車,300|公務車,另議", "汽車=車種：汽車；月費：300|公務車=車種：公務車；月費：另議", ""),
        ("假別,要證明？|病假,要", "病假=假別：病假；要證明？：要", ""),
        ("場所,軍官,士兵|泳池,可,不可", "泳池=場所：泳池；軍官：可；士兵：不可", "guessed_header"),
        ("假別,日數|婚假,8||項目,金額|旅費,300", "婚假=假別：婚假；日數：8|旅費=項目：旅費；金額：300", ""),
        ("假別,日數|婚假,8||公假,不限|病假,30", "婚假=假別：婚假；日數：8|公假=假別：公假；日數：不限|病假=假別：病假；日數：30", ""),
        ("獎金表|單位：千元|項目,金額|績優,35", "第 1 段=單位：千元|績優=項目：績優；金額：35；單位：千元", ""),
        ("# Source: survey, 2024|問題,答案|去哪領？,二樓。|# end", "去哪領？=二樓。", "comment"),
        ("#,問題,答案|#1,去哪領？,二樓。", "去哪領？=二樓。", ""),
        ("#問題,答案|#號鍵在哪？,右下。", "#號鍵在哪？=右下。", ""),
        ('單位,電話|總機,="0223"', "總機=單位：總機；電話：0223", ""),
    ],
)  # fmt: skip
def test_a_sheet_says_no_more_and_no_less_than_its_file(tmp_path, rows, articles, warnings):
    assert reading(written(tmp_path / "a.csv", rows.replace("|", "\n"))) == (articles, warnings)


@pytest.mark.parametrize(
    "rows", ["表|項目,金額,期限|加給,5,000,一年", "問題,答案|去哪領？,二樓。|幾點？,九時,假日十時。"]
)
def test_a_row_wider_than_its_header_is_refused(tmp_path, rows):
    with pytest.raises(Unreadable, match="line 3 has"):
        read(written(tmp_path / "a.csv", rows.replace("|", "\n")))


def test_a_workbook_marks_its_header_and_its_merged_question(tmp_path):
    book = openpyxl.Workbook()
    for row in (["縣市", "營區"], ["新竹", "湖口"]):
        book.active.append(row)
    book.active["A1"].font = book.active["B1"].font = Font(bold=True)
    other = book.create_sheet("問答")
    for row in (["問題", "答案"], ["帶什麼？", "證件。"], [None, "印章。"]):
        other.append(row)
    other.merge_cells("A2:A3")
    book.save(tmp_path / "a.xlsx")
    assert reading(tmp_path / "a.xlsx") == ("Sheet/新竹=縣市：新竹；營區：湖口|問答/帶什麼？=證件。¶印章。", "")


@pytest.mark.parametrize(
    ("rows", "text", "warnings"),
    [
        ("假別>軍官>士兵|婚假>>8|事假>5>", "假別：婚假；士兵：8¶假別：事假；軍官：5", ""),
        (">軍官>士兵|婚假>>8|事假>5>2", "婚假；士兵：8¶事假；軍官：5；士兵：2", ""),
        (">軍官>士兵|婚假>>8|事假>5>", "婚假；士兵：8¶事假；軍官：5", ""),
        (">假別>軍官>士兵|>婚假>>8", "假別：婚假；士兵：8", ""),
        ("假別>>軍官>士兵|陪產檢及陪產假>7>5|婚假>>14>8", "假別：陪產檢及陪產假；軍官：7；士兵：5¶假別：婚假；軍官：14；士兵：8", ""),
        ("假別>>軍官>士兵|陪產檢及陪產假>7>5|婚假>>>8", "假別：陪產檢及陪產假；軍官：7；士兵：5¶假別：婚假；士兵：8", ""),
        ("適用假別>軍官>士兵|婚假>>14", "適用假別 軍官 士兵¶婚假 14", "uneven_tabs"),
        ("軍官>士兵|婚假>14>8|事假>5>2", "軍官 士兵¶婚假 14 8¶事假 5 2", "uneven_tabs"),
        ("假別>軍官>士兵|婚假>可>可|事假>>|病假>可>否||公假>否>可", "假別：婚假；軍官：可；士兵：可¶假別：事假¶假別：病假；軍官：可；士兵：否¶假別：公假；軍官：否；士兵：可", ""),
        ("假別>軍官>士兵|婚假>14>8||項目>金額>期限|旅費>300>一年", "假別：婚假；軍官：14；士兵：8¶項目：旅費；金額：300；期限：一年", ""),
        ("身分>罰款>|>圖書>期刊|軍官>5>10", "身分：軍官；罰款 圖書：5；罰款 期刊：10", ""),
        ("對象>項目>金額|軍官>加給>50|>伙食>30", "對象：軍官；項目：加給；金額：50¶項目：伙食；金額：30", "empty_first_cell"),
        ("承辦>王君>分機>123|主管>李君", "承辦 王君 分機 123¶主管 李君", ""),
    ],
)  # fmt: skip
def test_a_value_between_tabs_stays_under_its_header(tmp_path, rows, text, warnings):
    path = written(tmp_path / "a.txt", "第一條　如下：\n" + rows.replace("|", "\n").replace(">", "\t"))
    assert reading(path) == (f"第一條=如下：¶{text}", warnings)


def test_the_shared_tables(shared):
    folder = shared / "inputs" / "misread"
    assert "慰勞假；士官：7日；士兵：3日¶假別：事假；軍官：5日；士兵：2日" in reading(folder / "tabs_empty.txt")[0]
    assert "慰勞假；士官：7日；士兵：3日¶事假；軍官：5日；士兵：2日" in reading(folder / "tabs_shift.txt")[0]
    assert split(folder / "dup.csv")[1] == {"軍官 婚假可以請幾天？": "十四日。", "士兵 婚假可以請幾天？": "八日。"}
    assert list(split(folder / "headerless_faq.csv")[1].values()) == ["向連長提出", "向營長提出", "大門會客室"]
    assert split(folder / "blankfirst.csv")[1]["伙食費"] == "項目：伙食費；金額：3000"


@pytest.mark.parametrize(
    ("source", "text", "warnings"),
    [
        ("八日[^1]。\n\n[^1]: 限初婚。", "八日[^1]。¶[^1]: 限初婚。", ""),
        ("八日。\n\n[註]: 限初婚", "八日。¶[註]: 限初婚", ""),
        ("[八日](限初婚)，見[附件](附件.pdf)及[網站][1]。\n\n[1]: https://example.org", "[八日](限初婚)，見附件及網站。", ""),
        ("|假別|日數|\n|-|-|\n|婚假|8|限初婚|", "假別：婚假；日數：8", "extra_cells"),
    ],
)  # fmt: skip
def test_markdown_loses_no_words_unnoticed(tmp_path, source, text, warnings):
    assert reading(written(tmp_path / "a.md", f"# 指南\n## 婚假\n{source}")) == (f"婚假={text}", warnings)


def test_front_matter_names_a_text_file_and_does_not_answer(tmp_path):
    path = written(tmp_path / "a.txt", "---\r\ntitle: 旁聽規則\r\nstatus: active\r\n---\r\n第一條　甲。")
    assert split(path) == ("旁聽規則", {"第一條": "甲。"})
