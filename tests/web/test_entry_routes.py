"""The console's routes on the unit's own answers."""

import csv
import io

import openpyxl
import pytest
from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader

from adjutant.evaluation.questions import Gold, read_items
from tests.running import wait_for
from tests.web.clients import Visitor

RULES = "圖書室管理規定\n第一條 圖書室每日八時開放。\n第二條 每人每次得借書五冊。\n借期為十四日。\n"
CITED = {"document": "圖書室管理規定", "article": "第二條"}
PARKING = {"title": "訪客的汽車可以停在哪裡", "text": "請停東側門外的空地。"}


def fates(clerk):
    return [row["fate"] for row in clerk.entries()]


def save(clerk, **entry):
    response = clerk.post("entries/save", entry)
    assert response.ok, response.text
    return response.json()


def checked(clerk):
    """Each entry whose answer has changed, with how."""
    result = wait_for(lambda: not (found := clerk.get("entries/changed").json())["pending"] and found)
    return {row["name"]: [(c["article"], c["how"]) for c in row["changes"]] for row in result["changed"]}


def as_csv(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def test_the_latest_entry_answers_until_it_is_undone(clerk):
    save(clerk, title="可以養烏龜嗎", text="不可以。")
    latest = {"ids": [save(clerk, title="可以養烏龜嗎", text="要先申請。")["id"]]}
    assert fates(clerk) == [None, "replaced"]
    assert clerk.server.say("可以養烏龜嗎")["passages"][0]["text"] == "要先申請。"
    clerk.post("entries/undo", latest)
    assert clerk.server.say("可以養烏龜嗎")["passages"][0]["text"] == "不可以。"
    save(clerk, title="可以養烏龜嗎", text="最新。")
    assert clerk.post("entries/redo", latest).ok
    assert fates(clerk) == [None, "replaced", "replaced"]
    assert clerk.post("entries/redo", {"ids": [10**6]}).status_code == 404


def test_an_edit_does_not_overwrite_another_clerks(clerk):
    save(clerk, **PARKING)
    (read,) = clerk.entries()
    save(clerk, **read | {"text": "改停西側。"})
    late = clerk.post("entries/save", read | {"text": "改停南側。"})
    assert (late.status_code, late.json()["reason"]) == (409, "overtaken")
    assert clerk.entries()[0]["text"] == "改停西側。"


def test_an_entry_follows_a_renumbering_and_a_changed_one_waits_for_the_clerk(clerk):
    question, longer = "小說能帶回去看多久", RULES.replace("第二條", "第二條 室內禁止飲食。\n第三條")
    clerk.upload("圖書.txt", RULES.encode())
    seen = {"title": question, "articles": [CITED | {"whole": "每人每次得借書五冊。\n借期為十四日。"}]}
    save(clerk, **seen)
    assert checked(clerk) == {}
    clerk.upload("圖書.txt", longer.encode())
    assert clerk.post("entries/save", seen).json()["reason"] == "article"
    assert [(row["articles"][0]["article"], row["fate"]) for row in clerk.entries()] == [("第三條", None)]
    assert clerk.get("export/single.jsonl").json()["gold"][0]["article"] == "第三條"
    assert checked(clerk) == {}
    assert [row["name"] for row in clerk.get("entries/depending", name=CITED["document"]).json()["entries"]] == [
        question
    ]
    clerk.upload("圖書.txt", longer.replace("十四日", "七日").encode())
    (row,) = clerk.entries()
    assert row["fate"] == "changed" and not clerk.get("export/single.jsonl").text
    assert checked(clerk) == {question: [("第三條", "changed")]}
    save(clerk, **row | {"articles": [{"kept": 0}]})
    assert fates(clerk) == ["changed"]
    save(clerk, **clerk.entries()[0] | {"articles": [CITED | {"article": "第三條"}]})
    assert fates(clerk) == [None] and "七日" in clerk.server.say(question)["text"]


def test_an_import_lists_the_written_answers_that_the_documents_now_answer_otherwise(clerk):
    question = "圖書室每日幾點開放"
    clerk.upload("洗衣.txt", "洗衣規定\n第一條 衣物每週一收件。".encode())
    ids = {"ids": [save(clerk, title=question, text="八點。")["id"]]}
    save(clerk, **PARKING)
    assert checked(clerk) == {}
    for rules, how in ((RULES, "new"), (RULES.replace("八時", "九時"), "changed")):
        clerk.upload("圖書.txt", rules.encode())
        assert checked(clerk) == {question: [("第一條", how)]}
        assert clerk.post("entries/approve", ids).json()["changed"] == []
    clerk.upload("圖書.txt", RULES.replace("八時", "九時").replace("五冊", "六冊").encode())
    assert checked(clerk) == {}
    clerk.post("documents/remove", {"name": "圖書室管理規定"})
    assert checked(clerk) == {question: [("第一條", "gone")]}


def test_an_entry_is_for_the_status_of_the_user_who_asked(clerk):
    def reply(status):
        visitor = Visitor(clerk.server.url)
        visitor.say(f"我是{status}")
        return visitor.say("鸚鵡能寄養在哪")["reply"]["text"]

    reply("替代役")
    added = save(clerk, wordings=["鸚鵡能寄養在哪"], text="值星室。")
    assert "值星室" in reply("替代役") and "值星室" not in reply("軍官")
    assert "值星室" in clerk.post("explain", {"text": added["trial"]}).json()["reply"]["text"]


@pytest.mark.parametrize(("approval", "proposed"), [(True, True), ("謝謝", True), (False, False), ("不是這個", False)])
def test_a_wording_is_proposed_when_its_user_takes_an_offered_entry_and_approves(clerk, approval, proposed):
    entry_id, wording = save(clerk, **PARKING)["id"], "訪客的機車可以停在哪裡"
    visitor = Visitor(clerk.server.url)
    reply = visitor.say(wording)["reply"]
    assert reply["kind"] == "clarify"
    taken = visitor.say(next(option["payload"] for option in reply["options"] if option["title"] == PARKING["title"]))
    if isinstance(approval, str):
        visitor.say(approval)
    else:
        visitor.post("feedback", {"turn": taken["id"], "helpful": approval})
    proposals = clerk.get("entries/proposals").json()
    assert [(row["id"], row["question"]) for row in proposals] == [(entry_id, wording)] * proposed
    for row in proposals:
        assert clerk.post("entries/attach", {"id": entry_id, "wordings": [wording], "turns": row["turns"]}).ok
        assert clerk.server.say(wording)["kind"] == "answer" and clerk.get("entries/proposals").json() == []


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"wordings": ["借書", "我不想活了"]}, "distress"),
        ({"wordings": ["第2個"]}, "option"),
        ({"title": "替代役能借書嗎", "audience": {"status": ["軍校生"]}}, "audience"),
        ({"title": "借書", "audience": {"status": ["替代役", "外星人"]}}, "status"),
        ({"title": "借書", "text": "", "articles": [CITED]}, "article"),
        (
            {
                "title": "問",
                "text": "",
                "articles": [{"document": "雲杉訓練中心任務清單", "article": "第 1 條", "text": "假"}],
            },
            "article",
        ),
        ({"title": "借書", "articles": [CITED]}, None),
        ({"title": "借書", "text": " "}, None),
        ({"title": "借書", "text": "字" * 2001}, None),
        ({"title": "借書", "text": "\ud800"}, None),
        ({"title": "借書", "ends": "下週"}, None),
        ({"wordings": ["？"]}, None),
        ({}, None),
        ({"kind": "slang", "title": "假"}, None),
        ({"kind": "other", "title": "借書"}, None),
    ],
)
def test_a_bad_entry_is_refused(clerk, details, reason):
    response = clerk.post("entries/save", {"text": "好"} | details)
    assert (response.status_code, response.json().get("reason"), fates(clerk)) == (400, reason, [])


