// The wordings that users have vouched for, which a clerk adds to their entries or turns down.
import { fill, h } from "/chat/static/dom.js";
import { get, post } from "./api.js";
import { action, announce, dialog, form, list, period } from "./widgets.js";

const MOST_OFFERED = 30;

/** Each of `offered` is a `question` with its `turns`. Similar is not the same, so only the first is ticked unasked. */
export function attach({ id, name, text }, offered, changed) {
  const rows = offered.slice(0, MOST_OFFERED).map(({ question, turns }, index) => ({
    question,
    turns,
    box: h("input", { type: "checkbox", checked: index === 0, "aria-label": `加入問法 ${index + 1}` }),
    words: h("input.wording", { value: question, required: true, "aria-label": `問法 ${index + 1}` }),
  }));
  async function save() {
    const ticked = rows.filter(({ box }) => box.checked);
    if (!ticked.length) throw new Error("請至少勾選一種問法。");
    const [wordings, originals] = [ticked.map(({ words }) => words.value), ticked.map(({ question }) => question)];
    await post("entries/attach", { id, wordings, originals, turns: ticked.flatMap(({ turns }) => turns) });
    sheet.close();
    announce(`已加入「${name}」的問法。`);
    changed();
  }
  const sheet = dialog("", `加入答覆：${name}`, form(".stack", "加入問法", save,
    h("p.prose.clause", null, text),
    h("fieldset", null, h("legend", null, "哪些問法可以用這筆答覆回答？"),
      h("p.faint", null, "之後這樣問，就會直接得到這筆答覆。請去掉姓名、單位等個人資料。"),
      rows.map(({ box, words }) => h("div.choice", null, box, words)))));
}

export function proposalsSection(changed) {
  const view = h("section.stack.tight", { hidden: true, "aria-label": "使用者確認過的新問法" });
  const row = (proposal) => h("div.row", null,
    h("span.count", null, proposal.count, h("small", null, "人次")),
    h("div.grow", null, h("h3.clamp", null, proposal.question), h("p.faint.clamp", null, `選了「${proposal.name}」，並表示有幫助`)),
    h("div.row", null,
      action(".quiet", "略過", () => post("inbox/dismiss", { turns: proposal.turns, dismissed: true }).then(refresh)),
      action("", "加入這筆答覆", () => attach(proposal, [proposal], changed))));

  async function refresh() {
    const proposals = await get("entries/proposals", period);
    view.hidden = !proposals.length;
    fill(view, h("h2", null, "使用者確認過的新問法"), list(proposals, row));
  }
  return { view, refresh };
}
