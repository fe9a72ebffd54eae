// The service worker stands where a server would. It gives out the current build's files, and passes every other
// request under the site's folder to the engine of the page that made it. It belongs to no one build.
const site = registration.scope;
const folder = new URL(site).pathname.slice(0, -1);
const builds = buildsIn(site);
// A phone may be tied to a server, so its pages may connect to one.
const POLICY = "default-src 'self'; connect-src 'self' https:; img-src 'self' blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'";
const PERMISSIONS = "camera=(self), microphone=(), geolocation=()";
const PAGE_HEADERS = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY, "Permissions-Policy": PERMISSIONS };
// The card reader holds the pictures, so it may reach no other site. companion/hosting/headers.py gives it the same policy.
const READER_HEADERS = { "Content-Type": "text/javascript", "Content-Security-Policy": "default-src 'none'; connect-src 'self'; script-src blob: 'wasm-unsafe-eval'" };

// A new version of this file waits until the app is closed. When one took over while a page was making requests, Chromium
// hung at that page's next load. So a build must work with an older service worker too.
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Reads the head and the drawn pages that static/phone/store.mjs has written. Gives `{}` if there are none.
function stored() {
  return new Promise((done) => {
    const opening = indexedDB.open(`companion:${folder}`);
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = () => done({});
    opening.onsuccess = ({ target: { result } }) => {
      const reading = result.transaction("state");
      const [head, pages] = ["head", "pages"].map((key) => reading.objectStore("state").get(key));
      reading.oncomplete = reading.onabort = () => done({ head: head.result, drawn: pages.result });
      result.close();
    };
  }).catch(() => ({}));
}

// The page that the engine drew for an address, if the build and the games are still the same.
const drawing = (build, { head, drawn }, { pathname, search }) =>
  !search && drawn && drawn.build === build.id && drawn.revision === head?.revision && drawn.pages[pathname];

// Answers a navigation. The page has no engine yet, so it gets its last drawing if that is still true, or else an empty shell.
async function opened(request, { pathname, search }) {
  const [build, { head, drawn }] = await Promise.all([builds.get("current"), stored()]);
  const isHome = pathname === `${folder}/`;
  const wanted = [head?.cookies.companion_language, ...navigator.languages.map((tag) => tag.slice(0, 2)), "en"];
  const shell = build && (await builds.file(build, wanted.map((code) => `shell-${code}.html`).find((name) => build.files[name])));
  if (!shell) return isHome ? fetch(request) : Response.redirect(`${site}#${pathname.slice(folder.length)}${search}`);
  if (pathname === `${folder}/index.html`) return Response.redirect(site);
  if (isHome && search === "?resume") return Response.redirect(new URL(drawn?.resume || site, site));
  const page = drawing(build, { head, drawn }, { pathname, search }) || (await shell.text()).replaceAll("/__folder__", folder);
  return new Response(page.replaceAll("__build__", build.id), { headers: PAGE_HEADERS });
}

// Answers with a file of the current build.
async function file(name) {
  const build = await builds.get("current");
  const kept = build && (await builds.file(build, name));
  if (!kept) return new Response(null, { status: 404 });
  return name === "camera-worker.js" ? new Response(kept.body, { headers: READER_HEADERS }) : kept;
}

// Answers with the current build's copy of a file of the score's page, so that a link opens with no signal too.
async function scoreFile(request, name) {
  const kept = await file(name);
  if (!kept.ok) return fetch(request);
  return name.endsWith(".html") ? new Response(kept.body, { headers: PAGE_HEADERS }) : kept;
}

// Hands a request to the page that made it, whose engine answers.
async function fromTheApp({ request, clientId }) {
  const { method, url, referrer } = request;
  const [page, body] = await Promise.all([clients.get(clientId), method === "GET" ? undefined : request.arrayBuffer()]);
  if (!page) return Response.error();
  const { port1, port2 } = new MessageChannel();
  const asked = { method, url, body, headers: { ...Object.fromEntries(request.headers), referer: referrer } };
  const mayBeDrawn = method === "GET" && request.headers.has("HX-Boosted") && /\/games\/[\w-]+$/.test(url);
  page.postMessage({ request: asked, drawn: mayBeDrawn && drawing(await builds.get("current"), await stored(), new URL(url)) }, [port2]);
  const { data } = await new Promise((done) => (port1.onmessage = done));
  port1.close();
  if (!data) return Response.error();
  const headers = new Headers([...data.headers, ["Content-Security-Policy", POLICY], ["Cache-Control", "no-store"]]);
  if (data.status >= 301 && data.status !== 304 && data.status < 400) return Response.redirect(new URL(headers.get("Location"), url), data.status);
  return new Response([204, 304].includes(data.status) ? null : data.body, { status: data.status, headers });
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.url.startsWith(`${site}assets/`)) event.respondWith(file(url.pathname.split("/").pop()));
  else if (request.url.startsWith(`${site}parts/score.`)) event.respondWith(scoreFile(request, url.pathname.split("/").pop()));
  else if (builds.isTheApps(request.url)) event.respondWith(request.mode === "navigate" ? opened(request, url) : fromTheApp(event));
});
