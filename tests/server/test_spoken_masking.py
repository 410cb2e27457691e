"""Numbers as a recogniser writes them, and the words of a heard message's metadata."""

import json

import pytest

from adjutant.dialogue.manager.hearing import heard_in
from adjutant.server.gate.masking import dictated_as_typed, mask
from adjutant.server.gate.spoken import as_form_answer, storable_metadata
from tests.server.stored import stored_bytes
from tests.spoken import spoken

DICTATED = {
    "0912345678": [
        "零九一二三四五六七八", "〇九幺二三四五六七八", "零九么二三四五六七八", "零九麼兩三四五六七八",
        "零九一二，三四五，六七八", "0912,345,678", "0912, 345, 678", "0、9、1、2、3、4、5、6、7、8",
        "零 九 一 二 三 四 五 六 七 八", "零九一二-345-六七八", "0912。345。678", "09，12，34，56，78",
    ],
    "0223456789": ["零二，二三四五，六七八九", "02之2345之6789"],
    "+886912345678": ["+886,912,345,678"],
    "091234567": ["零九一二三四五六七"],
    "09123456789": ["零九一二三四五六七八九", "0912，345，6789"],
    "A123456789": [
        "A一二三四五六七八九", "A，幺二三，四五六，七八九", "A, 1, 2, 3, 4, 5, 6, 7, 8, 9", "a 123,456,789",
        "Ａ、一二三四五六七八九",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("typed", "number"), [(typed, each) for typed, forms in DICTATED.items() for each in forms])
def test_a_dictated_number_is_masked_in_place_and_can_be_read_as_typed(typed, number):
    assert mask(f"我的是{number}，請回覆。") == f"我的是{'*' * len(number)}，請回覆。"
    assert dictated_as_typed(f"我的是{number}，請回覆。") == f"我的是{typed}，請回覆。"


@pytest.mark.parametrize(
    ("before", "number", "after"),
    [
        ("A開頭，", "一二三四五六七八九", "。"),
        ("身分證字號是欸", "123456789", ""),
        ("我的身份證，", "二二三，四五六，七八九", ""),
        ("電話是", "二三四五，六七八九", ""),
        ("手機", "九一二，三四五，六七八", ""),
        ("電話是", "0，223，456，789", ""),
        ("", "零，二二三，四五六，七八九", ""),
        ("", "0，912，345，678", ""),
        ("", "0，2，2345，6789", ""),
        ("", "0223456789", "一直打不通"),
        ("", "零九一二，三四五，六七八", "一直打不通"),
        ("", "A123456789", "兩天前報到"),
        ("星期一", "0912345678", ""),
        ("為什麼", "零九么二三四五六七八", "不通"),
        ("", "0912345678", "，3天內回"),
        ("", "(02)2310-1200", "，3天內回"),
        ("", "0910-120045", "週末可以打"),
        ("", "0910，1200，45", "請回電"),
        ("", "09，12，30，11，22", "號碼沒換"),
    ],
)
def test_a_dictated_number_is_told_from_the_words_beside_it(before, number, after):
    assert mask(before + number + after) == before + "*" * len(number) + after


@pytest.mark.parametrize(
    "text",
    [
        "第一、二、三、四、五、六、七、八、九、十條",
        "第101、102、103、104條之1",
        "第一零二、一零三、一零四、一零五條",
        "二零零九、二零一零、二零一一年",
        "一零九、一一零、一一一、一一二年",
        "二〇二五年三月一日到二〇二六年一月三十一日",
        "05-01、05-02、05-03、05-04",
        "05.01、05.02、05.03",
        "08:30、09:30、10:30",
        "0800、0900、1000、1100",
        "0900-1200，3天",
        "上班時間0800-1700，一天可以請幾小時",
        "0600、0800，一天兩次",
        "0800-1700兩天都要嗎",
        "0603-0616，14天",
        "3月 05、06、07、08、09 日",
        "09、10、11、12、13號",
        "台內役字第 09200814443 號令",
        "級距是0，200，250，300嗎",
        "扣0、20、30、40、50分",
        "100, 0, 300, 250, 200",
        "0 200 250 300",
        "0、5、10、15、20、25",
        "0，90，180，270度",
        "預算1,023,456,789元",
        "方案A，100,000,000元",
        "補償金是一百二十三萬四千五百六十七元",
        "身分證是2025-03-01換的，怎麼辦",
    ],
)
def test_lists_dates_and_sums_stay(text):
    assert mask(text) == text


def test_confidences_line_up_with_the_masked_text():
    said = "電話0912，345，678，台北到台南"
    metadata = spoken(said, doubted=[len(said) - 2])
    stored = storable_metadata(metadata, said, masked := mask(said))
    assert "".join(word["text"] for word in stored["asr_words"]) == masked
    stations = [
        {"entity": name, "start": masked.index(name), "end": masked.index(name) + 2} for name in ("台北", "台南")
    ]
    assert heard_in(masked, {}, stations, stored) == heard_in(said, {}, stations, metadata)
    assert heard_in(masked, {}, stations, stored)["台南"] < 0.5 < heard_in(masked, {}, stations, stored)["台北"]


@pytest.mark.parametrize(
    "words",
    [
        [{"text": piece, "confidence": 1} for piece in ("0912", "345", "678")],
        [{"text": "問", "confidence": "0912", "word": "345", "next": ["678"]}],
        ["0912", "345", "678"],
        {"0912": "345"},
    ],
)
def test_nothing_but_the_messages_own_words_is_kept(words):
    kept = json.dumps(storable_metadata({"asr_words": words}, "問題", "問題"))
    assert not any(piece in kept for piece in ("0912", "345", "678"))


@pytest.mark.parametrize(
    ("heard", "personal", "answer"),
    [("王小明。", True, "王小明"), ("2。", False, "2"), ("可以改嗎？", False, "可以改嗎？"), ("。", False, "。")],
)
def test_a_forms_answer_loses_the_recognisers_full_stop(heard, personal, answer):
    assert as_form_answer(heard, personal) == answer


def test_no_piece_of_a_heard_number_reaches_an_action_or_the_disk(echo):
    text = "tracker 我的手機是零九捌，不對，是零九五七，四六三，八二六。" + "請問婚假有幾天？" * 20
    state = json.loads(echo.say(text, metadata=spoken(text))["text"])
    message = state["latest_message"]
    assert "".join(word["text"] for word in message["metadata"]["asr_words"]) == message["text"].replace(" ", "")
    for piece in "五七四六三":
        assert piece not in json.dumps(state, ensure_ascii=False)
    assert "四六三".encode() not in stored_bytes(echo.home)


@pytest.mark.parametrize(
    ("heard", "taken"), [("#0000000b", "＃0000000b"), ("/restart", "／restart"), ("乙。", "#0000000b")]
)
def test_heard_words_choose_by_title_and_never_as_a_payload(echo, heard, taken):
    echo.say("clarify", sender := f"hears {heard}")
    assert echo.say(heard, sender, spoken(heard))["text"] == f"2: {taken}"
