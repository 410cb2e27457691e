// Keeping the keyboard's place. When the focused control leaves the page, as it does whenever a list is drawn again,
// the focus goes to the same control in the new list, or else to the row that now stands there, and not to the top.
import { byId } from "/chat/static/dom.js";

const CONTROLS = "button, a[href], input, select, textarea, summary";
let last = null;
// The element that holds the focus only until the content that `last` was in has loaded.
let parked = null;

const visible = (element) => element.isConnected && element.getClientRects().length > 0;
const rowTitle = (row) => (row?.querySelector("h2, h3, strong, cite") ?? row)?.textContent;
const identity = (control) =>
  JSON.stringify([control.tagName, control.getAttribute("aria-label") ?? control.textContent, rowTitle(control.closest("li"))]);

export const adrift = (now = document.activeElement) => now === document.body || now === parked || !visible(now);

/** Where the focus is, in terms that outlast the element that has it. */
export function focusPlace() {
  const control = document.activeElement;
  if (control === parked || control === document.body) return last;
  const [row, around] = [control.closest("li"), []];
  for (let box = control.parentElement; box && box !== document.body; box = box.parentElement) {
    around.push({ box, position: row ? [...box.querySelectorAll("li")].indexOf(row) : -1 });
  }
  return { control, identity: identity(control), around };
}

export function focusOn(element, options) {
  if (!element.matches(CONTROLS) && !element.hasAttribute("tabindex")) element.tabIndex = -1;
  element.focus(options);
}

export function returnFocus(place) {
  if (place && visible(place.control)) return place.control.focus();
  const { box, position = -1 } = place?.around.find((each) => visible(each.box)) ?? { box: document.querySelector("dialog[open]") ?? byId("page") };
  const same = [...box.querySelectorAll(CONTROLS)].find((control) => identity(control) === place?.identity && visible(control));
  // The row and not its button, or a second Enter would remove the next item too.
  const rows = position < 0 ? [] : [...box.querySelectorAll("li")].filter(visible);
  const found = same ?? rows[position] ?? rows.at(-1);
  [last, parked] = [place, found ? null : box];
  focusOn(found ?? box, { preventScroll: !found });
}

document.addEventListener("focusin", ({ target }) => {
  if (target === parked) return;
  parked = null;
  last = focusPlace();
});
// Whoever clicks elsewhere has given the place up.
document.addEventListener("pointerdown", () => (last = parked = null));

new MutationObserver(() => {
  if (last && adrift() && !visible(last.control)) returnFocus(last);
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden"] });
