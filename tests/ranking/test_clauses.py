import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjutant.library.clauses import excerpt, split
from adjutant.library.definitions import authority, short_forms
from adjutant.library.document import Article

LEAVE = (
    "學員有下列情形者，給假：\n一、結婚。\n二、親屬死亡：\n"
    "（一）父母，十日。\n（二）祖父母，三日。\n但演訓期間不給假。\n假單另定之。"
)


def quotes(text):
    return [excerpt(text, clause.spans) for clause in split(text)]


def test_an_item_keeps_its_lead_ins_and_the_proviso_after_its_list():
    assert quotes(LEAVE)[4] == "學員有下列情形者，給假：\n二、親屬死亡：\n（二）祖父母，三日。\n但演訓期間不給假。"
    assert quotes(LEAVE)[-1] == "假單另定之。"


def test_a_lead_in_knows_its_list():
    assert LEAVE[slice(*split(LEAVE)[2].items)] == "（一）父母，十日。\n（二）祖父母，三日。"


def test_a_long_paragraph_splits_into_sentences_but_never_before_a_proviso():
    first, proviso, second = "甲" * 50 + "。", "但" + "乙" * 40 + "。", "丙" * 40 + "。"
    assert quotes(first + proviso + second) == [first + proviso, second]


def test_a_caption_leads_every_clause_and_table_rows_stay_whole():
    row = "品項：" + "長" * 70 + "。" + "句" * 50 + "；週期：一年"
    assert quotes(f"換補\n{row}")[1:] == [f"換補\n{row}"]
    assert quotes("如下：\n┌─┐\n│甲│\n└─┘")[-1] == "┌─┐\n│甲│\n└─┘"


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(["一、", "（一）", "1.", "但", "。", "：", "\n", "\n", " ", "字" * 40, "│", "」"]), max_size=40
    )
)
def test_no_text_is_lost_or_invented(pieces):
    text = "".join(pieces)
    covered = {i for clause in split(text) for span in clause.spans for i in range(*span)}
    assert covered >= {i for i, character in enumerate(text) if not character.isspace()}
    assert all(line in text for each in quotes(text) for line in each.split("\n"))


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("申請案由雲杉訓練中心（以下簡稱雲訓）受理。", {"雲訓": "雲杉訓練中心"}),
        ("尚未結訓之學員，稱為在訓生。", {"在訓生": "尚未結訓之學員"}),
        ("依訓練法（以下簡稱本法）訂定。", {}),
    ],
)
def test_short_forms(text, forms):
    assert short_forms([Article("第 1 條", text)]) == forms


def test_the_authority_is_found_in_its_own_article():
    articles = [Article("第 1 條", "由主管機關定之。"), Article("第 2 條", "本辦法所稱主管機關為訓練處。")]
    assert authority(articles) == (articles[1], "為訓練處")
