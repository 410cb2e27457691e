// The place where files are dropped, with a line for each upload.
import { button, fill, h } from "/chat/static/dom.js";
import { about } from "./api.js";
import { changesButton } from "./changes.js";
import { readStep } from "./steps.js";
import { fileOf } from "./upload-files.js";
import { asks, dismiss, inHand, upload, watchUploads } from "./uploads.js";
import { bringBack, choices, keptFor } from "./versions.js";
import { action, announce, faultLine, forOperator, redraw, someNames, when } from "./widgets.js";

const REFUSALS = {
  encrypted: "檔案有密碼保護。請另存一份沒有密碼的再上傳。",
  scanned: "無法從圖片辨識出文字。請改傳原始檔，或較清楚的掃描。",
  damaged: "檔案已損壞或不完整。請重新存檔後再上傳。",
  old_format: "無法讀取這種格式。請開啟後另存為 .docx、.xlsx 或 .pdf。",
  unsupported: "不支援這種檔案。請另存為上面列出的格式。",
  too_large: "檔案太大。請分成幾個較小的檔案。",
  memory: "主機的記憶體不足。請分成幾個較小的檔案，或請維護人員檢查主機的記憶體。",
  empty: "檔案裡沒有可以用來回答的文字。請確認是否選對檔案。",
  encoding: "無法辨識文字編碼。請另存為 UTF-8 後再上傳。",
  unopenable: "無法開啟這個檔案。請重新選擇一次。",
};
const KINDS = "Word、Excel、PowerPoint、ODF（.odt、.ods、.odp）、PDF、掃描圖片、網頁、CSV 和純文字檔";
const CHANGES = { added: "已新增", changed: "已更新", unchanged: "內容沒有變動", removed: "已移除", outdated: "文件庫已有較新的版本，未更動" };

const settled = (each) => !inHand(each) && !asks(each);
const faint = (text) => h("span.faint", null, text);
const faulty = (text) => h("span.fault", null, text);

function progressView({ state, share, step = "" }) {
  const bar = (value) => h("progress", { value, "aria-label": "進度" });
  if (state === "queued") return faint("等候傳送…");
  if (state === "sending") return [bar(share), faint("傳送中，請先不要關閉或重新整理網頁。")];
  const { doing = state === "waiting" ? "已收到，等候匯入" : "正在匯入", number, total } = readStep(step);
  const pages = step.startsWith("Recognising") && total > 1 ? `（第 ${number}／${total} 頁）` : "";
  return [bar(total > 1 ? number / total : null), faint(`${doing}${pages}…可以先離開這一頁。`)];
}

function questionView(id, { chinese, question }) {
  const cancel = () => dismiss(id).then(() => announce("已取消，文件庫沒有變動。"));
  return [
    faulty(`尚未匯入。${chinese}`),
    fileOf(id) ? [choices("取代舊的", (answer) => upload(fileOf(id), id, { question, answer }), cancel), faint(keptFor("被取代的內容"))]
      : [faint("這個瀏覽器裡沒有這個檔案。請再上傳一次，就可以選擇要不要取代。"), action("", "取消", cancel)],
  ];
}

function reportView({ id, report }, undo) {
  return [
    Object.entries(CHANGES).map(([key, title]) => report[key]?.length > 0 && h("span", null, `${title}：${someNames(report[key])}`)),
    (report.added?.length > 0 || report.changed?.length > 0) && faint("匯入後，能使用問答的人都查得到。"),
    report.imports?.map((id) => changesButton(id)),
    undo && action(".quiet", "復原", undo),
    report.warnings?.map(({ caution }) => faulty(caution.chinese)),
    report.refused.map((refusal) => (refusal.question ? questionView(id, refusal)
      : [faulty(`未匯入。${refusal.chinese || REFUSALS[refusal.kind]}`), forOperator(refusal.cause)])),
  ];
}

function failureView({ id, state, cause, error }) {
  const words = {
    unsent: cause ? `沒有傳送成功。${cause}` : "檔案還沒傳完，網頁就關閉了。",
    interrupted: "系統在匯入途中停止了。如果下方沒有這份文件的新內容，請再上傳一次。",
    failed: "匯入失敗，請再試一次。仍然失敗，請通知維護人員。",
  };
  return [faulty(words[state]), fileOf(id) && action("", "重新上傳", () => upload(fileOf(id), id)), forOperator(error)];
}

/** `setKept(versions)` tells it which replaced documents can still be brought back. */
export function uploader(changed) {
  const [lines, fault] = [h("div.stack.tight", { role: "status" }), faultLine()];
  const drawn = new Map();
  const dismissAll = h("div.row.end", { hidden: true }, action(".quiet", "清除所有已結束的", () => Promise.all(uploads.filter(settled).map(({ id }) => dismiss(id)))));
  let [uploads, kept] = [[], []];

  function lineView(each, version) {
    const undo = version && (async () => (await bringBack(version, changed)) && dismiss(each.id));
    return [
      h("div.row.grow", null, h("strong", null, each.file), !inHand(each) && each.at && faint(when(each.at)),
        inHand(each) ? progressView(each) : each.report ? reportView(each, undo) : failureView(each)),
      settled(each) && action(".quiet", "知道了", () => dismiss(each.id), { "aria-label": `知道了：${each.file}` }),
    ];
  }

  function draw() {
    dismissAll.hidden = uploads.filter(settled).length < 3;
    for (const [id, line] of drawn) if (!uploads.some((each) => each.id === id)) drawn.delete(id) && line.remove();
    uploads.forEach((each, position) => {
      const version = each.report?.versions?.length === 1 && kept.find((one) => one === each.report.versions[0]);
      const line = drawn.get(each.id) ?? h("div.row.upload");
      redraw(line, [{ ...each, at: null }, version], () => lineView(each, version));
      if (lines.children[position] !== line) lines.insertBefore(line, lines.children[position] ?? null);
      drawn.set(each.id, line);
    });
  }

  function uploadAll(files) {
    for (const file of [...files]) upload(file);
    input.value = "";
  }

  const input = h("input", { type: "file", multiple: true, hidden: true, onchange: () => uploadAll(input.files) });
  const dragging = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
    if (event.type === "drop") uploadAll(event.dataTransfer.files);
  };
  const zone = h("section.panel.drop.stack.tight", { "aria-label": "上傳", ondragover: dragging(true), ondragleave: dragging(false), ondrop: dragging(false) },
    h("div.row", null,
      h("div.grow", null, h("h2", null, "把檔案拖到這裡上傳"),
        h("p.faint", { title: about.suffixes.join(" ") }, `可用 ${KINDS}，每個檔案最大 ${about.most.file / 2 ** 20} MB。檔名和標題相同時會更新原有文件，內容差很多則會先詢問。`)),
      button(".primary", "選擇檔案", () => input.click(), { "aria-describedby": "who-can-read" }), input),
    h("p.notice", { id: "who-can-read" }, "任何能連上問答的人，不必登入就能讀到上傳文件的全部內容。請勿上傳機敏資料或個人資料。"),
    fault, lines, dismissAll);

  function show(current, error) {
    uploads = current;
    fill(fault, error && `暫時查不到上傳的進度。${error.message}`);
    draw();
  }
  watchUploads({ show, changed, isOpen: () => zone.isConnected });
  return { zone, setKept: (versions) => draw((kept = versions.map(({ version }) => version))) };
}
