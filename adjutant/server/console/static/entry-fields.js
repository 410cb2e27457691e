// The fields of an entry, and of a word of the unit's slang. Each set gives its `view` and its `value()`.
import { button, h } from "/chat/static/dom.js";
import { audiencePicker } from "./audience.js";
import { articleChooser } from "./entry-articles.js";
import { field } from "./widgets.js";

const MOST_SUGGESTED = 30;
const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** `similar` are other users' wordings, which join only when the clerk adds them, since similar is not the same. */
export function answerFields(entry, { facets, most }, similar, changed) {
  const title = h("input", { maxlength: most.title, value: entry.title, autocomplete: "off" });
  const wordings = h("textarea", { rows: 3 }, entry.wordings.map(oneLine).join("\n"));
  const text = h("textarea", { rows: 6, maxlength: most.text }, entry.text);
  const ends = h("input", { type: "date", value: entry.ends, max: "2199-12-31" });
  const lines = () => wordings.value.split("\n").map(oneLine).filter(letters);
  const originals = [...entry.originals];
  const audience = audiencePicker(facets, entry.audience);
  const articles = articleChooser(entry.articles, most.articles, () => title.value || lines()[0] || "", changed);
  const ways = { text: field("答覆內容", text, "每個問到的人都會看到這段文字，並註明是本單位自訂的答覆。請不要留下對個人的稱呼或資料。"), articles: articles.view };

  function take(question, control) {
    wordings.value = [...lines(), oneLine(question)].join("\n");
    originals.push(question);
    control.remove();
    wordings.focus();
    changed();
  }

  const others = similar.filter((question) => !originals.includes(question)).slice(0, MOST_SUGGESTED);
  const view = h("div.stack", null,
    field("標題", title, "寫成民眾會問的一句話。使用者看得到，也會用來比對。不填就顯示答覆的開頭。"),
    field("其他問法", wordings, "一行一個，只用來比對，其他使用者看不到。請去掉姓名、單位等個人資料。"),
    others.length > 0 && h("div.row.suggested", null, h("span.faint", null, "如果意思相同，按一下加入："),
      others.map((question) => button(".quiet", question, ({ currentTarget }) => take(question, currentTarget)))),
    Object.values(ways),
    audience.view,
    field("截止日期（可不填）", ends, "過了這一天就不再用這筆答覆。"));

  return {
    view,
    show: (way) => Object.entries(ways).forEach(([name, element]) => (element.hidden = name !== way)),
    value: () => ({
      title: title.value, wordings: lines(), originals, text: text.value, articles: articles.value(), audience: audience.value(), ends: ends.value || null,
    }),
    fault(way) {
      if (!letters(title.value) && (title.value.trim() || !lines().length)) return "請填標題，或至少一種問法。";
      if (lines().length > most.wordings) return `問法最多 ${most.wordings} 個。`;
      if (way === "text" && !text.value.trim()) return "請填答覆內容。";
      if (way === "articles" && articles.value().some(({ state }) => state)) return "有條文已經變更或找不到。請確認它仍然正確，或移除它。";
      return way === "articles" && !articles.value().length && "請按「加入條文」選一條。";
    },
  };
}

export function slangFields({ title, text }) {
  const [word, official] = [h("input", { maxlength: 30, value: title }), h("input", { maxlength: 100, value: text })];
  return {
    view: h("div.stack", null,
      h("p.faint", null, "使用者的說法和文件用語不同時使用。之後凡是提到這個俗稱的問題，都會一併搜尋文件用語，原本的意思不受影響。"),
      h("div.columns", null, field("使用者的說法", word, "問題裡的一個詞，至少兩個字。"), field("文件裡的用語", official, "可以填好幾個，用空格分開。"))),
    value: () => ({ title: word.value, text: official.value.split(/[\s,，、;；/／]+/).join(" ") }),
    fault: () => (letters(word.value).length < 2 ? "俗稱至少要有兩個字。" : !letters(official.value) && "請填文件裡的用語。"),
  };
}
