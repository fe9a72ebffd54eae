// Carries requests from the app in this phone to the servers that it is tied to, and their answers back.
// The app decides what is sent: see companion/web/phone/syncing.py.
{
  const { site, ready } = companion.phone;
  const PAUSE = 10000;
  const AFTER_A_WRITE = 800;
  const PATIENCE = 60000;
  const STATUS = `${site}phone/tie/status`;
  let timer;
  let isRunning = false;
  // Another run is to follow the one that is under way.
  let isWanted = false;
  // "Sync now" has been tapped, and no run has begun since.
  let isAsked = false;
  let isTied = false;
  // How each tie stands, by the id of its circle.
  let ties = {};
  // Why a step failed at its latest try, by its address: `{ unreachable: true }`, or `{ fault }` inside this phone.
  const failures = new Map();
  // The page on which somebody has typed or chosen something.
  let typedOn;

  class AppRefused extends Error {}

  async function askApp(url, body) {
    // With this header, the app refuses in one plain sentence.
    const response = await companion.phone.fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (response.ok) return response.json();
    const isSentence = response.headers.get("Content-Type")?.startsWith("text/plain");
    throw new AppRefused(isSentence ? await response.text() : "");
  }

  // Gives null if the server is out of reach. Nothing else in this file can tell that it is.
  async function askServer({ url, key, body }) {
    const headers = {
      Authorization: `Bearer ${key}`,
      "Content-Type": "application/json",
      "Accept-Language": document.documentElement.lang,
    };
    const signal = AbortSignal.timeout(PATIENCE);
    try {
      const response = await fetch(url, {
        method: "POST",
        headers,
        body,
        credentials: "omit",
        redirect: "error",
        signal,
      });
      return { status: response.status, text: await response.text() };
    } catch {
      return null;
    }
  }

  const faultOf = (error) => ({ fault: error instanceof AppRefused ? error.message : "" });

  async function takeStep(step) {
    try {
      const request = await askApp(step);
      if (!request) return { changed: true };
      const answer = await askServer(request);
      const outcome = answer && (await askApp(`${request.reply}?status=${answer.status}`, answer.text));
      if (outcome?.reached) {
        failures.delete(step);
        return outcome;
      }
      failures.set(step, { unreachable: true });
    } catch (error) {
      failures.set(step, faultOf(error));
    }
    return { changed: false };
  }

  // Gives the stamp that a page has if it is up to date.
  async function readStatus(query = "") {
    const status = await askApp(STATUS + query);
    failures.delete(STATUS);
    ties = status.ties;
    isTied = Object.keys(ties).length > 0;
    show();
    return status.stamp;
  }

  // A step is taken again for as long as it gets somewhere. One that does not makes way for the others.
  async function run() {
    const query = isAsked ? "?again" : "";
    isAsked = isWanted = false;
    let stamp = await readStatus(query);
    const finished = new Set();
    const nextStep = () =>
      Object.values(ties)
        .flatMap((tie) => tie.steps)
        .find((step) => !finished.has(step));
    for (let step = nextStep(); step; step = nextStep()) {
      const { changed } = await takeStep(step);
      if (!changed) finished.add(step);
      if (changed) stamp = await readStatus();
      else show();
    }
    await redraw(stamp);
  }

  async function sync() {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    await ready;
    while (isWanted) await run().catch((error) => failures.set(STATUS, faultOf(error)));
    isRunning = false;
    show();
    for (const key of document.querySelectorAll("[data-sync-now]")) key.textContent = key.dataset.syncNow;
    soon(PAUSE);
  }

  function soon(delay) {
    clearTimeout(timer);
    if (isTied) timer = setTimeout(() => document.hidden || sync(), delay);
  }

  // An empty id stands for all the circles.
  const tiesOf = (circle) => (circle ? [ties[circle]].filter(Boolean) : Object.values(ties));
  const failuresOf = (circle) =>
    [STATUS, ...tiesOf(circle).flatMap((tie) => tie.steps)].map((step) => failures.get(step)).filter(Boolean);
  const faultIn = (circle) => failuresOf(circle).find((failure) => !failure.unreachable);

  function show() {
    for (const line of document.querySelectorAll("[data-sync-line]")) {
      const [shown, fault] = [tiesOf(line.dataset.syncLine), faultIn(line.dataset.syncLine)];
      companion.setText(line, fault ? line.dataset.fault : shown.map((tie) => tie.line).join(" · "));
      line.hidden = !line.textContent;
      line.classList.toggle("notice", Boolean(fault) || shown.some((tie) => tie.stopped));
    }
    for (const title of document.querySelectorAll("[data-sync-title]")) {
      companion.setText(title, ties[title.dataset.syncTitle]?.line ?? title.textContent);
    }
    for (const flag of document.querySelectorAll("[data-sync-flag]")) {
      const tie = ties[flag.dataset.syncFlag];
      companion.setText(flag, tie && (tie.stopped || failuresOf(flag.dataset.syncFlag).length) ? tie.flag : "");
    }
    for (const notice of document.querySelectorAll("[data-sync-unreachable]")) {
      notice.hidden = !failuresOf(notice.dataset.syncUnreachable).some((failure) => failure.unreachable);
    }
    for (const notice of document.querySelectorAll("[data-sync-fault]")) {
      const failure = faultIn(notice.dataset.syncFault);
      notice.hidden = !failure;
      companion.setText(notice.lastElementChild, failure?.fault ?? "");
    }
  }

  const isInUse = (page) =>
    page === typedOn || page.querySelector(":is(input, select, textarea):focus, :is(a, button):active, .htmx-request");

  // Draws the page again if a sync has changed what it shows. Sheets and tournaments look for news by themselves.
  async function redraw(stamp) {
    const page = document.querySelector("#page[data-sync-stamp]");
    if (!page || page.dataset.syncStamp === stamp || isInUse(page)) return;
    const answer = await companion.fetchPage(location.href);
    const fresh = !answer.redirected && answer.page?.getElementById("page");
    if (!fresh || !page.isConnected || isInUse(page)) return;
    page.dataset.syncStamp = fresh.dataset.syncStamp ?? stamp;
    companion.redraw(page, fresh);
    show();
  }

  // Every page of a tied phone has this mark, so a phone with no tie never asks.
  companion.each("#page[data-tied]", (page) => {
    isTied = true;
    // The tie's own page is drawn with how things stand, which is newer than what was last read here.
    if (page.querySelector("[data-sync-tie]")) return sync();
    show();
    soon(AFTER_A_WRITE);
  });
  document.addEventListener("phone:stored", () => (isRunning ? sync() : soon(AFTER_A_WRITE)));
  addEventListener("online", () => isTied && sync());
  // On leaving too: the last round of the evening is often saved just before the phone is put away.
  document.addEventListener("visibilitychange", () => isTied && sync());
  companion.on("input", "#page", (page) => {
    typedOn = page;
  });
  companion.on("click", "[data-sync-now]", (key) => {
    key.textContent = key.dataset.busy;
    isAsked = true;
    sync();
  });
}
