// The worker that runs the app. It answers one request at a time, and only once what the request changed is stored.
import "./apple.mjs";
import { launch } from "./launch.mjs";
import { Overtaken, Store } from "./store.mjs";

const here = new URL("./", import.meta.url).href;
const site = new URL("../../", here);
const folder = site.pathname.slice(0, -1);
const build = here.split("/").at(-2);
const store = new Store(`companion:${folder}`);
// Pages are drawn for the next launch only after this many milliseconds with no request, so that no tap waits for them.
const QUIET = 400;
// Exported for the tests and the benchmark.
export let python;
let engine, phone, turn, redrawing, drawn, home;
// The latest sheet to be opened, while its game is in play.
let sheet = null;

// Starts the app on the stored games.
async function start() {
  const [loaded, stored] = await Promise.all([launch(), store.read()]);
  python = loaded;
  store.lay(python.FS, stored);
  engine = python.pyimport("companion.phone.inside.engine").Engine(site.protocol.slice(0, -1), site.host, folder);
  // Starting may have migrated the database. Store that, with the copy that was made before it.
  if (!store.isSaved) await store.save().catch((error) => (error instanceof Overtaken ? reload() : Promise.reject(error)));
}

// Replaces the database in memory with the stored one, after another tab's write or a write that failed.
async function reload() {
  // Until this has succeeded, what is in memory must not pass for what is stored.
  store.head = { ...store.head, revision: NaN };
  const stored = await store.read();
  engine.close();
  store.lay(python.FS, stored);
  engine.open();
}

// Passes a request to Flask with `cookies`, and updates `cookies` from the response.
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

// The app's response for a request whose changes could not be stored.
function notSaved(request, error) {
  const headers = { ...request.headers, "x-for-api": String(request.url.startsWith(`${site}api/`)) };
  const url = `${site}phone/not-saved?${error.name === "QuotaExceededError" ? "full" : "refused"}`;
  return call({ url, headers }, { ...store.head.cookies });
}

// Answers a request once its changes are stored. If another tab wrote first, the request is run again on top of that.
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

// Draws Home and the last sheet and stores them, for the next launch to show at once.
// They are drawn with no session, so that a flashed message is left for the page that it is meant for.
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

// Queues work behind whatever the engine is doing. Pyodide marks an error after which Python cannot go on.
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
