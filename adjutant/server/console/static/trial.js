// The try-it box: how a question is understood, and how each stage ranks the articles.
import { button, fill, h } from "/chat/static/dom.js";
import { citation, replyView, saidView } from "/chat/static/reply.js";
import { about, post } from "./api.js";
import { editEntry } from "./entry-editor.js";
import { draft } from "./drafts.js";
import { action, faultLine, form, heading, load } from "./widgets.js";

// A name that is not here, such as another field's entity type, is shown as it is.
const NAMES = {
  who: "問人", where: "問地點", when: "問時間", what: "問事物",
  affirm: "肯定", deny: "否定", greet: "問候", thanks: "道謝", help: "求助",
  person: "人員", unit: "單位", event: "事件", weapon: "裝備", time: "時間", document: "文件",
  retrieval: "依字詞與語意搜尋", bm25: "關鍵字搜尋", lambdamart: "特徵排序", reranker: "語意重排", fusion: "綜合信心",
  first: "取第一名", "intent filter": "依意圖篩選",
};
const named = (name) => (NAMES[name.toLowerCase()] ? `${NAMES[name.toLowerCase()]}（${name}）` : name);

function understandingView({ intent, confidence, entities, expansions }) {
  const line = (title, tags) => h("div.stack.tight", null, h("h3", null, title),
    h("p.row", null, tags.length ? tags.map((tag) => h("span.tag", null, tag)) : h("span.faint", null, "無")));
  return h("section.panel.stack", null, h("h2", null, "系統的理解"),
    line("意圖", intent ? [`${named(intent)} ${Math.round(confidence * 100)}%`] : []),
    line("實體", entities.map(({ type, text }) => `${text}：${named(type)}`)),
    line("一併搜尋的用語", expansions));
}

function stageView({ name, candidates }, index) {
  const row = (found) => h("li", null, citation(found), " ", h("span.faint", null, `${found.score.toFixed(2)} 分`), h("p.faint.clamp", null, found.text));
  return h("section.panel", null, h("h3", null, `${index + 1}. ${named(name)}`),
    candidates.length ? h("ol.ranking", null, candidates.map(row)) : h("p.faint", null, "沒有候選條文。"));
}

function questionBox(label, placeholder, kept) {
  const oninput = ({ target }) => kept.write(target.value);
  return h("input.grow", { "aria-label": label, placeholder, required: true, maxlength: about.most.question, value: kept.read(), oninput });
}

/** One conversation, from its first question on. The server keeps nothing of it: each reply brings the memory for the next. */
function conversationView(question, first, ask) {
  const [turns, next, reading, ranking, fault] = [h("div.stack.trial"), h("div.stack"), h("div"), h("div.stack"), faultLine()];
  const kept = draft("trial:next");
  let [latest, asked, busy] = [first, question, false];

  async function say(text, title = text) {
    if (busy) return;
    busy = true;
    const explained = await post("explain", { text, memory: latest.memory }).finally(() => (busy = false));
    if (text === title) kept.clear();
    show(title, explained).focus();
  }

  function show(said, explained) {
    const { reply, stages, memory } = (latest = explained);
    const [shown, more] = [replyView(reply), questionBox("接著問", "接著問，例如補充或追問", kept)];
    asked = explained.explained ?? asked;
    turns.append(saidView(said), shown);
    // A project's own `explain` may give no memory, and then there is nothing to go on from.
    fill(next, memory && [
      reply.options.length > 0 && h("div.row", { role: "group", "aria-label": "選項" },
        reply.options.map(({ title, payload }) => action("", title, () => say(payload, title), null, fault))),
      fault, form(".row", "送出", () => say(more.value), more),
    ]);
    fill(reading, explained.entities && understandingView(explained));
    fill(ranking, stages.length > 0 && [
      h("div", null, h("h2", null, "各階段的排序"), explained !== first && h("p.faint", null, `這是單獨問「${asked}」的排序，不含對話中提過的身分和選擇。`)),
      h("div.columns.narrow", null, stages.map(stageView)),
    ]);
    return shown;
  }

  show(question, first);
  return [
    h("div.columns", null,
      h("section.panel.stack", null,
        h("div.row", null, h("h2.grow", null, "回覆"), button("", "更正這題", () => editEntry({ wordings: [asked] }, () => ask(asked)))),
        turns, next),
      reading),
    ranking,
  ];
}

export function trialPage() {
  const text = questionBox("要試的問題", "輸入一個問題，開始新的對話", draft("trial"));
  const result = h("div.stack");
  const ask = (question) => load(result, async () => conversationView(question, await post("explain", { text: question }), ask));
  return [heading("試問", "看看系統怎麼理解和回答，也可以按選項或接著問。試問不會列入對話紀錄或統計。"), form(".row", "試問", () => ask(text.value), text), result];
}
