// Makes and restores a snapshot of Python's memory, so that a launch need not import the app again.
// docs/figures.md says how much time that saves.
//
// Pyodide does not promise to keep `_makeSnapshot`, `_loadSnapshot`, `makeMemorySnapshot` or `growMemory`. No other
// file uses them. Run tests/phone/test_launching.py when Pyodide's pin changes.
import { free } from "./buffers.mjs";
import { createPyodideModule, startPython } from "./python.mjs";

// Starts a Python of which a snapshot can be taken.
export const startAfresh = (options) => startPython({ ...options, _makeSnapshot: true });

// Gives a copy of Python's memory. Files are not part of it, so none may be open.
export const snapshotOf = (python) => python.makeMemorySnapshot();

// Starts a Python whose memory is a snapshot. The snapshot is emptied, since Pyodide never lets go of it.
export async function startFromSnapshot(snapshot, options) {
  async function createWithRoom(settings) {
    const module = await createPyodideModule(settings);
    module.growMemory(snapshot.length);
    return module;
  }
  try {
    return await startPython({ ...options, createPyodideModule: createWithRoom, _loadSnapshot: snapshot });
  } finally {
    free(snapshot.buffer);
  }
}
