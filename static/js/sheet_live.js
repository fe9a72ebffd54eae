// Keeps the sheet up to date. htmx polls from #link-state; this lets it do so only while somebody is looking.
companion.live = (() => {
  // Each poll sends the digest in this bundle's address, and the server has the page reloaded if it now serves another.
  const [DIGEST] = document.currentScript.src.split("/").slice(-2);
  const MINUTE = 60000;
  const ABANDONED = { playing: 120 * MINUTE, over: 15 * MINUTE };
  const PAUSE_WHEN_REFUSED = 10000;
  let looking = false;
  // The board before the latest swap, to tell what has changed.
  let before;
  // The board's stamp when the latest poll was sent.
  let askedAt;
  // The link opens nothing, so the sheet asks no more until somebody looks at it or touches it again.
  let refused = false;
  // Why the server last said that the game cannot be opened: "link", "deleted" or, if it can be, null.
  let shutBy = null;
  let lastSign = Date.now();
  let awake = null;
  let awaitsTap = false;
  // How many of the sheet's links and forms are waiting for their page.
  let leaving = 0;

  const screen = () => document.querySelector("[data-sheet]");
  const board = () => document.getElementById("board");
  const poller = () => document.getElementById("link-state");
  // What the server needs to know to send the right form, or none.
  const formHeld = () => ({ shape: document.getElementById("entry").dataset.shape, draft: companion.outbox.draftNumber() || "" });
  const isOver = () => board().classList.contains("over");

  function say(state) {
    const line = poller();
    companion.setText(line, state ? line.dataset[state] : "");
    document.getElementById("back-to-table")?.toggleAttribute("hidden", state !== "refused");
  }

  // The answer to a save holds the same parts as a poll's. The form is among them only if its shape has changed.
  function show(parts) {
    htmx.swap(screen(), parts, { swapStyle: "none", settleDelay: 0 }, { selectOOB: poller().getAttribute("hx-select-oob") });
    announce();
    if (shutBy) wake();
  }

  function announce() {
    const was = { ...before.dataset, over: before.classList.contains("over") };
    before = board();
    const now = board().dataset;
    lastSign = Date.now();
    if (now.totals !== was.totals) {
      board().classList.add("bumped");
      document.getElementById("said").textContent = `${screen().dataset.saved} ${now.totals}`;
    }
    if (isOver() && !was.over) showResult();
    htmx.trigger(screen(), "sheet:changed");
    if (now.rematch && now.rematch !== was.rematch && !leaving && companion.outbox.isEmpty()) follow(now.rematch);
  }

  // Rematch appears where Save was, and another phone can end the game just as a finger comes down on Save.
  function showResult() {
    const sheet = screen();
    sheet.classList.add("just-ended");
    setTimeout(() => sheet.classList.remove("just-ended"), 1000);
    scrollTo(0, 0);
  }

  function follow(href) {
    htmx.ajax("GET", href, { source: screen(), target: document.body, swap: "innerHTML show:top", push: "true" });
  }

  async function stayAwake(wanted) {
    if (!navigator.wakeLock || awaitsTap || wanted === Boolean(awake)) return;
    if (!wanted) return awake.then((lock) => lock && lock.release()), (awake = null);
    // An iPhone refuses the first lock unless a tap asks for it.
    awake = navigator.wakeLock.request("screen").catch(() => {
      [awake, awaitsTap] = [null, true];
    });
  }

  function checkLooking() {
    const abandoned = screen() && Date.now() - lastSign > ABANDONED[isOver() ? "over" : "playing"];
    looking = Boolean(screen()) && !document.hidden && !refused && !abandoned;
    stayAwake(looking && !isOver());
    if (abandoned && !isOver()) say("paused");
    return looking;
  }

  // Whether the page was drawn for the draft that the phone has now. Only one that was overtaken makes a difference.
  function fitsDraft() {
    const { rounds, overtaken } = companion.drafts.facts();
    const number = companion.outbox.draftNumber();
    return overtaken === (number && number <= rounds.length ? number : null);
  }

  function wake() {
    refused = false;
    lastSign = Date.now();
    if (checkLooking()) htmx.trigger(poller(), "sheet:wake");
  }

  companion.inBackground("#link-state", {
    prepare(line, { parameters }) {
      askedAt = board().dataset.stamp;
      Object.assign(parameters, formHeld(), { stamp: fitsDraft() ? askedAt : "", scripts: DIGEST });
      return checkLooking();
    },
    // If our own round was confirmed meanwhile, this answer is older than the page.
    accepts: () => askedAt === board().dataset.stamp,
    done(line, { status, swapped, xhr }) {
      const wasShutBy = shutBy;
      const isOpen = status > 0 && status < 400;
      if (isOpen) shutBy = null;
      if (status === 404) shutBy = xhr.getResponseHeader("X-Deleted") ? "deleted" : "link";
      // A deleted game is still asked about, since any phone of the circle may bring it back.
      refused = status === 404 && shutBy === "link";
      // A table's game comes back with its tournament, so that sheet does ask again.
      if (refused && document.getElementById("at-table")) setTimeout(() => (refused = false), PAUSE_WHEN_REFUSED);
      say(refused ? "refused" : isOpen || status === 404 ? null : "offline");
      document.getElementById("deleted").hidden = shutBy !== "deleted";
      if (swapped) announce();
      else if (shutBy !== wasShutBy) htmx.trigger(screen(), "sheet:changed");
    },
  });
  // A poll may replace a link or a form whose page is still coming. htmx then forgets that it was boosted, and would
  // show that page under the old address, scrolled as the sheet was. What attributes say, it still reads.
  companion.on("htmx:beforeSend", ":is(#board, #entry, #rounds) :is(a, form)", (control, { detail }) => {
    if (!detail.boosted) return;
    if (!control.hasAttribute("hx-replace-url")) control.setAttribute("hx-push-url", "true");
    control.setAttribute("hx-swap", "innerHTML show:top");
    leaving++;
    detail.xhr.addEventListener("loadend", () => leaving--);
  });
  // On every page, so that leaving the sheet lets the screen sleep again.
  companion.each("#page", () => {
    shutBy = null;
    before = board();
    wake();
  });
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  // A tap was refused because the sheet is out of date. The next tap should meet the sheet as it stands.
  companion.on("htmx:responseError", "#board form", wake);
  for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => (looking ? (lastSign = Date.now()) : wake()));

  addEventListener("click", () => awaitsTap && ((awaitsTap = false), checkLooking()), true);

  companion.on("click", "[data-scroll]", (link, event) => {
    event.preventDefault();
    document.querySelector(link.hash).focus({ preventScroll: true });
    document.querySelector(link.hash).scrollIntoView();
  });
  companion.on("click", ".ledger td", (cell) => {
    const link = cell.parentNode.querySelector("a");
    if (link) link.click();
  });

  function fitForm() {
    if (!fitsDraft() && checkLooking()) htmx.trigger(poller(), "sheet:wake");
  }

  return { show, formHeld, fitForm };
})();
