// Gives the engine a Python in which the app is imported and built, with no games yet.
//
// A build's first launch unpacks the packs and imports the app. It keeps the unpacked packs and a snapshot in the
// cache, and later launches begin from them. Both can always be made again.
import { bytesOf, free, responseOf } from "./buffers.mjs";
import { addPack } from "./python.mjs";
import { snapshotOf, startAfresh, startFromSnapshot } from "./snapshot.mjs";

const indexURL = new URL("./", import.meta.url).href;
const site = new URL("../../", indexURL);
// In bytes. What only makes a launch quicker must not take the room that games need.
const ROOM_TO_SPARE = 200e6;
const UNPACKED_AT_A_TIME = 1024 * 1024;

const openCache = () => caches.open(`companion:${site.pathname}`);

async function hasRoom() {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => {})) || {};
  return quota - usage > ROOM_TO_SPARE;
}

// The hash of one of the build's files, which the service worker gives as its ETag.
async function hashOf(name) {
  const response = await fetch(indexURL + name);
  if (!response.ok) throw new Error(`${name} is missing.`);
  response.body.cancel();
  return response.headers.get("ETag");
}

// Where builds.js keeps a file. What is made from the file is kept under a query, and `tidy` deletes the two together.
const addressOf = (hash) => `${site}kept/file/${hash}`;

// Browsers cannot unpack xz, so Python does. Working in pieces keeps its memory, which never shrinks, small.
function unxz(python, packed) {
  python.FS.writeFile("/tmp/pack.xz", new Uint8Array(packed), { canOwn: true });
  const opened = python.pyimport("lzma").open("/tmp/pack.xz");
  const pieces = [];
  do {
    const piece = opened.read(UNPACKED_AT_A_TIME);
    pieces.push(piece.toJs());
    piece.destroy();
  } while (pieces.at(-1).length);
  opened.close();
  opened.destroy();
  python.FS.unlink("/tmp/pack.xz");
  free(packed);

  const bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    bytes.set(piece, filled);
    filled += piece.length;
    free(piece.buffer);
  }
  return bytes;
}

// Gives the pack that is inside an xz file, from the cache if an earlier launch kept it.
async function unpacked(python, hash) {
  const [cache, address] = [await openCache(), `${addressOf(hash)}?unpacked`];
  const kept = await cache.match(address);
  const keptPack = await kept?.arrayBuffer().catch(console.error);
  if (keptPack) return keptPack;
  const bytes = unxz(python, await (await cache.match(addressOf(hash))).arrayBuffer());
  if (await hasRoom()) await cache.put(address, responseOf(bytes)).catch(console.error);
  return bytes.buffer;
}

async function addPacks(python, hashes) {
  for (const hash of hashes) addPack(python, await unpacked(python, hash));
  python.runPython("import importlib; importlib.invalidate_caches()");
}

export async function launch() {
  const [cache, library, app] = await Promise.all([openCache(), hashOf("library.xz"), hashOf("app.xz")]);
  const snapshotAddress = `${addressOf(app)}?snapshot`;
  try {
    const kept = await cache.match(snapshotAddress);
    // An update may change the library and leave the app as it was.
    if (kept?.headers.get("X-Library") === library) {
      const python = await startFromSnapshot(await bytesOf(kept), { indexURL });
      await addPacks(python, [library, app]);
      return python;
    }
  } catch (error) {
    console.error(error);
    await cache.delete(snapshotAddress);
  }

  const python = await startAfresh({ indexURL });
  await addPacks(python, [library, app]);
  python.pyimport("companion.phone.inside.engine").phone_app();
  if (await hasRoom()) {
    const snapshot = snapshotOf(python);
    await cache.put(snapshotAddress, responseOf(snapshot, { "X-Library": library })).catch(console.error);
    free(snapshot.buffer);
  }
  return python;
}
