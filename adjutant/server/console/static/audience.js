// The fields that say whom a correction is for, and under what title users are offered it.
import { fill, h } from "/chat/static/dom.js";
import { about, post } from "./api.js";
import { field } from "./widgets.js";

/** Never filled in from a user's question, because other users see it. */
export function titleField(written) {
  const input = h("input", { maxlength: about.most.title, value: written, autocomplete: "off" });
  const help = "其他使用者問到類似的問題時，會看到這個標題的按鈕。不填就用答覆的開頭或條文的標題。";
  return { view: field("公開標題（可不填）", input, help), value: () => input.value };
}

/** Until the clerk ticks a box, and unless `given` is, `suggest` ticks the statuses of those who asked in these words. */
export function audiencePicker(given) {
  const view = h("fieldset", { hidden: true, onchange: () => (settled = true) });
  let settled = Boolean(given);
  let boxes = [];
  let ready;
  let asked = [];

  async function read(questions) {
    const { facets, audience } = await post("corrections/audience", { questions });
    if (questions !== asked || (settled && boxes.length)) return;
    boxes = Object.entries(facets).flatMap(([name, values]) => values.map((title) =>
      ({ name, title, box: h("input", { type: "checkbox", checked: (given ?? audience)[name]?.includes(title) }) })));
    view.hidden = !boxes.length;
    fill(view, h("legend", null, "適用對象"),
      h("p.faint", null, "勾選後只回答這些身分的使用者，沒說身分的會先問。都不勾選表示不限身分。"),
      h("div.row", null, boxes.map(({ title, box }) => h("label.choice", null, box, title))));
  }
  function suggest(questions) {
    ready = read((asked = questions));
    ready.catch(() => {}); // saving tries again, and says what is wrong
  }
  const ticked = () => boxes.filter(({ box }) => box.checked);
  async function value() {
    await ready.catch(() => read(asked));
    const audience = {};
    for (const { name, title } of ticked()) (audience[name] ??= []).push(title);
    return audience;
  }
  return { view, suggest, value };
}
