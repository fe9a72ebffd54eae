// The page's end of the card reader, which runs in a worker (worker.js) so that ending it gives all its memory back.
//
// `files` comes from the templates' `camera_reader()`, and `onProgress` hears how much has been fetched, from 0 to 1.
// `ready` and `read(bitmap)` reject with an Error whose `reason` is "unsupported", "offline" or "failed".
// After `close()` nothing more is heard: a promise that was still waiting never settles.
companion.openReader = (files, onProgress = () => {}) => {
  // The worker answers in turn, first for its own start and then for each picture.
  const waiting = [];
  const answer = () => new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  const ready = answer();
  // A caller who only reads hears of a failed start from `read`.
  ready.catch(() => {});
  let worker = null;
  let fatal = null;

  function close() {
    if (worker) {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    }
    worker = fatal = null;
    waiting.length = 0;
  }

  const errorOf = ({ reason, message }) => Object.assign(new Error(message), { reason });

  function giveUp(failure) {
    const error = errorOf(failure);
    for (const { reject } of waiting) reject(error);
    close();
    fatal = error;
  }

  function hear({ data }) {
    if ("progress" in data) onProgress(data.progress);
    else if (data.isFatal) giveUp(data.failure);
    else if (data.failure) waiting.shift().reject(errorOf(data.failure));
    else waiting.shift().resolve(data.answer);
  }

  async function read(bitmap) {
    if (worker) {
      worker.postMessage(bitmap, [bitmap]);
      return answer();
    }
    bitmap.close();
    if (fatal) throw fatal;
    return new Promise(() => {});
  }

  try {
    worker = new Worker(files.worker);
    worker.onmessage = hear;
    // A script that could not be fetched gives a bare event, with no message.
    worker.onerror = (event) => {
      event.preventDefault();
      giveUp({ reason: event.message ? "failed" : "offline", message: event.message || "The worker did not load" });
    };
    worker.postMessage(files);
  } catch ({ message }) {
    giveUp({ reason: "unsupported", message });
  }
  return { ready, read, close };
};
