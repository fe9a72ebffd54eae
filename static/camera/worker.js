// The card reader's worker. Its first message is the list of files to load, and each later one is a picture.
// reader.js is the other end, download.js fetches the files, and corners.js does the reading.

// The smallest WebAssembly module that uses SIMD, which the runtime cannot do without.
const USES_SIMD = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

function checkBrowser() {
  const probe = Uint8Array.from(atob(USES_SIMD), (letter) => letter.charCodeAt(0));
  if (!self.WebAssembly?.validate(probe)) throw new Error("No WebAssembly with SIMD");
  if (!new OffscreenCanvas(1, 1).getContext("2d")) throw new Error("No OffscreenCanvas");
  if (!self.DecompressionStream) throw new Error("No DecompressionStream");
}

async function startRuntime({ library, loader, wasm }) {
  const addressOf = (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  importScripts(addressOf(library));
  // LiteRT opens the GPU wherever there is one, which would only cost memory here.
  Object.defineProperty(navigator, "gpu", { value: undefined });
  // Emscripten's options. Its errors still reach us as exceptions, and what it prints is a log of each start.
  self.Module = { wasmBinary: wasm, printErr() {} };
  // LiteRT takes an address for a folder unless it ends in ".js".
  await LiteRT.loadLiteRt(`${addressOf(loader)}#.js`);
}

// Does some work, and marks an error in it with the reason that the page is to be given.
async function failingAs(reason, work) {
  try {
    return await work();
  } catch (error) {
    const message = String(error);
    throw { reason: /out of memory|allocat|\bOOM\b/i.test(message) ? "unsupported" : reason, message };
  }
}

async function loadNets(files) {
  await failingAs("unsupported", checkBrowser);
  const bytes = await failingAs("offline", () => self.download(files, (progress) => postMessage({ progress })));
  await failingAs("unsupported", () => startRuntime(bytes));
  const nets = {};
  for (const name of ["finder", "reader", "judge"]) {
    nets[name] = await failingAs("failed", () => LiteRT.loadAndCompile(bytes[name], { accelerator: "wasm" }));
  }
  return nets;
}

async function answerFor(nets, bitmap) {
  try {
    await failingAs("failed", async () => postMessage({ answer: await self.findCorners(nets, bitmap) }));
  } catch (failure) {
    postMessage({ failure });
  } finally {
    bitmap.close();
  }
}

self.onmessage = ({ data: files }) => {
  const nets = loadNets(files);
  let turn = nets.then(
    () => postMessage({ answer: undefined }),
    // The page now ends this worker, so the pictures that are waiting never have their turn.
    (failure) => new Promise(() => postMessage({ failure, isFatal: true })),
  );
  self.onmessage = ({ data: bitmap }) => {
    turn = turn.then(async () => answerFor(await nets, bitmap));
  };
};
