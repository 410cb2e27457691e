// The clerk's uploads. The server knows how each file that reached it is going, and this follows that from any page.
import { about, get, post, sendFile } from "./api.js";
import { isExport, offerExport } from "./ministry-uploads.js";
import { dropFile, fileOf, keepFile, keptFiles } from "./upload-files.js";
import { announce } from "./widgets.js";

// Those that the server does not know of, by id. One that `yields` gives way once the server tells of it.
const here = new Map();
const awaited = new Set();
let pause = 0;
let [there, fault, watcher, timer, asked, sending, recalled] = [[], null, null, null, 0, Promise.resolve(), null];

export const inHand = ({ state }) => ["queued", "sending", "waiting", "working"].includes(state);
export const asks = ({ report }) => report?.refused.some(({ question }) => question);
const newId = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function tell() {
  const unknown = [...here.values()].filter(({ id }) => !there.some((upload) => upload.id === id)).reverse();
  watcher?.show([...unknown, ...there.map((upload) => here.get(upload.id) ?? upload)], fault);
}

// Several may end between two polls, and one's success must not hide another's failure.
const endings = [];

function ended(upload) {
  const imported = upload.state === "done" && !upload.report.refused.length;
  if (watcher?.isOpen()) return imported && watcher.changed();
  endings.push(imported ? `「${upload.file}」已匯入文件庫。` : `「${upload.file}」沒有匯入，請到文件庫查看。`);
  if (endings.length === 1) setTimeout(() => announce(endings.splice(0).join("")));
}

async function poll() {
  const turn = ++asked;
  clearTimeout(timer);
  const found = await get("uploads").catch((error) => error);
  if (turn !== asked) return;
  [there, fault] = found instanceof Error ? [there, found] : [found, null];
  for (const upload of fault ? [] : there) {
    if (here.get(upload.id)?.yields) here.delete(upload.id);
    if (here.has(upload.id)) continue;
    if (inHand(upload)) awaited.add(upload.id);
    else if (awaited.delete(upload.id)) ended(upload);
    if (upload.state === "done" && !asks(upload)) dropFile(upload.id);
  }
  // A small file is in within a fifth of a second, and a large one need not be asked after so often.
  pause = awaited.size ? Math.min(1000, pause * 1.5 || 100) : 0;
  if (awaited.size) timer = setTimeout(poll, fault ? 5000 : pause);
  tell();
}

/** Files that an earlier page was still sending. */
async function recall() {
  const ids = await keptFiles();
  await poll();
  if (fault) return (recalled = null);
  for (const id of ids.filter((each) => fileOf(each) && !here.has(each) && !there.some((upload) => upload.id === each))) {
    here.set(id, { id, file: fileOf(id).name, state: "unsent", yields: true });
  }
  return tell();
}

/** `show(uploads, fault)` draws them, newest first, and `changed()` hears of each one that changes the library. */
export function watchUploads(given) {
  watcher = given;
  if (recalled) recalled.then(poll);
  else recalled = recall();
}

/** `answer` is `{question, answer}`, when the file is sent again under its `id` with the answer to a question. */
export function upload(file, id = newId(), answer = {}) {
  // Imported whole, it would add thousands of regulations that nobody chose.
  if (isExport(file)) return offerExport(file);
  const set = (news) => tell(here.set(id, { id, file: file.name, ...news }));
  if (file.size > about.most.file) return set({ state: "done", report: { refused: [{ kind: "too_large" }] } });
  set({ state: "queued" });
  const kept = keepFile(id, file);
  sending = sending.then(async () => {
    try {
      await kept;
      // A folder that was dropped, or a file that has gone since, would otherwise look like a lost connection.
      if (!(await file.slice(0, 1).arrayBuffer().catch(() => null))) {
        dropFile(id);
        return set({ state: "done", report: { refused: [{ kind: "unopenable" }] } });
      }
      set({ state: "sending", share: 0 });
      await sendFile("documents/upload", file, { name: file.name, id, wait: false, ...answer }, (share) => set({ state: "sending", share }));
      awaited.add(id);
      set({ state: "waiting", yields: true });
      return poll();
    } catch (error) {
      return set({ state: "unsent", cause: error.message });
    }
  });
}

export async function dismiss(id) {
  if (there.some((each) => each.id === id)) await post("uploads/dismiss", { id });
  here.delete(id);
  await dropFile(id);
  await poll();
}

window.addEventListener("beforeunload", (event) => {
  if ([...here.values()].some(({ state }) => state === "queued" || state === "sending")) event.preventDefault();
});