def test_a_sheet_is_imported_with_its_wordings_and_its_faulty_rows_are_named(clerk):
    book = openpyxl.Workbook()
    for row in (
        ["服務台常見問答"],
        ["編號", "問題", "答案", "類似問題", "相似問法 問法二", "適用對象", "截止日期", "備註"],
        [
            1,
            "幾點開門？",
            "八點。\n週六休息。",
            "1. 營業時間\n2. 早上，幾點有人",
            "何時上班？何時下班？",
            "不限",
            "",
            "國定假日除外",
        ],
        [2, "鸚鵡寄養", "值星室。", "", "", "替代役／軍官、士官", "188/6/30"],
        [3, "舊活動怎麼報名？", "填表。\n對象：新兵\n截止日期：月底", "", "", "", "2020年1月31日"],
        [4, "烏龜寄養", "不收。", "", "", "外星人"],
        [5, "兔子寄養", "不收。", "", "", "", "03/04/27"],
        [6, "幾點開門？", "九點。"],
    ):
        book.active.append(row)
    book.save(content := io.BytesIO())
    report = clerk.import_entries("問答.xlsx", content.getvalue()).json()
    assert report["added"] == 3 and [row["question"][:2] for row in report["refused"]] == ["烏龜", "兔子", "幾點"]
    ended, parrot, hours = clerk.entries()
    assert hours["wordings"] == ["營業時間", "早上，幾點有人", "何時上班？", "何時下班？"]
    assert clerk.server.say("何時下班")["passages"][0]["text"] == "八點。\n週六休息。\n備註：國定假日除外"
    assert (parrot["audience"], parrot["ends"]) == ({"status": ["替代役", "軍官、士官"]}, "2099-06-30")
    assert (ended["text"], ended["audience"]) == ("填表。\n對象：新兵\n截止日期：月底", {})
    assert ended["fate"] == "ended" and "填表" not in clerk.server.say("舊活動怎麼報名")["text"]


