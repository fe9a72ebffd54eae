// Looks after the browser's Back and Forward. htmx keeps no copies of pages, which could show an old score, and asks
// the server for the page again. This file restores the place in the page, steps back over pages that no longer exist,
// and keeps asking while there is no connection.
{
  const RETRY = 2000;
  // A browser does not say whether it has an earlier page. If going back brings none in this time, there was none.
  const STEP_PATIENCE = 1000;
  // How far each page was scrolled when it was left, and which of its chapters were open, by address.
  const places = new Map();
  // The address of the page on the screen. Back changes the browser's address before the page has come.
  let shown;
  let isStepping = false;
  // The next retry, or the end of the wait for a step back.
  let timer;

  const withoutHash = (address) => address.split("#")[0];
  const chapters = () => Array.from(document.querySelectorAll("details[data-chapter]"));
  const savePlace = () => places.set(shown, { top: scrollY, open: chapters().map((chapter) => chapter.open) });

  function restorePlace() {
    const { top = 0, open = [] } = places.get(withoutHash(location.href)) ?? {};
    for (const [at, chapter] of chapters().entries()) chapter.open = Boolean(open[at]);
    scrollTo(0, top);
  }

  // Goes one more page back, or calls `ifNone` if there is no earlier page.
  function stepBack(ifNone = () => {}) {
    isStepping = true;
    timer = setTimeout(() => {
      isStepping = false;
      ifNone();
    }, STEP_PATIENCE);
    history.back();
  }

  // Steps over a page that is gone, and tries again after any other failure. A status of 0 means no answer.
  function recover(address, status) {
    if (location.href !== address) return;
    clearTimeout(timer);
    if (status >= 400 && status < 500 && status !== 429) return stepBack(() => location.reload());
    companion.toast(companion.words("offline"));
    timer = setTimeout(loadAgain, RETRY, address);
  }

  // Fetches and shows the page at `address`, unless the person has gone elsewhere meanwhile.
  async function loadAgain(address) {
    if (location.href !== address) return;
    const { status, page } = await companion.fetchPage(address);
    if (location.href !== address) return;
    if (!page) return recover(address, status);
    document.title = page.title;
    htmx.swap(document.body, page.body.innerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
    restorePlace();
  }

  companion.each("#page", () => {
    shown = withoutHash(location.href);
  });
  addEventListener("pagehide", () => clearTimeout(timer));
  document.addEventListener("htmx:beforeHistorySave", savePlace);
  document.addEventListener("htmx:historyRestore", restorePlace);

  document.addEventListener("htmx:historyCacheMiss", (event) => {
    const { xhr } = event.detail;
    const address = location.href;
    clearTimeout(timer);
    // Stopping at the page that is on the screen already would look as if Back had done nothing.
    if (isStepping && withoutHash(address) === shown) {
      event.preventDefault();
      return stepBack();
    }
    isStepping = false;
    // htmx has an event for a refusal, but none for a lost connection. The request's own events tell of both.
    xhr.addEventListener("error", () => recover(address, 0));
    xhr.addEventListener("load", () => xhr.status < 400 || recover(address, xhr.status));
  });
}
