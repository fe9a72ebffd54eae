// Runs one step of the build under Pyodide: `inside/compiling.py` or `inside/prepare.py`.
// Usage: node bake.mjs compile|prepare WORK, where WORK is the folder that `baking.py` has laid out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [step, work] = process.argv.slice(2);
const indexURL = join(work, "runtime");
const read = (name) => readFileSync(join(work, name));
const load = (name) => import(pathToFileURL(join(indexURL, name)));

async function compile() {
  const { loadPyodide } = await load("pyodide.mjs");
  // Bytecode that knows its lines but not its columns is a fifth smaller.
  const python = await loadPyodide({ indexURL, env: { PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/work", work);
  python.runPython(read("compiling.py").toString());
}

async function prepare() {
  const { addPack, startPython } = await load("python.mjs");
  const python = await startPython({ indexURL });
  for (const name of ["library.pack", "app.pack"]) addPack(python, new Uint8Array(read(name)).buffer);
  python.mountNodeFS("/work", work);
  // This fails if anything that the app imports was left out.
  for (const name of read("imports.txt").toString().split("\n")) python.pyimport(name);
  python.pyimport("companion.phone.inside.prepare").main();
}

try {
  await { compile, prepare }[step]();
} catch (error) {
  console.error(error.message || error);
  process.exitCode = 1;
}
