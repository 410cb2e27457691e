// The console's frame: one page at a time, named by the address's fragment.
import { byId, fill, h } from "/chat/static/dom.js";
import { accountPage } from "./account.js";
import { about, get, signOut } from "./api.js";
import { chartsPage } from "./charts.js";
import { clearDrafts } from "./drafts.js";
import { entriesPage } from "./entries.js";
import { inboxPage } from "./inbox.js";
import { libraryPage } from "./library.js";
import { officePage } from "./office.js";
import { recordPage } from "./record.js";
import { trialPage } from "./trial.js";
import { dropFiles } from "./upload-files.js";
import { load } from "./widgets.js";

const PAGES = [
  { name: "inbox", title: "待處理", make: inboxPage },
  { name: "entries", title: "本單位答覆", make: entriesPage, library: true },
  { name: "library", title: "文件庫", make: libraryPage, library: true },
  { name: "trial", title: "試問", make: trialPage, library: true },
  { name: "office", title: "聯絡與留言", make: officePage, library: true },
  { name: "charts", title: "統計", make: chartsPage },
  { name: "record", title: "操作紀錄", make: recordPage, administrator: true },
  { name: "account", title: "帳號", make: accountPage, apart: true },
];

function show() {
  fill(byId("news"));
  load(byId("page"), async () => {
    Object.assign(about, await get("about"));
    const pages = PAGES.filter((page) => (about.library || !page.library) && (about.administrator || !page.administrator));
    const page = pages.find(({ name }) => location.hash === `#${name}`) ?? pages[0];
    const tabs = pages.filter(({ apart }) => !apart);
    fill(byId("pages"), tabs.map((each) => h("a", { href: `#${each.name}`, "aria-current": each === page && "page" }, each.title)));
    fill(byId("account"), h("span.spoken", null, about.named && "帳號："), about.named ? about.clerk : "帳號");
    byId("no-accounts").hidden = about.named || page.name === "account";
    byId("bar").hidden = false;
    document.title = `${page.title}｜管理後台`;
    byId("page").focus({ preventScroll: true });
    return h("div.stack", null, await page.make());
  });
}

byId("sign-out").addEventListener("click", async () => {
  clearDrafts();
  await dropFiles();
  signOut();
});
window.addEventListener("hashchange", show);
// The current page's link changes no address, but whoever presses it wants what is new.
byId("pages").addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && show());
show();
