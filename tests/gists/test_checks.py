import pytest

from adjutant.errors import AdjutantError
from adjutant.gists.checks import Unusable, checked
from adjutant.gists.prompt import Prompt
from adjutant.library.document import Article
from adjutant.search.gists import Gist
from tests.gists.stand_in import written

TEXT = (
    "員工結婚者給婚假八日，應於三個月內請畢，並依下列方式辦理：\n一、於HR系統申請。\n二、檢附戶籍謄本或結婚證書影本。"
)
GOOD = ["結婚可以放幾天", "蜜月能晚一點再請嗎"]
PROMPT = Prompt.load()


def check(reply, text=TEXT):
    return checked(reply, "請假辦法", Article("第 5 條", text), PROMPT.example_gists)


@pytest.mark.parametrize("form", ["{}", "```json\n{}\n```", "<think>先想{{一下}}</think>\n{}", "好的：{} 以上。"])
def test_the_gist_is_found_in_what_models_put_round_it(form):
    reply = form.format(written("「婚假」天數", [f"{question}？" for question in [*GOOD, GOOD[0]]]))
    assert check(reply) == Gist("婚假天數", tuple(GOOD))


@pytest.mark.parametrize(
    "question", ["婚假8天含假日嗎", "過了３個月還能請嗎", "在台北登記，一定要證明嗎", "萬一HR系統壞了呢"]
)
def test_the_articles_own_figures_and_everyday_words_pass(question):
    assert question in check(written("婚假天數", [*GOOD, question])).questions


@pytest.mark.parametrize(
    ("phrase", "fault"),
    [
        ("结婚请假规定", "script"),
        ("婚假体检", "script"),
        ("Marriage leave", "script"),
        ("婚假" * 30, "length"),
        ("婚", "length"),
        ("婚假請上網看 a.tw", "symbols"),
        ("婚假請上網看ａ．ｔｗ", "symbols"),
        ("<b>婚假的申請方式</b>", "symbols"),
        ("/婚假申請", "symbols"),
        ("婚假\n申請", "symbols"),
        ("婚假\u202e申請", "symbols"),
        ("婚假\ud800申請", "symbols"),
        ("婚假（民法）", "symbols"),
        ("婚假十四日", "figures"),
        ("婚假有兩天", "figures"),
        ("婚假申請請撥打0912345678", "figures"),
        ("未照料花圃終止認養", "copy"),
        ("花圃太久沒澆水會被收回嗎", "copy"),
    ],
)
def test_a_faulty_title_refuses_the_gist_and_a_faulty_question_is_left_out(phrase, fault):
    for reply in (written(phrase, GOOD), written("婚假天數", [phrase, GOOD[0]])):
        with pytest.raises(Unusable) as refusal:
            check(reply)
        assert refusal.value.fault == fault
    assert check(written("婚假天數", [phrase, *GOOD])).questions == tuple(GOOD)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("", "shape"),
        ("[1, 2]", "shape"),
        ('{"title": "婚假", "questions": "結婚放幾天"}', "shape"),
        ('{"title": null, "questions": []}', "shape"),
        ('{"title": "婚假", "questions": [1, 2]}', "shape"),
        pytest.param('{"a":' * 5000 + "}", "shape", id="nested"),
        (written("婚假天數", []), "length"),
        (written("婚假天數", ["員工結婚者給婚假八日", "應於三個月內請畢"]), "copy"),
        (written("點我領取獎金", GOOD), "subject"),
        (written("婚假申請加line", GOOD), "subject"),
    ],
)
def test_a_reply_that_is_no_gist_of_the_article_is_refused(reply, fault):
    with pytest.raises(Unusable) as refusal:
        check(reply)
    assert refusal.value.fault == fault
    assert fault in PROMPT.again


def test_a_short_article_may_need_no_gist():
    assert check(written("", []), "本辦法自發布日施行。") is None


def test_the_prompts_examples_would_pass():
    for example in PROMPT.examples:
        gist = checked(written(example.title, example.questions), example.document, Article("", example.text), [])
        assert gist.questions == tuple(example.questions)


def test_a_prompt_of_ones_own_replaces_only_its_entries(tmp_path):
    (own := tmp_path / "own.yml").write_text("instructions: 請用軍中用語", "utf-8")
    messages = Prompt.load(own).asking("辦法", Article("第 1 條", "費用 $label 元" + "長" * 9000))
    assert messages[0]["content"] == "請用軍中用語"
    assert "費用 $label 元" in messages[-1]["content"]
    assert len(messages[-1]["content"]) < 2100
    for faulty in ("instruction: 錯字", "- 清單", "article: 沒有條文"):
        own.write_text(faulty, "utf-8")
        with pytest.raises(AdjutantError, match=r"own\.yml"):
            Prompt.load(own)
