// Everyone's accounts, as an administrator manages them.
import { button, fill, h } from "/chat/static/dom.js";
import { about, get, post } from "./api.js";
import { draft } from "./drafts.js";
import { action, announce, confirmation, dialog, field, filtered, form, load, when } from "./widgets.js";

function showPassword({ name, password }) {
  const [code, copied] = [h("code.password", null, password), h("p.faint", { role: "status" })];
  async function copy() {
    getSelection().selectAllChildren(code);
    // There is no clipboard on a page that was reached over plain HTTP from another machine.
    const done = await navigator.clipboard?.writeText(password).then(() => true, () => false);
    fill(copied, done ? "已複製。" : "已選取，請按 Ctrl+C 複製。");
  }
  const sheet = dialog(".small", "臨時密碼",
    h("p", null, `請把這組密碼交給「${name}」。它只顯示這一次，登入後就要換成自己的密碼。`), code, copied,
    h("div.row.end", null, button("", "複製", copy, { autofocus: true }), button(".primary", "完成", () => sheet.close())));
}

function addAccount(changed) {
  const kept = draft("new-account");
  const typed = kept.read() ?? {};
  const oninput = () => kept.write(entered());
  const name = h("input", { required: true, autocomplete: "off", autocapitalize: "none", value: typed.name, oninput });
  const administrator = h("input", { type: "checkbox", checked: typed.administrator, oninput });
  const entered = () => ({ name: name.value, administrator: administrator.checked });
  async function add() {
    const added = await post("accounts/add", entered());
    kept.clear();
    sheet.close();
    showPassword(added);
    changed();
  }
  const sheet = dialog(".small", "新增帳號", form(".stack", "新增", add,
    field("帳號", name, "可以用中文姓名。系統會產生一組臨時密碼。"),
    h("label.choice", null, administrator, "設為管理員（可以管理帳號、查看操作紀錄）")));
}

export function clerksSection() {
  const held = h("div");
  const refresh = () => load(held, async () => filtered("搜尋帳號", await get("accounts"), ({ name }) => name, row));

  function row({ name, administrator, disabled, temporary, signed_in: signedIn }) {
    const own = name === about.clerk;
    async function order(how, news) {
      const result = await post(`accounts/${how}`, { name });
      if (own) return location.reload();
      if (news) announce(news);
      refresh();
      return result;
    }
    const named = (title) => ({ "aria-label": `${title}：${name}` });
    const asking = (selector, title, consequence, work) =>
      button(selector, title, () => confirmation(title, `確定${title}`, work, h("p", null, consequence)), named(title));
    async function reset(sheet) {
      const result = await order("reset");
      sheet.close();
      showPassword(result);
    }
    return h("div.row", null,
      h("div.grow", null, h("h3", null, name, own && h("span.faint", null, "（您自己）")),
        h("p.row.faint", null, h("span.tag", null, administrator ? "管理員" : "承辦人"),
          disabled && h("span.tag.warning", null, "已停用"), temporary && h("span.tag.warning", null, "尚未更換臨時密碼"),
          h("span", null, signedIn ? `上次登入 ${when(signedIn)}` : "從未登入"))),
      h("div.row.tools", null,
        !own && asking(".quiet", "重設密碼", `「${name}」會立即登出，原來的密碼不能再用。系統會產生一組臨時密碼。`, reset),
        administrator
          ? asking(".quiet", "改為承辦人", `「${name}」將不能再管理帳號或查看操作紀錄。`, () => order("demote", `「${name}」已改為承辦人。`))
          : asking(".quiet", "設為管理員", `「${name}」將可以管理所有帳號，並查看操作紀錄。`, () => order("promote", `「${name}」已設為管理員。`)),
        !own && (disabled
          ? action(".quiet", "啟用", () => order("enable", `已啟用「${name}」。`), named("啟用"))
          : asking(".quiet.danger", "停用", `「${name}」會立即登出，重新啟用之前都不能登入。`, () => order("disable", `已停用「${name}」。`))),
        disabled && asking(".quiet.danger", "刪除", `「${name}」這個帳號會刪除，無法復原。它的操作紀錄仍會保留。`, () => order("remove", `已刪除「${name}」。`))));
  }

  refresh();
  return h("section.stack", { "aria-label": "所有帳號" },
    h("div.row", null,
      h("div.grow", null, h("h2", null, "所有帳號"), h("p.faint", null, "承辦人可以使用帳號管理和操作紀錄以外的所有功能。有人離職或調動，請停用他的帳號。")),
      button(".primary", "新增帳號", () => addAccount(refresh))),
    held);
}
