// On the score's page of a phone site. An installed build that has no such page cannot take a game from a link, so
// "Keep score on this phone" fetches the update first. The launch that follows makes it the current build.
document.addEventListener("click", async (event) => {
  const keep = event.target.closest("a[data-keep]");
  if (!keep || !navigator.serviceWorker?.controller) return;
  event.preventDefault();
  const builds = buildsIn(new URL("../", location).href);
  const [bar, problem] = [document.querySelector("progress"), document.querySelector("[data-stopped]")];
  problem.textContent = "";
  try {
    const current = await builds.get("current");
    if (current && !current.files["score.html"]) {
      bar.hidden = false;
      await builds.alone(async () => {
        const build = await builds.published();
        await builds.download(build, (done, total) => Object.assign(bar, { max: total, value: done }));
        await builds.set("next", build);
      });
    }
    location.assign(keep.href);
  } catch {
    problem.textContent = problem.dataset.stopped;
  }
  bar.hidden = true;
});
