// The clerk's own account: changing its password or, while there are none, making the first administrator.
import { h } from "/chat/static/dom.js";
import { about, get, post, startSession } from "./api.js";
import { clerksSection } from "./clerks.js";
import { newPasswordFields, passwordBox } from "./passwords.js";
import { action, announce, dialog, field, form, heading, load } from "./widgets.js";

async function firstAdministrator() {
  const rules = await get("sign-in");
  const name = h("input", { autocomplete: "username", autocapitalize: "none", required: true, maxlength: rules.longest_name });
  const { fields, chosen } = newPasswordFields(rules);
  const create = async () => startSession(await post("accounts/first", { name: name.value, password: chosen() }));
  return h("section.panel.stack.narrow", null,
    h("h2", null, "建立第一位管理員"),
    h("p", null, "建立之後，管理密碼就不能再登入，正在用它的人也會登出。請接著替每位承辦人新增帳號。"),
    form(".stack", "建立管理員", create, field("帳號", name, "登入時使用，也會出現在操作紀錄裡。可以用中文姓名。"), fields));
}

async function changePassword() {
  const current = passwordBox("current-password");
  const { fields, chosen } = newPasswordFields(await get("sign-in"), about.clerk);
  async function save() {
    await startSession(await post("password", { current: current.value, password: chosen() }));
    sheet.close();
    announce("密碼已變更，這個帳號在其他裝置上都已登出。");
  }
  const sheet = dialog(".small", "變更密碼", form(".stack", "儲存新密碼", save, field("目前的密碼", current), fields));
}

export function accountPage() {
  if (about.named) {
    const role = about.administrator ? "管理員" : "承辦人。新增帳號或重設別人的密碼，請洽管理員";
    return [heading("帳號", `您是「${about.clerk}」，角色是${role}。`, action("", "變更密碼", changePassword)), about.administrator && clerksSection()];
  }
  const first = h("div");
  load(first, firstAdministrator);
  return [heading("帳號", "每個人用自己的帳號登入，操作紀錄才看得出是誰做的。"), first];
}
