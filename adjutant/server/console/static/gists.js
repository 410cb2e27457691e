// Having gists written: turning it on, starting and stopping a run, its progress, and deleting what was written.
import { button, h } from "/chat/static/dom.js";
import { get, post } from "./api.js";
import { action, confirmation, faultLine, forOperator, redraw } from "./widgets.js";

const TITLE = "口語問法";
const FAULTS = {
  unreachable: "連不上語言模型，或它太久沒有回應，所以已經停止。請通知維護人員。",
  refused: "語言模型的服務不接受請求，所以已經停止。請維護人員檢查設定。",
  rubbish: "語言模型連續寫出不能用的內容，所以已經停止。請維護人員換一個模型。",
};

const duration = (seconds) => (seconds < 5400 ? `${Math.ceil(seconds / 60)} 分鐘` : `${Math.round(seconds / 3600)} 小時`);

function runView({ phase, done, total, written, unusable, seconds_left: left, fault, message }) {
  const line = (text) => h("p", null, text);
  const outcome = `這次寫了 ${written} 則${unusable ? `，另有 ${unusable} 則沒通過檢查，下次會再試` : ""}。`;
  return {
    preparing: line("正在找出還沒寫過的條文…"),
    writing: h("p.row", null, h("progress", { max: total, value: done, "aria-label": "進度" }),
      `已處理 ${done}／${total} 則${left ? `，大約還要 ${duration(left)}` : ""}。可以先離開這一頁。`),
    applying: line("正在更新索引，期間仍可正常回答…"),
    finished: [line(total ? `已完成。${outcome}` : "沒有需要補寫的條文。"), forOperator(message)],
    stopped: line(`已停止。${outcome}`),
    killed: line("上一次沒有做完就中斷了。寫好的都還在，再按一次就會接著寫。"),
    failed: [h("p.fault", null, `${FAULTS[fault] ?? "發生錯誤，所以已經停止。請通知維護人員。"}寫好的都還在。`), forOperator(message)],
    deleted: line("已刪除。"),
  }[phase];
}

export function gistsPanel() {
  // The buttons are drawn apart from the progress, so that they keep the keyboard's focus while it moves.
  const [tools, progress, fault] = [h("div.row"), h("div.stack.tight"), faultLine()];
  const panel = h("section.panel.stack.tight", { "aria-label": TITLE },
    h("div.row", null,
      h("div.grow", null, h("h2", null, TITLE),
        h("p.faint", null, "請語言模型替每則條文寫下一般人會怎麼問，幫助系統找到條文。回答仍然只引用原文。文件更新後再按一次，只會補寫有變動的條文。")),
      tools),
    progress, fault);
  let timer = null;

  const confirmDeletion = () => confirmation(`刪除${TITLE}`, "確定刪除", async () => show(await post("gists/delete", {})),
    h("p", null, "語言模型寫的問法會全部刪除，重寫可能要好幾個小時。文件本身不受影響。"));

  function show(state) {
    const { endpoint, sample, used, waiting, run } = state;
    const order = (selector, title, path) => action(selector, title, async () => show(await post(path, {})), null, fault);
    const [canWrite, canDelete] = [endpoint && !sample, used + waiting > 0];
    redraw(tools, [run.running, canWrite, canDelete], () => (run.running ? order("", "停止", "gists/stop")
      : [canWrite && order("", "產生問法", "gists/write"), canDelete && button(".danger", "刪除問法", confirmDeletion)]));
    redraw(progress, state, () => [
      endpoint ? h("p.faint", null, `條文會送到 ${endpoint.host} 的模型 ${endpoint.model}；對話和本單位答覆不會送出。${sample ? "請先上傳文件。" : ""}`)
        : h("p.faint", null, "尚未啟用。請維護人員在 settings.env 設定 ADJUTANT_GISTS_URL 和 ADJUTANT_GISTS_MODEL，做法見 docs/gists.md。"),
      canDelete && h("p", null, `使用中的有 ${used} 則${waiting ? `，另有 ${waiting} 則會在完成或停止後啟用` : ""}。`),
      runView(run),
    ]);
    clearTimeout(timer);
    if (run.running) timer = setTimeout(() => panel.isConnected && refresh(), 1500);
  }

  async function refresh() {
    try {
      show(await get("gists"));
    } catch (error) {
      redraw(progress, error.message, () => h("div.row", null, h("p.fault", null, error.message), button("", "再試一次", refresh)));
    }
  }

  return { panel, refresh };
}
