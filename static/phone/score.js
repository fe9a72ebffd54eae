// On the score's page of a phone site. An installed build that has no such page cannot take a game from a link, so
// "Keep score on this phone" updates the app first.
{
  const site = new URL("../", location).href;
  const builds = buildsIn(site);

  // Makes a build the current one, and says whether it could: an open tab of the app holds the lock. This is not left to
  // the app's next launch, since release 1.1.0 puts an update off while any game has a round half entered.
  function takeOver(build) {
    return navigator.locks.request(`${site} open`, { ifAvailable: true }, async (lock) => {
      if (lock) await builds.promote(build);
      return Boolean(lock);
    });
  }

  // Updates the app if it cannot take a game, and says whether it now can.
  async function makeReady(bar) {
    const current = await builds.get("current");
    if (!current || current.files["score.html"]) return true;
    bar.hidden = false;
    return builds.alone(async () => {
      // A second tap waits here for the first, which may have updated the app.
      if ((await builds.get("current")).id !== current.id) return true;
      const build = await builds.published();
      await builds.download(build, (done, total) => Object.assign(bar, { max: total, value: done }));
      await builds.set("next", build);
      return takeOver(build);
    });
  }

  document.addEventListener("click", async (event) => {
    const keep = event.target.closest("a[data-keep]");
    if (!keep || !navigator.serviceWorker?.controller) return;
    event.preventDefault();
    const [bar, problem] = [document.querySelector("progress"), document.querySelector("[data-stopped]")];
    problem.textContent = "";
    try {
      if (await makeReady(bar)) location.assign(keep.href);
      else problem.textContent = problem.dataset.otherTabs;
    } catch {
      problem.textContent = problem.dataset.stopped;
    }
    bar.hidden = true;
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
  });
}
