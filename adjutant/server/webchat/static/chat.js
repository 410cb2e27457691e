// The conversation on the page.
import { readingAloud } from "./aloud.js";
import { call, openSession } from "./connection.js";
import { afterEdit, joined, metadataOf, spoken } from "./dictation.js";
import { button, byId, fill, h, inInputMethod } from "./dom.js";
import { forget, hosted, keepUnsent, keptUnsent, onHost, tellHost } from "./keeping.js";
import { microphoneButton } from "./microphone.js";
import { optionsView, showExpired } from "./options.js";
import { clerkReplyView, optionFor, replyView, saidView } from "./reply.js";
import { watchReplies } from "./waiting.js";

const REFUSED = { reply: { kind: "error", text: "這則訊息無法送出。請重新整理網頁後再試一次。" } };
const [log, input, hint, scroller] = ["log", "text", "hint", "scroller"].map(byId);
const PRIVACY = { usual: byId("privacy").textContent, asked: "這一題可以填個資，你的回答在對話紀錄中會以星號遮蔽。" };
let mostCharacters = Infinity;
let changeStatus = "更改身分";
let memory = Infinity; // how many milliseconds of silence make the assistant forget the conversation
let forgottenAt = Infinity;
let latest = 0; // the id of the last turn shown, unasked ones aside
let current = null; // the turn that the assistant takes a choice or a rejection to be about
let busy = true;
let closed = false; // by the embedding page
let inBox = { text: "", heard: null }; // as dictation.js describes it
let askedAloud = null; // the view of a question back that was read by itself
const aloud = readingAloud(() => microphone.finish(), warn);
const microphone = microphoneButton(aloud.stop, addHeard, warn);
const replies = watchReplies((turn) => reveal(addUnasked(turn, Date.now())), say);

function setBusy(value) {
  busy = value;
  byId("send").setAttribute("aria-disabled", value);
  byId("restart").disabled = value;
  byId("waiting").textContent = value ? "查詢中…" : "";
}

function warn(words) {
  hint.textContent = words;
}

/** The warning against personal data must not stand under a form's question for some. */
function showPrivacy(personal) {
  byId("privacy").textContent = personal ? PRIVACY.asked : PRIVACY.usual;
}

/** Asked by the clock and not left to one timer, since a phone's timers stop while it sleeps. */
function expire() {
  if (Date.now() >= forgottenAt) showPrivacy(false);
  // A payload that names an intent needs no memory, and a reminder's buttons may be seen hours later.
  if (!current || Date.now() < forgottenAt || (current.reply.unasked && current.reply.options.every(({ payload }) => payload.startsWith("/")))) return;
  const options = log.querySelector(".options:not(.retry, .person)");
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2;
  if (options) showExpired(options, current.reply.question, say);
  if (atEnd) scroller.scrollTop = scroller.scrollHeight;
  current = null;
}

/** Its title works as a message at any time, so this button outlasts the options. */
function changeView(turn, offered) {
  return button(".change", changeStatus, () => say((turn === current && offered?.payload) || changeStatus, changeStatus));
}

function ratingView(turn) {
  const note = h("span.faint");
  const rejection = optionFor(turn.reply, "reject");
  const thumbs = [[true, "👍", " 有幫助"], [false, "👎", ` ${rejection.title}`]].map(([helpful, sign, title]) =>
    button("", [h("span", { "aria-hidden": "true" }, sign), title], () => rate(helpful), {
      "aria-pressed": String(turn.helpful === helpful),
    }),
  );
  function rate(helpful) {
    if (busy) return;
    thumbs.forEach((thumb, index) => thumb.setAttribute("aria-pressed", helpful === (index === 0)));
    call("feedback", { turn: turn.id, helpful });
    note.textContent = helpful ? "謝謝回饋" : "";
    if (helpful) return;
    if (turn === current) return say(rejection.payload, rejection.title);
    // A rejection would now be taken to be about a later reply.
    note.textContent = "已記下，請換個說法再問一次。";
    if (!input.value) write(turn.reply.question ?? turn.text);
    input.focus();
  }
  return h("div.rating", { role: "group", "aria-label": "這個回答有幫助嗎" }, thumbs, note);
}

