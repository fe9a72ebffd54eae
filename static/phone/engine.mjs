// The worker that runs the app. It answers one request at a time, and only once what the request changed is stored.
import "./apple.mjs";
import createPyodideModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";
import { memoryOf, startFrom, TO_BE_KEPT } from "./memory.mjs";
import { startPython } from "./python.mjs";
import { Overtaken, Store } from "./store.mjs";

const here = new URL("./", import.meta.url).href;
const site = new URL("../../", here);
const folder = site.pathname.slice(0, -1);
const build = here.split("/").at(-2);
const store = new Store(`companion:${folder}`);
const QUIET = 400;
// In bytes. What only makes a launch quicker must not take the room that games need.
const ROOM_TO_SPARE = 100e6;
export let python;
let engine, phone, turn, redrawing, drawn, home;
// The latest sheet to be opened, while its game is in play.
let sheet = null;

async function hasRoom() {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => {})) || {};
  return quota - usage > ROOM_TO_SPARE;
}

// The libraries arrive as xz, which only Python can unpack. What it makes is kept for later launches.
async function keptLibrary(cache, packed) {
  const address = `${site}kept/file/${packed.headers.get("ETag")}?unpacked`;
  let kept = await (await cache.match(address))?.arrayBuffer();
  return async (bare) => {
    if (kept) return kept;
    bare.FS.writeFile("/tmp/library.xz", new Uint8Array(await packed.arrayBuffer()), { canOwn: true });
    bare.runPython("import lzma, shutil\nwith lzma.open('/tmp/library.xz') as xz, open('/tmp/library', 'wb') as to: shutil.copyfileobj(xz, to)");
    kept = bare.FS.readFile("/tmp/library").buffer;
    for (const name of ["/tmp/library", "/tmp/library.xz"]) bare.FS.unlink(name);
    if (await hasRoom()) await cache.put(address, new Response(kept)).catch(() => {});
    return kept;
  };
}

// Python with the app imported, and no games yet.
async function loadedPython() {
  const cache = await caches.open(`companion:${site.pathname}`);
  const address = `${site}kept/memory/${build}`;
  const files = ["app.pack", "library.xz"].map((name) => fetch(here + name));
  const [app, library] = [files[0].then((file) => file.arrayBuffer()), files[1].then((file) => keptLibrary(cache, file))];
  // Another tab may have just updated the app, so these are not always the files of this page's build.
  const hashes = Promise.all(files).then((all) => all.map((file) => file.headers.get("ETag")).join(" "));
  const packsFor = (bare) => [library.then((unpack) => unpack(bare)), app];
  const begin = (options) => startPython(loadPyodide, { createPyodideModule, indexURL: here, stdLibURL: `${here}boot.zip`, ...options }, packsFor);
  const step = (started, name) => (started.pyimport("companion.phone.inside.launch")[name]().destroy(), started);
  try {
    const memory = await cache.match(address);
    if (memory) return step(await startFrom(memory, hashes, createPyodideModule, begin), "import_app");
  } catch (error) {
    console.error(error);
    await cache.delete(address);
  }
  const fresh = step(await begin(TO_BE_KEPT), "import_libraries");
  if (await hasRoom()) await hashes.then((madeFrom) => cache.put(address, memoryOf(fresh, madeFrom))).catch(console.error);
  return step(fresh, "import_app");
}

async function start() {
  const [loaded, stored] = await Promise.all([loadedPython(), store.read()]);
  python = loaded;
  store.lay(python.FS, stored);
  engine = python.pyimport("companion.phone.inside.engine").Engine(site.protocol.slice(0, -1), site.host, folder);
  // What has been loaded stays in use, so it is never searched for garbage.
  const gc = python.pyimport("gc");
  gc.freeze();
  gc.enable();
  // A migration, with the copy that was made before it.
  if (!store.isSaved) await store.save().catch((error) => (error instanceof Overtaken ? reload() : Promise.reject(error)));
}

async function reload() {
  // Until this has succeeded, what is in memory must not pass for what is stored.
  store.head = { ...store.head, revision: NaN };
  const stored = await store.read();
  engine.close();
  store.lay(python.FS, stored);
  engine.reopen();
}

