"""What travellers say and recognisers write, on the sample timetable, from Thursday 2026-01-01 at 10:00."""

import unicodedata

import pytest
from railway.sources import SAMPLE, read_network
from railway.wording import PROJECT

from adjutant.understanding.examples import read_examples
from adjutant.understanding.lexicon import read_lexicon
from tests.railway.desk import Desk, talk

ROUTE, FRIDAY = "台北到台中", "2026/1/2（五）"

pytestmark = pytest.mark.usefixtures("thursday")


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        *[
            (words, "20:00 以後")
            for words in ("8 p m", "pm 8", "晚上8點整", "晚上 8 o'clock", "不早於晚上八點", "晚上的，八點")
        ],
        *[(words, "20:30 以後") for words in ("830pm", "晚上8:30分", "晚上 八 點 三 十 分", "8.30 PM", "晚上八點兩刻")],
        *[(words, "07:55 以後") for words in ("八點少五分", "還差五分就八點", "7點 55")],
        ("八點過一刻", "08:15 以後"),
        ("將近十點", "09:30 至 10:30 "),
        ("不晚於九點", "09:00 以前"),
        ("早上九點不對八點", "08:00 以後"),
        ("晚上九點,呃,我是說八點", "20:00 以後"),
    ],
)
def test_an_hour(words, hours):
    assert talk(f"明天{words}，{ROUTE}").text.startswith(f"{FRIDAY}{ROUTE}，{hours}出發")


@pytest.mark.parametrize(
    ("now", "words", "heading"),
    [
        ("02T18:00", "等一下八點", "20:00 以後出發"),
        ("02T18:00", "待會兒", "18:00 以後出發"),
        ("02T18:00", "再過 20 分鐘", "18:20 以後出發"),
        ("02T18:00", "30min後", "18:30 以後出發"),
        ("02T18:00", "三刻鐘以後", "18:45 以後出發"),
        ("02T18:00", "一小時後不對兩小時後", "20:00 以後出發"),
        ("02T18:00", "四十五分鐘之內", "18:00 至 18:45 出發"),
        ("01T23:50", "半小時後", "00:20 以後出發"),
    ],
)
def test_a_time_from_now(monkeypatch, now, words, heading):
    monkeypatch.setenv("RAILWAY_NOW", f"2026-01-{now}")
    reply = talk(words + ROUTE)
    assert reply.kind == "answer" and reply.text.startswith(f"{FRIDAY}{ROUTE}，{heading}")


@pytest.mark.parametrize(
    ("messages", "heading"),
    [
        ("明天台北到台南|隔天新竹到左營", "2026/1/3（六）新竹到左營"),
        ("明天台北到台南|同天板橋到左營", f"{FRIDAY}板橋到左營"),
        ("後天台北到台南|前一晚呢", f"{FRIDAY}台北到台南，18:00"),
        ("明天晚上台北到台南|當天最早的", f"{FRIDAY}台北到台南，最早的一班"),
        ("明天台北到台南|後天回來|改成當天來回|回程", f"回程：{FRIDAY}台南到台北"),
        ("台北到台南當天來回", "去程：請問哪一天"),
        ("隔天台北到台南", f"請問是{FRIDAY}出發嗎"),
    ],
)
def test_a_day_counted_from_the_journey(messages, heading):
    assert talk(messages).text.startswith(heading)


@pytest.mark.parametrize(
    ("words", "pick"),
    [
        ("哪1班最快", "最快的一班：\n9003次"),
        ("最省時的", "最快的一班：\n9003次"),
        ("停比較少站的", "停最少站的一班：\n9003次"),
        ("坐最久的", "最慢的一班：\n9001次"),
        ("最早能到的", "最早抵達的一班：\n9001次"),
        ("晚上的|最早的", "最早的一班：\n9015次"),
        ("十點前到|最晚的", "最後一班：\n9003次"),
    ],
)
def test_a_superlative(words, pick):
    assert pick in talk(f"明天台北到左營|{words}").text


@pytest.mark.parametrize(
    ("words", "kinds"),
    [("不要站站停", {"直達", "跳站"}), ("有停新竹的", {"站站停"}), ("不停板橋的直達車", {"直達"})],
)
def test_trains_of_a_sort(words, kinds):
    lines = talk(f"明天中午以前台北到左營|{words}").text.splitlines()
    assert {line.split()[-1] for line in lines if "→" in line} == kinds


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (f"{ROUTE}三個人多少錢", "3 張全票合計：標準車廂 1,740 元，商務車廂 3,210 元。"),
        (f"{ROUTE}來回多少|4位呢|商務艙呢", "4 位全票的來回合計：商務車廂 8,560 元，標準車廂 4,640 元。"),
        (f"{ROUTE}來回坐商務艙", "來回合計：商務車廂 2,140 元"),
        (f"我和兩個同事{ROUTE}多少錢", "3 張全票合計"),
        (f"我跟爸媽三個人{ROUTE}多少錢", "3 張全票合計"),
        (f"{ROUTE}兩張不對三張多少錢", "3 張全票合計"),
        (f"{ROUTE}，去程標準車廂，回程商務車廂多少", "來回合計：去程標準車廂、回程商務車廂，共 1,650 元。"),
        (f"明天{ROUTE}|哪一班最便宜", "票價表不分班次，其中最便宜的是標準車廂"),
    ],
)
def test_a_fare(messages, expected):
    reply = talk(messages)
    assert reply.kind == "answer" and expected in reply.text


