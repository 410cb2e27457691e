// The conversation on the page.
import { call, openSession } from "./connection.js";
import { button, byId, fill, h, inInputMethod } from "./dom.js";
import { hosted, keepMessage, keptMessage, tellHost } from "./keeping.js";
import { optionFor, replyView, saidView } from "./reply.js";

const REFUSED = { reply: { kind: "error", text: "這則訊息無法送出。請重新整理網頁後再試一次。" } };
const [log, input, hint, scroller] = ["log", "text", "hint", "scroller"].map(byId);
let mostCharacters = Infinity;
let latest = 0; // the id of the last turn shown
let current = null; // the turn that the assistant takes a choice or a rejection to be about
let busy = true;

function setBusy(value) {
  busy = value;
  byId("send").setAttribute("aria-disabled", value);
  byId("restart").disabled = value;
  byId("waiting").textContent = value ? "查詢中…" : "";
}

/** A title that ends in a citation has it on a smaller line, so that the subjects can be compared at a glance. */
function titleView(title) {
  const [, subject, cited] = title.match(/^(.+)（([^（]{12,})）$/) ?? [];
  return cited ? [subject, " ", h("small", null, cited)] : title;
}

function optionsView(options, label) {
  const buttons = options.map(({ title, payload }) => button("", titleView(title), () => say(payload, title)));
  return buttons.length ? h("div.options", { role: "group", "aria-label": label }, buttons) : "";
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

function showReply(element, turn, retry) {
  const { reply } = turn;
  const view = replyView(reply);
  const rated = reply.kind === "answer" && turn.id;
  log.querySelector(".retry")?.remove();
  // A failed turn leaves the conversation as it was, with its options still on offer.
  if (reply.kind !== "error") {
    document.querySelectorAll("main .options, #welcome .faint").forEach((old) => old.remove());
    current = turn;
  } else if (retry) {
    view.append(h("div.options.retry", null, button("", "再試一次", retry)));
  }
  // Two of an answer's options are there for plain channels: here the card and 👎 do their work.
  const covered = rated ? [optionFor(reply, "reject"), optionFor(reply, "whole")] : [];
  const options = (reply.options ?? []).filter((option) => !covered.includes(option));
  view.append(rated ? ratingView(turn) : "", optionsView(options, "請選擇"));
  element.append(view);
  latest = Math.max(latest, turn.id ?? 0);
  byId("restart").hidden = false;
  return view;
}

function showSaid(text) {
  return log.appendChild(h("div.turn", null, saidView(text)));
}

/** A long reply is read from its beginning, so scrolling stops at the top of its turn. */
const reveal = (element) => (scroller.scrollTop = element.offsetTop - 12);

function say(text, title = text) {
  if (!busy) deliver({ text, title, after: latest });
}

async function deliver(message) {
  const { text, title, after, again } = message;
  const element = showSaid(title);
  setBusy(true);
  reveal(element);
  keepMessage(message);
  const turn = (await call("messages", { text, after, again })) ?? REFUSED;
  keepMessage(null);
  // What was stored has its ID and phone numbers masked, and the user should see that.
  if (title === text && turn.text && turn.text !== text) fill(element, saidView(turn.text));
  const view = showReply(element, turn, () => say(text, title));
  setBusy(false);
  // Focus would be lost with the button that was pressed. It stays in the box for someone who is typing.
  if (document.activeElement !== input) view.focus({ preventScroll: true });
  reveal(element);
}

async function open(fresh) {
  setBusy(true);
  const session = await openSession(fresh);
  const starters = session.questions.map((question) => ({ title: question, payload: question }));
  mostCharacters = session.most_characters;
  if (session.title) document.title = byId("title").textContent = session.title;
  fill(byId("welcome"),
    h("p.bubble", null, session.greeting || "你好，請輸入想問的問題。"),
    starters.length > 0 && h("p.faint", null, "可以這樣問："),
    optionsView(starters, "範例問題"),
  );
  // A screen reader should announce new replies, and not the whole history.
  log.setAttribute("aria-live", "off");
  fill(log);
  [latest, current, byId("restart").hidden] = [0, null, true];
  for (const turn of session.turns) showReply(showSaid(turn.text), turn);
  if (log.lastChild) reveal(log.lastChild);
  setTimeout(() => log.setAttribute("aria-live", "polite"));
  setBusy(false);
  const unanswered = keptMessage();
  if (unanswered && latest === unanswered.after) deliver({ ...unanswered, again: true });
  else keepMessage(null);
}

/** Set the box's text, fit its height, and say whether it is short enough to send. */
function write(text) {
  if (input.value !== text) input.value = text;
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight + 2}px`;
  const excess = [...text.trim()].length - mostCharacters;
  hint.textContent = excess > 0 ? `一次最多 ${mostCharacters.toLocaleString("en")} 個字，請再刪減 ${excess.toLocaleString("en")} 個字。` : "";
  return excess <= 0;
}

function submit(event) {
  event.preventDefault();
  const text = input.value.trim();
  if (busy || !write(input.value)) return;
  write("");
  if (text) say(text);
  else hint.textContent = "請先輸入想問的問題。";
  input.focus();
}

byId("composer").addEventListener("submit", submit);
input.addEventListener("input", () => write(input.value));
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !inInputMethod(event)) submit(event);
});
byId("restart").addEventListener("click", async () => {
  await open(true);
  input.focus();
});
hosted.then((host) => {
  byId("close").hidden = !host;
  byId("close").addEventListener("click", () => tellHost("close"));
  document.addEventListener("keydown", (event) => event.key === "Escape" && !inInputMethod(event) && tellHost("close"));
});
// On a phone, focus would raise the keyboard over the starter questions.
if (matchMedia("(pointer: fine)").matches && window.parent === window) input.focus();
open(false);
