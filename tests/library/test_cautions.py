import re
from pathlib import Path
from typing import get_args

import pytest

import adjutant
from adjutant.library import cautions
from adjutant.library.readers import read
from adjutant.library.readers.files import Fault, Unreadable

BLURRED = cautions.Caution("blurred", "Check {places}.", "請核對{places}。")


@pytest.mark.parametrize(
    ("places", "english", "chinese"),
    [
        ([cautions.pages([2])], "page 2", "第 2 頁"),
        ([cautions.pages([7, 3, 2, 4, 3])], "pages 2-4, 7", "第 2-4、7 頁"),
        (
            [cautions.rows([], "甲"), cautions.rows([5], "{乙}"), cautions.sheet("丙")],
            "row 5 of sheet {乙}; sheet 丙",
            "工作表「{乙}」第 5 列；工作表「丙」",
        ),
    ],
)
def test_a_warning_names_its_places_in_both_languages(places, english, chinese):
    assert BLURRED.at(*places) == (cautions.Caution("blurred", f"Check {english}.", f"請核對{chinese}。"),)


def test_no_places_no_warning():
    assert BLURRED.at(cautions.pages([])) == ()


def test_a_long_list_of_places_is_cut_short():
    place = cautions.lines(range(1, 2000, 2))
    assert place.english.endswith("39 and 980 more") and place.chinese.endswith("39 行等 1000 行")


def test_a_refusal_names_its_place_for_the_clerk(tmp_path):
    (tmp_path / "a.csv").write_text('問題,答案\n甲,乙\n"丙"丁,戊\n', encoding="utf-8")
    with pytest.raises(Unreadable) as refusal:
        read(tmp_path / "a.csv")
    assert "第 3 行" in refusal.value.chinese


def test_the_console_words_every_kind_of_refusal():
    script = (Path(adjutant.__file__).parent / "server/console/static/uploader.js").read_text(encoding="utf-8")
    refusals = script.partition("const REFUSALS = {")[2].partition("};")[0]
    assert set(get_args(Fault)) == set(re.findall(r'^  (\w+): "', refusals, re.MULTILINE))
