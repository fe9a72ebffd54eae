// Keeps Home true while it is on the screen. It may be a drawing from the last launch, and a waiting round, a sync or
// another tab may change the games under it. The engine draws Home again after each of those.
{
  const { words } = companion.phone;
  const shownHome = () => document.querySelector("#page.home main");
  // Scripts fill in other parts of the page, so only these are compared.
  const gamesIn = (home) =>
    Array.from(home.querySelectorAll(".in-play, .rows, [data-copy-offer]"), (part) => part.textContent).join();

  // The totals of a game lack the rounds that are still in its outbox, so its card says that instead.
  function markIfWaiting(card) {
    if (companion.kept.read(card.pathname).queue.length) card.dataset.waiting = words.roundWaits;
    else delete card.dataset.waiting;
  }

  function askForHome() {
    if (shownHome() && !document.hidden) phoneEngine.postMessage({ wantsHome: true });
  }

  document.addEventListener("phone:home", ({ detail }) => {
    const shown = shownHome();
    if (!shown) return;
    const drawn = new DOMParser().parseFromString(detail.home, "text/html").querySelector("main");
    if (gamesIn(drawn) !== gamesIn(shown)) companion.redraw(shown, drawn);
    shown.querySelectorAll("a.in-play").forEach(markIfWaiting);
  });
  companion.each(".home a.in-play", markIfWaiting);
  companion.each("#page.home", askForHome);
  document.addEventListener("visibilitychange", askForHome);
  addEventListener("focus", askForHome);
}
