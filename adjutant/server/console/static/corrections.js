// The corrections made so far: undoing and exporting them.
import { h } from "/chat/static/dom.js";
import { citation } from "/chat/static/reply.js";
import { download, get, post } from "./api.js";
import { KINDS } from "./correcting.js";
import { action, announce, filtered, heading, load, when } from "./widgets.js";

const FATES = {
  gone: "這條已不在文件庫，更正暫時沒有作用",
  changed: "條文內容已變更，請確認是否仍然正確",
  replaced: "已被較新的更正取代",
};

export function correctionsPage() {
  const made = h("div");

  async function undo({ id, kind, question, document, article, text }) {
    await post("corrections/undo", { ids: [id] });
    announce("已撤銷這筆更正。", async () => {
      await post("corrections/add", { kind, questions: [question], document, article, text });
      announce("已恢復這筆更正。");
      refresh();
    });
    refresh();
  }

  function row(correction) {
    const { kind, question, text, created, fate } = correction;
    return h("div.row", null,
      h("div.grow.stack.tight", null,
        h("h2.clamp", null, kind === "glossary" ? `${question} → ${text}` : question),
        kind === "article" && citation(correction),
        kind !== "glossary" && text && h("p.prose", null, text),
        h("p.row", null, h("span.tag", null, KINDS[kind]), fate && h("span.tag.warning", null, FATES[fate]), h("span.faint", null, when(created)))),
      action(".danger", "撤銷", () => undo(correction), { "aria-label": `撤銷：${question}` }));
  }

  function refresh() {
    load(made, async () => filtered("搜尋更正", await get("corrections"), (c) => c.question + c.document + c.text, row,
      "還沒有任何更正。可以從「待處理」或「試問」新增。"));
  }

  refresh();
  return [
    heading("更正紀錄", "更正會立即生效，重新啟動或重新上傳文件後仍然保留。"),
    made,
    h("section.panel.row", null,
      h("div.grow", null, h("h2", null, "匯出給維護人員"), h("p.faint", null, "用來重新訓練和評估模型。不匯出也不影響更正的效果。")),
      action("", "Rasa 訓練資料", () => download("corrections.yml")),
      action("", "排序題目", () => download("single.jsonl"))),
  ];
}
