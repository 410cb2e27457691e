// The library: its documents, how each was split, and adding and removing them.
import { button, fill, h, link } from "/chat/static/dom.js";
import { rocDate } from "/chat/static/reply.js";
import { get } from "./api.js";
import { showImports } from "./changes.js";
import { confirmRemoval, showMore } from "./document-actions.js";
import { changedAnswers } from "./entry-notices.js";
import { gistsPanel } from "./gists.js";
import { ministryPanel } from "./ministry.js";
import { olderPanel } from "./originals.js";
import { stateOr } from "./pending.js";
import { scansPanel } from "./scans.js";
import { showSplit } from "./split.js";
import { uploader } from "./uploader.js";
import { versionsView } from "./versions.js";
import { action, filtered, heading, load } from "./widgets.js";

// A change may end after the clerk has left the page and come back to a new one.
let refreshLatest = () => {};
const changed = () => refreshLatest();

/** The entries whose answer has changed. Finding them takes a while, so the page does not wait. */
function changesNotice() {
  const notice = h("div");
  let asked = 0;
  async function check() {
    const turn = ++asked;
    const found = await changedAnswers().catch((error) =>
      h("div.row", null, h("p.fault", null, `無法檢查答覆是否受影響。${error.message}`), action("", "再檢查一次", check)));
    if (turn === asked) fill(notice, found);
  }
  return { notice, check };
}

/** Without `documents` it is one of the sample's, which cannot be changed. */
function documentRow(document, documents) {
  const { name, articles, amended, url, supersedes } = document;
  const named = (title) => ({ "aria-label": `${title}：${name}` });
  return h("div.row", null,
    h("div.grow", null, h("h2", null, name),
      h("p.row.faint", null, h("span", null, `${articles} 則`), amended && h("span", null, `${rocDate(amended)}修正`), link("原文", url),
        supersedes.length > 0 && h("span", null, `取代「${supersedes.join("」、「")}」`))),
    stateOr(name, [
      button("", "查看切分", () => showSplit(name, () => get("articles", { name })), named("查看切分")),
      documents && button("", "更多", () => showMore(document, documents, changed), named("更多")),
      documents && action(".danger", "移除", () => confirmRemoval(document, changed), named("移除")),
    ]));
}

export function libraryPage() {
  const held = h("div.stack");
  const [gists, changes, uploads] = [gistsPanel(), changesNotice(), uploader(refresh)];
  const [ministry, scans, older] = [ministryPanel(refresh), scansPanel(refresh), olderPanel(changed)];

  function refresh() {
    for (const part of [gists, ministry, scans]) part.refresh();
    changes.check();
    load(held, async () => {
      const { sample, documents, versions } = await get("documents");
      uploads.setKept(versions);
      older.show(sample ? [] : documents);
      const row = (document) => documentRow(document, !sample && documents);
      return [
        sample ? h("p.notice", null, "文件庫是空的，目前以下列範例手冊回答。上傳第一份文件後，範例就不再使用。") : h("p.faint", null, `共 ${documents.length} 份文件`),
        filtered("搜尋文件名稱", documents, ({ name }) => name, row, "還沒有文件。"),
        versions.length > 0 && versionsView(versions, refresh),
      ];
    });
  }

  refreshLatest = () => held.isConnected && refresh();
  refresh();
  const top = heading("文件庫", "系統引用的法規和手冊都在這裡。", button("", "變動紀錄", showImports));
  return [top, uploads.zone, changes.notice, older.panel, scans.panel, ministry.panel, held, gists.panel];
}
