// <script src="https://chat.example.org/embed.js" defer></script> puts the web chat in a corner of another site.
(() => {
  const script = document.currentScript;
  const chat = new URL(".", script.src);
  const key = `adjutant:${chat.href}`;
  const label = script.dataset.label || "線上問答";
  const narrow = matchMedia("(max-width: 520px), (max-height: 520px)");
  const launcher = document.createElement("button");
  const frame = document.createElement("iframe");
  const notice = document.createElement("p");
  const PATIENCE = 30_000;
  let failures = 0;
  let timer = null;
  let ready = false;
  let open = false;

  // Styles are set through the DOM, which the embedding page's content security policy allows.
  function draw() {
    const floating = "position:fixed;z-index:2147483647;border:0;box-shadow:0 4px 24px #0004;";
    // Until the chat has its own close button, the launcher must stay within reach.
    const covering = narrow.matches && ready;
    launcher.textContent = open ? "關閉" : label;
    launcher.setAttribute("aria-expanded", open);
    launcher.style.cssText = `${floating}right:16px;bottom:16px;height:48px;padding:0 22px;border-radius:24px;
      background:#1d6a57;color:#fff;font:600 16px system-ui,sans-serif;cursor:pointer;
      display:${open && covering ? "none" : "block"}`;
    notice.textContent = failures ? "目前連不上，請確認網路連線。恢復後會自動開啟。" : "連線中…";
    notice.style.cssText = `${floating}right:16px;bottom:76px;max-width:min(320px,100% - 64px);margin:0;padding:12px 16px;
      border-radius:16px;background:#fff;color:#1c2421;font:16px/1.6 system-ui,sans-serif;
      display:${open && !ready ? "block" : "none"}`;
    // A closed frame keeps its layout, so that a reply which comes meanwhile is scrolled to.
    frame.style.cssText = `${floating}background:Canvas;visibility:${open && ready ? "visible" : "hidden"};` + (narrow.matches
      ? "top:0;left:0;width:100%;height:100%"
      : "right:16px;bottom:76px;width:min(400px,100% - 32px);height:min(660px,100% - 92px);border-radius:16px");
  }

  /** A frame that failed to load never tries again by itself. Inserting it anew adds no step to the back button. */
  function load() {
    if (ready || !open) return;
    frame.remove();
    launcher.after(frame);
    failAfter(PATIENCE);
  }

  /** A browser does not tell a page why its frame failed. The only sign is that the chat has not spoken. */
  function failAfter(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (ready) return;
      timer = setTimeout(load, Math.min(1000 * 2 ** failures++, PATIENCE));
      draw();
    }, milliseconds);
  }

  function show(value) {
    open = value;
    // A hidden frame would go on recording, or reading aloud.
    if (ready) frame.contentWindow.postMessage({ adjutant: open ? "opened" : "closed" }, chat.origin);
    load();
    draw();
    (open && ready ? frame : launcher).focus();
  }

  function storage(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }

  window.addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== chat.origin) return;
    if (data.adjutant === "ready") {
      ready = true;
      const [token, unsent] = [storage(() => localStorage.getItem(key)), storage(() => sessionStorage.getItem(key))];
      source.postMessage({ adjutant: "host", token, unsent }, chat.origin);
      draw();
      if (open) frame.focus();
    }
    if (data.adjutant === "keep") storage(() => localStorage.setItem(key, data.token));
    if (data.adjutant === "unsent") storage(() => (data.unsent ? sessionStorage.setItem(key, data.unsent) : sessionStorage.removeItem(key)));
    if (data.adjutant === "close") show(false);
  });

  function mount() {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.lang = "zh-Hant-TW";
    holder.attachShadow({ mode: "open" }).append(launcher, notice);
  }

  frame.src = chat.href;
  frame.title = label;
  frame.allow = "microphone";
  frame.addEventListener("load", () => failAfter(1000));
  notice.setAttribute("role", "status");
  window.addEventListener("online", load);
  launcher.addEventListener("click", () => show(!open));
  narrow.addEventListener("change", draw);
  draw();
  if (document.body) mount();
  else document.addEventListener("DOMContentLoaded", mount);
})();
