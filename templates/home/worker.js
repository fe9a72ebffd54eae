// The service worker. It keeps Home, the rulebook and the last sheet for when there is no connection.
// The server is always asked first.
"use strict";
const PAGES = {{ pages|tojson }};
const FILES = {{ files|tojson }};
const SHEET = /^\/games\/[\w-]+$/;
// How long the server has to answer before a kept copy is shown instead.
const PATIENCE = 4000;

// Stores a response if its page is one that is kept. Only the latest sheet is, and a page that is gone is dropped.
async function keep(path, response) {
  const isSheet = SHEET.test(path);
  if (!isSheet && path !== "/" && !PAGES.includes(path)) return;
  const cache = await caches.open(isSheet ? "sheet" : "pages");
  if (response.status === 404) return cache.delete(path);
  if (!response.ok || response.redirected) return;
  await cache.put(path, response);
  if (isSheet) for (const old of await cache.keys()) if (new URL(old.url).pathname !== path) await cache.delete(old);
}

const keepAfresh = (path) => fetch(path).then((response) => keep(path, response), () => {});

// Answers with the server's page, or with the kept copy if the server is slow, failing or out of reach.
async function page(event, { pathname, search }) {
  const kept = await caches.match(pathname, { ignoreVary: true });
  const asked = fetch(event.request).then((response) => {
    if (!search) event.waitUntil(keep(pathname, response.clone()));
    return kept && response.status >= 500 ? kept : response;
  });
  try {
    return await (kept && !search ? Promise.race([asked, new Promise((done) => setTimeout(done, PATIENCE, kept))]) : asked);
  } catch (unreachable) {
    return kept || (event.request.mode === "navigate" ? caches.match("/offline", { ignoreVary: true }) : Response.error());
  }
}

// Redirects to the kept sheet, or to Home if there is none.
async function lastSheet() {
  const [last] = await (await caches.open("sheet")).keys();
  return Response.redirect(last ? last.url : "/");
}

// Fetches this version's pages and files.
async function install() {
  await (await caches.open("pages")).addAll(["/", ...PAGES]);
  await (await caches.open("files")).addAll(FILES);
  // The kept sheet names the previous version's files, which are about to be deleted.
  for (const sheet of await (await caches.open("sheet")).keys()) await keepAfresh(new URL(sheet.url).pathname);
  await skipWaiting();
}

// Deletes the files of earlier versions, and takes over the open pages.
async function activate() {
  const files = await caches.open("files");
  for (const old of await files.keys()) if (!FILES.includes(new URL(old.url).pathname)) await files.delete(old);
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

// A sheet changes without being loaded again, so its page says when to take a new copy.
addEventListener("message", (event) => {
  if (SHEET.test(event.data)) event.waitUntil(keepAfresh(event.data));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (url.pathname.startsWith("/assets/")) {
    event.respondWith(caches.match(url.pathname, { ignoreVary: true }).then((kept) => kept || fetch(request)));
  } else if (url.pathname === "/offline/sheet") {
    event.respondWith(lastSheet());
  } else if (request.mode === "navigate" || request.headers.get("HX-Boosted") || request.headers.get("HX-History-Restore-Request")) {
    event.respondWith(page(event, url));
  }
});
