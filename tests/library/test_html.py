# One case a line reads better than wrapped ones.
# ruff: noqa: E501
import pytest

from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable
from adjutant.library.readers.html.media import on_screen
from adjutant.library.readers.html.page import read_page
from tests.library.making import split, written
from tests.support import SAMPLES


def shown(html):
    return "|".join(line.text for line in read_page(html, {}).lines)


@pytest.mark.parametrize(
    ("css", "text"),
    [
        (".a{display:none}", "甲丙"), ("P > SPAN.a{DISPLAY : NONE}", "甲丙"), ("[data-old]{visibility:hidden}", "甲丙"),
        ("#b{display:inline} .a{display:none}", "甲乙丙"), (".a{display:none} .a{display:inline}", "甲乙丙"),
        (".a{display:none!important} #b{display:inline}", "甲丙"), ("/* .a{display:none} */", "甲乙丙"),
        ("<!-- .a{display:none} -->", "甲丙"), (".a:hover{display:none}", "甲乙丙"), ("p:x{color:red} .a{display:none}", "甲丙"),
        ("p{visibility:hidden} .a{visibility:visible}", "乙"), ("p{font-size:0} .a{font:12px serif}", "乙"),
        ("@media print{.a{display:none}}", "甲乙丙"), ("@media screen{@supports (color:red){.a{display:none}}}", "甲丙"),
        ("@media (max-width:600px){.a{display:none}}", "甲乙丙"), ("@layer x{#b{display:none}} span{display:inline}", "甲乙丙"),
        ("p{color:red; .a{display:none}}", "甲丙"), ("p{& > .a{display:none}}", "甲丙"),
        (".a{opacity:0}", "甲丙"), (".a{opacity:0.5}", "甲乙丙"), (".a{opacity:0;transition:opacity 1s}", "甲乙丙"),
        (".a{font-size:0.8em}", "甲乙丙"), (".a{color:transparent}", "甲丙"), (".a{color:rgb(9,0,0)}", "甲乙丙"),
        (".a{position:absolute;left:-9999px}", "甲丙"), (".a{position:absolute;clip:rect(0,0,0,0)}", "甲丙"),
        (".a{display:block;max-height:0;overflow:hidden}", "甲丙"), ("body{display:none}", "甲乙丙"),
        (".a{text-decoration:red line-through}", "甲丙"), ("span{text-decoration:line-through} .a{text-decoration-line:none}", "甲乙丙"),
        ("p{text-decoration:line-through} .a{text-decoration:none}", ""), ("@media print{.a{text-decoration:line-through}}", "甲乙丙"),
        (".a{display:block}", "甲|乙|丙"), (".a::before{content:'不' attr(data-old)}", "甲不得乙丙"), (".a:after{display:none}", "甲乙丙"),
    ],
)  # fmt: skip
def test_style_sheets_apply_as_in_a_browser(css, text):
    assert shown(f'<style>{css}</style><p>甲<span class="a" id="b" data-old="得">乙</span>丙') == text


@pytest.mark.parametrize(
    ("query", "holds"),
    [
        ("", True), ("print", False), ("print, screen", True), ("not print", True), ("only screen and (min-width: 48em)", True),
        ("screen and (max-width:767.98px)", False), ("not all and (min-width:640px)", False), ("(600px <= width < 2000px)", True),
        ("((max-width:9px) or (orientation:landscape))", True), ("(prefers-color-scheme: dark)", False), ("(unknown: 1)", False),
    ],
)  # fmt: skip
def test_media(query, holds):
    assert on_screen(query) is holds


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<s><p>舊。</p></s><p>甲。</p></body></html><p>乙。", "甲。|乙。"),
        ("甲。<del>舊。<br></del>乙。", "甲。|乙。"),
        ("<style media=print>p{display:none}</style><noscript><style>p{display:none}</style></noscript><p>甲。", "甲。"),
        ("<style>p{display:none}</style><p style='display:block'>甲。<p>舊。", "甲。"),
        ("<pre>甲<del>舊</del>\n乙<b hidden>密</b></pre><p style='white-space:pre-line'>丙\n丁", "甲\n乙|丙|丁"),
        ("<style>.c:not(.show){display:none}</style><a data-toggle=collapse href=#x>問</a><p class=c id=x>答<p class=c>舊", "問|答"),
        ("<style>ol{list-style:cjk-ideographic inside}</style><ol><li>甲<li hidden>密<li><s>舊</s><li>乙<ol type=a style='list-style-type:lower-alpha'><li>丙", "一、甲|三、乙|a. 丙"),
        ("<style>body{counter-reset:n 4} p:before{counter-increment:n;content:'第' counter(n,trad-chinese-informal) '條　'}</style><p>甲<p>乙", "第五條　甲|第六條　乙"),
        ("<p><input type=checkbox>甲<input type=radio checked>乙<input value=5><input type=hidden value=9><select><option>日<option selected>月</select>", "☐甲☒乙5月"),
        ("<table><tr><th>項目<th hidden>舊<th>金額<tbody hidden><tr><td>甲<td>1<tbody><tr><td>乙<td hidden>8<td>14</table>", "項目：乙；金額：14"),
        ("<table><tr><th>項目<th>舊<th>新<tr><td>乙<td style='visibility:hidden'>8<td>14</table>", "項目：乙；新：14"),
    ],
)  # fmt: skip
def test_what_a_browser_shows(html, text):
    assert shown(html) == text


