from playwright.sync_api import expect

from tests.gists.stand_in import DORM, Model
from tests.loopback import serving
from tests.web.clients import press


def test_a_clerk_has_gists_written_stopped_and_deleted(clerk, new_page):
    def quoted():
        passages = clerk.post("explain", {"text": "女朋友能來過夜嗎"}).json()["reply"]["passages"]
        return [passage["article"] for passage in passages]

    clerk.upload("宿舍規約.txt", DORM.encode())
    desk = clerk.open(new_page(), "library")
    panel = desk.get_by_role("region", name="口語問法")
    expect(panel).to_contain_text("ADJUTANT_GISTS_URL")
    expect(panel.get_by_role("button")).to_have_count(0)
    written = clerk.server.home / "settings.env"
    with serving(model := Model()) as url:
        assert clerk.post("gists/write", {"gists_url": url, "gists_model": "own"}).status_code == 503
        assert (model.requests, quoted()) == ([], [])
        model.hangs_on = "動物"
        written.write_text(f"ADJUTANT_GISTS_URL={url}\nADJUTANT_GISTS_MODEL=stand-in\nADJUTANT_GISTS_KEY=hunter2\n")
        try:
            desk.reload()
            press(desk, "產生問法")
            expect(panel).to_contain_text("已處理 2／4 則")
            assert "hunter2" not in clerk.get("gists").text
            press(desk, "停止")
            expect(panel).to_contain_text("已停止。這次寫了 1 則")
            assert quoted() == ["第二條"]
            model.released.set()
            press(desk, "產生問法")
            expect(panel).to_contain_text("使用中的有 3 則")
            assert not any("女朋友" in str(body) for _, _, body in model.requests)
            press(desk, "刪除問法")
            press(desk, "確定刪除")
            expect(panel).to_contain_text("已刪除")
            assert quoted() == []
        finally:
            model.released.set()
            written.unlink()
