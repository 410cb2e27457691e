import pytest

from adjutant.dialogue.wording import Wording
from adjutant.errors import AdjutantError


@pytest.mark.parametrize("line", ["請在 {limt} 字以內。", "請在 {} 字以內。", "太長了 :-}"])
def test_a_line_that_cannot_be_filled_in_is_named_with_what_it_may_hold(tmp_path, line):
    (tmp_path / "wording.yml").write_text(f'too_long: "{line}"', "utf-8")
    with pytest.raises(AdjutantError, match=r"`too_long` of .*wording\.yml.*\{limit\}"):
        Wording(tmp_path)("too_long", limit=500)
