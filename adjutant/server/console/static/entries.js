// The corrections made so far: editing, undoing and exporting them.
import { button, fill, h } from "/chat/static/dom.js";
import { citation } from "/chat/static/reply.js";
import { NEVER_APPLIES, about, download, get, post } from "./api.js";
import { audiencePicker, titleField } from "./audience.js";
import { KINDS, answerForm, glossaryForm } from "./correcting.js";
import { articlePicker } from "./picker.js";
import { action, announce, dialog, field, filtered, form, heading, load, switcher, when } from "./widgets.js";

const FATES = {
  ...NEVER_APPLIES,
  gone: "文件庫裡找不到原本的條文",
  changed: "條文可能已變更，請按「修改」確認",
  replaced: "已被較新的更正取代",
  erased: "提問者的資料已刪除，請按「修改」補上問法",
};
const nameOf = ({ question, title }) => question || title || "（沒有問法）";

/** Keeps the article unless the clerk confirms its new text or picks another. */
function articleForm(correction, save) {
  const { successor } = correction;
  const shown = successor ?? correction;
  const view = h("div.stack");
  const confirmed = successor && { document: successor.document, article: successor.article, whole: successor.text };
  fill(view, form(".stack", successor ? "仍然正確，改引用整條" : "儲存更正", () => save(confirmed),
    h("div.row", null,
      h("div.grow", null, successor && "現在的條文：", citation(shown)),
      button(".quiet", "改選別條", () => fill(view, articlePicker(correction.question || shown.document, save)))),
    shown.text && h("p.prose.clause", null, shown.text)));
  return view;
}

function edit(correction, changed) {
  const { id, kind } = correction;
  const question = h("input", { value: correction.question, maxlength: about.most.question });
  const [title, audience] = [titleField(correction.title), audiencePicker(correction.audience)];
  async function save(details) {
    const wording = details?.questions?.[0] ?? question.value;
    if (!/[\p{L}\p{N}]/u.test(wording)) throw new Error("問法不能是空的。");
    await post("corrections/change", { id, kind, question: wording, title: title.value(), audience: await audience.value(), ...details });
    sheet.close();
    announce("已儲存修改。");
    changed();
  }
  audience.suggest([]);
  const sheet = dialog("", `修改：${nameOf(correction)}`, kind === "glossary" ? glossaryForm(save, correction) : [
    field("問法", question, "只用來比對，其他使用者看不到。"), audience.view, title.view,
    kind === "answer" ? answerForm(save, correction.text) : articleForm(correction, save),
  ]);
}

export function entriesPage() {
  const made = h("div");
  const rows = new Map();
  let corrections = [];
  let show = "current";

  /** Rows change where they stand, so that no other correction's button moves under the pointer. */
  async function update() {
    const latest = new Map((await get("corrections", { show: "all" })).map((each) => [each.id, each]));
    for (const correction of corrections) {
      const before = JSON.stringify(correction);
      Object.assign(correction, latest.get(correction.id));
      if (JSON.stringify(correction) !== before && rows.has(correction.id)) fill(rows.get(correction.id), rowContent(correction));
    }
  }

  async function turn(route, correction) {
    await post(`corrections/${route}`, { ids: [correction.id] });
    await update();
    const restored = correction.fate ? `已復原，但目前沒有作用：${FATES[correction.fate]}。` : "已復原這筆更正。";
    announce(route === "undo" ? "已撤銷這筆更正。" : restored);
    rows.get(correction.id).querySelector("button").focus({ preventScroll: true });
  }

  function rowContent(correction) {
    const { kind, question, title, text, created, fate, reach } = correction;
    const [name, undone] = [nameOf(correction), fate === "undone"];
    return [
      h("div.grow.stack.tight", null,
        h("h2.clamp", null, kind === "glossary" ? `${question} → ${text}` : name),
        title && h("p.faint", null, `公開標題：${title}`),
        kind === "article" && citation(correction),
        kind !== "glossary" && text && h("p.prose", null, text),
        h("p.row", null, h("span.tag", null, KINDS[kind]),
          kind !== "glossary" && h("span.tag", null, `適用：${reach.join("／") || "不限身分"}`),
          FATES[fate] && h("span.tag.warning", null, `沒有作用：${FATES[fate]}`),
          h("span.faint", null, when(created)))),
      h("div.row", null,
        undone ? action("", "復原", () => turn("redo", correction), { "aria-label": `復原：${name}` })
          : button("", "修改", () => edit(correction, refresh), { "aria-label": `修改：${name}` }),
        undone ? h("span.tag.warning", null, "已撤銷")
          : action(".danger", "撤銷", () => turn("undo", correction), { "aria-label": `撤銷：${name}` })),
    ];
  }

  function row(correction) {
    rows.set(correction.id, h("div.row", null, rowContent(correction)));
    return rows.get(correction.id);
  }

  function refresh() {
    load(made, async () => {
      const all = await get("corrections", { show: "all" });
      const idle = ({ fate }) => fate !== "replaced" && fate in FATES;
      const wanted = { current: ({ fate }) => fate !== "undone", idle, undone: ({ fate }) => fate === "undone" };
      const nothing = {
        current: "還沒有任何更正。可以從「待處理」或「試問」新增。",
        idle: "沒有需要處理的更正。",
        undone: `撤銷的更正會在這裡保留 ${about.most.undone_days} 天。`,
      };
      const count = all.filter(idle).length;
      corrections = all.filter(wanted[show]);
      return h("div.stack", null,
        show === "current" && count > 0 && h("p.notice", null, `有 ${count} 筆更正已停止回答，請到「需要處理」查看。`),
        filtered("搜尋更正", corrections, (c) => c.question + c.title + c.document + c.text, row, nothing[show]));
    });
  }

  refresh();
  return [
    heading("更正紀錄", "更正會立即生效。文件改版後會跟著原本的條文走；條文內容變了就停止回答，等你確認。"),
    switcher("顯示", { current: "全部", idle: "需要處理", undone: "已撤銷" }, show, (value) => refresh((show = value))),
    made,
    h("section.panel.row", null,
      h("div.grow", null, h("h2", null, "匯出給維護人員"), h("p.faint", null, "用來重新訓練和評估模型，內含使用者的問法。不匯出也不影響更正的效果。")),
      action("", "Rasa 訓練資料", () => download("corrections.yml")),
      action("", "排序題目", () => download("single.jsonl"))),
  ];
}
