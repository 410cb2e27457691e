// What a change to the library means for the entries.
import { fill, h } from "/chat/static/dom.js";
import { citation } from "/chat/static/reply.js";
import { get, post } from "./api.js";
import { editEntry } from "./entry-editor.js";
import { action, list } from "./widgets.js";

const MOST_NAMED = 20;
const CHANGES = { changed: "內容已變更", gone: "已經不在文件庫", new: "現在也回答這個問題" };

/** The entries that would stop answering without this document, or null. */
export async function dependentsOf(name) {
  const { entries, rows } = await get("entries/depending", { name });
  if (!entries.length && !rows) return null;
  return h("div.notice", null,
    rows > 0 && h("p", null, `這份問答集的 ${rows} 筆答覆會一併移除。`),
    entries.length > 0 && [
      h("p", null, `有 ${entries.length} 筆本單位答覆引用這份文件，移除後會停止回答：`),
      h("ul", null, entries.slice(0, MOST_NAMED).map((entry) => h("li", null, entry.name)), entries.length > MOST_NAMED && h("li", null, "……")),
    ]);
}

/** The entries to which the documents now give another answer, or null. It goes on checking while it is on view. */
export async function changedAnswers(edited = () => {}) {
  const view = h("section.stack.tight", { "aria-label": "需要重新確認的答覆" });

  async function edit(id) {
    const entry = (await get("entries")).entries.find((each) => each.id === id);
    const approve = () => post("entries/approve", { ids: [id] }).then(show).then(edited);
    return entry ? editEntry(entry, approve) : check();
  }

  function row({ id, name, changes, stopped }) {
    return h("div.row", null,
      h("div.grow.stack.tight", null, h("h3.clamp", null, name),
        stopped && h("p.fault", null, "這筆答覆已停止回答。請按「檢查答覆」，確認新的條文或改選別條。"),
        changes.map((change) => [
          h("p", null, citation(change), " ", h("span.tag.warning", null, CHANGES[change.how])),
          change.text && h("p.prose.clause.clamp", null, change.text),
        ])),
      h("div.row", null,
        !stopped && action(".quiet", "知道了", async () => show(await post("entries/approve", { ids: [id] })), { "aria-label": `知道了：${name}` }),
        action("", "檢查答覆", () => edit(id), { "aria-label": `檢查答覆：${name}` })));
  }

  function show({ changed, pending }) {
    fill(view,
      changed.length > 0 && [h("h2", null, `文件更新後，有 ${changed.length} 筆答覆的相關條文變了`), list(changed, row)],
      pending > 0 && h("p.faint", { role: "status" }, `正在用文件核對本單位答覆，還有 ${pending} 筆…`));
    view.hidden = !changed.length && !pending;
    if (pending) setTimeout(() => view.isConnected && check().catch((error) => fill(view, h("p.fault", null, error.message))), 300);
  }

  const check = async () => show(await get("entries/changed"));
  await check();
  return view.hidden ? null : view;
}
