// The files of unfinished uploads, kept in this browser. The server keeps none, so this is what lets a clerk answer a
// question about one, or send it again, after a reload. Without storage they last as long as the page.
import { about } from "./api.js";

const KEPT_MS = 24 * 3600 * 1000;
const files = new Map();
let opened;

const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** Resolves to the request's result once it is stored, or to undefined where the browser refuses. */
async function stored(ask) {
  try {
    opened ??= settled(Object.assign(indexedDB.open("adjutant:uploads"), {
      onupgradeneeded: ({ target }) => target.result.createObjectStore("files", { keyPath: "id" }),
    }));
    const transaction = (await opened).transaction("files", "readwrite");
    const request = ask(transaction.objectStore("files"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return request.result;
  } catch {
    return undefined;
  }
}

export const fileOf = (id) => files.get(id);

export function keepFile(id, file) {
  files.set(id, file);
  return stored((store) => store.put({ id, file, clerk: about.clerk, at: Date.now() }));
}

export const dropFile = (id) => files.delete(id) && stored((store) => store.delete(id));

/** The ids of this clerk's files, with those that an earlier page kept. */
export async function keptFiles() {
  for (const { id, file, clerk, at } of (await stored((store) => store.getAll())) ?? []) {
    if (Date.now() - at > KEPT_MS) await stored((store) => store.delete(id));
    else if (clerk === about.clerk && !files.has(id)) files.set(id, file);
  }
  return [...files.keys()];
}

export const dropFiles = async () => Promise.all((await keptFiles()).map(dropFile));
