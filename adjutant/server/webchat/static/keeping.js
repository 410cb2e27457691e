// What outlives a reload: the conversation's token, and the user's words that the server does not have yet.

export const embedded = window.parent !== window;
const KEY = `adjutant:${location.pathname}`;
// The shortest time for which a server can be set to keep its history.
const DAY = 86_400_000;
// Whatever may be an ID or phone number. The history has those masked, so the embedding site is never handed one.
const NUMBER = /(?:[\p{Nd}〇○零一幺么麼二兩两三四五六七八九](?:[^\p{L}\p{Nd}]|之){0,3}){7}/u;
let host = null;
let token = null;
let tokenWithHost = false;
let unsent = {};

/** Speak to embed.js. The page's policy lets only listed origins frame it, so the parent is one of them. */
export function tellHost(type, details) {
  if (host) window.parent.postMessage({ adjutant: type, ...details }, host.origin);
}

/** Hear from embed.js. */
export function onHost(type, listener) {
  window.addEventListener("message", (event) => event.source === window.parent && event.data?.adjutant === type && listener(event));
}

/** Resolves with embed.js's greeting, or with null when the page stands alone or in a plain frame. */
export const hosted = new Promise((resolve) => {
  if (!embedded) return resolve(null);
  onHost("host", ({ origin, data }) => resolve((host = { origin, token: data.token, unsent: data.unsent })));
  window.parent.postMessage({ adjutant: "ready" }, "*");
  setTimeout(resolve, 2000, null);
});

// A browser that blocks third-party cookies may deny a frame its storage. The embedding page then keeps the token.
export async function keptToken() {
  try {
    return (token = localStorage.getItem(KEY));
  } catch {
    tokenWithHost = true;
    return (token = (await hosted)?.token);
  }
}

export function keepToken(value) {
  token = value;
  try {
    localStorage.setItem(KEY, token);
  } catch {
    tellHost("keep", { token });
  }
  keepUnsent({});
}

/** The `draft` in the box and the `message` without a reply, if this tab left them in this conversation within a day. */
export async function keptUnsent() {
  await keptToken();
  let kept = null;
  try {
    kept = JSON.parse(tokenWithHost ? host?.unsent : sessionStorage.getItem(KEY));
  } catch {
    // Nothing was kept.
  }
  const recent = (words) => (kept.token === token && Date.now() - words?.at < DAY ? words : null);
  keepUnsent(kept ? { draft: recent(kept.draft), message: recent(kept.message) } : {});
  return unsent;
}

/** Replace the `draft`, the `message` or both. They are kept for this tab alone, and by whoever keeps the token. */
export function keepUnsent(change) {
  unsent = { ...unsent, ...change };
  const entries = Object.entries(unsent).filter(([, words]) => words && !(tokenWithHost && NUMBER.test(words.title ?? words.text)));
  const kept = entries.length ? JSON.stringify({ token, ...Object.fromEntries(entries) }) : null;
  if (tokenWithHost) return tellHost("unsent", { unsent: kept });
  try {
    if (kept) sessionStorage.setItem(KEY, kept);
    else sessionStorage.removeItem(KEY);
  } catch {
    // Without storage, a reply that was under way shows after the next reload instead.
  }
}

/** At once, so that a shared computer forgets even while the server is out of reach. */
export function forget() {
  unsent = {};
  keepToken("");
}
