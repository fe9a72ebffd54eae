// A new build is fetched in the background, and takes over at a launch or when asked: never under a half-entered round
// on the screen, and never under another tab. If it cannot start, the build before it comes back.
{
  const { site, words, ready, ask } = companion.phone;
  const builds = buildsIn(site);
  const [OPEN, NEWS, RETRIED] = [`${site} open`, `${site} news`, `${site} retried`];
  const HOUR = 3600000;
  let leave;
  let isUpdating = false;
  let hasStarted = false;
  ready.then(() => ((hasStarted = true), sessionStorage.removeItem(RETRIED)));
  let checkedAt = 0;

  // Every open tab shares this lock, and an update needs it alone.
  const stay = () => navigator.locks.request(OPEN, { mode: "shared" }, () => new Promise((done) => (leave = done)));
  const restart = (news) => (sessionStorage.setItem(NEWS, news), location.reload(), new Promise(() => {}));
  // Only the sheet that is being opened counts. What is kept for other games outlasts the update, and may never be finished.
  const isMidRound = () => companion.drafts.entries(companion.kept.read(location.pathname)).length > 0;

  // Makes the fetched build the current one and reloads. It returns only if there is none, or the update must wait.
  async function takeOver(asked) {
    const next = await builds.get("next");
    if (!next || (!asked && isMidRound())) return;
    await navigator.locks.request(OPEN, { signal: AbortSignal.timeout(300) }, async () => {
      isUpdating = true;
      await builds.promote(next);
      await restart("updated");
    }).catch(() => {});
  }

  // Shows Home's notice of an update, if one has been fetched.
  async function offer() {
    const next = await builds.get("next");
    document.querySelectorAll("[data-update]").forEach((notice) => (notice.hidden = !next));
  }

  // Asks the file host for a new build, at most once an hour, and fetches it.
  async function check() {
    if (document.hidden || Date.now() - checkedAt < HOUR) return;
    await builds.alone(async () => {
      const [build, current, failed] = await Promise.all([builds.published(), builds.get("current"), builds.get("failed")]);
      const isNew = build.id !== current.id && build.id !== failed?.id;
      if (isNew) await builds.download(build);
      await builds.set("next", isNew ? build : null);
      await builds.tidy();
      checkedAt = Date.now();
    }).catch(() => {});
    offer();
  }

  // Leaving a page cuts off its engine's files, and an iPhone gives no notice of leaving. So one failure to start proves
  // nothing about a build. A page that is leaving is gone before this second engine can answer.
  function startsAtSecondTry() {
    phoneEngine.terminate();
    return new Promise((done) => {
      const second = startEngine(({ data }) => {
        second.terminate();
        done(Boolean(data?.ready));
      });
      addEventListener("pagehide", () => second.terminate());
    });
  }

  document.addEventListener("phone:failed", async ({ detail }) => {
    if (isUpdating || companion.phone.isCutOff()) return;
    // Only once, or a page whose first engine always fails would reload for ever.
    if (!hasStarted && !sessionStorage.getItem(RETRIED) && (await startsAtSecondTry())) {
      sessionStorage.setItem(RETRIED, "yes");
      await builds.set("previous", null);
      return location.reload();
    }
    if (isUpdating || companion.phone.isCutOff()) return;
    const [current, previous] = await Promise.all([builds.get("current"), builds.get("previous")]);
    // The snapshot may be the cause, and the next launch makes another.
    await builds.dropSnapshot(current);
    if (previous) {
      // For want of room it may start another day. Otherwise it is not tried again.
      if (!detail.storage) await builds.set("failed", current);
      await builds.set("current", previous);
      await builds.set("previous", null);
      await restart("notUpdated");
    }
    // The browser may have dropped some of the app's files. The first page fetches those again.
    const files = await Promise.all(Object.keys(current?.files || {}).map((name) => builds.file(current, name)));
    // A later build may start where this one cannot.
    const checked = builds.set("failed", null).then(check);
    async function retry() {
      await checked;
      leave?.();
      await takeOver(true);
      if (!files.every(Boolean)) await builds.set("current", null);
      location.reload();
    }
    ask(detail.storage ? words.noStorage : words.notStarted, words.retry, retry, { closes: false, detail: detail.failed.trim().split("\n").pop() });
  });

  companion.each("[data-update]", offer);
  companion.on("click", "[data-update] button", async () => {
    leave();
    await takeOver(true);
    stay();
    companion.toast(words.otherTabs);
  });

  takeOver(false).then(async () => {
    stay();
    await ready;
    // The games may be in this build's format by now, so there is no way back.
    await builds.set("previous", null);
    // The earlier build's room is given back even with no signal.
    builds.alone(() => builds.tidy({ keepParts: true }));
    check();
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
  });

  // Said on the first real page, since the shell's toast goes with the shell.
  companion.each("#page:not(.starting)", async () => {
    await ready;
    const news = sessionStorage.getItem(NEWS);
    sessionStorage.removeItem(NEWS);
    if (news) companion.toast(words[news]);
  });
}
