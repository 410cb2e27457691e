// The files that documents were read from: downloading one, and reading them again after an upgrade.
import { fill, h } from "/chat/static/dom.js";
import { download, get, post } from "./api.js";
import { underWay } from "./pending.js";
import { action, someNames } from "./widgets.js";

const OUTCOMES = { changed: "內容有變動", added: "分出新文件", removed: "已由新讀到的文件取代", unchanged: "內容沒有變動", skipped: "沒有保留原始檔，請重新上傳" };
const LOOK_EVERY = 1000;
// The report on the document that was last read again by itself. It may come while the clerk is on another page.
let single = null;

/** `which` is `{name}` or `{version}`. */
export const downloadButton = (original, which, attributes, fault) =>
  action("", "下載原始檔", () => download("original", which, original.name), attributes, fault);

export const readAgain = ({ name }, changed) => underWay([name], "重新讀取", async () => {
  single = await post("documents/reread", { name });
  changed();
});

function reportView(report, dismiss) {
  return h("div.row", { role: "status" },
    h("div.grow.stack.tight", null, h("h2", null, "重新讀取的結果"),
      Object.entries(OUTCOMES).map(([key, title]) => report[key].length > 0 && h("p", null, `${title}：${someNames(report[key])}`)),
      report.warnings.map(({ file, caution }) => h("p.fault", null, `${file}：${caution.chinese}`)),
      report.refused.map(({ file, chinese }) => h("p.fault", null, `${file}：無法重新讀取，仍使用原來的內容。${chinese}`))),
    action(".quiet", "知道了", dismiss));
}

const inHand = (run) => ["waiting", "working"].includes(run?.state);

function runView(run, dismiss) {
  if (run.state === "done") return reportView(run.report, dismiss);
  if (!inHand(run)) {
    return h("div.row", { role: "alert" },
      h("p.grow.fault", null, `重新讀取中斷了，已經讀完的檔案不受影響。${run.error ?? ""}`), action(".quiet", "知道了", dismiss));
  }
  const [done, total] = (run.step ?? "").split("/").map(Number);
  return h("div.row", { role: "status" }, h("progress", { value: total > 1 ? done / total : null, "aria-label": "進度" }),
    h("span.faint", null, `正在重新讀取${total ? `第 ${done + 1} 個檔案，共 ${total} 個` : ""}。關閉網頁也會繼續。`));
}

/** `show(documents)` has it offer those that older readers read. The server reads them, whether or not a page is open. */
export function olderPanel(changed) {
  const panel = h("section.panel.stack.tight", { "aria-label": "重新讀取", hidden: true });
  let [older, run, timer] = [[], null, null];

  function take(state) {
    const ended = inHand(run) && !inHand(state.run);
    ({ run } = state);
    clearTimeout(timer);
    if (inHand(run)) timer = setTimeout(() => panel.isConnected && look(), LOOK_EVERY);
    if (ended) changed();
    else draw();
  }
  const look = () => get("rereading").then(take, () => take({ run }));

  function draw() {
    const [kept, lost] = [older.filter(({ original }) => original), older.filter(({ original }) => !original)];
    fill(panel,
      !inHand(run) && kept.length > 0 && h("div.row", null,
        h("p.grow", null, `系統更新後，讀取檔案的方式改進了。有 ${kept.length} 份文件是更新前讀取的，可以用保留的原始檔重新讀取。`),
        action("", "全部重新讀取", async () => take(await post("rereading/start", {})))),
      lost.length > 0 && h("p.faint", null, `下列文件是系統更新前讀取的，而且沒有保留原始檔，再上傳一次才能重新讀取：${someNames(lost.map(({ name }) => name))}`),
      run && runView(run, async () => take(await post("rereading/dismiss", {}))),
      single && reportView(single, () => draw((single = null))));
    panel.hidden = !panel.children.length;
  }

  function show(documents) {
    older = documents.filter((each) => each.older);
    look();
  }
  return { panel, show };
}
