// Calls to the console's routes. One that finds the session over waits for a sign-in, so no typing is lost.
import { byId } from "/chat/static/dom.js";

const KEY = "adjutant:console";
const FAULTS = {
  400: "填寫的內容無法使用，請檢查後再試一次。",
  403: "系統不接受從這個網址操作，請改用啟動時顯示的網址。",
  404: "這筆資料已經不存在或已變更，請重新整理網頁。",
  413: "內容太大，超過上限。",
  429: "嘗試太多次了，請等一分鐘再試。",
};
export const NEVER_APPLIES = {
  distress: "這個問法像是求助訊息，系統一律先提供求助專線",
  option: "這個問法是用來選擇選項的編號，不是問題",
  audience: "適用對象和問法提到的身分不符，或是已經沒有這種身分",
};
let signingIn = null;

async function send(path, body) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(KEY)}` };
  const file = body instanceof Blob;
  if (body) headers["Content-Type"] = file ? "application/octet-stream" : "application/json";
  try {
    return await fetch(`/console/api/${path}`, { method: body ? "POST" : "GET", headers, body: file ? body : JSON.stringify(body) });
  } catch {
    throw new Error("連不上系統。請確認系統仍在執行，再試一次。");
  }
}

async function fault(response) {
  const { error, reason, message } = await response.json().catch(() => ({}));
  if (message) return new Error(message);
  if (reason === "disk_full") return new Error("系統的磁碟空間已滿，無法儲存。請通知維護人員。");
  if (NEVER_APPLIES[reason]) return new Error(`沒有儲存：${NEVER_APPLIES[reason]}。`);
  return new Error(FAULTS[response.status] ?? `系統無法完成這個動作。請稍候再試，或把這段訊息轉給維護人員：${error ?? response.status}`);
}

function signIn() {
  const [dialog, secret, message] = ["sign-in", "secret", "sign-in-fault"].map(byId);
  return new Promise((resolve) => {
    dialog.onclose = () => dialog.showModal(); // Escape would leave a page that can do nothing
    dialog.onsubmit = async (event) => {
      event.preventDefault();
      message.textContent = "";
      try {
        const response = await send("sign-in", { secret: secret.value });
        if (!response.ok) throw response.status === 401 ? new Error("密碼不正確。") : await fault(response);
        localStorage.setItem(KEY, (await response.json()).token);
        [secret.value, dialog.onclose, signingIn] = ["", null, null];
        dialog.close();
        resolve();
      } catch (error) {
        message.textContent = error.message;
        secret.select();
      }
    };
    dialog.showModal();
  });
}

async function request(path, body) {
  for (;;) {
    const response = localStorage.getItem(KEY) && (await send(path, body));
    if (response?.ok) return response;
    if (response && response.status !== 401) throw await fault(response);
    await (signingIn ??= signIn());
  }
}

export const get = async (path, query) => (await request(`${path}?${new URLSearchParams(query)}`)).json();
export const post = async (path, body, query) => (await request(`${path}?${new URLSearchParams(query)}`, body)).json();

export async function download(name, query) {
  const file = await (await request(`export/${name}?${new URLSearchParams(query)}`)).blob();
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  anchor.click();
  setTimeout(URL.revokeObjectURL, 60_000, anchor.href);
}

export async function signOut() {
  await send("sign-out", {}).catch(() => {});
  localStorage.removeItem(KEY);
  location.reload();
}

/** What this server offers, and its limits. */
export const about = {};
