// The library: its documents, how each was split, and adding and removing them.
import { button, fill, h, link } from "/chat/static/dom.js";
import { rocDate } from "/chat/static/reply.js";
import { about, get, post } from "./api.js";
import { gistsPanel } from "./gists.js";
import { showSplit } from "./split.js";
import { bringBack, choices, keptFor, versionsView } from "./versions.js";
import { action, announce, dialog, faultLine, filtered, heading, load } from "./widgets.js";

const REFUSALS = {
  encrypted: "檔案有密碼保護。請另存一份沒有密碼的再上傳。",
  scanned: "這是掃描的圖片，裡面沒有可讀取的文字。請改傳原始的 Word 檔，或先做文字辨識（OCR）。",
  damaged: "檔案已損壞，或內容和副檔名不符。請重新存檔後再上傳。",
  old_format: "無法讀取這種格式。請開啟後另存為 .docx、.xlsx 或 .pdf。",
  unsupported: "不支援這種檔案。請另存為上面列出的格式。",
  too_large: "檔案太大。請分成幾個較小的檔案。",
  empty: "檔案裡沒有可以用來回答的文字。請確認是否選對檔案。",
  encoding: "無法辨識文字編碼。請另存為 UTF-8 後再上傳。",
  unopenable: "無法開啟這個檔案。請重新選擇一次。",
};
const CHANGES = { added: "已新增", changed: "已更新", unchanged: "內容沒有變動", removed: "已移除", outdated: "文件庫已有較新的版本，未更動" };

function uploader(changed) {
  const reports = h("div.stack.tight", { role: "status" });
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange: () => uploadAll(input.files) });

  function reportView(report, say, again) {
    const names = (found) => found.slice(0, 5).join("、") + (found.length > 5 ? ` 等 ${found.length} 份` : "");
    const cancel = () => say(h("span.faint", null, "已取消，文件庫沒有變動。"));
    const undo = () => bringBack(report.versions[0], changed).then((done) => done && say(h("span.faint", null, "已復原。")));
    return [
      Object.entries(CHANGES).map(([key, title]) => report[key]?.length > 0 && h("span", null, `${title}：${names(report[key])}`)),
      about.keepDays > 0 && report.versions?.length === 1 && action(".quiet", "復原", undo),
      report.warnings?.map(({ caution }) => h("span.fault", null, caution.chinese)),
      report.refused.map(({ kind, cause, chinese, question }) => question
        ? [h("span.fault", null, `尚未匯入。${chinese}`), choices("取代舊的", (answer) => again({ question, answer }), cancel),
          h("span.faint", null, keptFor("被取代的內容"))]
        : [h("span.fault", null, `未匯入。${chinese || REFUSALS[kind]}`),
          cause && h("details.faint", null, h("summary", null, "給維護人員的說明"), h("p", { lang: "en" }, cause))]),
    ];
  }

  async function upload(file, line, answer) {
    const say = (...content) => fill(line, h("strong", null, file.name), content);
    say(h("span.faint", null, "上傳並建立索引中，較大的文件庫需要幾分鐘…"));
    try {
      const report = file.size > about.most.file ? { refused: [{ kind: "too_large" }] }
        : await post("documents/upload", file, { name: file.name, ...answer });
      say(reportView(report, say, (given) => upload(file, line, given)));
      changed();
    } catch (error) {
      say(h("span.fault", null, error.message));
    }
  }

  async function uploadAll(chosen) {
    const files = [...chosen];
    const lines = files.map((file) => h("div.row", null, h("strong", null, file.name), h("span.faint", null, "等候中…")));
    input.value = "";
    reports.prepend(...lines);
    for (const [index, file] of files.entries()) await upload(file, lines[index]);
  }

  const dragging = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
    if (event.type === "drop") uploadAll(event.dataTransfer.files);
  };
  const zone = h("section.panel.drop.stack.tight", { ondragover: dragging(true), ondragleave: dragging(false), ondrop: dragging(false) },
    h("div.row", null,
      h("div.grow", null, h("h2", null, "把檔案拖到這裡上傳"),
        h("p.faint", null, `可用 ${about.suffixes.join(" ")}，每個檔案最大 ${about.most.file / 2 ** 20} MB。檔名和標題相同時會更新原有文件，內容差很多則會先詢問。`)),
      button(".primary", "選擇檔案", () => input.click()), input),
    reports);
  return zone;
}

export function libraryPage() {
  const held = h("div.stack");
  const gists = gistsPanel();

  function confirmRemoval(name) {
    const [fault, purge] = [faultLine(), h("input", { type: "checkbox" })];
    const remove = async () => {
      const { versions: [version] } = await post("documents/remove", { name, purge: purge.checked });
      sheet.close();
      announce(`已移除「${name}」。`, version && about.keepDays > 0 && (() => bringBack(version, refresh)));
      refresh();
    };
    const sheet = dialog(".small", "移除文件", h("p", null, `移除後，系統不再引用「${name}」。${keptFor("移除的內容")}`),
      h("label.row", null, purge, "立即永久刪除，連同它的舊版（無法復原）"), fault,
      h("div.row.end", null, button("", "取消", () => sheet.close()), action(".danger", "確定移除", remove, null, fault)));
  }

  function refresh() {
    gists.refresh();
    load(held, async () => {
      const { sample, documents, versions, keep_days: days } = await get("documents");
      about.keepDays = days;
      const row = ({ name, articles, amended, url }) => h("div.row", null,
        h("div.grow", null, h("h2", null, name),
          h("p.row.faint", null, h("span", null, `${articles} 則`), amended && h("span", null, `${rocDate(amended)}修正`), link("原文", url))),
        button("", "查看切分", () => showSplit(name, () => get("articles", { name })), { "aria-label": `查看切分：${name}` }),
        !sample && button(".danger", "移除", () => confirmRemoval(name), { "aria-label": `移除：${name}` }));
      return [
        sample ? h("p.notice", null, "文件庫是空的，目前以下列範例手冊回答。上傳第一份文件後，範例就不再使用。") : h("p.faint", null, `共 ${documents.length} 份文件`),
        filtered("搜尋文件名稱", documents, ({ name }) => name, row, "還沒有文件。"),
        versions.length > 0 && versionsView(versions, refresh),
      ];
    });
  }

  refresh();
  return [heading("文件庫", "系統只引用這裡的文件。任何能提問的人都查得到內容，請勿上傳機敏資料。"), uploader(refresh), gists.panel, held];
}