function showReply(element, turn, saidAt, retry) {
  const { reply } = turn;
  if (!reply.text && !reply.passages?.length && (reply.paused || !reply.options?.length)) return showSilence(element, turn);
  const change = reply.status && reply.options?.find(({ title }) => title === changeStatus);
  const changing = reply.status ? changeView(turn, change) : "";
  // An answer may be long, so the button is beside its status. It does not come between a question and its options.
  const [early, late] = reply.kind === "answer" ? [changing, ""] : ["", changing];
  const view = replyView(reply, early);
  const rated = reply.kind === "answer" && turn.id;
  log.querySelector(".retry")?.remove();
  // A failed turn leaves the conversation as it was, with its options still on offer.
  if (reply.kind !== "error") {
    document.querySelectorAll("main .options, #welcome .faint").forEach((old) => old.remove());
    [current, forgottenAt] = [turn, saidAt + memory];
  } else if (retry) {
    view.append(h("div.options.retry", null, button("", "再試一次", retry)));
  }
  // Two of an answer's options are there for plain channels: here the card and 👎 do their work.
  const covered = rated ? [optionFor(reply, "reject"), optionFor(reply, "whole")] : [];
  const options = (reply.options ?? []).filter((option) => option !== change && !covered.includes(option));
  // The assistant's options follow its own words, and those that lead to a person follow the office's details.
  const contact = [...view.querySelectorAll(".contact, .contact ~ :not(.afterword)")];
  const toPerson = optionsView(options.filter(({ role }) => role === "person"), "找承辦人員", say);
  toPerson.classList?.add("person");
  view.append(rated ? ratingView(turn) : "", view.querySelector(".afterword") ?? "");
  view.append(optionsView(options.filter(({ role }) => role !== "person"), "請選擇", choose), late, ...contact, toPerson);
  element.append(aloud.offer(view));
  noteShown(turn);
  return view;
}

/** The assistant has nothing to say. While it is paused, one line at the end says so, and its options stay on offer. */
function showSilence(element, turn) {
  log.querySelectorAll(turn.reply.paused ? ".retry, .paused" : ".options, .paused").forEach((old) => old.remove());
  noteShown(turn);
  return turn.reply.paused ? element.appendChild(h("p.faint.paused", { tabindex: -1 }, "訊息已送出。自動回覆暫停中。")) : element;
}

function noteShown({ id, reply }) {
  if (!reply.unasked) latest = Math.max(latest, id ?? 0);
  if (reply.kind !== "error") showPrivacy(reply.personal);
  if (!reply.paused && reply.kind !== "error") log.querySelector(".paused")?.remove();
  byId("restart").hidden = false;
}

/** A clerk's reply or a reminder. Unless it has options of its own, whatever is on offer stays so. */
function addUnasked(turn, saidAt) {
  const { reply } = turn;
  if (reply.unasked) noteShown(turn);
  if (!reply.text && !reply.options?.length) return null;
  const element = log.appendChild(h("div.turn"));
  if (reply.clerk_reply) element.append(aloud.offer(clerkReplyView(reply, turn.at)));
  else if (reply.options?.length) showReply(element, turn, saidAt);
  else element.append(aloud.offer(replyView(reply)));
  return element;
}

function showSaid(text) {
  return log.appendChild(h("div.turn", null, saidView(text)));
}

/** A long reply is read from its beginning. Of a long message above it, only the end stays on view. */
function reveal(element) {
  if (!element) return;
  const replyTop = element.offsetTop + (element.querySelector(".said")?.offsetHeight ?? 0);
  scroller.scrollTop = Math.max(element.offsetTop - 12, replyTop - scroller.clientHeight / 4);
}

