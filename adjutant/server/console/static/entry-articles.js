// The articles that an entry answers with.
import { button, fill, h } from "/chat/static/dom.js";
import { citation } from "/chat/static/reply.js";
import { articlePicker } from "./picker.js";
import { dialog } from "./widgets.js";

const STATES = { changed: "內容已變更，下面是現在的條文", gone: "文件庫裡已經找不到" };

/** Each of `given` is as the list has it, with `kept` for its position. `question()` gives the words to search by. */
export function articleChooser(given, most, question, changed) {
  const articles = [...given];
  const rows = h("div.stack");
  const add = button("", "加入條文", () => {
    const sheet = dialog("", "選擇條文", articlePicker(question(), (chosen) => {
      sheet.close();
      splice(articles.length, 0, chosen);
    }));
  });

  function splice(...how) {
    articles.splice(...how);
    show();
    (add.hidden ? rows.querySelector("button") : add).focus();
    changed();
  }

  function row(chosen, index) {
    const { document, article, text, whole, state } = chosen;
    return h("div.stack.tight", null,
      h("div.row", null,
        h("div.grow", null, citation(chosen), " ", state && h("span.tag.warning", null, STATES[state])),
        state === "changed" && button("", "仍然正確，改引用整條", () => splice(index, 1, { document, article, whole: text, text: "" })),
        button(".quiet", "移除", () => splice(index, 1), { "aria-label": `移除：${document} ${article}` })),
      (text || whole) && h("p.prose.clause", null, text || whole));
  }

  function show() {
    fill(rows, articles.map(row));
    add.hidden = articles.length >= most;
  }

  show();
  return {
    view: h("div.stack", null, rows, h("div.row", null, add, h("span.faint", null, `最多 ${most} 條，會照順序原文引用。`))),
    value: () => articles,
  };
}
