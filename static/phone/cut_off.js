// Reloads a page that has been cut off from its service worker, and stops it from talking to the file host meanwhile.
//
// An iPhone may end WebKit's network process under a page that lives on. From then on that page cannot open IndexedDB, and
// its requests pass the service worker by. Only a new document recovers.
{
  const { folder } = companion.phone;
  // The engine puts this header on each of its answers.
  const MARK = "X-In-The-Phone";
  let isReloading = false;

  function reload() {
    if (isReloading) return;
    isReloading = true;
    // The process takes its last writes to localStorage with it.
    companion.kept.writeAgain();
    location.reload();
  }

  // An empty database, which is held open only because the browser closes it when the network process dies.
  let witness;
  try {
    const opening = indexedDB.open(`companion:${folder} witness`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("nothing");
    opening.onsuccess = () => {
      witness = opening.result;
      witness.onclose = reload;
    };
  } catch {
    // Storage is switched off, which the engine reports.
  }

  // A timer can send a request before the "close" event has had its turn, so each request asks for itself.
  function isCutOff() {
    try {
      witness?.transaction("nothing");
    } catch {
      reload();
    }
    return isReloading;
  }

  // Like `fetch`, for an address of the app. It rejects, and reloads the page, unless the engine is the one that answers.
  async function fetchFromApp(url, options) {
    if (!isCutOff()) {
      const response = await fetch(url, options);
      if (response.headers.has(MARK)) return response;
      reload();
    }
    throw new TypeError("The page is cut off from the app.");
  }

  // The same check for the requests that htmx makes.
  function guardHtmx(event) {
    const { xhr } = event.detail;
    if (isCutOff()) return event.preventDefault();
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== xhr.HEADERS_RECEIVED || xhr.getResponseHeader(MARK)) return;
      xhr.abort();
      reload();
    });
  }
  document.addEventListener("htmx:beforeRequest", guardHtmx, true);
  document.addEventListener("htmx:historyCacheMiss", guardHtmx, true);

  Object.assign(companion.phone, { isCutOff, fetch: fetchFromApp });
}
