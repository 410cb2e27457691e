// The parts that the console's pages share.
import { button, byId, fill, h, inInputMethod } from "/chat/static/dom.js";
import { adrift, focusOn, focusPlace, returnFocus } from "./focus.js";
import { searcher } from "./matching.js";

const PAGE = 50;
const MOST_NAMED = 5;
const TEXT_BOXES = "textarea, input:is(:not([type]), [type=text], [type=password]):not([hidden], [readonly])";
const drawnFrom = new WeakMap();
let newsTimer;

export const when = (iso) => new Date(iso).toLocaleString("zh-TW", { dateStyle: "short", timeStyle: "short", hourCycle: "h23" });
export const figure = (count) => count.toLocaleString("zh-TW");
export const someNames = (names) => names.slice(0, MOST_NAMED).join("、") + (names.length > MOST_NAMED ? ` 等 ${names.length} 份` : "");
export const heading = (title, help, ...tools) =>
  h("div.row", null, h("div.grow", null, h("h1", null, title), h("p.faint", null, help)), tools);
export const field = (label, control, help) => h("label.field", null, label, control, help && h("span.faint", null, help));
export const faultLine = () => h("p.fault", { role: "alert" });
export const forOperator = (text) => text && h("details.faint", null, h("summary", null, "給維護人員的說明"), h("p", { lang: "en" }, text));

/** Say what was done, with a way to take it back. */
export function announce(text, undo) {
  const news = byId("news");
  fill(news, text, undo && action(".quiet", "復原", undo));
  clearTimeout(newsTimer);
  newsTimer = setTimeout(fill, 15_000, news);
}

/** Run `work` with its button off. A failure shows in `fault`, or else as news. */
async function working(control, work, fault) {
  if (control.getAttribute("aria-disabled")) return;
  control.setAttribute("aria-disabled", "true");
  if (fault) fill(fault);
  try {
    await work();
  } catch (error) {
    if (fault) fill(fault, error.message);
    else announce(error.message);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

/** The second click of a double click does nothing, since by then another button may stand under the pointer. */
export const action = (selector, title, work, attributes, fault) =>
  button(selector, title, ({ currentTarget, detail }) => detail > 1 || working(currentTarget, work, fault), attributes);

/** A form with one button, which Enter inside an input method does not submit. */
export function form(selector, title, work, ...controls) {
  const [submit, fault] = [h("button.primary", null, title), faultLine()];
  const onsubmit = (event) => {
    event.preventDefault();
    working(submit, work, fault);
  };
  const onkeydown = (event) => event.key === "Enter" && event.target.matches("input") && inInputMethod(event) && event.preventDefault();
  return h(`form${selector}`, { onsubmit, onkeydown }, controls, h("div.row.end", null, fault, submit));
}

/** Fill `element` with what `make` resolves to, unless a later call has overtaken this one. */
export async function load(element, make) {
  const waiting = h("p.empty", null, "載入中…");
  fill(element, waiting);
  const content = await make().catch((error) =>
    h("div.row", null, h("p.fault", { role: "alert" }, error.message), button("", "再試一次", () => load(element, make))));
  if (waiting.parentNode === element) fill(element, content);
}

/** Fill `element` only if `from` has changed, so that it keeps the keyboard's focus and is not read aloud again. */
export function redraw(element, from, make) {
  if (drawnFrom.get(element) !== JSON.stringify(from)) fill(element, make());
  drawnFrom.set(element, JSON.stringify(from));
}

/** It opens with the focus in its first text box, if it has one, and gives the focus back to where it came from. */
export function dialog(selector, title, ...content) {
  const opener = focusPlace();
  const onclose = () => {
    element.remove();
    if (adrift()) returnFocus(opener);
  };
  const element = h(`dialog${selector}`, { "aria-label": title, onclose },
    h("header", null, h("h2.clamp", null, title), button(".quiet", "關閉", () => element.close())),
    h("div.stack", null, content));
  document.body.append(element);
  element.showModal();
  (element.querySelector("[autofocus]") ?? element.querySelector(TEXT_BOXES))?.focus();
  return element;
}

/** Ask before `work(dialog)`, and close once it is done. 取消 goes when the work begins, since from then on nothing stops it. */
export function confirmation(title, verb, work, ...content) {
  const [fault, busy] = [faultLine(), h("p.faint", { role: "status" })];
  const cancel = button("", "取消", () => sheet.close(), { autofocus: true });
  const begun = (is) => {
    cancel.hidden = is;
    sheet.querySelectorAll("input").forEach((input) => (input.disabled = is));
    fill(busy, is && "處理中，已經無法取消。關閉這個視窗也會繼續進行。");
  };
  const carryOut = async () => {
    begun(true);
    try {
      await work(sheet);
      sheet.close();
    } catch (error) {
      if (sheet.open) throw error;
      announce(error.message);
    } finally {
      begun(false);
    }
  };
  const sheet = dialog(".small", title, content, fault, busy, h("div.row.end", null, cancel, action(".danger", verb, carryOut, null, fault)));
  return sheet;
}

/** Buttons of which one is pressed. `choices` maps a value to its title. */
export function switcher(label, choices, chosen, choose) {
  const buttons = Object.entries(choices).map(([value, title]) =>
    button("", title, ({ currentTarget }) => {
      buttons.forEach((each) => each.setAttribute("aria-pressed", each === currentTarget));
      choose(value);
    }, { "aria-pressed": String(value === chosen) }));
  return h("div.switch", { role: "group", "aria-label": label }, buttons);
}

/** A list that shows a page of rows at a time. */
export function list(items, row, nothing) {
  if (!items.length) return h("p.empty", null, nothing);
  const rows = h("ul.list");
  const more = button("", "顯示更多", () => {
    const shown = rows.children.length;
    extend();
    focusOn(rows.children[shown]);
  });
  function extend() {
    rows.append(...items.slice(rows.children.length, rows.children.length + PAGE).map((item) => h("li", null, row(item))));
    more.hidden = rows.children.length === items.length;
  }
  extend();
  return h("div.stack", null, rows, more);
}

/** A list under a box that narrows it to the items whose `words` hold what is typed. */
export function filtered(label, items, words, row, nothing) {
  const results = h("div", null, list(items, row, nothing));
  const find = searcher(items, words);
  const oninput = ({ target }) => fill(results, list(find(target.value), row, "沒有符合的項目。"));
  return h("div.stack", null, items.length > 8 && h("input", { type: "search", "aria-label": label, placeholder: label, oninput }), results);
}

/** The period that the inbox, the charts and the export cover. */
export const period = { days: 30, offset: -new Date().getTimezoneOffset() };

export function periodPicker(changed) {
  const spans = { 7: "最近 7 天", 30: "最近 30 天", 90: "最近 90 天", 365: "最近一年", 3650: "最近十年" };
  const onchange = ({ target }) => {
    period.days = Number(target.value);
    changed();
  };
  return h("select", { "aria-label": "期間", onchange },
    Object.entries(spans).map(([days, title]) => h("option", { value: days, selected: Number(days) === period.days }, title)));
}
