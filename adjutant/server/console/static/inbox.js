// The inbox: what went unanswered, with its conversations.
import { button, h } from "/chat/static/dom.js";
import { about, get, post } from "./api.js";
import { editEntry } from "./entry-editor.js";
import { attach, proposalsSection } from "./proposals.js";
import { turnView } from "./transcript.js";
import { waitingSection } from "./waiting.js";
import { action, announce, dialog, heading, list, load, period, periodPicker, switcher, when } from "./widgets.js";

const REASONS = { declined: "查無答案", rejected: "說不是這個", unhelpful: "按了 👎" };

function caseView({ user, at, question, reason, turns }, open) {
  const transcript = h("div.transcript.stack");
  const ontoggle = () => transcript.firstChild ||
    load(transcript, async () => (await get("conversation", { turn: turns[0] })).turns.map(turnView));
  return h("details", { ontoggle, open },
    h("summary", null, question, h("span.faint", null, `${REASONS[reason]}・${when(at)}・${user}`)), transcript);
}

function showConversations({ wordings, cases }) {
  dialog(".cases", `對話：${wordings[0].question}`,
    h("p.faint", null, "使用者以代號顯示，身分證字號和電話號碼已遮蔽。"),
    list(cases, (each) => caseView(each, each === cases[0])));
}

export function inboxPage() {
  const groups = h("div.stack");
  const proposals = about.library && proposalsSection(refresh);
  let show = "open";

  async function dismiss(group, dismissed, undoing) {
    await post("inbox/dismiss", { turns: group.cases.flatMap(({ turns }) => turns), dismissed });
    announce(dismissed ? "已移到「已結案」。" : "已放回「待處理」。", !undoing && (() => dismiss(group, !dismissed, true)));
    refresh();
  }

  function groupView(group) {
    const [first, ...others] = group.wordings.map(({ question }) => question);
    const { suggested, wordings: [{ follow_up: typed }] } = group;
    const similar = typed ? [typed, ...others] : others;
    const answer = () => editEntry({ wordings: [first], originals: [first] }, refresh, { similar, dismiss: () => dismiss(group, true) });
    return h("div.row", null,
      h("span.count", null, group.count, h("small", null, "人次")),
      h("div.grow.stack.tight", null,
        h("h2.clamp", null, first),
        typed && h("p.faint.clamp", null, `使用者輸入的是「${typed}」，前面的部分是系統從前一題帶入的。`),
        others.length > 0 && h("p.faint.clamp", null, `類似的問法：${others.slice(0, 10).join("／")}`),
        suggested && h("p.row", null, h("span.faint", null, `可能就是「${suggested.name}」`), button(".quiet", "加入這筆答覆", () => attach(suggested, group.wordings, refresh))),
        h("p.row", null,
          Object.entries(group.reasons).map(([reason, count]) => h("span.tag.warning", null, `${REASONS[reason]} ${count}`)),
          h("span.faint", null, `最近 ${when(group.latest)}`))),
      h("div.row", null,
        button(".quiet", "看對話", () => showConversations(group)),
        action(".quiet", show === "open" ? "結案" : "放回待處理", () => dismiss(group, show === "open")),
        about.library && button(".primary", "答覆", answer)));
  }

  function refresh() {
    if (proposals) proposals.refresh().catch((error) => announce(error.message));
    load(groups, async () => {
      const inbox = await get("inbox", { ...period, show });
      return [
        inbox.truncated && h("p.notice", null, "這段期間的紀錄太多，只列出最近的部分。"),
        list(inbox.groups, groupView, show === "open" ? "這段期間沒有待處理的問題。" : "這段期間沒有結案的問題。"),
      ];
    });
  }

  refresh();
  return [
    waitingSection(),
    heading("待處理的問題", "查無答案，或使用者不滿意回答的問題，最多人問的排在前面。不需要答覆的可以直接結案。", periodPicker(refresh)),
    switcher("顯示", { open: "待處理", dismissed: "已結案" }, show, (value) => refresh((show = value))),
    proposals?.view,
    groups,
  ];
}
