// The microphone button: one press to speak and one to finish, since holding a button down is hard for many.
import { recognise } from "./connection.js";
import { button, byId, fill, h, inInputMethod } from "./dom.js";
import { faultOf, record } from "./recorder.js";

const STATES = {
  asking: "請允許使用麥克風…",
  recording: "請說話，說完請按「完成」",
  recognising: "正在辨識，請稍候…",
  lost: "錄音還沒送出，連線恢復後會自動辨識。",
  refused: "錄音還在，不必重說。",
};
const CHECK = "請確認或修改文字，再按「送出」。";
// Timers run late, and the server refuses a recording that is over its limit.
const MARGIN_SECONDS = 1;

/** `onStart` is called before it listens, `onHeard` with the answer of /chat/speech, and `warn` with words for the user. */
export function microphoneButton(onStart, onHeard, warn) {
  const [panel, status, timeLeft, resend, drop] = ["listening", "listening-state", "time-left", "resend-recording", "drop-recording"].map(byId);
  const label = h("span");
  const control = button(".microphone", [h("span.icon"), label], press, { id: "microphone" });
  let [state, mostSeconds, refused] = [null, 0, null];
  let [cancelled, stopped] = [null, null]; // of the recording in hand
  const inUse = () => Boolean(state) && state !== "refused";

  function show(next, ...note) {
    state = next;
    // Focus would be lost with a button that goes.
    if (panel.contains(document.activeElement)) control.focus();
    panel.className = state ?? "";
    fill(status, STATES[state] ?? note);
    [timeLeft.hidden, resend.hidden, drop.hidden] = [state !== "recording", state !== "refused", !state];
    label.textContent = state === "recording" ? "完成" : "說話";
    control.setAttribute("aria-label", state === "recording" ? "完成，停止錄音" : "說話，用麥克風語音輸入");
    control.setAttribute("aria-disabled", inUse() && state !== "recording");
    control.classList.toggle("recording", state === "recording");
  }

  function countDown(ending) {
    const began = performance.now();
    function tick() {
      const left = mostSeconds - (performance.now() - began) / 1000;
      timeLeft.textContent = `還有 ${Math.ceil(left)} 秒`;
      timeLeft.classList.toggle("short", left <= 10);
      if (left <= MARGIN_SECONDS) ending.abort("limit");
    }
    const timer = setInterval(tick, 200);
    ending.signal.addEventListener("abort", () => clearInterval(timer));
    tick();
  }

  async function listen() {
    cancel();
    const [own, ending] = ([cancelled, stopped] = [new AbortController(), new AbortController()]);
    onStart();
    warn("");
    show("asking");
    try {
      const audio = await record(ending.signal, () => {
        show("recording");
        countDown(ending);
      });
      if (!own.signal.aborted) send(audio, own.signal, ending.signal.reason === "limit");
    } catch (error) {
      if (own.signal.aborted) return;
      show(null);
      warn(faultOf(error));
    } finally {
      ending.abort();
    }
  }

  async function send(audio, signal, cutShort) {
    warn("");
    show("recognising");
    const result = await recognise(audio, signal, () => show("lost"));
    if (signal.aborted) return;
    const { text, message } = result.body;
    if (text) {
      onHeard(result.body);
      const notes = [cutShort && "時間到了，還沒說完可以再按「說話」。", text.includes("****") && "號碼已用星號遮蔽。", CHECK];
      return show(null, h("span.spoken", null, `聽到：${text}。`), notes);
    }
    // Only a wait is needed, so the user need not say it all again.
    refused = [408, 429, 503].includes(result.status) ? () => send(audio, signal, cutShort) : null;
    show(refused && "refused");
    warn(message ?? "這段錄音無法送出。請說短一點，或改用打字。");
  }

  function press() {
    if (state === "recording") finish();
    else if (!inUse()) listen();
  }

  function finish() {
    if (state === "recording") stopped.abort();
    else if (state === "asking") cancel();
  }

  function cancel() {
    cancelled?.abort();
    stopped?.abort();
    if (state === "refused") warn("");
    [cancelled, refused] = [null, null];
    show(null);
  }

  drop.addEventListener("click", cancel);
  resend.addEventListener("click", () => refused());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !state || inInputMethod(event)) return;
    event.preventDefault();
    cancel();
  });
  // A page that is out of sight must not go on listening. What was said so far is kept.
  document.addEventListener("visibilitychange", () => document.hidden && state === "recording" && finish());
  window.addEventListener("pagehide", cancel);
  show(null);
  return {
    inUse,
    finish,
    cancel,
    clearNote: () => state || fill(status),
    /** With the session's limits on a recording, or null while speech is off. */
    allow(limits) {
      mostSeconds = limits?.most_seconds;
      if (!limits) control.remove();
      else if (!control.isConnected) byId("send").before(control);
    },
  };
}
