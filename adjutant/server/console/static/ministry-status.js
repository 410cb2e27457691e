// What the Ministry's panel says: how old the regulations are, and how the work on them is going or went.
import { h } from "/chat/static/dom.js";
import { rocDate } from "/chat/static/reply.js";
import { changesButton } from "./changes.js";
import { CLASH, named } from "./ministry-choice.js";
import { readStep } from "./steps.js";
import { figure, forOperator, when } from "./widgets.js";

const TASKS = { download: "下載", receive: "上傳", update: "更新", choose: "套用類別" };
const FAULTS = {
  unreachable: "連不上全國法規資料庫，或它太久沒有回應。請確認這台電腦能上網後再試；不能上網的話，請改用「上傳匯出檔」。",
  certificate: "無法確認全國法規資料庫的安全憑證。請維護人員檢查這台電腦的日期和網路設定，或改用「上傳匯出檔」。",
  refused: "全國法規資料庫目前不提供下載，可能正在維護。請稍後再試。",
  not_export: "收到的不是法規的匯出檔，可能是網站的公告或單位網路的攔截頁面。請稍後再試，或改用「上傳匯出檔」。",
  damaged: "匯出檔不完整或已損壞，可能是下載途中斷線。請重新下載一次。",
  too_large: "匯出檔超過大小上限。請通知維護人員。",
  memory: "主機的記憶體不足，所以沒有完成。請少選一些類別，或請維護人員檢查主機的記憶體。",
  older: "這份匯出檔比目前使用的還舊，所以沒有採用。請取得最新的匯出檔再試。",
  shrunk: "這份匯出檔少了一半以上原本有效的法規，很可能有誤，所以沒有採用。請過幾天再試。",
  none: "還沒有可以選擇的匯出檔。請先下載或上傳。",
  other: "系統發生錯誤。請再試一次；仍然失敗的話，請把下面的說明轉給維護人員。",
};
const UPLOAD_FAULTS = { not_export: "這不是全國法規資料庫的匯出檔。請確認上傳的是法律或命令的 JSON 壓縮檔。" };

export function progressView({ task, step }) {
  const { doing = `正在${TASKS[task]}`, number, total } = readStep(step);
  const [, megabytes] = step.match(/\((\d+) MB\)$/) ?? [];
  return h("p.row", null, h("progress", { value: total > 2 ? number / total : null, "aria-label": "法規更新的進度" }),
    `${doing}${total > 1 ? `（${number}／${total}）` : ""}${megabytes ? `（${megabytes} MB）` : ""}…期間仍可正常回答，也可以先離開這一頁。`);
}

export function failureView({ task, kind, cause, at }) {
  const said = kind === "interrupted" ? "中斷了，可能是系統當時關機或重新啟動。文件庫不會只更新一半，請再試一次。"
    : `失敗，文件庫沒有變動。${(task === "receive" && UPLOAD_FAULTS[kind]) || FAULTS[kind]}`;
  return [h("p.fault", null, `${when(at)} 的${TASKS[task]}${said}`), forOperator(cause)];
}

function staleView({ age, checked }) {
  const justChecked = checked && Date.now() - new Date(checked) < 8 * 86_400_000;
  const advice = !justChecked ? "請按「立即更新」；不能上網的話，請上傳最新的匯出檔。"
    : age.behind ? "請查看下面沒有更新到的法規。" : "最近一次檢查也沒有更新的匯出檔，請維護人員確認資料來源。";
  return h("p.notice", null, h("strong", null, "資料可能已過時。"),
    `${age.behind ? `有 ${figure(age.behind)} 份法規最久` : "法規"}已經 ${figure(age.days)} 天沒有更新，之後的修正不會出現在回答裡。${advice}`);
}

export function ageView(status) {
  const { age, checked, next, files, running } = status;
  if (!age && !files.length) return h("p.faint", null, "還沒有加入任何法規。在你按下更新或下載之前，系統不會連上網路。");
  const fact = (title, value) => h("div", null, h("dt.faint", null, title), h("dd", null, value));
  return [
    age?.stale && staleView(status),
    h("dl.facts", null,
      fact("資料日期", age ? [age.behind > 0 && `${rocDate(age.oldest)}至`, rocDate(age.newest)] : "尚未加入法規"),
      fact("法規", `${figure(age?.regulations ?? 0)} 份`),
      fact("上次成功檢查", checked ? when(checked) : "還沒有"),
      fact("下次檢查", !next ? "未排定" : running?.task === "update" ? "進行中" : when(next))),
    files.length === 1 && h("p.faint", null, `目前只有 ${files[0].name} 一個匯出檔。法律和命令是兩個檔案，兩個都上傳，類別才會完整。`),
  ];
}

export function outcomeView({ at, added, changed, removed, clashing, missing, warnings, import: id }) {
  const counts = Object.entries({ 新增: added, 更新: changed, 移除: removed }).filter(([, count]) => count);
  const listed = (title, { names, count }, help) => named(title, names, help, count);
  return [
    h("p.row", null, `${when(at)} 完成：${counts.map(([title, count]) => `${title} ${figure(count)} 份`).join("、") || "法規沒有變動"}。`, id && changesButton(id)),
    listed("同名而沒有加入或更新", clashing, CLASH),
    listed("匯出檔裡找不到", missing, "這些法規仍會用來回答，但無法更新。請到全國法規資料庫確認，已經不適用的請移除。"),
    listed("沒有完整讀取或沒有加入", warnings),
  ];
}
