// A reply's options, which are buttons for as long as the assistant remembers offering them.
import { button, fill, h } from "./dom.js";

/** A title that ends in a citation has it on a smaller line, so that the subjects can be compared at a glance. */
function titleView(title) {
  const [, subject, cited] = title.match(/^(.+)（([^（]{12,})）$/) ?? [];
  return cited ? [subject, " ", h("small", null, cited)] : title;
}

export function optionsView(options, label, say) {
  const buttons = options.map(({ title, payload }) => button("", titleView(title), () => say(payload, title)));
  return buttons.length ? h("div.options", { role: "group", "aria-label": label }, buttons) : "";
}

/** Put a word of explanation in the place of the options, and a way to get them back if the question is known. */
export function showExpired(options, question, say) {
  options.classList.add("expired");
  fill(options,
    h("p.faint", null, `隔了一段時間，選項已經失效，請${question ? "再問一次" : "重新輸入問題"}。`),
    question && button("", "再問一次", () => say(question)),
  );
}