def test_an_export_comes_back_unchanged_and_whole_and_its_cells_stay_text(clerk):
    clerk.upload("圖書.txt", RULES.encode())
    save(clerk, title="小說借多久", articles=[CITED | {"text": "借期為十四日。"}, CITED | {"article": "第一條"}])
    save(
        clerk,
        title="=1+1",
        text="-5 度停課。\n\n第二段",
        wordings=["@誰", "+1嗎"],
        audience={"status": ["替代役"]},
        ends="2099-01-02",
    )
    save(clerk, wordings=["陳大文的鸚鵡"], text="不能養。")

    def held():
        return [
            [row[name] for name in ("wordings", "articles", "audience", "ends")] + row["text"].split()
            for row in clerk.entries()
        ]

    before, content = held(), clerk.get("export/entries.csv").content
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert "陳大文" not in "".join(row[0] for row in rows)
    assert clerk.import_entries("entries.csv", content).json() == {
        "added": 0,
        "changed": 0,
        "unchanged": 3,
        "refused": [],
        "warnings": [],
    }
    clerk.post("entries/undo", {"ids": [row["id"] for row in clerk.entries()]})
    assert clerk.import_entries("entries.csv", content).json()["added"] == 3 and held() == before
    assert (
        clerk.import_entries("entries.csv", content.replace('不能養。","陳'.encode(), '可以養。","陳'.encode())).json()[
            "changed"
        ]
        == 1
    )


