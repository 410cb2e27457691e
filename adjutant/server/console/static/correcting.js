// Correcting the reply to a question in one of three ways, and seeing at once what came of it.
import { button, fill, h } from "/chat/static/dom.js";
import { replyView, saidView } from "/chat/static/reply.js";
import { about, post } from "./api.js";
import { audiencePicker, titleField } from "./audience.js";
import { articlePicker } from "./picker.js";
import { action, announce, dialog, faultLine, field, form, load, switcher } from "./widgets.js";

const MOST_WORDINGS = 200;
export const KINDS = { article: "指定條文", answer: "自訂答覆", glossary: "新增俗稱" };

export function answerForm(save, written) {
  const text = h("textarea", { rows: 6, required: true, maxlength: about.most.answer }, written);
  return form(".stack", "儲存更正", () => save({ text: text.value }),
    field("答覆內容", text, "文件裡沒有答案時使用。使用者會看到這段文字，並註明是本單位自訂的答覆。"));
}

export function glossaryForm(save, { question, text } = {}) {
  const word = h("input", { required: true, maxlength: 30, value: question });
  const official = h("input", { required: true, maxlength: 100, value: text });
  const submit = () => {
    if (word.value.replace(/[^\p{L}\p{N}]/gu, "").length < 2) throw new Error("俗稱至少要有兩個字。");
    return save({ questions: [word.value], text: official.value.split(/[\s,，、;；/／]+/).join(" ") });
  };
  return form(".stack", "儲存更正", submit,
    h("p.faint", null, "使用者的說法和文件用語不同時使用。之後凡是提到這個俗稱的問題，都會一併搜尋文件用語，原本的意思不受影響。"),
    h("div.columns", null, field("使用者的說法", word, "問題裡的一個詞，至少兩個字。"), field("文件裡的用語", official, "可以填好幾個，用空格分開。")));
}

/** `changed` is called after a correction is made or undone. `dismiss`, if given, takes the question out of the inbox. */
export function correct(wordings, changed, dismiss) {
  // Similar is not the same, so only the first wording is ticked unasked.
  const offered = wordings.slice(0, MOST_WORDINGS);
  const boxes = offered.map((_, index) => h("input", { type: "checkbox", checked: index === 0, "aria-label": `套用問法 ${index + 1}` }));
  // A wording answers only the same question, so the clerk can take out what is personal or beside the point.
  const texts = offered.map(({ question }, index) =>
    h("input.wording", { value: question, maxlength: about.most.question, "aria-label": `問法 ${index + 1}` }));
  const ticked = () => texts.filter((_, index) => boxes[index].checked).map(({ value }) => value);
  const originals = () => offered.filter((_, index) => boxes[index].checked).map(({ question }) => question);
  const reworded = () => texts.some(({ value, defaultValue }, index) => boxes[index].checked && value !== defaultValue.replace(/[\r\n]/g, ""));
  const several = offered.length > 1;
  const [title, audience] = [titleField(), audiencePicker()];
  // A question from 試問 is the clerk's own.
  const suggest = () => audience.suggest(dismiss ? originals() : []);
  const wordingsView = h("fieldset", { onchange: suggest },
    h("legend", null, several ? "套用到哪些問法？請勾選意思相同的。" : "套用到這個問法"),
    h("p.faint", null, "問法只用來比對，其他使用者看不到。請去掉姓名、單位等個人資料，別人問同一件事時才對得上。"),
    offered.map(({ count }, index) => h("div.choice", null, several && boxes[index], texts[index], several && h("span.faint", null, `${count} 人次`))),
    several && button(".quiet", "全部勾選", () => suggest(boxes.forEach((box) => (box.checked = true)))));
  const which = h("div.stack", null, wordingsView, audience.view, title.view);
  suggest();

  const saver = (kind) => async (details) => {
    const whom = kind === "glossary" ? {} : { title: title.value(), audience: await audience.value(), originals: originals() };
    const correction = { kind, questions: ticked(), ...whom, ...details };
    if (!correction.questions.length) throw new Error("請至少勾選一種問法。");
    if (!correction.questions.every((question) => /[\p{L}\p{N}]/u.test(question))) throw new Error("問法不能是空的。");
    if (kind !== "article" && !correction.text.trim()) throw new Error("內容不能只有空白。");
    const { ids, trial } = await post("corrections/add", correction);
    changed();
    showResult(kind, ids, kind === "glossary" ? offered[0].question : trial);
  };
  const ways = { article: articlePicker(offered[0].question, saver("article")), answer: answerForm(saver("answer")), glossary: glossaryForm(saver("glossary")) };
  function showWay(kind) {
    Object.entries(ways).forEach(([name, way]) => (way.hidden = name !== kind));
    which.hidden = kind === "glossary";
  }
  const editor = h("div.stack", null, switcher("更正的方式", KINDS, "article", showWay), which, Object.values(ways));
  const result = h("div.stack");
  const sheet = dialog("", `更正：${offered[0].question}`, editor, result);
  showWay("article");

  function showResult(kind, ids, question) {
    const [preview, fault] = [h("div.transcript.turn"), faultLine()];
    const saved = h("h3", { tabindex: -1 }, "已儲存，立即生效。現在的回覆是：");
    const undo = async () => {
      await post("corrections/undo", { ids });
      changed();
      fill(result);
      editor.hidden = false;
      editor.querySelector("button").focus();
      announce("已復原這次更正。");
    };
    // A new word or another wording may or may not have settled the question, so the clerk says whether it did.
    const open = (kind === "glossary" || reworded()) && dismiss;
    fill(result, saved, preview, h("div.row.end", null, fault,
      action("", "復原", undo, null, fault),
      button(open ? "" : ".primary", open ? "留在待處理" : "完成", () => sheet.close()),
      open && action(".primary", "回覆正確，結案", async () => sheet.close(await dismiss()), null, fault)));
    editor.hidden = true;
    saved.focus();
    load(preview, async () => [saidView(question), replyView((await post("explain", { text: question })).reply)]);
  }
}
