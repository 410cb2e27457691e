// Calls to the server, which are tried again until they get through.
import { byId } from "./dom.js";
import { keepToken, keptToken } from "./keeping.js";

const PATIENCE = 60_000;
const RECORDING_PATIENCE = 300_000; // it may wait behind others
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

/** The status and the JSON of the answer, or null if there is no connection. */
async function post(path, type, body, patience, cancelled) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patience);
  cancelled?.addEventListener("abort", () => limit.abort());
  const headers = { "Content-Type": type, ...(token && { Authorization: `Bearer ${token}` }) };
  try {
    const response = await fetch(`chat/${path}`, { method: "POST", headers, body, signal: limit.signal });
    // A Wi-Fi sign-in page is not JSON, and counts as no connection. A proxy's refusal of a size would never end.
    return { status: response.status, body: await response.json().catch((error) => (response.status === 413 ? {} : Promise.reject(error))) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function attempt(path, body) {
  const result = await post(path, "application/json", JSON.stringify(body), PATIENCE);
  // A proxy answers for a server that is down. Past an address's rate, a message has a reply to show, and the other calls wait.
  return result?.status >= 500 || (result?.status === 429 && path !== "messages") ? null : result;
}

/** `send` is given the number of tries that have failed. */
async function untilThrough(send, cancelled) {
  for (let tries = 0; !cancelled?.aborted; tries++) {
    const result = await send(tries);
    if (cancelled?.aborted) break;
    showLost(!result);
    if (result) return result;
    await pause(Math.min(1000 * 2 ** tries, LONGEST_PAUSE));
  }
  return null;
}

const persist = (path, body) => untilThrough((tries) => attempt(path, tries ? { ...body, again: true } : body));

/** What the server makes of a recording, or null once `cancelled` aborts. `onLost` is told of each try that fails. */
export async function recognise(recording, cancelled, onLost) {
  async function send() {
    const result = await post("speech", recording.type || "application/octet-stream", recording, RECORDING_PATIENCE, cancelled);
    // The server's own refusals give their reason.
    if (result && (result.status < 500 || result.body.reason)) return result;
    if (!cancelled.aborted) onLost();
    return null;
  }
  cancelled.addEventListener("abort", () => showLost(!navigator.onLine));
  const result = await untilThrough(send, cancelled);
  if (result?.status !== 401) return result;
  await openSession(true);
  return untilThrough(send, cancelled);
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
