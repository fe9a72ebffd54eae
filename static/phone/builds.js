// Fetches and keeps builds of the app. A file is kept under its hash, so an update fetches only what differs, and a build
// is named as "current" or "next" only once it is whole. The first page, the app and the service worker all share this.
"use strict";
function buildsIn(site) {
  const TYPES = { css: "text/css", js: "text/javascript", mjs: "text/javascript", png: "image/png", svg: "image/svg+xml", wasm: "application/wasm" };
  const FROM_THE_HOST = /^(build\.json|parts\/.*|first\.(js|css)|service\.js|licences\.txt|manifest\.webmanifest|icon[\w-]*\.\w+)$/;
  const pathOf = (url) => new URL(url).pathname.slice(new URL(site).pathname.length);
  const opened = () => caches.open(`companion:${new URL(site).pathname}`);
  const at = (kind, name) => `${site}kept/${kind}/${name}`;
  const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

  // A build's role is "current", "next", "previous" or "failed".
  async function get(role) {
    const found = await (await opened()).match(at("build", role));
    return found ? found.json() : null;
  }

  async function set(role, build) {
    const cache = await opened();
    await (build ? cache.put(at("build", role), new Response(JSON.stringify(build))) : cache.delete(at("build", role)));
  }

  // Makes a fetched build the current one, and keeps the one before in case it cannot start.
  async function promote(build) {
    await set("previous", await get("current"));
    await set("current", build);
    await set("next", null);
  }

  // The build that the file host offers now.
  async function published() {
    const response = await fetch(`${site}build.json`, { cache: "no-store" });
    if (!response.ok) throw new Error(`build.json: ${response.status}`);
    return response.json();
  }

  async function fetchPart(cache, hash) {
    if (await cache.match(at("part", hash))) return;
    const response = await fetch(`${site}parts/${hash}.bin`, { cache: "no-store", signal: AbortSignal.timeout(120000) });
    const bytes = await response.arrayBuffer();
    if (hex(await crypto.subtle.digest("SHA-256", bytes)) !== hash) throw new Error(`part ${hash} is damaged`);
    await cache.put(at("part", hash), new Response(bytes));
  }

  // Unpacks a file's parts and stores them as one response.
  async function join(cache, { name, hash, parts }) {
    const unpacked = [];
    for (const [part] of parts) {
      const { body } = await cache.match(at("part", part));
      unpacked.push(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).blob());
    }
    const headers = { "Content-Type": TYPES[name.split(".").pop()] || "application/octet-stream", ETag: hash };
    await cache.put(at("file", hash), new Response(new Blob(unpacked), { headers }));
  }

  // Fetches the files of a build that the phone lacks, going on from where an earlier try stopped.
  // `tell` is called with the number of bytes fetched so far and the total.
  async function download(build, tell = () => {}) {
    const cache = await opened();
    const sizeOf = (files) => files.flatMap((file) => file.parts).reduce((sum, [, size]) => sum + size, 0);
    const missing = [];
    for (const [name, file] of Object.entries(build.files)) if (!(await cache.match(at("file", file.hash)))) missing.push({ name, ...file });
    const total = sizeOf(Object.values(build.files));
    let done = total - sizeOf(missing);
    const waiting = missing.flatMap((file) => file.parts);
    const fetchSome = async () => {
      for (let part; (part = waiting.shift()); tell((done += part[1]), total)) await fetchPart(cache, part[0]);
    };
    const failure = (await Promise.allSettled([fetchSome(), fetchSome(), fetchSome()])).find((each) => each.reason);
    if (failure) throw failure.reason;
    for (const file of missing) await join(cache, file);
  }

  // Deletes the files that no build in use has, with whatever was made from them. `keepParts` spares a download that was cut short.
  async function tidy({ keepParts = false } = {}) {
    const builds = (await Promise.all(["current", "next", "previous"].map(get))).filter(Boolean);
    const used = new Set(builds.flatMap((build) => Object.values(build.files)).map((file) => at("file", file.hash)));
    const spared = (keepParts ? ["build", "part"] : ["build"]).map((kind) => at(kind, ""));
    const cache = await opened();
    for (const { url } of await cache.keys()) if (!used.has(url.split("?")[0]) && !spared.some((start) => url.startsWith(start))) await cache.delete(url);
  }

  const file = async (build, name) => build.files[name] && (await opened()).match(at("file", build.files[name].hash));
  // launch.mjs keeps the snapshot at this address, and makes it again when it is missing.
  const dropSnapshot = async (build) => (await opened()).delete(`${at("file", build?.files["app.xz"]?.hash)}?snapshot`);
  // One tab at a time may fetch, name or drop builds.
  const alone = (work, options = {}) => navigator.locks.request(`${site} builds`, options, work);

  // Whether the app itself answers for an address. The rest are the host's files and the build's.
  const isTheApps = (url) => url.startsWith(site) && !FROM_THE_HOST.test(pathOf(url)) && !pathOf(url).startsWith("assets/");

  return { isTheApps, get, set, promote, published, download, tidy, file, dropSnapshot, alone };
}
