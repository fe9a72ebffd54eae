// Keeps the open sheet up to date with what other phones do, and keeps the screen awake during a game. htmx polls from
// #link-state, and this script lets each poll go only while somebody is looking.
companion.live = (() => {
  // Each poll sends the digest in this bundle's address, and the server has the page reloaded if it now serves another.
  const [DIGEST] = document.currentScript.src.split("/").slice(-2);
  const MINUTE = 60000;
  // Polling pauses after this long with no touch and no change.
  const ABANDONED = { playing: 120 * MINUTE, over: 15 * MINUTE };
  const PAUSE_WHEN_REFUSED = 10000;
  const SPEAK_AFTER = 200;
  let looking = false;
  // The board before the latest swap, to tell what has changed.
  let before;
  // The board's stamp when the latest poll was sent.
  let askedAt;
  // True when this phone's link no longer opens the game. Polling then waits until somebody returns to the sheet.
  let refused = false;
  // Why the server last refused to open the game: "link" or "deleted". Null while the game opens.
  let shutBy = null;
  // When the sheet was last touched or changed.
  let lastSign = Date.now();
  // The promise of the screen's wake lock, or null.
  let awake = null;
  let awaitsTap = false;
  // How many of the sheet's links and forms are waiting for their page.
  let leaving = 0;

  const screen = () => document.querySelector("[data-sheet]");
  const board = () => document.getElementById("board");
  const poller = () => document.getElementById("link-state");
  // Describes the form on the screen, so that the server sends a new one only if this one no longer fits.
  const formHeld = () => ({ shape: document.getElementById("entry").dataset.shape, draft: companion.outbox.draftNumber() || "" });
  const isOver = () => board().classList.contains("over");

  // Shows the state of the connection: "offline", "paused", "refused", or null when all is well.
  function say(state) {
    const line = poller();
    companion.setText(line, state ? line.dataset[state] : "");
    document.getElementById("back-to-table")?.toggleAttribute("hidden", state !== "refused");
  }

  // Swaps in the answer to a save, which holds the same parts of the sheet as the answer to a poll.
  function show(parts) {
    htmx.swap(screen(), parts, { swapStyle: "none", settleDelay: 0 }, { selectOOB: poller().getAttribute("hx-select-oob") });
    announce();
    if (shutBy) wake();
  }

  function speakTotals() {
    if (screen()) document.getElementById("said").textContent = `${screen().dataset.saved} ${board().dataset.totals}`;
  }

  // Reacts to a new board: tells screen readers and the other scripts, shows a result, and follows a rematch.
  function announce() {
    const was = { ...before.dataset, over: before.classList.contains("over") };
    before = board();
    const now = board().dataset;
    lastSign = Date.now();
    if (now.totals !== was.totals) {
      board().classList.add("bumped");
      speakTotals();
    }
    if (isOver() && !was.over) showResult();
    htmx.trigger(screen(), "sheet:changed");
    if (now.rematch && now.rematch !== was.rematch && !leaving && companion.outbox.isEmpty()) follow(now.rematch);
  }

  // Scrolls to the result, whose buttons ignore taps for a second. Rematch appears where Save was, and another phone
  // can end the game just as a finger comes down on Save.
  function showResult() {
    const sheet = screen();
    sheet.classList.add("just-ended");
    setTimeout(() => sheet.classList.remove("just-ended"), 1000);
    scrollTo(0, 0);
  }

  // Opens the rematch that another phone has started.
  function follow(href) {
    htmx.ajax("GET", href, { source: screen(), target: document.body, swap: "innerHTML show:top", push: "true" });
  }

  // Takes or releases the lock that keeps the screen on.
  async function stayAwake(wanted) {
    if (!navigator.wakeLock || awaitsTap || wanted === Boolean(awake)) return;
    if (!wanted) return awake.then((lock) => lock && lock.release()), (awake = null);
    // An iPhone refuses the first lock unless a tap asks for it.
    awake = navigator.wakeLock.request("screen").catch(() => {
      [awake, awaitsTap] = [null, true];
    });
  }

  // Gives whether somebody is looking at a sheet, and sets the wake lock and the "paused" line to match.
  function checkLooking() {
    const abandoned = screen() && Date.now() - lastSign > ABANDONED[isOver() ? "over" : "playing"];
    looking = Boolean(screen()) && !document.hidden && !refused && !abandoned;
    stayAwake(looking && !isOver());
    if (abandoned && !isOver()) say("paused");
    return looking;
  }

  // Whether the server drew the page for the draft that this phone has now. The page differs only when another phone
  // has saved the draft's round first.
  function fitsDraft() {
    const { rounds, overtaken } = companion.drafts.facts();
    const number = companion.outbox.draftNumber();
    return overtaken === (number && number <= rounds.length ? number : null);
  }

  // Polls at once, and ends any pause.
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
      // A tournament's game comes back if the tournament is restored, so its sheet asks again after a pause.
      if (refused && document.getElementById("at-table")) setTimeout(() => (refused = false), PAUSE_WHEN_REFUSED);
      say(refused ? "refused" : isOpen || status === 404 ? null : "offline");
      document.getElementById("deleted").hidden = shutBy !== "deleted";
      if (swapped) announce();
      else if (shutBy !== wasShutBy) htmx.trigger(screen(), "sheet:changed");
    },
  });
  // Writes on a tapped link or form what hx-boost implies. A poll may replace the control while its page is coming, and
  // htmx then forgets that it was boosted: it would show that page under the old address, scrolled as the sheet was.
  companion.on("htmx:beforeSend", ":is(#board, #entry, #rounds) :is(a, form)", (control, { detail }) => {
    if (!detail.boosted) return;
    if (!control.hasAttribute("hx-replace-url")) control.setAttribute("hx-push-url", "true");
    control.setAttribute("hx-swap", "innerHTML show:top");
    leaving++;
    detail.xhr.addEventListener("loadend", () => leaving--);
  });
  // This runs on every page, so that leaving the sheet lets the screen sleep again.
  companion.each("#page", () => {
    shutBy = null;
    // Undo and Bring back draw the whole sheet again. A screen reader speaks only what comes after the page.
    if (before && board() && before.dataset.totals !== board().dataset.totals) setTimeout(speakTotals, SPEAK_AFTER);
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

  // A tap anywhere in a round's row opens that round.
  companion.on("click", ".ledger td", (cell) => {
    const link = cell.parentNode.querySelector("a");
    if (link) link.click();
  });

  // Asks for the sheet again if it was drawn for another draft.
  function fitForm() {
    if (!fitsDraft() && checkLooking()) htmx.trigger(poller(), "sheet:wake");
  }

  return { show, formHeld, fitForm };
})();