@pytest.mark.parametrize(
    ("html", "is_read"),
    [
        ("<ul class=menu><li>牛肉麵</ul>", True), ("<div class=sidebar>牛肉麵</div>", True), ("<div id=search>牛肉麵可查詢。</div>", True),
        ("<div class=banner>牛肉麵停售。</div>", True), ("<div class=footer>註：牛肉麵另計。</div>", True), ("<aside>牛肉麵另計。</aside>", True),
        ("<article><footer>牛肉麵</footer></article>", True), ("<main>乙。</main><p>第二條　牛肉麵另計。", True),
        ("<ul class=menu><li><a href=/>牛肉麵</a></ul>", False), ("<nav>牛肉麵</nav>", False), ("<div id=footer>牛肉麵版權所有。</div>", False),
        ("<div class=breadcrumb>現在位置：<a href=/>首頁</a> 牛肉麵</div>", False), ("<main>乙。</main><p>牛肉麵", False),
    ],
)  # fmt: skip
def test_what_an_element_holds_decides_whether_it_is_the_sites(html, is_read):
    assert ("牛肉麵" in shown(f"<p>甲。</p>{html}")) is is_read


def test_style_sheets_that_were_saved_with_the_page(tmp_path):
    written(tmp_path / "頁 files" / "a.css", "@import url('b.css'); .a{display:none}")
    written(tmp_path / "頁 files" / "b.css", "@import 'a.css'; .b{text-decoration:line-through}")
    page = '<link rel=stylesheet href="./頁%20files/a.css?v=2"><p>第一條　<i class=a>八</i><i class=b>九</i>十日。'
    (contents,) = read(written(tmp_path / "a.html", page))
    assert contents.articles[0].text == "十日。"
    assert [warning.kind for warning in contents.warnings] == ["hidden_text"]
    assert "「八」" in contents.warnings[0].chinese


def test_the_clerk_is_told_of_what_is_not_at_hand(tmp_path):
    written(tmp_path / "outside.css", "p{display:none}")
    page = "<link rel=stylesheet href=../outside.css><p>第一條　甲。<iframe src=附表.html></iframe>"
    (contents,) = read(written(tmp_path / "saved" / "a.html", page))
    sheet, frame = contents.warnings
    assert "outside.css" in sheet.chinese and "附表.html" in frame.chinese


def test_a_page_that_reads_as_a_path_is_text(tmp_path):
    other = written(tmp_path / "other.txt", "甲。")
    assert shown(str(other)) == str(other)


def test_endless_nesting_is_refused(tmp_path):
    with pytest.raises(Unreadable, match="nested"):
        read(written(tmp_path / "a.html", "<div>" * 200_000))


def test_pages_that_were_misread():
    folder = SAMPLES / "misread"
    assert split(folder / "comment.html") == ("請假規定", {"第一條": "婚假十四日。", "第三條": "病假三十日。"})
    assert split(folder / "menu.html") == ("餐廳規定", {"菜單": "週一供應牛肉麵。", "時間": "午餐十一時三十分開飯。"})


def test_a_sites_banner_and_footer_are_neither_title_nor_text():
    name, found = split(SAMPLES / "saved" / "files" / "saved-government-page-a.html")
    assert (name, found["三、"]) == ("澄川縣行道樹認養作業要點", "認養人應定期澆水及清除雜草。")
