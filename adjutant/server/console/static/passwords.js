// The fields in which a password is typed, or a new one chosen.
import { h } from "/chat/static/dom.js";
import { field } from "./widgets.js";

export const passwordBox = (autocomplete) => h("input", { type: "password", autocomplete, required: true });

/** `chosen()` gives the password, or throws if its two copies differ. `name` tells a password manager whose it is. */
export function newPasswordFields({ shortest, longest }, name) {
  const [first, second] = [passwordBox("new-password"), passwordBox("new-password")];
  function chosen() {
    if (first.value === second.value) return first.value;
    second.select();
    throw new Error("兩次輸入的新密碼不一樣，請再輸入一次。");
  }
  const fields = [
    name && h("input", { autocomplete: "username", value: name, hidden: true }),
    field("新密碼", first, `${shortest} 到 ${longest} 個字。可以用一句好記的話，不必有大小寫或符號。`),
    field("再輸入一次", second),
  ];
  return { fields, chosen };
}
