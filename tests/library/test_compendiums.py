"""Files that hold several documents: their next editions, purges, and undoing a new division."""

from dataclasses import replace

import pytest

from adjutant.library.options import Choices
from adjutant.library.versions import Versions
from adjutant.search import publishing
from adjutant.search.publishing import (
    import_documents,
    purge_versions,
    read_again,
    supersede_document,
    undo_change,
    withdraw_documents,
)
from tests.library.test_importing import rule, take, texts
from tests.library.test_originals import RULES, as_one, compendium, files

TRAVEL = RULES["差旅規定"]
LATER = RULES | {"請假規定": "員工結婚者給予婚假十日，工資照給。"}


@pytest.fixture(autouse=True)
def _unindexed(monkeypatch):
    monkeypatch.setattr(publishing, "build_index", lambda *_: None)


def holding(settings, text):
    return [data for data in files(settings) if text.encode() in data]


@pytest.mark.parametrize("uploaded", [False, True])
def test_a_sister_regulation_does_not_take_anothers_place_unasked(settings, tmp_path, uploaded):
    take(settings, path := compendium(tmp_path / "彙編.jsonl"), uploaded=uploaded)
    later = {"請假規定": RULES["請假規定"], "門禁規定": RULES["門禁規定"], "工讀生差旅規定": f"工讀生{TRAVEL}"}
    (refusal,) = take(settings, compendium(path, later), uploaded=uploaded).refused
    assert "「差旅規定」" in refusal.chinese and texts(settings) == RULES
    assert take(settings, path, uploaded=uploaded, unrelated="replace").removed == ["差旅規定"]


def test_what_an_edition_under_another_file_name_lacks_is_named_once_its_question_is_answered(settings, tmp_path):
    take(settings, compendium(tmp_path / "彙編.jsonl"))
    later = compendium(tmp_path / "新彙編.jsonl", {name: text for name, text in LATER.items() if name != "差旅規定"})
    first = take(settings, later)
    answers = {refusal.question: "replace" for refusal in first.refused}
    report = first.followed_by(import_documents(settings, [later], choices=Choices(answers=answers)), answers)
    assert ["lacks 差旅規定" in warning.caution.english for warning in report.warnings] == [True]


def test_a_purge_reaches_the_earlier_editions_that_held_the_document(settings, tmp_path):
    take(settings, path := compendium(tmp_path / "a.jsonl"))
    take(settings, compendium(path, LATER))
    assert len(holding(settings, TRAVEL)) == 2
    withdraw_documents(settings, ["差旅規定"], purge=True)
    assert not holding(settings, TRAVEL)


def test_and_another_compendium_with_a_copy_of_it(settings, tmp_path):
    take(settings, compendium(tmp_path / "a.jsonl"))
    take(settings, compendium(tmp_path / "b.jsonl", {"差旅規定": TRAVEL, "宿舍規定": "十一時熄燈。"}))
    withdraw_documents(settings, ["差旅規定"], purge=True)
    assert not holding(settings, TRAVEL)


def test_purging_an_earlier_wording_leaves_the_present_edition(settings, tmp_path):
    take(settings, path := compendium(tmp_path / "a.jsonl"))
    take(settings, compendium(path, LATER))
    purge_versions(settings, [version.id for version in Versions(settings).kept()])
    assert files(settings) == {path.read_bytes()}


def test_a_purge_erases_the_file_where_no_versions_are_kept(settings, tmp_path):
    settings = settings.copy(update={"keep_versions_days": 0})
    take(settings, compendium(tmp_path / "a.jsonl"))
    withdraw_documents(settings, ["差旅規定"], purge=True)
    assert not files(settings)


@pytest.mark.parametrize("piece", RULES)
def test_redoing_a_division_brings_back_all_its_pieces(settings, tmp_path, older_readers, piece):
    older_readers(as_one)
    take(settings, compendium(tmp_path / "a.jsonl"))
    read_again(settings, ["規章彙編"])
    undo_change(settings, "規章彙編")
    report = undo_change(settings, Versions(settings).named(piece)[0].id)
    assert (sorted(report.added), report.removed, texts(settings)) == (sorted(RULES), ["規章彙編"], RULES)
    assert [version.name for version in Versions(settings).kept()] == ["規章彙編"]


@pytest.mark.parametrize("undone", ["門禁規定", "附則"])
def test_undoing_a_joining_parts_only_what_was_joined(settings, tmp_path, older_readers, undone):
    def halves(found):
        *others, last = found
        sentences = (replace(last.articles[0], text=text) for text in last.articles[0].text.split("，"))
        named = zip((last.document.name, "附則"), sentences, strict=True)
        return [*others, *(replace(last, document=replace(last.document, name=n), articles=(a,)) for n, a in named)]

    older_readers(halves)
    take(settings, compendium(tmp_path / "a.jsonl"))
    before = texts(settings)
    assert read_again(settings, ["附則"]).removed == ["附則"]
    report = undo_change(settings, undone)
    assert (report.added, report.changed, report.removed, texts(settings)) == (["附則"], ["門禁規定"], [], before)


def test_undoing_what_a_reading_left_out_removes_nothing(settings, tmp_path, older_readers):
    def with_stray(found):
        stray = replace(found[0].articles[0], text="本手冊由人事室編印。")
        return [*found, replace(found[0], document=replace(found[0].document, name="版權頁"), articles=(stray,))]

    older_readers(with_stray)
    take(settings, compendium(tmp_path / "a.jsonl"))
    read_again(settings, ["版權頁"])
    undo_change(settings, "版權頁")
    assert set(texts(settings)) == {*RULES, "版權頁"}


def test_what_a_document_superseded_stays_out_after_it_is_divided(settings, tmp_path, older_readers):
    take(settings, old := rule(tmp_path / "old.txt", "十一時熄燈。", "舊規章"))
    older_readers(as_one)
    take(settings, compendium(tmp_path / "a.jsonl"))
    supersede_document(settings, "舊規章", "規章彙編")
    read_again(settings, ["規章彙編"])
    older_readers(list)
    assert not take(settings, old).added
