// Registers the service worker (templates/home/worker.js), and asks it to keep a copy of the open sheet for reading
// offline. Browsers offer a service worker only over HTTPS, and the phone build has one of its own.
if (navigator.serviceWorker && !("folder" in document.documentElement.dataset)) {
  // The address names the language, so that changing language installs the worker again with pages in the new one.
  addEventListener("load", () => navigator.serviceWorker.register(`/worker.js?${document.documentElement.lang}`).catch(() => {}));
  const keepCopy = (screen) => navigator.serviceWorker.ready.then(({ active }) => active.postMessage(screen.dataset.sheet));
  companion.each("[data-sheet]", keepCopy);
  companion.on("sheet:changed", "[data-sheet]", keepCopy);
}
