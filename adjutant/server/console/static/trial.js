// The try-it box: how a question is understood, and how each stage ranks the articles.
import { button, h } from "/chat/static/dom.js";
import { citation, replyView } from "/chat/static/reply.js";
import { about, post } from "./api.js";
import { correct } from "./correcting.js";
import { form, heading, load } from "./widgets.js";

const MOST_SHOWN = 8;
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
    candidates.length ? h("ol.ranking", null, candidates.slice(0, MOST_SHOWN).map(row)) : h("p.faint", null, "沒有候選條文。"));
}

export function trialPage() {
  const text = h("input.grow", { "aria-label": "要試的問題", placeholder: "輸入一個問題", required: true, maxlength: about.most.question });
  const result = h("div.stack");
  const ask = (question) => load(result, async () => {
    const explained = await post("explain", { text: question });
    const { reply, stages } = explained;
    return [
      h("div.columns", null,
        h("section.panel.stack", null,
          h("div.row", null, h("h2.grow", null, "回覆"), button("", "更正這題", () => correct([{ question }], () => ask(question)))),
          replyView(reply),
          reply.options.length > 0 && h("p.faint", null, `提供的選項：${reply.options.map(({ title }) => title).join("／")}`)),
        understandingView(explained)),
      stages.length > 0 && [h("h2", null, "各階段的排序"), h("div.columns.narrow", null, stages.map(stageView))],
    ];
  });
  return [heading("試問", "看看系統怎麼理解和回答一個問題。試問不會列入對話紀錄或統計。"), form(".row", "試問", () => ask(text.value), text), result];
}
