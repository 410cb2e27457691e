// Editing the office's hours: a week's periods, the closed dates and the time zone.
import { button, fill, h } from "/chat/static/dom.js";
import { field } from "./widgets.js";

const WEEKDAYS = [..."一二三四五六日"];
const USUAL = { days: [0, 1, 2, 3, 4], opens: "08:00", closes: "17:00" };
const MOST_PERIODS = 14;

function periodRow({ days, opens, closes }, remove) {
  const boxes = WEEKDAYS.map((name, day) => h("input", { type: "checkbox", checked: days.includes(day), "aria-label": `週${name}` }));
  const [from, until] = [[opens, "開始"], [closes, "結束"]].map(([time, label]) =>
    h("input", { type: "time", required: true, value: time.slice(0, 5), "aria-label": label }));
  const row = {
    view: h("div.row.period", { role: "group", "aria-label": "服務時段" },
      h("div.weekdays", null, boxes.map((box, day) => h("label.choice", null, box, WEEKDAYS[day]))),
      h("div.row", null, from, "至", until),
      button(".quiet", "移除", () => remove(row))),
    read: () => ({ days: boxes.flatMap((box, day) => (box.checked ? [day] : [])), opens: from.value, closes: until.value }),
  };
  return row;
}

function closedDates(given, changed) {
  const today = new Date().toLocaleDateString("sv");
  const dates = new Set(given.filter((date) => date >= today));
  const chips = h("div.row");
  const [first, last] = ["休息日", "連續休息到"].map((label) => h("input", { type: "date", min: today, max: "9999-12-31", "aria-label": label }));

  /** Also what is typed but not yet added, which whoever presses 儲存 means to keep. */
  function read() {
    const all = new Set(dates);
    const end = last.value > first.value ? last.valueAsNumber : first.valueAsNumber;
    for (let day = first.valueAsNumber; day <= end && all.size <= 400; day += 86_400_000) all.add(new Date(day).toISOString().slice(0, 10));
    return [...all].sort();
  }

  function draw() {
    fill(chips, [...dates].sort().map((date) => button("", `${date} ✕`, () => update(() => dates.delete(date)), { "aria-label": `移除休息日 ${date}` })));
  }

  function update(work) {
    work();
    draw();
    changed();
    first.focus();
  }

  function add() {
    read().forEach((date) => dates.add(date));
    first.value = last.value = "";
  }

  draw();
  const view = h("fieldset.stack.tight", null,
    h("legend", null, "休息日"),
    h("p.faint", null, "國定假日和其他不服務的日子，不算工作天。只休一天就不必填第二個日期。"),
    h("div.row", null, first, "至", last, button("", "加入", () => update(add))),
    chips);
  return { view, read };
}

/** `changed` is called for the changes that no input event tells of. `check` throws what is wrong, in words. */
export function hoursEditor(hours, changed) {
  const periods = h("div.stack.tight");
  const adding = button("", "新增時段", () => update([...rows, periodRow(USUAL, remove)]));
  const remove = (row) => update(rows.filter((each) => each !== row));
  let rows = hours.periods.map((period) => periodRow(period, remove));
  const closed = closedDates(hours.closed, changed);
  const zones = new Set([hours.time_zone, "Asia/Taipei", ...Intl.supportedValuesOf("timeZone")]);
  const zone = h("select", null, [...zones].map((name) => h("option", { value: name }, name === "Asia/Taipei" ? "台灣（Asia/Taipei）" : name)));

  function draw() {
    fill(periods, rows.map(({ view }) => view));
    adding.disabled = rows.length >= MOST_PERIODS;
  }

  function update(now) {
    rows = now;
    draw();
    changed();
    adding.focus();
  }

  const read = () => ({ periods: rows.map((row) => row.read()), closed: closed.read(), time_zone: zone.value });

  function check() {
    const given = read();
    if (given.periods.some(({ days }) => !days.length)) throw new Error("每個時段至少要勾選一天。");
    if (given.periods.some(({ opens, closes }) => closes <= opens)) throw new Error("時段的結束時間要晚於開始時間。跨夜請分成兩個時段。");
    if (given.closed.length > 400) throw new Error("休息日最多 400 天，請確認日期。");
  }

  draw();
  const view = h("section.panel.stack", null,
    h("h2", null, "服務時間"),
    h("p.faint", null, "有午休請分成上午、下午兩個時段。"),
    periods, h("div.row", null, adding), closed.view, h("div.columns", null, field("時區", zone)));
  return { view, read, check };
}
