// <script src="https://chat.example.org/embed.js" defer></script> puts the web chat in a corner of another site.
(() => {
  const script = document.currentScript;
  const chat = new URL(".", script.src);
  const key = `adjutant:${chat.href}`;
  const label = script.dataset.label || "線上問答";
  const narrow = matchMedia("(max-width: 520px), (max-height: 520px)");
  const launcher = document.createElement("button");
  const frame = document.createElement("iframe");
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
    frame.style.cssText = `${floating}background:Canvas;display:${open ? "block" : "none"};` + (covering
      ? "top:0;left:0;width:100%;height:100%"
      : "right:16px;bottom:76px;width:min(400px,100% - 32px);height:min(660px,100% - 92px);border-radius:16px");
  }

  function show(value) {
    open = value;
    if (open && !frame.isConnected) launcher.after(frame);
    draw();
    (open ? frame : launcher).focus();
  }

  function storage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  window.addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== chat.origin) return;
    if (data.adjutant === "ready") {
      ready = true;
      source.postMessage({ adjutant: "host", token: storage((kept) => kept.getItem(key)) }, chat.origin);
      draw();
    }
    if (data.adjutant === "keep") storage((kept) => kept.setItem(key, data.token));
    if (data.adjutant === "close") show(false);
  });

  function mount() {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.lang = "zh-Hant-TW";
    holder.attachShadow({ mode: "open" }).append(launcher);
  }

  frame.src = chat.href;
  frame.title = label;
  launcher.addEventListener("click", () => show(!open));
  narrow.addEventListener("change", draw);
  draw();
  if (document.body) mount();
  else document.addEventListener("DOMContentLoaded", mount);
})();
