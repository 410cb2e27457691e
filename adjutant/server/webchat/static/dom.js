// Building pages from nodes. Strings become text nodes, and nothing is ever parsed as HTML.

const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.faint", {id: "x", onclick}, ...children)`. False and null attributes and children are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

export function fill(element, ...children) {
  element.textContent = "";
  element.append(...shown(children));
}

export const byId = (id) => document.getElementById(id);

export const button = (selector, title, onclick, attributes) =>
  h(`button${selector}`, { type: "button", onclick, ...attributes }, title);

/** A link that opens in a new tab, or null unless the address is http(s). */
export const link = (title, url) =>
  /^https?:\/\//i.test(url ?? "") ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, title) : null;

/** Safari ends the composition before it reports the key, so there only the key code tells. */
export const inInputMethod = (event) => event.isComposing || event.keyCode === 229;