/** `heard` is for a message that was spoken. */
function say(text, title = text, heard = null, readReply = Boolean(heard)) {
  if (busy) return;
  aloud.stop();
  if (readReply) aloud.unlock();
  deliver({ text, title, heard, readReply, after: latest, at: Date.now() });
}

/** A tap that settles a spoken question is still part of it, unless the user has stopped the reading. */
function choose(payload, title) {
  say(payload, title, null, Boolean(askedAloud && !askedAloud.matches(".hushed")));
}

async function deliver(message) {
  const { text, title, heard, readReply, after, again } = message;
  const element = showSaid(title);
  setBusy(true);
  reveal(element);
  keepUnsent({ message });
  const turn = (await call("messages", { text, after, again, ...(heard && { metadata: metadataOf(message) }) })) ?? REFUSED;
  // A message that was turned away is in no history, so it stays unsent.
  if (turn.id || turn.reply.kind !== "error") keepUnsent({ message: null });
  // What was stored has its ID and phone numbers masked, and the user should see that.
  if (title === text && turn.text && turn.text !== text) fill(element, saidView(turn.text));
  const view = showReply(element, turn, Date.now(), () => say(text, title, heard, readReply));
  setBusy(false);
  if (turn.reply.kind !== "error") askedAloud = readReply && turn.reply.kind === "clarify" ? view : null;
  // The microphone would hear it, and whoever has closed the chat or left the tab does not expect it.
  if (readReply && !microphone.inUse() && !closed && !document.hidden) aloud.read(view);
  if (turn.reply.leaving || turn.reminding) replies.refresh();
  // Focus would be lost with the button that was pressed. It stays where it is for someone who is typing or speaking.
  if (document.activeElement !== input && !microphone.inUse()) view.focus({ preventScroll: true });
  reveal(element);
}

function showSession(session) {
  const starters = session.questions.map((question) => ({ title: question, payload: question }));
  mostCharacters = session.most_characters;
  microphone.allow(session.speech);
  aloud.stop();
  memory = (session.memory_seconds ?? Infinity) * 1000;
  changeStatus = session.change_status ?? changeStatus;
  PRIVACY.usual = session.privacy ?? PRIVACY.usual;
  if (session.title) document.title = byId("title").textContent = session.title;
  fill(byId("welcome"),
    h("p.bubble", null, session.greeting || "你好，請輸入想問的問題。"),
    starters.length > 0 && h("p.faint", null, "可以這樣問："),
    optionsView(starters, "範例問題", say),
  );
  aloud.offer(byId("welcome"));
  // A screen reader should announce new replies, and not the whole history.
  log.setAttribute("aria-live", "off");
  fill(log);
  [latest, current, askedAloud, byId("restart").hidden] = [0, null, null, true];
  showPrivacy(false);
  const ahead = Date.now() - Date.parse(session.now); // this device's clock may be wrong
  for (const turn of session.turns) {
    if (turn.reply.clerk_reply || turn.reply.unasked) addUnasked(turn, Date.parse(turn.at) + ahead);
    else showReply(showSaid(turn.text), turn, Date.parse(turn.at) + ahead);
  }
  replies.reset(session);
  expire();
  if (log.lastChild) reveal(log.lastChild);
  setTimeout(() => log.setAttribute("aria-live", "polite"));
}

/** Whether this turn of the history is that message, whose numbers the server has masked. */
function arrived({ title, after }, { id, text }) {
  const said = [...title];
  return id > after && [...text].length === said.length && [...text].every((each, index) => each === "*" || each === said[index]);
}

