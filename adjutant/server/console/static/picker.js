// Finding the article that answers a question, by searching or by leafing through a document.
import { button, fill, h } from "/chat/static/dom.js";
import { citation } from "/chat/static/reply.js";
import { about, get, post } from "./api.js";
import { filtered, form, list, load } from "./widgets.js";

/** `save({document, article, whole, text})` gets the choice, where `text` is the clause that answers, if one was named. */
export function articlePicker(question, save) {
  const words = h("input.grow", { type: "search", autofocus: true, "aria-label": "搜尋條文", value: question, required: true, maxlength: about.most.question });
  const [results, chosen] = [h("div.stack"), h("div")];
  const finder = h("div.stack", null,
    form(".row", "搜尋", search, words),
    h("p.row.faint", null, "找不到時，改用條文裡的字眼或條號搜尋，或", button(".quiet", "從文件目錄找", browse)),
    results);

  function articleRow(article) {
    return h("div.row", null,
      h("div.grow", null, citation(article), h("p.clamp", null, article.text)),
      button("", "選這條", () => choose(article), { "aria-label": `選這條：${article.document} ${article.article}` }));
  }

  function search() {
    return load(results, async () => list(await post("search", { text: words.value }), articleRow, "找不到相關的條文。"));
  }

  function browse() {
    const open = (name) => load(results, async () =>
      filtered("輸入條號或關鍵字", await get("articles", { name }), ({ article, text }) => `${article}\n${text}`, articleRow));
    load(results, async () =>
      filtered("輸入文件名稱", (await get("documents")).documents, ({ name }) => name, ({ name }) => button(".quiet", name, () => open(name))));
  }

  function choose(article) {
    const choices = article.clauses.length > 1 ? [{ own: "引用整條", quoted: "" }, ...article.clauses] : article.clauses;
    const radios = choices.map((_, index) => h("input", { type: "radio", name: "clause", checked: index === 0 }));
    const text = () => choices[radios.findIndex((radio) => radio.checked)].quoted;
    const back = () => {
      fill(chosen);
      finder.hidden = false;
      words.focus();
    };
    fill(chosen, form(".stack", "加入這條", () => save({ document: article.document, article: article.article, whole: article.text, text: text() }),
      h("div.row", null, h("div.grow", null, citation(article)), button(".quiet", "改選別條", back)),
      h("fieldset", null, h("legend", null, "答案在哪一段？"),
        choices.map(({ own }, index) => h("label.choice", null, radios[index], h("span.prose", null, own))))));
    finder.hidden = true;
    radios[0].focus();
  }

  search();
  return h("div.stack", null, finder, chosen);
}
