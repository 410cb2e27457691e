import pytest

from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable
from tests.library.making import split, written


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("后备指挥部核转后备指挥部办理核恤作业。", "gbk"),
        ("借用器材应先登记。", "gbk"),
        ("借用器材應先向值星官登記，當日歸還。", "gbk"),
        ("圍碁社在營區裏，會費 5 €。", "cp950"),
        ("禁菸。", "utf-8"),
        ("禁菸。", "utf-16"),
        ("\ufeff禁菸。", "utf-16-be"),
    ],
)
def test_text_reads_the_same_in_each_encoding(tmp_path, text, encoding):
    assert split(written(tmp_path / "a.txt", text, encoding))[1] == {"第 1 段": text.lstrip("\ufeff")}


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ("休みの届けは前日までに出してください。".encode("cp932"), "Shift_JIS"),
        ("The café’s open until nine.".encode("cp1252"), "windows-1252"),
        ("借用器材應先向值星官登記。".encode("cp950") + b"\xfa\x40", "Big5"),  # a character of the user's own making
        ("借用器材應先向值星官登記。".encode()[:-1], "damaged"),
    ],
)
def test_other_bytes_are_refused_and_not_read_as_nonsense(tmp_path, data, named):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(Unreadable, match=named):
        read(tmp_path / "a.txt")
