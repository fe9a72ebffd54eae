// Stops the second half of a double tap from pressing whatever the first half brought under the finger. For a moment
// after each tap, an invisible cover lies over the spot if the tapped control has left it. A key that stays put is
// never covered, so it can be tapped twice.
{
  // The longest gap between the two halves of a double tap.
  const MOMENT = 400;
  // Save is followed by the next round's keys, where a slower second tap could score a point unnoticed.
  const MOMENT_AFTER_SAVE = 1200;
  const CONTROLS = "a, button, label, input, select, textarea, summary, td";
  const cover = Object.assign(document.createElement("div"), { id: "tap-cover" });
  // Whether a finger has lifted whose click has not come yet.
  let lifted = false;
  // The latest tap while it is being watched: `{ x, y, control, until }`.
  let tap = null;
  let timer;

  // Gives the control at a point of the screen, or null.
  function controlAt({ x, y }) {
    const top = document.elementsFromPoint(x, y).find((element) => element !== cover);
    return top ? top.closest("label") || top.closest(CONTROLS) : null;
  }

  // Covers the tapped spot if its control has gone, and uncovers it otherwise. A spot that is now bare is covered too,
  // since a phone gives a tap there to the nearest control.
  function check() {
    if (!tap || controlAt(tap) === tap.control) return cover.remove();
    if (cover.isConnected) return;
    Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    // The cover goes outside the body, which each new page replaces.
    document.documentElement.append(cover);
  }

  const changes = new MutationObserver(check);

  // Stops watching the latest tap, and removes the cover.
  function forget() {
    clearTimeout(timer);
    changes.disconnect();
    tap = null;
    check();
  }

  // Checks the tapped spot at every change to the page, until the tap's moment is over.
  function watch(latest) {
    forget();
    tap = latest;
    changes.observe(document.documentElement, { subtree: true, childList: true, attributes: true });
    timer = setTimeout(forget, tap.until - Date.now());
    check();
  }

  // Starts watching a click that a finger made. Labels, keyboards and scripts click too, but with no finger lifting.
  function remember({ target, clientX: x, clientY: y }) {
    if (!lifted || target === cover) return;
    lifted = false;
    watch({ x, y, control: controlAt({ x, y }), until: Date.now() + (target.closest("[data-queued] #save") ? MOMENT_AFTER_SAVE : MOMENT) });
  }

  // Calls `use` with sessionStorage, if there is any. A tap that loads a whole new document is passed on through it.
  function inStorage(use) {
    try {
      use(sessionStorage);
    } catch (unavailable) {
      // Without storage, a new document's first moment has no cover.
    }
  }
  addEventListener("pagehide", () => tap && inStorage((storage) => storage.setItem("tap", JSON.stringify({ ...tap, control: "gone" }))));
  inStorage((storage) => {
    const last = JSON.parse(storage.getItem("tap"));
    storage.removeItem("tap");
    if (last && last.until > Date.now()) watch(last);
  });

  addEventListener("pointerup", ({ target }) => (lifted = target !== cover), true);
  addEventListener("click", remember, true);
  // A key that stays put may mean something else on the next screen, such as the next player's hand.
  addEventListener("screen:changed", () => tap && watch({ ...tap, control: "gone" }));
  for (const move of ["scroll", "change"]) addEventListener(move, check, true);
  // Drops the second submit of a form that the browser sends itself, such as an upload. htmx guards its own forms.
  let sent = {};
  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (sent.form === event.target && Date.now() - sent.at < MOMENT) event.preventDefault();
    else sent = { form: event.target, at: Date.now() };
  });
  // The focus stays where the first tap left it.
  cover.addEventListener("mousedown", (event) => event.preventDefault());
}
