// Works out the round number of each draft and queued round. Each keeps its place after the round that it was begun
// after, and only the player can move it elsewhere.
//
// A game's record (see base_storage.js) holds:
// - `queue`: the rounds that were saved on this phone and that the server has not confirmed
// - `draft`: what is in the form. While a refused round is being mended, `fixing` is its token and `aside` is the draft
//   that made way for it
// - `later`: drafts whose turn has not come, as after an Undo
// - `seen`: the ids of the sheet's rounds when this phone last looked
companion.drafts = (() => {
  // Gives what the server says about the open sheet: see companion/web/sheet/facts.py.
  const facts = () => JSON.parse(document.getElementById("facts").dataset.json);
  // Whether anything has been entered. A draft that holds only the chosen mode has no number.
  const isBegun = (draft) => Boolean(draft && draft.number);
  // Gives every queued round and draft of a record that has a number.
  const entries = ({ queue, draft, later = [] }) => [...queue, draft, draft && draft.aside, ...later].filter(isBegun);

  // Gives the first number that is neither on the sheet nor queued. After an Undo it comes before the queued ones.
  function firstFree({ queue }) {
    let number = facts().rounds.length + 1;
    while (queue.some((item) => item.number === number)) number++;
    return number;
  }

  // Gives the number of the round that the form is for.
  const numberFor = (record) => (isBegun(record.draft) ? record.draft.number : firstFree(record));

  // Names the last round that this phone has seen before a queued one, as `id:number`. The server uses it to tell
  // whether the numbers have moved while the round waited.
  function after({ seen = [] }, { number }) {
    const last = Math.min(number - 1, seen.length);
    return last > 0 ? `${seen[last - 1]}:${last}` : "";
  }

  // Renumbers the record's rounds to follow the sheet. Deleting a round, or undoing that, moves all that come after it.
  function follow(record, { rounds }) {
    const seen = record.seen || [];
    for (const entry of entries(record)) {
      const before = Math.min(entry.number - 1, seen.length) - 1;
      if (rounds.includes(seen[before])) entry.number += rounds.indexOf(seen[before]) - before;
    }
    record.seen = rounds;
  }

  // Brings a record into step with the sheet: a draft whose turn has not come goes to `later`, and one whose turn has
  // come returns. Gives true if the form must be filled again.
  function settle(record) {
    const sheet = facts();
    follow(record, sheet);
    const { draft, later = [] } = record;
    if (draft && draft.fixing) return false;
    const last = sheet.finished ? sheet.rounds.length : firstFree(record);
    if (isBegun(draft) && draft.number > last) {
      later.unshift(draft);
      record.draft = undefined;
    }
    const due = later.findIndex((each) => each.number <= last);
    if (!isBegun(record.draft) && due >= 0) [record.draft] = later.splice(due, 1);
    record.later = later;
    return record.draft !== draft;
  }

  return { facts, isBegun, entries, firstFree, numberFor, after, settle };
})();
