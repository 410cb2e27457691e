// Choosing the Ministry's categories, and seeing what a choice will do before it is made.
import { h } from "/chat/static/dom.js";
import { rocDate } from "/chat/static/reply.js";
import { get, post } from "./api.js";
import { categoryTree } from "./ministry-tree.js";
import { keptFor } from "./versions.js";
import { action, dialog, faultLine, figure, filtered, load } from "./widgets.js";

const FEW = 10;

/** A heading with a count, over the names. */
export const named = (title, names, help, count = names.length, row = (name) => name, words = row) => count > 0 &&
  h("details.named", { open: count <= FEW }, h("summary", null, `${title}：${figure(count)} 份`),
    h("div.stack.tight", null, help && h("p.faint", null, help), filtered(`搜尋${title}的法規`, names, words, row)));

export const CLASH = "文件庫已有本單位的同名文件，所以不加入。要改用全國法規資料庫的版本，請先把那份文件改名或移除，再更新一次。";

/** `begun(status)` hears that a choice is being applied. */
async function preview(choice, begun) {
  const [plan, restoring, fault] = [await post("ministry/preview", choice), new Set(), faultLine()];
  const putBack = ({ source, name }) => h("label.choice", null,
    h("input", { type: "checkbox", checked: restoring.has(source), onchange: ({ target }) => restoring[target.checked ? "add" : "delete"](source) }),
    `放回「${name}」`);
  async function apply() {
    const status = await post("ministry/settings", { ...choice, restoring: [...restoring], plan: plan.plan });
    sheet.close();
    begun(status);
  }
  const sheet = dialog("", "套用前請確認",
    h("p", null, plan.adding.length ? `會加入 ${figure(plan.adding.length)} 份法規（${figure(plan.articles)} 則條文）` : "不會加入法規",
      plan.leaving.length + plan.repealed.length ? `，移除 ${figure(plan.leaving.length + plan.repealed.length)} 份。` : "，也不會移除任何文件。",
      plan.updating > 0 && `文件庫已有的 ${figure(plan.updating)} 份法規會一併更新到這份匯出檔的版本。`),
    named("加入", plan.adding),
    named("移除", plan.leaving, `它們的類別不再選取。${keptFor("移除的內容")}重新勾選類別也會把它們加回來。`),
    named("已廢止而移除", plan.repealed),
    named("保留", plan.staying, "它們的類別不再選取，但當初不是從這裡加入的，所以保留並繼續更新。不需要的話，請在文件清單移除。"),
    named("同名而不加入", plan.clashing, CLASH),
    named("先前手動移除", plan.declined, "這些法規不會自動加回來。要放回的請勾選。", plan.declined.length, putBack, ({ name }) => name),
    h("div.row.end.footer", null, fault, action("", "回去修改", () => sheet.close()), action(".primary", "確定套用", apply, null, fault)));
}

/** With the categories that are followed now, as when a newer export has been uploaded. */
export const previewAgain = ({ categories, attachments }, begun) => preview({ categories, attachments }, begun);

export function chooseCategories(status, begun) {
  const content = h("div.stack");
  const sheet = dialog("", "選擇法規類別", content);
  load(content, async () => {
    const [tree, fault] = [categoryTree(await get("ministry/categories"), status.categories), faultLine()];
    const attachments = h("input", { type: "checkbox", checked: status.attachments });
    const next = () => preview({ categories: tree.chosen(), attachments: attachments.checked }, (news) => {
      sheet.close();
      begun(news);
    });
    return [
      h("p.faint", null, `類別來自${rocDate(status.files.map(({ exported }) => exported).sort()[0])}的匯出檔。勾選整個機關時，它日後新增的類別也會加入。`),
      h("label.choice", null, attachments, h("span", null, "一併讀取法規的附件和附表 ", h("span.faint", null, `需要連上 ${status.host}，第一次會比較久。`))),
      tree.element,
      h("div.row.end.footer", null, tree.sum, fault, action(".primary", "預覽變動", next, null, fault)),
    ];
  });
}
