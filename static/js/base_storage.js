// Keeps a record in localStorage for each game, under the game's address: its half-entered round, and the rounds that
// the server has not confirmed. sheet_drafts.js describes the record. Every change reads and writes the whole record,
// so that two tabs always agree.
companion.kept = (() => {
  const PREFIX = "companion:";
  // The records that localStorage would not take, because it is switched off or full. They last while the page is open.
  const spare = new Map();
  // By game: the record that this page last wrote, and when.
  const latest = new Map();
  // How long a browser may take to get a write onto the disk.
  const MOMENT = 10000;

  // Gives a game's record, or an empty one.
  function read(game) {
    try {
      return JSON.parse(spare.get(game) || localStorage.getItem(PREFIX + game)) || { queue: [] };
    } catch (unavailable) {
      return { queue: [] };
    }
  }

  // Reads a game's record, lets `edit` change it in place, and stores it.
  function change(game, edit) {
    const record = read(game);
    edit(record);
    write(game, record);
  }

  // Stores a game's record, or removes it if nothing is waiting in it.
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

  // Gives the address of every game that has a record.
  function games() {
    try {
      const stored = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${document.documentElement.dataset.folder || ""}/games/`));
      return [...spare.keys(), ...stored.map((key) => key.slice(PREFIX.length))];
    } catch (unavailable) {
      return [...spare.keys()];
    }
  }

  // Repeats this page's recent writes, which the browser may have lost if its storage has restarted.
  function writeAgain() {
    for (const [game, { record, at }] of [...latest]) if (Date.now() - at < MOMENT) write(game, record);
  }
  // A record that another tab has written is newer, so this page must not write its own again.
  addEventListener("storage", ({ key }) => key && latest.delete(key.slice(PREFIX.length)));

  return { read, change, games, writeAgain };
})();
