// Keeping what a clerk has typed through Esc and a reload. Drafts stay in this browser, under the clerk's name.
//
//     const kept = draft("reply:12");
//     box.value = kept.read() ?? "";
//     box.oninput = () => kept.write(box.value);   // and kept.clear() once it is saved
import { about } from "./api.js";

const PREFIX = "adjutant:draft:";
// A draft may quote a user, so one that is never taken up again does not stay for good.
const KEPT_MS = 7 * 24 * 3600 * 1000;
// Where the browser's storage is full, a draft still outlasts Esc.
const unstored = new Map();

const ownPrefix = () => `${PREFIX}${encodeURIComponent(about.clerk ?? "")}:`;
const storedNames = (prefix) => Object.keys(localStorage).filter((name) => name.startsWith(prefix));

function parsed(text) {
  try {
    const { at, value } = JSON.parse(text);
    return Date.now() - at < KEPT_MS ? value ?? null : null;
  } catch {
    return null;
  }
}

/** `read()` gives what was last written, or null. A value is anything that JSON can hold. */
export function draft(key) {
  const name = () => ownPrefix() + key;
  const clear = () => {
    unstored.delete(name());
    localStorage.removeItem(name());
  };
  const write = (value) => {
    const text = JSON.stringify({ at: Date.now(), value });
    clear();
    try {
      localStorage.setItem(name(), text);
    } catch {
      unstored.set(name(), text);
    }
  };
  return { read: () => parsed(unstored.get(name()) ?? localStorage.getItem(name())), write, clear };
}

export const clearDrafts = () => storedNames(ownPrefix()).forEach((name) => localStorage.removeItem(name));

for (const name of storedNames(PREFIX)) if (parsed(localStorage.getItem(name)) === null) localStorage.removeItem(name);
