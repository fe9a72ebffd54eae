// What this phone keeps for each game: the half-entered round, and the rounds that the server has not confirmed.
// Every change reads and writes the whole record, so that two tabs never hold different ideas of it.
companion.kept = (() => {
  const PREFIX = "companion:";
  // Stands in when storage is switched off or full, for as long as the page is open.
  const spare = new Map();

  function read(game) {
    try {
      return JSON.parse(spare.get(game) || localStorage.getItem(PREFIX + game)) || { queue: [] };
    } catch (unavailable) {
      return { queue: [] };
    }
  }

  function change(game, edit) {
    const record = read(game);
    edit(record);
    try {
      if (record.draft || record.queue.length) localStorage.setItem(PREFIX + game, JSON.stringify(record));
      else localStorage.removeItem(PREFIX + game);
      spare.delete(game);
    } catch (unavailable) {
      spare.set(game, JSON.stringify(record));
    }
  }

  function games() {
    try {
      const stored = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}/games/`));
      return [...spare.keys(), ...stored.map((key) => key.slice(PREFIX.length))];
    } catch (unavailable) {
      return [...spare.keys()];
    }
  }

  return { read, change, games };
})();

// Gives null when the server cannot be reached in time. A form is posted; without one it is a GET.
companion.ask = async (url, form, patience = 8000, renewed = false) => {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  try {
    const request = { method: form ? "POST" : "GET", body: form, headers: { "HX-Request": "true" }, signal: waiting.signal };
    const response = await fetch(url, request);
    const { status, headers } = response;
    const text = await response.text();
    const token = headers.get("X-CSRFToken");
    if (token && !renewed) {
      companion.renewForms(token);
      form.set("csrf_token", token);
      return companion.ask(url, form, patience, true);
    }
    // A proxy or a hotel's login page may answer in the server's place.
    const ours = status === 204 || headers.has("Content-Security-Policy");
    return ours && !response.redirected ? { status, text } : null;
  } catch (unreachable) {
    return null;
  } finally {
    clearTimeout(timer);
  }
};
