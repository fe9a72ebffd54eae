// Passes this page's engine the requests that the service worker hands over.
// Other scripts call the app with `companion.phone.fetch(companion.phone.site + "api/v1/…")`.
// The document hears "phone:stored" after each write.
companion.phone = (() => {
  const { folder } = document.documentElement.dataset;
  const site = `${location.origin}${folder}/`;
  const words = document.currentScript.dataset;
  const engine = phoneEngine;
  const tell = (type, detail) => document.dispatchEvent(new CustomEvent(`phone:${type}`, { detail }));

  let isReady = false;
  navigator.serviceWorker.onmessage = ({ data: { request, drawn }, ports: [port] }) => {
    // The last sheet need not wait for the engine.
    if (drawn && !isReady) port.postMessage({ status: 200, headers: [["Content-Type", "text/html; charset=utf-8"], ["X-In-The-Phone", "true"]], body: drawn });
    else engine.postMessage({ request }, [port]);
  };
  // A browser holds these messages back until the page has loaded, unless it is told otherwise.
  navigator.serviceWorker.startMessages();

  const ready = new Promise((done) => {
    engine.onerror = (error) => (error.preventDefault(), tell("failed", { failed: error.message || "" }));
    engine.onmessage = ({ data }) => {
      if (data.ready) done((isReady = true));
      tell(Object.keys(data)[0], data);
    };
    setTimeout(() => engine.early.forEach((event) => engine[`on${event.type}`](event)));
  });

  // The sheet that was shown while the engine started may have given up waiting for its sums.
  ready.then(() => document.querySelectorAll("form.round:not(.stale)").forEach((form) => companion.round.isBlank(form) || companion.round.refresh(form)));
  companion.each("[data-sheet]", (screen) => engine.postMessage({ sheet: screen.dataset.sheet }));
  document.addEventListener("visibilitychange", () => document.hidden && engine.postMessage({ leaving: true }));
  // Safari freezes a page that is left, for Back. Frozen in mid-write, its engine would lock every other out of the games.
  addEventListener("pagehide", () => engine.terminate());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // Asked once there is something to lose. Most browsers decide without a question.
  companion.on("sheet:changed", "[data-sheet]", () => (companion.phone.asked ||= navigator.storage?.persist?.()));

  companion.each("[data-if-kept]", async (line) => (line.hidden = String(Boolean(await navigator.storage?.persisted?.())) !== line.dataset.ifKept));

  // Covers the page with a sentence and one button.
  function ask(text, label, act, { closes = true, detail = "" } = {}) {
    const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
    const box = add(document.body, "dialog", { className: "phone-box stack", onclose: () => box.remove() });
    add(box, "p", { textContent: text }).setAttribute("role", "alert");
    if (detail) add(box, "p", { className: "soft detail", textContent: detail });
    add(box, "button", { className: "go", textContent: label, onclick: () => (box.close(), act()) });
    if (closes) add(box, "button", { className: "key", textContent: words.cancel, onclick: () => box.close() });
    box.showModal();
  }

  return { site, folder, words, ready, ask };
})();
