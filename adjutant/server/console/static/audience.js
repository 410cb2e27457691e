// The field that says whom an entry is for.
import { h } from "/chat/static/dom.js";

/** `facets` and `audience` both map a facet's name to titles: all that there are, and those to tick. */
export function audiencePicker(facets, audience) {
  const boxes = Object.entries(facets).flatMap(([name, titles]) => titles.map((title) =>
    ({ name, title, box: h("input", { type: "checkbox", checked: audience[name]?.includes(title) }) })));
  function value() {
    const ticked = {};
    for (const { name, title } of boxes.filter(({ box }) => box.checked)) (ticked[name] ??= []).push(title);
    return ticked;
  }
  const view = boxes.length > 0 && h("fieldset", null,
    h("legend", null, "適用對象"),
    h("p.faint", null, "勾選後只回答這些身分的使用者，沒說身分的會先問。都不勾選表示不限身分。"),
    h("div.row", null, boxes.map(({ title, box }) => h("label.choice", null, box, title))));
  return { view, value };
}
