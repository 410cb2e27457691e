// The unit's own answers: finding, adding, editing and undoing them.
import { button, fill, h } from "/chat/static/dom.js";
import { citation } from "/chat/static/reply.js";
import { get, post } from "./api.js";
import { WAYS, editEntry, wayOf } from "./entry-editor.js";
import { changedAnswers } from "./entry-notices.js";
import { sheetPanel, trainingPanel } from "./entry-sheets.js";
import { action, announce, filtered, heading, load, switcher, when } from "./widgets.js";

const NEEDING_CARE = {
  distress: "問法像是求助訊息，系統一律先提供求助專線",
  option: "問法是用來選擇選項的編號，不是問題",
  audience: "適用對象和問法提到的身分不符，或是已經沒有這種身分",
  gone: "文件庫裡找不到原本的條文",
  changed: "條文可能已變更，請按「修改」確認",
  erased: "提問者的資料已刪除，請按「修改」補上標題或問法",
};
const FATES = { ...NEEDING_CARE, replaced: "已被較新的答覆取代", ended: "已過截止日期" };
const VIEWS = { current: ({ fate }) => fate !== "undone", idle: ({ fate }) => fate in NEEDING_CARE, undone: ({ fate }) => fate === "undone" };

const searched = ({ title, wordings, text, articles, row }) =>
  [title, wordings, text, row?.document, articles.map((each) => `${each.document} ${each.article} ${each.text}`)].flat().join("\n");

export async function entriesPage() {
  const [made, notices] = [h("div"), h("div")];
  const rows = new Map();
  const read = () => get("entries", { show: "all" });
  let entries = [];
  let show = "current";

  /** Rows change where they stand, so that no other entry's button moves under the pointer. */
  async function update() {
    const latest = new Map((await read()).entries.map((each) => [each.id, each]));
    for (const entry of entries) {
      const before = JSON.stringify(entry);
      Object.assign(entry, latest.get(entry.id));
      if (JSON.stringify(entry) !== before && rows.has(entry.id)) fill(rows.get(entry.id), rowContent(entry));
    }
  }

  async function turn(route, entry) {
    await post(`entries/${route}`, { ids: [entry.id] });
    await update();
    const restored = FATES[entry.fate] ? `已復原，但目前沒有作用：${FATES[entry.fate]}。` : "已復原這筆答覆。";
    announce(route === "redo" ? restored : entry.row ? "已撤銷修改，恢復成文件庫裡的內容。" : "已撤銷這筆答覆。");
    rows.get(entry.id).querySelector("button").focus({ preventScroll: true });
  }

  function rowContent(entry) {
    const { id, kind, name, text, articles, created, fate, reach, ends, row } = entry;
    const [wordings, undone] = [entry.wordings.filter((wording) => wording !== name), fate === "undone"];
    return [
      h("div.grow.stack.tight", null,
        h("h2.clamp", null, kind === "slang" ? `${name} → ${text}` : name),
        wordings.length > 0 && h("p.faint.clamp", null, `其他問法：${wordings.join("／")}`),
        articles.map((article) => h("p", null, citation(article))),
        kind !== "slang" && text && h("p.prose.clamp", null, text),
        h("p.row", null, h("span.tag", null, row ? `問答集：${row.document}` : WAYS[wayOf(entry)]),
          reach && h("span.tag", null, `適用：${reach.join("／") || "不限身分"}`),
          ends && h("span.tag", null, `到 ${ends} 為止`),
          FATES[fate] && h("span.tag.warning", null, `沒有作用：${FATES[fate]}`),
          created && h("span.faint", null, when(created)))),
      h("div.row", null,
        undone ? action("", "復原", () => turn("redo", entry), { "aria-label": `復原：${name}` })
          : button("", "修改", () => editEntry(entry, refresh), { "aria-label": `修改：${name}` }),
        undone ? h("span.tag.warning", null, "已撤銷")
          : id > 0 && action(".danger", "撤銷", () => turn("undo", entry), { "aria-label": `撤銷：${name}` })),
    ];
  }

  function row(entry) {
    rows.set(entry.id, h("div.row", null, rowContent(entry)));
    return rows.get(entry.id);
  }

  function listing({ entries: all, most }) {
    const nothing = {
      current: "還沒有任何答覆。按「新增答覆」，或從試算表匯入。",
      idle: "沒有需要處理的答覆。",
      undone: `撤銷的答覆會在這裡保留 ${most.undone_days} 天。`,
    };
    const count = all.filter(VIEWS.idle).length;
    entries = all.filter(VIEWS[show]);
    return h("div.stack", null,
      show === "current" && count > 0 && h("p.notice", null, `有 ${count} 筆答覆已停止回答，請到「需要處理」查看。`),
      filtered("搜尋答覆", entries, searched, row, nothing[show]));
  }

  const check = () => changedAnswers(refresh).then((view) => fill(notices, view), (error) => fill(notices, h("p.fault", null, error.message)));

  /** The clerk's search outlasts an edit. */
  async function refresh() {
    check();
    const words = made.querySelector("input[type=search]")?.value;
    await load(made, async () => listing(await read()));
    const box = words && made.querySelector("input[type=search]");
    if (box) Object.assign(box, { value: words }).dispatchEvent(new Event("input"));
  }

  const first = await read();
  fill(made, listing(first));
  check();
  return [
    heading("本單位答覆", "法規沒寫的事，或想指定的條文，都可以在這裡先寫好。意思相同的問題會得到這些答覆，儲存後立即生效。",
      button(".primary", "新增答覆", () => editEntry({}, refresh))),
    notices,
    sheetPanel(first, refresh),
    switcher("顯示", { current: "全部", idle: "需要處理", undone: "已撤銷" }, show, (value) => refresh((show = value))),
    made,
    trainingPanel(),
  ];
}
