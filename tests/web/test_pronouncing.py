"""How the web chat words a reply for the device's voice. The modules run in a browser, with no server behind it."""

import pytest

from tests.support import ROOT

STATIC = ROOT / "adjutant" / "server" / "webchat" / "static"
TABLE = """\
┌──────┬──────┐
│類    別    │基    數    │
├──────┼──────┤
│一  現金（含│面額Ｘ物價指│
│    外幣）  │數。        │
├──────┼──────┤
│二  股票    │    ２０    │
└──────┴──────┘
以上。"""
SENTENCES = {
    "citations": [
        ("《兵役法》第 5-1 條", "兵役法第五條之一。"),
        ("國軍軍官士官請假規則 第 9 條（第 12 頁）", "國軍軍官士官請假規則第九條，第十二頁。"),
        ("依第102條之2第2項及第 200 條辦理", "依第一百零二條之二第二項及第二百條辦理。"),
        ("第3～5條、第 2、3 項，見附表2及§16-1", "第三到五條、第二、三項，見附表二及第十六條之一。"),
        ("國人管理字第1120012345號令", "國人管理字第一一二零零一二三四五號令。"),
    ],
    "dates": [
        ("修正日期 2023-05-01", "修正日期二零二三年五月一日。"),
        ("民國 112 年 2 月 2 日修正", "民國一百一十二年二月二日修正。"),
        ("自112.05.01起至113/12/31止", "自民國一百一十二年五月一日起至民國一百一十三年十二月三十一日止。"),
        ("好的，記下是 2002 年（民國 91 年）出生。", "好的，記下是二零零二年，民國九十一年，出生。"),
        ("1/2 的票，1/2（五）～1/4（日）", "一月二日的票，一月二日星期五到一月四日星期日。"),
        ("報名期間 09/01-09/30", "報名期間九月一日到九月三十日。"),
        ("發給本俸的 1/2，須有 2/3 以上出席", "發給本俸的二分之一，須有三分之二以上出席。"),
        ("民國一○一年，二○二六年", "民國一百零一年，二零二六年。"),
    ],
    "times": [
        ("08:05 出發，14:00 抵達", "早上八點零五分出發，下午兩點抵達。"),
        ("週一至週五 08:30–12:00、13:30–17:00", "週一至週五早上八點半到中午十二點、下午一點半到五點。"),
        ("下次服務時間是 1 月 4 日（週一）08:00 起。", "下次服務時間是一月四日，週一，早上八點起。"),
        ("下午 2:30、下午 14：02、下午2時或 8pm", "下午兩點半、下午兩點零二分、下午兩點或晚上八點。"),
        ("0800時至1700時操課，2200時熄燈", "早上八點到下午五點操課，晚上十點熄燈。"),
        ("行車時間 2 小時 12 分", "行車時間兩小時十二分。"),
        ("3000 公尺跑步 14:30 以內", "三千公尺跑步十四分三十秒以內。"),
        ("比例 1:50，以 1:3 配置", "比例一比五十，以一比三配置。"),
    ],
    "amounts": [
        ("標準車廂 1,490 元、商務車廂 2,440 元", "標準車廂一千四百九十元、商務車廂兩千四百四十元。"),
        ("NT$22,000、120000元、100,500 元或2萬元", "新台幣兩萬兩千元、十二萬元、十萬零五百元或兩萬元。"),
        ("加給500元/月，年息 2.5%，調升5~10％", "加給每月五百元，年息百分之二點五，調升百分之五到十。"),
        ("2 個月、2-3 天、22 人、2 年級、2 樓", "兩個月、兩到三天、二十二人、二年級、二樓。"),
        ("任中尉：一三○分，增給○．六二五個基數", "任中尉：一百三十分，增給零點六二五個基數。"),
        ("在五、○○○萬元以上，誤差○．３公尺，由王○明核定", "在五千萬元以上，誤差零點三公尺，由王某明核定。"),
        ("單價×（1－折舊率）／2，比例尺 1／1,000", "單價乘以，一減折舊率，除以二，比例尺一千分之一。"),
        ("類組為Ｄ－２組者照Ｘ光檢查，見附表 2-3", "類組為D二組者照X光檢查，見附表二之三。"),
        ("BMI≥31，身高<155cm，-5°C", "BMI大於或等於三十一，身高小於一百五十五公分，負五度。"),
    ],
    "phone numbers": [
        ("請現在就打安心專線 1925（24 小時）", "請現在就打安心專線一九二五，二十四小時。"),
        ("也可以打國防部 1985 諮詢服務專線", "也可以打國防部一九八五諮詢服務專線。"),
        ("有立即危險請打 110 或 119。", "有立即危險請打一一零或一一九。"),
        ("考績打 100 分，一年 110 次", "考績打一百分，一年一百一十次。"),
        ("電話：(02)2311-6117#123", "電話：零二，二三一一，六一一七，分機一二三。"),
        ("電話：02-23116117 分機 2201", "電話：零二，二三一一，六一一七，分機二二零一。"),
        ("0912345678 或 0800-000-123", "零九一二，三四五，六七八或零八零零，零零零，一二三。"),
        ("你的留言：我是**********", "你的留言：我是，已遮蔽。"),
    ],
    "trains": [
        (
            "2026/1/2（五）台北到左營，18:00 至 19:00，共 2 班：",
            "二零二六年一月二日星期五，台北到左營，晚上六點到七點，共兩班：",
        ),
        ("1. 0803次 06:26→08:40 站站停", "第一班，零八零三次，早上六點二十六分出發，早上八點四十分抵達，站站停。"),
        ("2. 9021次 23:00→隔日00:55", "第二班，九零二一次，晚上十一點出發，隔日凌晨零點五十五分抵達。"),
        ("去程以 1/2（五）的車次 0153 計算", "去程以一月二日星期五的車次零一五三計算。"),
        ("最快 1 小時 34 分（車次 1202）", "最快一小時三十四分，車次一二零二。"),
    ],
    "marks": [
        (
            "……（略）\n請假如下：\n一、婚假。\n……（略）\n（二）喪假。\n3.其他\n①甲\n・乙\n……（略）",
            "前面省略。請假如下：第一，婚假。中間省略。二，喪假。第三，其他。一，甲。乙。以下省略。",
        ),
        ("※ 尚未施行", "請注意，尚未施行。"),
        ("台北→左營\n申請→審核→核定", "台北到左營。申請，接著審核，接著核定。"),
        (TABLE, "類別：一，現金，含外幣；基數：面額乘以物價指數。類別：二，股票；基數：二十。以上。"),
        ("請開啟連結查看：https://example.org/2024/1/2?a=1", "請開啟連結查看：網址請看畫面。"),
        ("電子郵件：help@example.gov.tw", "電子郵件：help小老鼠example點gov點tw。"),
        ("地址：100 台北市北安路409-1號2樓", "地址：一零零台北市北安路四百零九之一號二樓。"),
        ("好的👍，「Wi-Fi」免費！", "好的，Wi-Fi免費！"),
    ],
}


