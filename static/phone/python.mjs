// Starts Python and gives it the app's files. The phone and the build both use this module.
import createEmscriptenModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

const SITE_PACKAGES = "/site";
// The one library that is not pure Python. Its name changes with the version of Python.
const PYDANTIC_CORE = `${SITE_PACKAGES}/pydantic_core/_pydantic_core.cpython-314-wasm32-emscripten.so`;

// Emscripten links `dynamicLibraries` before Python starts, so they lie at the same addresses in every launch.
// A snapshot relies on that.
export const createPyodideModule = (settings) =>
  createEmscriptenModule({
    ...settings,
    dynamicLibraries: [PYDANTIC_CORE],
    locateFile: (path) => settings.locateFile(path.split("/").pop()),
  });

// `options` are those of `loadPyodide`, and must include `indexURL`.
export const startPython = (options) =>
  loadPyodide({
    createPyodideModule,
    // No package is ever fetched: all are in the packs.
    lockFileContents: { info: { abi_version: "2026_0", python: "3.14.2" }, packages: {} },
    packageBaseUrl: options.indexURL,
    fsInit: async (FS) => FS.mkdirTree(SITE_PACKAGES),
    env: { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: SITE_PACKAGES, PYTHONTZPATH: "" },
    ...options,
  });

// Puts the files of a pack (see companion/phone/build/packs.py) where Python imports from.
// Each file is a view of the pack's buffer, so nothing is copied.
export function addPack({ FS }, pack) {
  const indexLength = new DataView(pack).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, indexLength)));
  const folders = new Set(index.map(([name]) => name.replace(/[^/]*$/, "")));
  for (const folder of folders) FS.mkdirTree(`${SITE_PACKAGES}/${folder}`);
  let start = 4 + indexLength;
  for (const [name, size] of index) {
    FS.writeFile(`${SITE_PACKAGES}/${name}`, new Uint8Array(pack, start, size), { canOwn: true });
    start += size;
  }
}
