// Entries to and from a spreadsheet.
import { button, fill, h } from "/chat/static/dom.js";
import { download, post } from "./api.js";
import { action, list } from "./widgets.js";

function report(name, { added, changed, unchanged, refused, warnings }) {
  return [
    h("p", null, `已匯入「${name}」：新增 ${added} 筆，更新 ${changed} 筆，${unchanged} 筆沒有變動。`),
    warnings.map((warning) => h("p.notice", null, warning)),
    refused.length > 0 && [
      h("p.fault", null, `有 ${refused.length} 列沒有匯入：`),
      list(refused, ({ question, why }) => [h("p.clamp", null, question), h("p.faint", null, why)]),
    ],
  ];
}

export function sheetPanel({ suffixes, most }, changed) {
  const result = h("div.stack.tight", { role: "status" });
  async function onchange() {
    const [file] = picker.files;
    if (!file) return;
    fill(result, h("p.faint", null, `正在匯入「${file.name}」…`));
    try {
      if (file.size > most.sheet) throw new Error(`檔案超過 ${most.sheet / 2 ** 20} MB，請分成幾個檔案。`);
      fill(result, report(file.name, await post("entries/import", file, { name: file.name })));
      changed();
    } catch (error) {
      fill(result, h("p.fault", null, `沒有匯入「${file.name}」：${error.message}`));
    }
    picker.value = "";
  }
  const picker = h("input", { type: "file", accept: suffixes.join(), hidden: true, onchange });
  return h("section.panel.stack.tight", null,
    h("div.row", null,
      h("div.grow", null, h("h2", null, "用試算表匯入、匯出"),
        h("p.faint", null, "要有「問題」和「答覆」兩欄，可以再加「相似問法」「適用對象」「截止日期」。問題和適用對象都相同的，會更新原本那一筆。")),
      picker, button("", "匯入", () => picker.click()), action("", "匯出", () => download("entries.csv"))),
    result);
}

export const trainingPanel = () => h("section.panel.row", null,
  h("div.grow", null, h("h2", null, "匯出給維護人員"), h("p.faint", null, "用來重新訓練和評估模型，內含使用者的問法。不匯出也不影響答覆的效果。")),
  action("", "Rasa 訓練資料", () => download("corrections.yml")),
  action("", "排序題目", () => download("single.jsonl")));
