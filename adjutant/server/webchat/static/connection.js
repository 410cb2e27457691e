// Calls to the server, which are tried again until they get through.
import { byId } from "./dom.js";
import { keepToken, keptToken } from "./keeping.js";

const PATIENCE = 60_000;
const LONGEST_PAUSE = 8_000;
const banner = byId("connection");
let token = null;

const showLost = (lost) => (banner.textContent = lost ? "連線中斷，正在重新連線…恢復後會自動繼續。" : "");
window.addEventListener("offline", () => showLost(true));
window.addEventListener("online", () => showLost(false));

function pause(milliseconds) {
  return new Promise((resolve) => {
    window.addEventListener("online", resolve, { once: true });
    setTimeout(resolve, milliseconds);
  });
}

async function attempt(path, body) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE);
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  try {
    const response = await fetch(`chat/${path}`, { method: "POST", headers, body: JSON.stringify(body), signal: limit.signal });
    // A proxy answers for a server that is down, and a Wi-Fi sign-in page is not JSON: both count as no connection.
    // Past an address's rate, a message has a reply to show, and the other calls wait.
    return response.status >= 500 || (response.status === 429 && path !== "messages") ? null : { status: response.status, body: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function persist(path, body) {
  for (let tries = 0; ; tries++) {
    const result = await attempt(path, tries ? { ...body, again: true } : body);
    showLost(!result);
    if (result) return result;
    await pause(Math.min(1000 * 2 ** tries, LONGEST_PAUSE));
  }
}

/** The kept conversation with its history or, if there is none or `fresh` is set, a new one. */
export async function openSession(fresh = false) {
  token = fresh ? null : await keptToken();
  const { status, body } = await persist("session", {});
  if (status !== 200) {
    banner.textContent = `無法開始對話（${status}），請通知網站管理人員。`;
    throw new Error(body.error);
  }
  keepToken((token = body.token));
  return body;
}

/** One try, of which the user sees nothing if it fails. */
export async function peek(path, body) {
  const result = await attempt(path, body);
  return result?.status === 200 ? result.body : null;
}

/** The server's answer, or null if it refuses the call. */
export async function call(path, body) {
  let result = await persist(path, body);
  if (result.status === 401) {
    await openSession(true);
    result = await persist(path, body);
  }
  return result.status === 200 || result.body.reply ? result.body : null;
}
