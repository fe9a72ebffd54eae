// Starts the engine. This script is first in the page, so that Python starts while the rest loads.
// The engine's messages wait in `phoneEngine.early` until page.js listens.
const ENGINE_ADDRESS = new URL("engine.mjs", document.currentScript.src);

// Starts a worker that runs the app. `hear` is given its messages and its errors.
function startEngine(hear) {
  const engine = new Worker(ENGINE_ADDRESS, { type: "module" });
  engine.onmessage = engine.onerror = (event) => {
    event.preventDefault();
    hear(event);
  };
  const languages = navigator.languages.map((tag, place) => `${tag};q=${Math.max(0.1, 1 - place / 10).toFixed(1)}`);
  engine.postMessage({
    phone: { languages: languages.join(","), zone: Intl.DateTimeFormat().resolvedOptions().timeZone },
  });
  return engine;
}

const phoneEngine = startEngine((event) => phoneEngine.early.push(event));
phoneEngine.early = [];
