// What each import changed: its documents, and their articles with the old beside the new.
import { button, h } from "/chat/static/dom.js";
import { get } from "./api.js";
import { action, dialog, faultLine, figure, load, when } from "./widgets.js";

const OCCASIONS = {
  import: "匯入", upload: "上傳", update: "法規更新", choice: "選擇法規類別", undo: "復原", removal: "移除", reread: "重新讀取", rename: "更改名稱",
  supersede: "以新文件取代",
};
const DOCUMENTS = { changed: "更新", repealed: "廢止", superseded: "被取代", removed: "移除", added: "新增" };
const ARTICLES = { added: "新增", changed: "修改", repealed: "刪除", renumbered: "條次變更" };

const counted = (titles, counts, unit) =>
  Object.entries(titles).filter(([key]) => counts[key]).map(([key, title]) => `${title} ${figure(counts[key])} ${unit}`).join("、");
const articlesCounted = (counts) => counted(ARTICLES, counts, "則") || "條文的文字沒有變動";

/** A list that the server gives a page at a time. `page(rows)` is told the rows so far, and `nothing` its last answer. */
async function paged(page, row, nothing) {
  const [rows, items, fault] = [[], h("ul.list"), faultLine()];
  const more = action("", "顯示更多", extend, null, fault);
  async function extend() {
    const found = await page(rows);
    rows.push(...found.rows);
    items.append(...found.rows.map((each) => h("li", null, row(each))));
    more.hidden = !found.more;
    return found;
  }
  const first = await extend();
  return rows.length ? h("div.stack.tight", null, items, fault, more) : h("p.faint", null, nothing(first));
}

function marked({ text, marks }, tag) {
  const characters = [...text]; // marks count code points
  let done = 0;
  const upTo = (end) => characters.slice(done, (done = end)).join("");
  return [marks.map(([start, end]) => [upTo(start), h(tag, null, upTo(end))]), upTo(characters.length)];
}

function articleView({ how, old, new: now }) {
  const side = (title, article, tag) => article && h("div", null, h("p.faint", null, title), h("p.version", null, marked(article, tag)));
  return h("div.stack.tight", null,
    h("p.row", null, h("cite", null, [...new Set([old?.label, now?.label].filter(Boolean))].join(" → ")), h("span.tag", null, ARTICLES[how])),
    how === "renumbered" ? h("p.faint.clamp", null, now.text) : h("div.columns", null, side("原來", old, "del"), side("現在", now, "ins")));
}

function documentView(id, { name, how, formerly, counts }, open) {
  const articles = h("div");
  const title = [h("strong", null, name), " ", h("span.tag", null, DOCUMENTS[how]), " ",
    h("span.faint", null, formerly && `原名「${formerly}」；`, articlesCounted(counts))];
  if (!Object.values(counts).some(Boolean)) return h("p", null, title);
  const gone = () => "這次變動前或變動後的版本已經刪除或超過保留期限，所以無法對照條文。";
  const read = () => paged((rows) => get("changes/articles", { id, name, start: rows.length }), articleView, gone);
  const ontoggle = ({ target }) => target.open && !articles.hasChildNodes() && load(articles, read);
  return h("details.compared", { open, ontoggle }, h("summary", null, title), articles);
}

function showImport(id) {
  const results = h("div");
  const search = h("input", { type: "search", "aria-label": "搜尋有變動的文件", placeholder: "搜尋有變動的文件", hidden: true, oninput: show });
  function show() {
    const name = search.value;
    let opened = 0;
    const page = async (rows) => {
      const found = await get("changes/documents", { id, name, start: rows.length });
      if (found.more) search.hidden = false;
      return found;
    };
    const row = (change) => documentView(id, change, change.how === "changed" && !opened++);
    load(results, () => paged(page, row, () => (name ? "沒有符合的項目。" : "這次變動的紀錄已經不在了。")));
  }
  dialog("", "條文變動", search, results);
  show();
}

export const changesButton = (id, attributes) => button(".quiet", "查看變動", () => showImport(id), attributes);

function named(names, documents) {
  const total = Object.values(documents).reduce((sum, count) => sum + count, 0);
  return names.map((name) => `「${name}」`).join("") + (total > names.length ? `等 ${figure(total)} 份` : "");
}

export function showImports() {
  const results = h("div");
  const row = ({ id, at, occasion, names, documents, articles }) => h("div.row", null,
    h("div.grow", null, h("h3", null, `${when(at)} ${OCCASIONS[occasion] ?? "變更"}`),
      h("p", null, named(names, documents)),
      h("p.faint", null, `文件：${counted(DOCUMENTS, documents, "份")}。條文：${articlesCounted(articles)}。`)),
    changesButton(id, { "aria-label": `查看變動：${when(at)} ${OCCASIONS[occasion] ?? "變更"}` }));
  dialog("", "變動紀錄", results);
  load(results, () => paged((rows) => get("changes", rows.length ? { before: rows.at(-1).id } : {}), row, () => "還沒有變動紀錄。"));
}
