import pytest

from adjutant.understanding.document_names import DocumentNames

NAMES = DocumentNames(
    [
        "兵役法",
        "兵役法施行法",
        "民法",
        "請假",
        "八二三戰役補償辦法",
        "臺灣地區、金門服役須知（民國90年訂定）",
        "ROTC 手冊",
        "",
    ]
)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("兵役法第3條", ["兵役法"]),
        ("依《兵役法施行法》和民法", ["兵役法施行法", "民法"]),
        ("🙏兵役 法施行細節", ["兵役 法"]),
        ("823战役补偿办法", ["823战役补偿办法"]),
        ("台灣地區金門服役須知怎麼說", ["台灣地區金門服役須知"]),
        ("ｒｏｔｃ手冊", ["ｒｏｔｃ手冊"]),
        ("我要請假", []),
        ("兵役", []),
        ("", []),
    ],
)
def test_names_are_found_as_written(text, found):
    entities = NAMES.find(text)
    assert [text[e.start : e.end] for e in entities] == [e.text for e in entities] == found