@pytest.fixture(scope="module")
def run(browser):
    """Calls a function of one of the page's modules."""
    page = browser.new_page()
    page.route("**/*.js", lambda route: route.fulfill(path=STATIC / route.request.url.rpartition("/")[2]))
    page.route("http://localhost/", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("http://localhost/")
    call = "async ([module, name, given]) => (await import(`/${module}.js`))[name](...given)"
    yield lambda module, name, *given: page.evaluate(call, [module, name, given])
    page.close()


@pytest.mark.parametrize("kind", SENTENCES)
def test_it_is_said_as_a_person_would(run, kind):
    assert [(written, run("pronouncing", "pronounced", written)) for written, _ in SENTENCES[kind]] == SENTENCES[kind]


def test_a_bare_half_is_a_date_unless_a_rule_is_quoted(run):
    said = [run("pronouncing", "pronounced", "按月支 1/2", quoted) for quoted in (False, True)]
    assert said == ["按月支一月二日。", "按月支二分之一。"]


def test_numbers_keep_their_zeros_in_the_right_places(run):
    numbers = {0: "零", 10: "十", 110: "一百一十", 1005: "一千零五", 10010: "一萬零一十", 101000: "十萬一千"}
    numbers |= {2000000: "兩百萬", 100001000: "一億零一千", 200020000: "兩億零兩萬"}
    assert {number: run("numerals", "amount", str(number)) for number in numbers} == numbers


@pytest.mark.parametrize(
    ("edited", "caret", "words", "confidence"),
    [
        ("台北台南票價", 6, [("台北", 0.9), ("台南", 0.4), ("票價", 1)], 0.65),
        ("台北台中票價", 4, [("台北", 0.9), ("台中", 1), ("票價", 1)], 0.95),
        ("台南票價", 0, [("台南", 0.4), ("票價", 1)], 0.7),
        ("台北到台南票價", 3, [("台北", 0.9), ("到", 1), ("台南", 0.4), ("票價", 1)], 0.65),
        ("台南台北台南票價", 2, [("台南", 1), ("台北", 0.9), ("台南", 0.4), ("票價", 1)], 0.65),
        ("別的事", 3, [("別的事", 1)], 1),
    ],
    ids=["as heard", "mended", "deleted", "inserted", "typed before", "replaced"],
)
def test_only_words_left_as_heard_keep_their_doubt(run, edited, caret, words, confidence):
    heard = [{"text": text, "confidence": share} for text, share in (("台北", 0.9), ("台南", 0.4), ("票價", 1))]
    spoken = run("dictation", "spoken", {"text": "台北台南票價", "confidence": 0.65, "words": heard})
    metadata = run("dictation", "metadataOf", run("dictation", "afterEdit", spoken, edited, caret))
    assert [(word["text"], word["confidence"]) for word in metadata["asr_words"]] == words
    assert metadata["asr_confidence"] == pytest.approx(confidence)