async function start() {
  setBusy(true);
  const { draft, message } = await keptUnsent();
  if (draft && !input.value) fit((inBox = { text: draft.text, heard: draft.heard }).text);
  const session = await openSession();
  showSession(session);
  setBusy(false);
  // Words that followed a history which has since been erased go with it.
  const erased = (words) => words?.after > 0 && !latest;
  if (erased(draft) && input.value === draft.text) write("");
  keepUnsent({ message: null });
  if (!message || erased(message) || session.turns.some((turn) => arrived(message, turn))) return;
  if (latest === message.after && Date.now() - message.at < memory) deliver({ ...message, again: true });
  // The conversation has moved on or been forgotten, so it is for the user to say whether this still stands.
  else if (message.text === message.title) put(joined(message, "\n", inBox));
}

async function restart() {
  byId("leaving").close();
  setBusy(true);
  fallSilent();
  forget();
  fill(log);
  replies.reset({ turns: [] });
  write("");
  showSession(await openSession(true));
  setBusy(false);
  focusUnlessPhone();
}

/** Another tab may have gone on with the conversation, and then the options here are no longer on offer. */
async function catchUp() {
  expire();
  if (busy || document.hidden) return;
  const seen = latest;
  const session = await call("session", {});
  if (!busy && seen === latest && session?.turns.some(({ id, reply }) => id > latest && !reply.clerk_reply && !reply.unasked)) showSession(session);
}

/** On a phone, focus would raise the keyboard over the starter questions. */
const focusUnlessPhone = () => matchMedia("(pointer: fine)").matches && input.focus();

function put({ text, heard }) {
  inBox = { text, heard };
  keepUnsent({ draft: text ? { ...inBox, after: latest, at: Date.now() } : null });
  if (!text) microphone.clearNote();
  return fit(text);
}

const write = (text) => put(afterEdit(inBox, text, input.selectionEnd));

/** What was heard goes after whatever the box holds, for the user to mend and send. */
function addHeard(recognised) {
  write(input.value);
  put(joined(inBox, /[\p{L}\p{N}*]$/u.test(inBox.text) ? "，" : "", spoken(recognised)));
  input.scrollTop = input.scrollHeight;
  if (document.activeElement !== input) byId("send").focus();
  focusUnlessPhone();
}

function fallSilent() {
  aloud.stop();
  microphone.cancel();
}

/** Set the box's text, fit its height, and say whether it is short enough to send. */
function fit(text) {
  if (input.value !== text) input.value = text;
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight + 2}px`;
  const excess = [...text.trim()].length - mostCharacters;
  hint.textContent = excess > 0 ? `一次最多 ${mostCharacters.toLocaleString("en")} 個字，請再刪減 ${excess.toLocaleString("en")} 個字。` : "";
  return excess <= 0;
}

function submit(event) {
  event.preventDefault();
  // Whoever presses this while speaking means that they have finished.
  if (microphone.inUse()) return microphone.finish();
  if (busy || !write(input.value)) return;
  const { text, heard } = afterEdit(afterEdit(inBox, inBox.text.trimStart(), 0), inBox.text.trim());
  write("");
  microphone.cancel();
  if (text) say(text, text, heard);
  else warn("請先輸入想問的問題。");
  // Someone who speaks does not want the keyboard over the reply.
  if (heard) focusUnlessPhone();
  else input.focus();
}

byId("composer").addEventListener("submit", submit);
input.addEventListener("input", () => write(input.value));
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !inInputMethod(event)) submit(event);
});
byId("restart").addEventListener("click", () => byId("leaving").showModal());
byId("stay").addEventListener("click", () => byId("leaving").close());
byId("leave").addEventListener("click", restart);
document.addEventListener("visibilitychange", catchUp);
setInterval(expire, 1000);
onHost("closed", () => {
  closed = true;
  fallSilent();
});
onHost("opened", () => (closed = false));
hosted.then((host) => {
  byId("close").hidden = !host;
  byId("close").addEventListener("click", () => tellHost("close"));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented && !inInputMethod(event) && !byId("leaving").open) tellHost("close");
  });
});
if (window.parent === window) focusUnlessPhone();
start();
