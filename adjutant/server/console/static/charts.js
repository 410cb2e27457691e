// The charts, and the export of conversations.
import { h } from "/chat/static/dom.js";
import { about, download, get } from "./api.js";
import { action, figure, heading, load, period, periodPicker } from "./widgets.js";

const OUTCOMES = { answer: "已回答", clarify: "反問", no_answer: "查無答案" };
const KINDS = { ...OUTCOMES, chat: "一般對話", error: "系統錯誤" };
const VERDICTS = { satisfied: "滿意", silent: "未表示", unsatisfied: "不滿意" };
const MOST_COLUMNS = 90;

const percent = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "—");
const total = (counts, series) => Object.keys(series).reduce((sum, name) => sum + (counts[name] ?? 0), 0);
const summed = (days) =>
  Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, days.reduce((sum, { kinds }) => sum + (kinds[kind] ?? 0), 0)]));

function segments(counts, series, dimension, whole) {
  return Object.keys(series).filter((name) => counts[name]).map((name) => {
    const segment = h(`i.series-${name}`);
    segment.style[dimension] = `${(100 * counts[name]) / whole}%`;
    return segment;
  });
}

const legend = (series, detail = () => "") =>
  h("p.legend", null, Object.entries(series).map(([name, title]) => h("span", null, h(`i.series-${name}`), title, detail(name))));

function shareBar(counts, series) {
  const whole = total(counts, series);
  return h("div.stack.tight", null,
    h("div.bar", { "aria-hidden": "true" }, segments(counts, series, "width", whole)),
    legend(series, (name) => ` ${figure(counts[name])}（${percent(counts[name], whole)}）`));
}

/** A column a day or, for a long period, a column a month from the first with any messages. */
function columns(days) {
  if (days.length <= MOST_COLUMNS) return days;
  const months = [...new Set(days.map(({ date }) => date.slice(0, 7)))]
    .map((month) => ({ date: month, kinds: summed(days.filter(({ date }) => date.startsWith(month))) }));
  return months.slice(Math.min(months.findIndex(({ kinds }) => total(kinds, KINDS)), months.length - 12));
}

function volumeChart(days) {
  const shown = columns(days);
  const most = Math.max(...shown.map(({ kinds }) => total(kinds, KINDS)));
  const column = ({ date, kinds }) => h("div.day", { title: `${date}：${total(kinds, KINDS)} 則` }, segments(kinds, KINDS, "height", most));
  const row = ({ date, kinds }) => h("tr", null, h("th", { scope: "row" }, date), Object.keys(KINDS).map((kind) => h("td", null, kinds[kind] ?? 0)));
  return h("section.panel.stack.tight", null,
    h("h2", null, shown === days ? "每日訊息量" : "每月訊息量"),
    h("p.faint", null, `最多 ${figure(most)} 則`),
    h("div.days", { role: "img", "aria-label": "訊息量長條圖，數字見下方表格" }, shown.map(column)),
    h("p.axis.faint", null, h("span", null, shown[0].date), h("span", null, shown.at(-1).date)),
    legend(KINDS),
    h("details", null, h("summary", null, "以表格顯示"),
      h("table", null, h("tr", null, ["日期", ...Object.values(KINDS)].map((title) => h("th", { scope: "col" }, title))), [...shown].reverse().map(row))));
}

function charts({ days, users, satisfaction }) {
  const kinds = summed(days);
  if (!total(kinds, KINDS)) return h("p.empty", null, "這段期間沒有對話。");
  const tile = (title, value) => h("p.panel", null, h("span.faint", null, title), h("strong", null, value));
  return [
    h("div.figures", null,
      tile("訊息", figure(total(kinds, KINDS))),
      tile("使用者", figure(users)),
      tile("已回答", percent(kinds.answer, total(kinds, OUTCOMES))),
      tile("查無答案", percent(kinds.no_answer, total(kinds, OUTCOMES)))),
    volumeChart(days),
    h("div.columns", null,
      h("section.panel.stack", null, h("h2", null, "提問的結果"), shareBar(kinds, OUTCOMES),
        h("p.faint", null, "「反問」是系統請使用者補充或選擇。不含問候等一般對話。")),
      h("section.panel.stack", null, h("h2", null, "滿意度"),
        ["第一輪回答後", "累計到第二輪"].map((title, round) => h("div.stack.tight", null, h("h3", null, title), shareBar(satisfaction[round], VERDICTS))),
        h("p.faint", null, "以得到回答的問題計算。按 👍 算滿意，按 👎 或說「不是這個」算不滿意；不滿意後再得到的回答是第二輪；沒有第二輪的問題，沿用第一輪的結果。"))),
  ];
}

export function chartsPage() {
  const drawn = h("div.stack");
  const refresh = () => load(drawn, async () => charts(await get("statistics", period)));
  const kept = about.retention_days ? `對話紀錄保存 ${about.retention_days} 天。` : "對話紀錄未設定保存期限。";
  refresh();
  return [
    heading("統計", `${kept}匯出的檔案可用 Excel 開啟。`, periodPicker(refresh), action("", "匯出對話（CSV）", () => download("conversations.csv", period))),
    drawn,
  ];
}