@pytest.mark.parametrize("party", ["兩個大人一個小孩", "2大1小", "兩張全票一張敬老票", "兩個人有折扣嗎"])
def test_no_concession_is_priced_or_counted_as_a_full_fare(party):
    reply = talk(f"{ROUTE}多少錢，{party}")
    assert reply.kind == "no_answer" and "沒有台北到台中的優惠票" in reply.text and "2 張全票合計" in reply.text


@pytest.mark.parametrize(
    "message",
    [
        "明天,嗯,從,呃,臺北,到,那個,左營",
        "明天 台 北 到 左 營",
        "明天抬北到左贏",
        "明天台北到搞雄",
        "明天台北到台中不對是左營",
        "明天從板橋到左營，說錯了，是從台北",
        "明天板橋到台南不對台北到左營",
        "今天，不是，明天台北到左營",
        "明天台北到左營不是台南",
        "明天到花蓮不對左營，從台北出發",
        "明天回家一趟，台北到左營",
        "明天放假想從台北去左營找朋友吃晚餐",
        "明天台北到台中|等一下，改成左營",
    ],
)
def test_a_journey_as_it_is_spoken(message):
    assert talk(message).text.startswith(f"{FRIDAY}台北到左營，共")


@pytest.mark.parametrize(
    "messages", [f"明天{ROUTE}|太難", f"明天{ROUTE}啊不是台南", "台中|不是台南", f"明天{ROUTE}或台南"]
)
def test_a_station_that_is_only_a_guess_is_confirmed(messages):
    assert talk(messages).text == "請問是到台南嗎？"


def test_a_misheard_station_that_the_data_lacks_is_refused_as_it_was_written():
    assert "沒有「加一」這一站" in talk("呃 明天台北到加一早上的").text


@pytest.mark.parametrize(
    ("messages", "quoted"),
    [
        (f"明天下課之後{ROUTE}", "下課之後"),
        (f"呃 明天 {ROUTE} 八點 7", "7"),
        (f"明天{ROUTE}晚一點的", "晚一點"),
        (f"明天{ROUTE}，早上不行", "早上不行"),
        (f"兩三個小時後{ROUTE}", "兩三個小時後"),
        (f"明天{ROUTE}|下個假日呢", "下個假日"),
        (f"明天{ROUTE}|倒數第二班", "倒數"),
        (f"明天{ROUTE}|停最多站的", "停最多站"),
        (f"明天{ROUTE}|靠窗的車", "靠窗"),
        (f"明天{ROUTE}|最舒服的", "最舒服"),
    ],
)
def test_what_is_not_understood_is_asked_about(messages, quoted):
    reply = talk(messages)
    assert reply.kind == "no_answer" and f"「{quoted}」" in reply.text


def test_the_rest_of_such_a_message_is_kept():
    assert talk(f"後天板橋到左營|明天下課之後{ROUTE}|晚上").text.startswith(f"{FRIDAY}{ROUTE}，18:00")


def test_no_training_example_about_trains_is_asked_about_without_cause():
    about_trains = ("ask_timetable", "ask_trip_time", "ask_train_type")
    opened = Desk()
    opened.say("明天台北到左營")
    texts = [example.text for example in read_examples(PROJECT / "data") if example.intent in about_trains]
    assert len(texts) > 100
    # Only the CRF, which is not at this desk, knows 北港 for a place.
    asked = [text for text in texts if "我無法" in Desk(opened.slots).say(text).text]
    assert asked == ["中秋連假的時刻表", "請問有到北港的班次嗎"]


def spoken(desk, text, doubtful="", confidence=0.95):
    words = [{"text": character, "confidence": 0.4 if character in doubtful else confidence} for character in text]
    return desk.say(text, asr_confidence=confidence, asr_words=words).text


@pytest.mark.parametrize(
    ("reply", "then"),
    [
        ("對。", "台北到台南，單程"),
        ("隊", "台北到台南，單程"),
        ("不是", "請問要到哪一站"),
        ("不是是左贏", "台北到左營"),
    ],
)
def test_a_doubtful_station_is_confirmed_and_a_spoken_reply_settles_it(reply, then):
    desk = Desk()
    assert spoken(desk, "呃 台北 到 台南 多少錢", "南") == "請問是到台南嗎？"
    assert spoken(desk, reply, reply[0]).startswith(then)


def test_a_doubtful_hesitation_casts_no_doubt_on_a_station():
    assert spoken(Desk(), "呃,那個,台北到台南多少錢", "呃那個").startswith("台北到台南，單程")


def test_a_doubtful_station_of_the_return_is_not_answered_for():
    desk = Desk()
    assert "回程還有需要確認" in spoken(desk, "明天早上台北到台南，晚上回板橋", "板")
    assert desk.say("那回程呢").text == "回程：請問是到板橋嗎？"


@pytest.mark.parametrize("messages", ["明天晚上台北到左營", "明天台北到左營|第二班要多久", "後天凌晨台南到左營"])
def test_a_train_fits_a_line_of_a_phone(messages):
    lines = [line for line in talk(messages).text.splitlines() if "→" in line]
    # The arrow is drawn at full width.
    widths = [sum(1 if unicodedata.east_asian_width(c) in "WFA" else 0.5 for c in line) for line in lines]
    assert widths and max(widths) <= 15


def test_the_recogniser_is_given_every_station(outside):
    listed = read_lexicon(PROJECT / "data").dictionary["station"]
    assert {*read_network(SAMPLE).stations, *read_network(outside / "thsr").stations} <= set(listed)
