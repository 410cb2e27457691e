// The questions that users have left for a person.
import { button, fill, h } from "/chat/static/dom.js";
import { about, get, post } from "./api.js";
import { draft } from "./drafts.js";
import { editEntry } from "./entry-editor.js";
import { turnView } from "./transcript.js";
import { action, announce, confirmation, dialog, field, form, heading, list, load, redraw, when } from "./widgets.js";

const PAUSE = 10_000;
const DAY = 86_400_000;
const MOST_RECENT = 3;
const CHANNELS = { web: "網頁", line: "LINE", telegram: "Telegram", facebook: "Messenger", slack: "Slack" };
const STATES = { sending: "傳送中", failed: "沒有送達", unread: "已回覆，等使用者回到網頁", delivered: "已送出", closed: "已結案" };
const FAULTS = {
  quota: "LINE 本月的訊息額度已經用完。請到 LINE 官方帳號後台加購，或下個月再重送。",
  token: "平台不接受系統的存取權杖。請維護人員更新後再重送。",
  blocked: "使用者已封鎖這個帳號，或已停用自己的帳號。",
  window: "使用者最後一次傳訊息已經超過 24 小時，Messenger 不允許再傳。使用者下次傳「我的留言」就能看到回覆，那之後也可以重送。",
  outage: "連不上平台，或平台暫時故障。",
  off: "系統目前沒有開啟這個管道。請維護人員開啟後再重送。",
  refused: "平台拒收這則訊息。請維護人員查看系統紀錄。",
};

const facts = ({ id, channel, at, user }) => `#${id}・${CHANNELS[channel] ?? channel}・${when(at)} 留言・${user}`;

function tags({ state, urgent, late, due, answer }) {
  const open = state === "waiting";
  const title = state !== "closed" ? STATES[state] : answer ? "已結案，回覆沒有送達" : "已結案，沒有回覆";
  return [
    open && urgent && h("span.tag.danger", null, "可能需要關懷，請優先處理"),
    open && h(late ? "span.tag.danger" : "span.tag.warning", null, `${late ? "已逾期，原訂" : "請在"} ${when(due)} 前回覆`),
    !open && h(state === "failed" ? "span.tag.danger" : "span.tag", null, title),
  ];
}

/** A refusal is explained by what has become of the question, since its user or another clerk may have come first. */
async function change(path, question, more) {
  try {
    await post(`office/${path}`, { id: question.id, ...more });
  } catch (error) {
    const now = await get("office/questions").catch(() => null);
    if (!now || now.open.some(({ id, state }) => id === question.id && state === question.state)) throw error;
    const dealt = [...now.open, ...now.handled].some(({ id }) => id === question.id);
    throw new Error(dealt ? "這則留言已經有人處理了，這次的動作沒有生效。" : "使用者已撤回這則留言，或紀錄已被清除，不需要再處理。");
  }
}

function conversationView(question) {
  const transcript = h("div.transcript.stack.left-conversation", { tabindex: 0, role: "region", "aria-label": "對話內容" });
  load(transcript, async () => {
    const { turns, left_in: left } = await get("office/conversation", { id: question.id });
    const views = turns.map(turnView);
    // It opens at the assistant's last try, which is what led to the question.
    const cause = views[turns.findLastIndex(({ id, reply }) => id < left && !reply.leaving)];
    requestAnimationFrame(() => (transcript.scrollTop = cause ? cause.offsetTop - 8 : 0));
    return views;
  });
  return transcript;
}

function replyForm(question, done) {
  const kept = draft(`office-reply:${question.id}`);
  const text = h("textarea", { rows: 4, required: true, maxlength: about.most.answer, autofocus: true, oninput: () => kept.write(text.value) });
  text.value = kept.read() ?? "";
  async function send() {
    if (!text.value.trim()) throw new Error("請先輸入回覆的內容。");
    await change("reply", question, { text: text.value });
    kept.clear();
    done();
  }
  return form(".stack", "送出回覆", send, field("你的回覆", text, "使用者會看到這是承辦人員的回覆，不會看到你的名字。送出後不能修改。"));
}

function openQuestion(question, changed) {
  const waiting = question.state === "waiting";
  const replied = () => {
    box.close();
    announce("已回覆。");
    changed();
  };
  const box = dialog(".left-question", waiting ? "回覆留言" : "留言的對話",
    h("div.stack.tight", null, h("p.left-text", null, question.text), h("p.row", null, tags(question), h("span.faint", null, facts(question)))),
    conversationView(question),
    waiting && replyForm(question, replied));
}

function confirmClosing(question, changed) {
  async function close() {
    await change("close", question);
    draft(`office-reply:${question.id}`).clear();
    announce("已結案。");
    changed();
  }
  confirmation("要結案嗎？", "結案", close, h("p", null, "結案後使用者不會收到回覆或通知，系統也不再保留聯絡這位使用者的方式，無法復原。"));
}

const keepAsEntry = ({ text, answer }) => editEntry({ wordings: [text], text: answer, originals: [text] });

export function questionView(question, changed) {
  const { state, text, answer, clerk, handled, fault } = question;
  const retry = () => change("retry", question).finally(changed);
  return h("div.row", null,
    h("div.grow.stack.tight", null,
      h("h2.clamp", null, text),
      answer && h("p.clause.clamp.left-answer", null, answer),
      h("p.row", null, tags(question), h("span.faint", null, facts(question), handled && `・${when(handled)} ${clerk ? `由 ${clerk} ` : ""}處理`)),
      state === "failed" && h("p.fault", null, FAULTS[fault] ?? FAULTS.refused),
      state === "sending" && fault && h("p.faint", null, `${FAULTS[fault]}系統會自動重試一小時。`)),
    h("div.row", null,
      ["waiting", "failed"].includes(state) && button(".quiet", state === "waiting" ? "不回覆" : "不再重送", () => confirmClosing(question, changed)),
      state !== "waiting" && button(".quiet", "看對話", () => openQuestion(question, changed)),
      answer && button("", "存成本單位答覆", () => keepAsEntry(question)),
      state === "failed" && action(".primary", "重送", retry),
      state === "waiting" && button(".primary", "回覆", () => openQuestion(question, changed))));
}

/** Keeps itself up to date while it is on the page, and is empty while no one waits and nothing is recent. */
export function waitingSection() {
  if (!about.library) return null;
  const section = h("div.stack.waiting");
  let [loaded, timer] = [false, null];

  function view({ open, handled }) {
    const recent = handled.filter((each) => each.answer && Date.now() - Date.parse(each.handled) < DAY).slice(0, MOST_RECENT);
    const count = open.filter(({ state }) => state === "waiting").length;
    return open.length + recent.length > 0 && [
      heading(count ? `等候回覆的留言（${count}）` : "留言", "使用者留給承辦人員的問題，等最久的排在前面。處理過的留言在「聯絡與留言」。"),
      list([...open, ...recent], (question) => questionView(question, refresh)),
    ];
  }

  async function refresh() {
    let pause = PAUSE;
    try {
      const questions = await get("office/questions");
      redraw(section, questions, () => view(questions));
      loaded = true;
      if (questions.open.some(({ state, fault }) => state === "sending" && !fault)) pause = 1000;
    } catch (error) {
      if (!loaded) fill(section, h("p.fault", { role: "alert" }, `無法載入留言：${error.message}`));
    }
    clearTimeout(timer);
    timer = setTimeout(() => section.isConnected && refresh(), pause);
  }

  refresh();
  return section;
}
