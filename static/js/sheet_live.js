// Keeps the sheet up to date: it asks the server whether anything has changed, for as long as somebody is looking.
companion.live = (() => {
  const EVERY = 2000;
  const MINUTE = 60000;
  const ABANDONED = { playing: 120 * MINUTE, over: 15 * MINUTE };
  let timer;
  let busy = false;
  let refused = false;
  let lastSign = Date.now();
  let awake = null;

  const screen = () => document.querySelector("[data-sheet]");
  const board = () => document.getElementById("board");
  const shape = () => document.getElementById("entry").dataset.shape;
  const isOver = () => board().classList.contains("over");

  function say(state) {
    const line = document.getElementById("link-state");
    const text = state ? line.dataset[state] : "";
    if (line.textContent !== text) line.textContent = text;
  }

  // The form is replaced only if the server sends one, so typing is not disturbed.
  function show(parts) {
    const before = { ...board().dataset, over: isOver() };
    htmx.swap(screen(), parts, { swapStyle: "none", settleDelay: 0 }, { selectOOB: "#board,#entry,#rounds" });
    const now = board().dataset;
    lastSign = Date.now();
    if (now.totals !== before.totals) {
      board().classList.add("bumped");
      document.getElementById("said").textContent = `${screen().dataset.saved} ${now.totals}`;
    }
    if (isOver() && !before.over) showResult();
    htmx.trigger(screen(), "sheet:changed");
    if (now.rematch && now.rematch !== before.rematch && companion.outbox.isEmpty()) follow(now.rematch);
  }

  // Rematch appears where Save was, so the second half of a double tap must not reach it.
  function showResult() {
    const sheet = screen();
    sheet.classList.add("just-ended");
    setTimeout(() => sheet.classList.remove("just-ended"), 1000);
    scrollTo(0, 0);
  }

  function follow(href) {
    const link = Object.assign(document.createElement("a"), { href, hidden: true });
    screen().append(link);
    htmx.process(link);
    link.click();
  }

  async function stayAwake(wanted) {
    if (!navigator.wakeLock || wanted === Boolean(awake)) return;
    if (!wanted) return awake.then((lock) => lock && lock.release()), (awake = null);
    awake = navigator.wakeLock.request("screen").catch(() => null);
  }

  async function poll() {
    clearTimeout(timer);
    const sheet = screen();
    const abandoned = sheet && Date.now() - lastSign > ABANDONED[isOver() ? "over" : "playing"];
    const looking = Boolean(sheet) && !document.hidden && !refused && !abandoned;
    stayAwake(looking && !isOver());
    if (abandoned && !isOver()) say("paused");
    if (!looking) return (timer = null);
    timer = setTimeout(poll, EVERY);
    if (busy) return;
    busy = true;
    const { stamp } = board().dataset;
    const answer = await companion.ask(`${sheet.dataset.sheet}/live?stamp=${stamp}&shape=${shape()}${"large" in sheet.dataset ? "&large" : ""}`, null, 5000);
    busy = false;
    if (screen() !== sheet) return;
    refused = Boolean(answer) && answer.status === 404;
    say(refused ? "refused" : answer && answer.status < 400 ? null : "offline");
    // If our own round was confirmed meanwhile, this answer is older than the page.
    if (answer && answer.status === 200 && board().dataset.stamp === stamp) show(answer.text);
  }

  function wake() {
    lastSign = Date.now();
    poll();
  }

  companion.each("[data-sheet]", () => {
    refused = false;
    wake();
  });
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => (timer ? (lastSign = Date.now()) : wake()));

  companion.on("click", "[data-scroll]", (link, event) => {
    event.preventDefault();
    document.querySelector(link.hash).focus({ preventScroll: true });
    document.querySelector(link.hash).scrollIntoView();
  });
  companion.on("click", ".ledger td", (cell) => {
    const link = cell.parentNode.querySelector("a");
    if (link) link.click();
  });

  return { show, shape };
})();
