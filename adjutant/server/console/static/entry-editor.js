// The dialog in which an entry is written or changed, and which shows at once what came of a new one.
import { button, fill, h } from "/chat/static/dom.js";
import { replyView, saidView } from "/chat/static/reply.js";
import { post } from "./api.js";
import { draft } from "./drafts.js";
import { answerFields, slangFields } from "./entry-fields.js";
import { action, announce, dialog, faultLine, form, load, switcher } from "./widgets.js";

export const WAYS = { text: "自訂答覆", articles: "指定條文", slang: "俗稱" };
export const wayOf = ({ kind, articles }) => (kind === "slang" ? "slang" : articles?.length ? "articles" : "text");

/**
 * `given` is an entry from the list, or the beginnings of a new one, whose `originals` are users' own words. Other users
 * see the title, so no caller fills it in from those.
 * `changed` is called after it is saved or undone. `dismiss`, if given, takes the question out of the inbox.
 */
export function editEntry(given = {}, changed = () => {}, { similar = [], dismiss } = {}) {
  const entry = { title: "", text: "", wordings: [], originals: [], ends: null, ...given };
  entry.articles = (given.articles ?? []).map((article, kept) => ({ ...article, kept }));
  const [question] = entry.wordings;
  const kept = draft(`entry:${entry.id ?? question ?? ""}`);
  const [editor, result] = [h("div.stack"), h("div.stack")];
  const sheet = dialog("", entry.id ? `修改：${entry.name}` : question ? `答覆：${question}` : "新增答覆", editor, result);

  function open(restored = kept.read()) {
    return load(editor, async () => {
      const choices = await post("entries/choices", { wordings: entry.originals });
      const slang = entry.kind === "slang" ? entry : {};
      return fields(restored ?? { way: wayOf(entry), answer: { audience: choices.audience, ...entry }, slang, stamp: entry.stamp }, choices, restored);
    }).then(() => sheet.open && editor.querySelector("div:not([hidden]) > label input")?.focus());
  }

  function fields(start, choices, restored) {
    let { way } = start;
    const keep = () => kept.write({ way, answer: answer.value(), slang: slang.value(), stamp: start.stamp });
    const overtaken = start.stamp !== entry.stamp;
    // A position among the old articles would now mean another article.
    const [answer, slang] = [answerFields(overtaken ? { ...start.answer, articles: entry.articles } : start.answer, choices, similar, keep), slangFields(start.slang)];
    function show(chosen) {
      way = chosen;
      [answer.view.hidden, slang.view.hidden] = [way === "slang", way !== "slang"];
      answer.show(way);
    }
    const ways = Object.entries(WAYS).filter(([name]) => !entry.id || (name === "slang") === (entry.kind === "slang"));
    const view = form(".stack", "儲存", () => save(way, way === "slang" ? slang : answer),
      restored && h("p.notice.row", null,
        overtaken ? "這是你上次沒儲存的內容，但之後有人改過這筆答覆；儲存會蓋掉那次修改。" : "這是你上次沒儲存的內容。",
        button(".quiet", "捨棄草稿", () => open(kept.clear() ?? null))),
      entry.row && h("p.faint", null, `這筆來自文件庫的《${entry.row.document}》。改寫答覆內容後，就不再跟著那份文件更新。`),
      ways.length > 1 && switcher("答覆的方式", Object.fromEntries(ways), way, show),
      answer.view, slang.view);
    view.addEventListener("input", keep);
    show(way);
    return view;
  }

  async function save(way, { value, fault }) {
    if (fault(way)) throw new Error(fault(way));
    const unused = { text: { articles: [] }, articles: { text: "" }, slang: { kind: "slang" } }[way];
    const { id, trial } = await post("entries/save", { id: entry.id, stamp: entry.stamp, ...value(), ...unused });
    kept.clear();
    changed();
    if (entry.id || (way === "slang" && !question)) {
      sheet.close();
      announce("已儲存，立即生效。");
    } else {
      // A new word or another wording may or may not have settled the question, so the clerk says whether it did.
      const unsettled = way === "slang" || !value().wordings.includes(question);
      showResult(id, way === "slang" ? question : trial, unsettled && dismiss);
    }
  }

  function showResult(id, text, close) {
    const [preview, fault] = [h("div.transcript.turn"), faultLine()];
    const saved = h("h3", { tabindex: -1 }, "已儲存，立即生效。現在的回覆是：");
    const undo = async () => {
      await post("entries/undo", { ids: [id] });
      changed();
      fill(result);
      editor.hidden = false;
      editor.querySelector("button").focus();
      announce("已撤銷這筆答覆。");
    };
    fill(result, saved, preview, h("div.row.end", null, fault,
      action("", "復原", undo, null, fault),
      button(close ? "" : ".primary", close ? "留在待處理" : "完成", () => sheet.close()),
      close && action(".primary", "回覆正確，結案", async () => sheet.close(await close()), null, fault)));
    editor.hidden = true;
    saved.focus();
    load(preview, async () => [saidView(text), replyView((await post("explain", { text })).reply)]);
  }

  open();
}
