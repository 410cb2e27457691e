// The record of who changed or exported what.
import { fill, h } from "/chat/static/dom.js";
import { download, get } from "./api.js";
import { focusOn } from "./focus.js";
import { action, form, heading, load, period, switcher, when } from "./widgets.js";

const KINDS = { all: "全部", changes: "變更", exports: "匯出", sessions: "登入與登出" };

const row = ({ at, clerk, title, subject }) => h("li.deed", null,
  h("time.faint", { datetime: at }, when(at)), h("strong", null, clerk), h("span", null, title), h("span.faint", null, subject));

export function recordPage() {
  const view = { clerk: "", kind: "all", words: "", offset: period.offset };
  const held = h("div.stack");
  const clerks = h("select", { "aria-label": "帳號", onchange: () => refresh({ clerk: clerks.value }) }, h("option", { value: "" }, "所有人"));
  const words = h("input.grow", { type: "search", "aria-label": "搜尋對象", placeholder: "文件或答覆的名稱", maxlength: 200 });

  function refresh(change) {
    const query = { ...Object.assign(view, change) };
    return load(held, async () => {
      let page = await get("record", query);
      fill(clerks, clerks.firstChild, page.clerks.map((name) => h("option", { value: name }, name)));
      clerks.value = view.clerk;
      if (!page.lines.length) return h("p.empty", null, "沒有符合的紀錄。");
      const rows = h("ul.list", null, page.lines.map(row));
      const more = action("", "顯示更早的紀錄", async () => {
        page = await get("record", { ...query, after: page.lines.at(-1).id });
        const added = page.lines.map(row);
        rows.append(...added);
        focusOn(added[0]);
        more.hidden = !page.more;
      }, { hidden: !page.more });
      return [rows, more];
    });
  }

  refresh();
  return [
    heading("操作紀錄", "誰在什麼時候變更或匯出了什麼。紀錄不能修改或刪除。", action("", "匯出紀錄（CSV）", () => download("record.csv", view))),
    switcher("種類", KINDS, view.kind, (kind) => refresh({ kind })),
    form(".row", "搜尋", () => refresh({ words: words.value }), clerks, words),
    held,
  ];
}
