// Following the Ministry's export: choosing its categories, updating now or weekly, and how old the data is.
import { button, fill, h } from "/chat/static/dom.js";
import { rocDate } from "/chat/static/reply.js";
import { get, post } from "./api.js";
import { chooseCategories, previewAgain } from "./ministry-choice.js";
import { ageView, failureView, outcomeView, progressView } from "./ministry-status.js";
import { sendExport, watchExports } from "./ministry-uploads.js";
import { action, announce, confirmation, dialog, faultLine, redraw } from "./widgets.js";

const TITLE = "全國法規資料庫";

export function ministryPanel(changed) {
  const parts = { age: h("div.stack.tight"), work: h("div.stack.tight"), outcome: h("div.stack.tight"), tools: h("div.row") };
  const fault = faultLine();
  const weekly = h("input", { type: "checkbox", disabled: true, onchange: setWeekly });
  const schedule = h("span.faint");
  const panel = h("section.panel.stack.tight", { "aria-label": TITLE },
    h("h2", null, TITLE),
    parts.age, parts.work, parts.outcome, fault, parts.tools,
    h("label.choice", null, weekly, h("span", null, "每週自動更新 ", schedule)));
  let [status, timer, asked, sending, refused, afterwards] = [null, null, 0, Promise.resolve(), null, null];

  function show(news) {
    const before = status;
    [status, asked] = [news, asked + 1];
    const { age, files, running, failure, outcome, checked, next } = status;
    const newest = files.map(({ exported }) => exported).sort().at(-1);
    const waiting = age && newest > age.newest && newest;
    [weekly.checked, weekly.disabled] = [status.weekly, false];
    fill(schedule, `開啟後，系統每週連上 ${status.host} 一次。`);
    redraw(parts.age, [age, files, checked, next, running?.task], () => ageView(status));
    redraw(parts.work, [running, failure, waiting], () => (running ? progressView(running) : [
      failure && failureView(failure),
      failure?.kind === "shrunk" && (failure.task !== "receive" || refused) && h("div", null, button(".danger", "仍要採用這份匯出檔", confirmTrust)),
      waiting && h("div.row", null, h("p.notice.grow", null, `${rocDate(waiting)}的匯出檔已經備妥，還沒有套用到文件庫。`),
        action(".primary", "套用匯出檔", () => previewAgain(status, show), null, fault)),
    ]));
    redraw(parts.outcome, [outcome, !running], () => outcome && !running && outcomeView(outcome));
    const updatable = Boolean(age) || status.categories.length > 0;
    redraw(parts.tools, [!running, updatable], () => !running && [
      button("", "選擇類別", choose), updatable && action("", "立即更新", () => start("update"), null, fault), button("", "上傳匯出檔", askForFiles),
    ]);
    clearTimeout(timer);
    timer = setTimeout(() => panel.isConnected && refresh(), running ? 1000 : 60_000);
    if (before && before.outcome?.at !== outcome?.at) changed();
    if (!running && afterwards) {
      if (failure?.task !== "download" && panel.isConnected) afterwards();
      afterwards = null;
    }
  }

  async function refresh() {
    const turn = ++asked;
    const found = await get("ministry").catch((error) => error);
    if (turn !== asked) return;
    if (!(found instanceof Error)) return show(found);
    redraw(parts.work, found.message, () => h("p.fault", null, `暫時查不到法規更新的狀態。${found.message}`));
    clearTimeout(timer);
    timer = setTimeout(() => panel.isConnected && refresh(), 5000);
  }

  async function start(task, trusting = false) {
    const news = await post(`ministry/${task}`, { trusting }).finally(refresh);
    afterwards = task === "download" ? choose : null;
    show(news);
  }

  async function setWeekly() {
    const wanted = weekly.checked;
    asked += 1;
    try {
      show(await post("ministry/weekly", { weekly: wanted }));
      announce(wanted ? "已開啟每週自動更新。" : "已關閉每週自動更新。");
    } catch (error) {
      weekly.checked = !wanted;
      announce(error.message);
    }
  }

  function choose() {
    if (status.files.length) return chooseCategories(status, show);
    const download = async () => {
      await start("download");
      sheet.close();
    };
    const problem = faultLine();
    const sheet = dialog(".small", "取得法規類別",
      h("p", null, `類別來自全國法規資料庫的匯出檔，約 30 MB。下載時會連上 ${status.host}；在你選好類別之前，文件庫不會變動。`), problem,
      h("div.row.end", null, button("", "這台電腦不能上網", () => (sheet.close(), askForFiles())), action(".primary", "下載匯出檔", download, null, problem)));
  }

  function askForFiles() {
    const input = h("input", { type: "file", multiple: true, hidden: true, accept: ".zip,.json", onchange: () => (send([...input.files]), sheet.close()) });
    const sheet = dialog(".small", "上傳匯出檔",
      h("p", null, "請在能上網的電腦開啟下面兩個網址，下載法律和命令的壓縮檔，不必解壓縮。上傳後可以先預覽，再決定要套用哪些類別。"),
      status.addresses.map((address) => h("p.faint", null, address)),
      h("div.row.end", null, button(".primary", "選擇匯出檔", () => input.click()), input));
  }

  /** In turn. One that fails ends the rest, whose success would otherwise hide that. */
  function send(files, trusting = false) {
    fill(fault);
    const progress = (file) => (share) => redraw(parts.work, share, () =>
      h("p.row", null, h("progress", { value: share, "aria-label": "傳送的進度" }), `正在傳送 ${file.name}，請先不要關閉或重新整理網頁。`));
    sending = sending.then(async () => {
      for (const [position, file] of files.entries()) {
        const news = await sendExport(file, trusting, progress(file), show);
        refused = news.failure?.task === "receive" && files.slice(position);
        show(news);
        if (refused) return fill(fault, `沒有採用：${refused.map(({ name }) => name).join("、")}`);
      }
      return announce("已收到匯出檔，文件庫還沒有變動。請在「全國法規資料庫」選擇類別或套用。");
    }).catch((error) => {
      fill(fault, error.message);
      refresh();
    });
  }

  function confirmTrust() {
    const { task } = status.failure;
    confirmation("採用這份匯出檔", "確定採用", () => (task === "receive" ? send(refused, true) : start(task, true)),
      h("p", null, "只有在確定這份匯出檔正確時才這麼做。它列為廢止的法規會從文件庫移除；它沒有列出的會保留，但無法更新。"));
  }

  watchExports(send);
  return { panel, refresh };
}
