// What outlives a reload: the conversation's token, and a message that has had no reply yet.

export const embedded = window.parent !== window;
const KEY = `adjutant:${location.pathname}`;
let host = null;

/** Speak to embed.js. The page's policy lets only listed origins frame it, so the parent is one of them. */
export function tellHost(type, details) {
  if (host) window.parent.postMessage({ adjutant: type, ...details }, host.origin);
}

/** Resolves with embed.js's greeting, or with null when the page stands alone or in a plain frame. */
export const hosted = new Promise((resolve) => {
  if (!embedded) return resolve(null);
  window.addEventListener("message", ({ source, origin, data }) => {
    if (source === window.parent && data?.adjutant === "host") resolve((host = { origin, token: data.token }));
  });
  window.parent.postMessage({ adjutant: "ready" }, "*");
  setTimeout(resolve, 2000, null);
});

// A browser that blocks third-party cookies may deny a frame its storage. The embedding page then keeps the token.
export async function keptToken() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return (await hosted)?.token;
  }
}

export function keepToken(token) {
  try {
    localStorage.setItem(KEY, token);
  } catch {
    tellHost("keep", { token });
  }
}

export function keptMessage() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function keepMessage(message) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(message));
  } catch {
    // Without storage, a reply that was under way shows after the next reload instead.
  }
}