def test_an_export_comes_back_to_the_right_one_of_entries_that_look_alike(clerk):
    wording, opening = "我兒子王小明有氣喘能帶藥嗎？要先跟誰說", "您好，感謝您的來信，關於您所詢問的問題，答覆如下："
    Visitor(clerk.server.url).say(wording)
    save(clerk, title="櫃檯幾點開", wordings=["何時上班"], text="八點。")
    save(clerk, title="櫃檯幾點開", text="九點。", ends="2099-01-01")
    save(clerk, wordings=[wording], text=f"{opening}可以。")
    save(clerk, wordings=["吃飯要錢嗎"], text=f"{opening}不用。")
    before, content = clerk.entries(), clerk.get("export/entries.csv").content
    assert clerk.import_entries("entries.csv", content).json()["unchanged"] == 4 and clerk.entries() == before
    assert clerk.import_entries("a.csv", as_csv(["問題", "答覆"], ["櫃檯幾點開", "十點。"])).json()["changed"] == 1
    assert [(row["text"], row["ends"]) for row in clerk.entries()[2:]] == [("十點。", "2099-01-01"), ("八點。", None)]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.docx", b"x", "只能匯入"),
        ("a.xlsx", b"x", "無法讀取"),
        ("a.csv", as_csv(["品名", "單價"], ["筆", "10"]), "找不到問答"),
    ],
)
def test_a_file_that_is_no_question_sheet_is_refused_with_the_cause(clerk, name, content, words):
    response = clerk.import_entries(name, content)
    assert response.status_code == 400 and words in response.json()["message"]


def test_the_rows_of_a_sheet_in_the_library_are_entries_that_a_clerk_can_edit(clerk):
    def upload(answer):
        rows = (
            ["問題", "答案", "相似問法"],
            ["洗衣部幾點收件？", answer, "髒衣服啥時交"],
            ["可以熨燙嗎？", "可以。", ""],
        )
        clerk.upload("洗衣問答.csv", as_csv(*rows))

    def answers(text):
        return [passage["text"] for passage in clerk.server.say(text)["passages"]]

    upload("上午八點收件。")
    row = clerk.entries()[0]
    assert (row["wordings"], row["row"]["document"]) == (["髒衣服啥時交"], "洗衣問答")
    assert answers("髒衣服啥時交") == ["上午八點收件。"]
    assert clerk.get("entries/depending", name="洗衣問答").json() == {"entries": [], "rows": 2}
    save(clerk, **row | {"wordings": ["臭襪子何時送"]})
    upload("上午九點收件。")
    assert answers("臭襪子何時送") == ["上午九點收件。"] and len(clerk.entries()) == 2
    edited = save(clerk, **clerk.entries()[0] | {"text": "暫停收件。"})
    assert answers("洗衣部幾點收件") == ["暫停收件。"] and "上午九點收件。" not in answers("洗衣部上午收件嗎")
    clerk.post("entries/undo", {"ids": [edited["id"]]})
    assert answers("洗衣部幾點收件") == ["上午九點收件。"]


def test_entries_export_as_data_that_rasa_and_evaluate_read(clerk, tmp_path):
    place = {"document": "雲杉訓練中心軍官士官請假規定", "article": "第 5 條"}
    found = clerk.post("search", {"text": "軍官喪假幾天"}).json()
    clause = next(article for article in found if place.items() <= article.items())["clauses"][1]
    assert clause["own"] != clause["quoted"]
    for form in (
        {"wordings": ["軍官爸爸過世可以放幾天"], "articles": [place | {"text": clause["quoted"]}]},
        {"wordings": ["/greet [狗](person)\n- intent: ${HOME} 🙏"], "text": "不可以。"},
        {"kind": "slang", "title": "紅色炸彈", "text": "婚假 結婚"},
    ):
        assert clerk.post("entries/save", form).ok
    data = RasaYAMLReader().reads(clerk.get("export/corrections.yml").content.decode())
    examples = {example.get("text"): example.get("intent") for example in data.training_examples}
    assert set(examples) == {"軍官爸爸過世可以放幾天", "／greet ［狗］(person) - intent: $｛HOME｝ 🙏"}
    assert examples["軍官爸爸過世可以放幾天"] == "when" and data.entity_examples
    assert data.entity_synonyms == {"紅色炸彈": "婚假"}
    (tmp_path / "single.jsonl").write_bytes(clerk.get("export/single.jsonl").content)
    (item,) = read_items(tmp_path)
    assert (item.question, item.intent, item.gold) == (
        "軍官爸爸過世可以放幾天",
        "when",
        (Gold(**place, answer=clause["own"]),),
    )
