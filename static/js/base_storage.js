// What this phone keeps for each game: the half-entered round, and the rounds that the server has not confirmed.
// Every change reads and writes the whole record, so that two tabs always agree.
companion.kept = (() => {
  const PREFIX = "companion:";
  // Used instead when storage is switched off or full, for as long as the page is open.
  const spare = new Map();
  // By game: the record that this page has just written, and when. A browser takes a moment to get it onto the disk.
  const latest = new Map();
  const MOMENT = 10000;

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
    write(game, record);
  }

  function write(game, record) {
    latest.set(game, { record, at: Date.now() });
    try {
      if (record.draft || record.queue.length || (record.later || []).length) localStorage.setItem(PREFIX + game, JSON.stringify(record));
      else localStorage.removeItem(PREFIX + game);
      spare.delete(game);
    } catch (unavailable) {
      spare.set(game, JSON.stringify(record));
    }
  }

  function games() {
    try {
      const stored = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${document.documentElement.dataset.folder || ""}/games/`));
      return [...spare.keys(), ...stored.map((key) => key.slice(PREFIX.length))];
    } catch (unavailable) {
      return [...spare.keys()];
    }
  }

  // For when the browser's storage has restarted, and may have lost what it had not got onto the disk.
  function writeAgain() {
    for (const [game, { record, at }] of [...latest]) if (Date.now() - at < MOMENT) write(game, record);
  }
  // What another tab has written is newer.
  addEventListener("storage", ({ key }) => key && latest.delete(key.slice(PREFIX.length)));

  return { read, change, games, writeAgain };
})();