function call({ method = "GET", url, headers = {}, body }, cookies, onPiece) {
  const { pathname, search } = new URL(url);
  const cookie = Object.entries({ ...cookies, companion_zone: phone.zone }).map((pair) => pair.join("=")).join("; ");
  const request = [method, pathname.slice(folder.length), search.slice(1), { "accept-language": phone.languages, ...headers, cookie }];
  const answer = engine.answer(JSON.stringify(request), body, onPiece);
  const [head, bytes] = answer.toJs();
  answer.destroy();
  const [status, lines] = JSON.parse(head);
  for (const [, line] of lines.filter(([name]) => name === "Set-Cookie")) {
    const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
    if (value) cookies[name] = value;
    else delete cookies[name];
  }
  // By the last line, cut_off.js tells the app's answers from the file host's.
  return { status, headers: [...lines.filter(([name]) => name !== "Set-Cookie"), ["X-In-The-Phone", "true"]], body: bytes };
}

function notSaved(request, error) {
  const headers = { ...request.headers, "x-for-api": String(request.url.startsWith(`${site}api/`)) };
  const url = `${site}phone/not-saved?${error.name === "QuotaExceededError" ? "full" : "refused"}`;
  return call({ url, headers }, { ...store.head.cookies });
}

async function answer(request) {
  let confirm;
  try {
    if (Number.isNaN(store.head.revision)) await reload();
    confirm = await store.check();
    if (request.url === `${site}phone/backup.db`) await store.fetchBackup();
  } catch (error) {
    return notSaved(request, error);
  }
  let response;
  try {
    response = call(request, store.cookies, (piece) => postMessage({ piece }));
    if (store.isSaved) return await confirm().then(() => response);
    await store.save();
    postMessage({ stored: true });
    return response;
  } catch (error) {
    await reload().catch(() => {});
    if (error instanceof Overtaken) return answer(request);
    if (!response) throw error;
    // Reading a page writes only what can be made again.
    return request.method === "GET" ? response : notSaved(request, error);
  }
}

// Home and the sheet, for the next launch to show at once. A waiting message is left for the page that it is meant for.
async function drawPages() {
  const confirm = await store.check();
  await confirm().catch(reload);
  const state = `${store.head.revision} ${sheet}`;
  if (state === drawn || !store.head.revision) return;
  const draw = (path) => {
    const { status, body } = call({ url: site.origin + path }, { ...store.cookies, companion_session: "" });
    return status === 200 ? new TextDecoder().decode(body) : "";
  };
  const pages = { [site.pathname]: draw(site.pathname) };
  home = { page: pages[site.pathname], revision: store.head.revision };
  if (sheet) pages[sheet] = draw(sheet);
  await store.keepPages({ build, pages, resume: pages[sheet]?.includes("data-queued") ? sheet : null });
  drawn = state;
}

// Pyodide marks an error after which Python cannot go on.
const inTurn = (work) => (turn = turn.then(work).catch((error) => (error.pyodide_fatal_error ? postMessage({ failed: String(error) }) : console.error(error))));

// The page is given Home even if the drawing could not be kept, so that home.js can replace an older one.
const showHome = () => home?.page && home.revision === store.head.revision && postMessage({ home: home.page });
const drawAndShow = () => drawPages().finally(showHome);

function drawSoon() {
  clearTimeout(redrawing);
  if (engine) redrawing = setTimeout(inTurn, QUIET, drawAndShow);
}

onmessage = ({ data, ports: [port] }) => {
  if (data.phone) {
    phone = data.phone;
    turn = start().then(
      () => postMessage({ ready: true }),
      (error) => new Promise(() => postMessage({ failed: String(error), storage: error instanceof DOMException })),
    );
  } else if (data.request) {
    inTurn(async () => {
      let response = null;
      try {
        response = await answer(data.request);
      } finally {
        port.postMessage(response, response ? [response.body.buffer] : []);
        drawSoon();
      }
    });
  } else if (data.sheet) {
    sheet = data.sheet;
    inTurn(drawSoon);
  } else if (data.leaving) inTurn(drawPages);
  else if (data.wantsHome) inTurn(drawSoon);
};
