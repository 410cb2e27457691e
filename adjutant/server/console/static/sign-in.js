// The dialog that stands before the console: an account's name and password or, until there are accounts, the secret.
import { byId, fill, h } from "/chat/static/dom.js";
import { newPasswordFields, passwordBox } from "./passwords.js";
import { field, form, load } from "./widgets.js";

/** Resolves to `{token, clerk}`. `call(path, body, token)` asks the server once, and throws its refusal. */
export function signIn(call, lastName) {
  const sheet = byId("sign-in");
  const body = byId("sign-in-form");
  return new Promise((resolve) => {
    function done(session) {
      sheet.onclose = null;
      sheet.close();
      fill(body);
      resolve(session);
    }

    function bySecret() {
      const secret = passwordBox("current-password");
      const enter = () => call("sign-in", { secret: secret.value }).then(done, (error) => {
        if (error.reason === "secret_retired") return begin();
        secret.select();
        throw error;
      });
      return [
        form(".stack", "登入", enter, h("input", { autocomplete: "username", value: "console", hidden: true }), field("管理密碼", secret)),
        h("p.faint", null, "密碼會在系統第一次啟動時顯示。忘記了，請安裝的人員查看資料目錄（ADJUTANT_HOME）裡的 console-secret 檔案。"),
      ];
    }

    function byName(rules) {
      const name = h("input", { autocomplete: "username", autocapitalize: "none", required: true, value: lastName });
      const password = passwordBox("current-password");
      async function enter() {
        password.select();
        const session = await call("sign-in", { name: name.value, password: password.value });
        if (session.temporary) choose(rules, session, password.value);
        else done(session);
      }
      return [
        form(".stack", "登入", enter, field("帳號", name), field("密碼", password)),
        h("p.faint", null, "忘記密碼，請管理員重設。管理員自己忘記了，請維護人員在主機上執行 adjutant clerks reset。"),
      ];
    }

    function choose(rules, { clerk, token }, current) {
      const { fields, chosen } = newPasswordFields(rules, clerk);
      const save = () => call("password", { current, password: chosen() }, token).then(done, (error) => {
        if (error.reason !== "signed_out") throw error;
        begin();
      });
      fill(body, h("p", null, `${clerk}，您用的是臨時密碼。請設定一組只有自己知道的密碼。`), form(".stack", "設定密碼並登入", save, fields));
      focusFirstEmpty();
    }

    const focusFirstEmpty = () => [...body.querySelectorAll("input:not([hidden])")].find((input) => !input.value)?.focus();
    const begin = () => load(body, () => call("sign-in").then((rules) => (rules.accounts ? byName(rules) : bySecret()))).then(focusFirstEmpty);

    sheet.onclose = () => sheet.showModal(); // Escape would leave a page that can do nothing
    sheet.showModal();
    begin();
  });
}
