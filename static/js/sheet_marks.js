// Marks during a round. A tap counts on this phone at once, and waits here until the sheet shows that the server has it.
// A form's field holds a side's marks and whatever else it was given. The field beside it says how many are marks.
//
// A tap names its `game`, and the `token`, `deal` and `side` of a mark. It adds the mark, unless it is `withdrawn` or has
// another `action`. It is `sent` once the server has answered, and `shown` once the sheet has caught up with it.
companion.marks = (() => {
  const KEY = "companion-marks";
  // The outbox sends the taps before each round, so a round never waits for this.
  const RETRY = 4000;
  // Used instead when storage is switched off or full.
  let spare = null;
  let sending = null;
  let retry;

  function taps() {
    try {
      return spare || JSON.parse(localStorage.getItem(KEY)) || [];
    } catch {
      return [];
    }
  }

  function keep(all) {
    if (JSON.stringify(all) === JSON.stringify(taps())) return;
    try {
      if (all.length) localStorage.setItem(KEY, JSON.stringify(all));
      else localStorage.removeItem(KEY);
      spare = null;
    } catch {
      spare = all;
    }
  }

  const numberIn = (text) => parseInt(text, 10) || 0;
  const board = () => document.querySelector("#board[data-marks]");
  const openGame = () => board()?.closest("[data-sheet]").dataset.sheet;
  const hasQueue = (game) => companion.kept.read(game).queue.length > 0;

  function dealOf(number) {
    const deals = JSON.parse(board().dataset.deals);
    return deals[number - 1] ?? deals[deals.length - 1] + number - deals.length;
  }

  function listed() {
    const rows = JSON.parse(board()?.dataset.marks ?? "[]");
    return new Map(rows.map(([token, deal, side, withdrawn]) => [token, { token, deal, side, withdrawn }]));
  }

  // The open game's marks: those that the sheet lists, with this phone's newer taps laid over them.
  function standing() {
    const marks = listed();
    for (const tap of taps()) if (tap.game === openGame() && !tap.shown) marks.set(tap.token, tap);
    return [...marks.values()].filter((mark) => !mark.withdrawn);
  }

  const allIn = (number) => standing().filter((mark) => mark.deal === dealOf(number));
  const marksIn = (number, side) => allIn(number).filter((mark) => mark.side === side);

  // The round that this phone is at. Null on a page with no board, such as a correction.
  function roundInPlay() {
    if (!board()) return null;
    const form = document.querySelector("[data-queued]");
    return form ? Number(form.elements.number.value) : companion.drafts.firstFree(companion.kept.read(openGame()));
  }

  function isShown(tap, mark) {
    if (tap.action === "release") return tap.sent;
    if (!mark) return false;
    return mark.withdrawn || (tap.action === "move" ? tap.sent && mark.deal !== tap.from : !tap.withdrawn);
  }

  // Taps stay while rounds are queued, so that this phone knows which marks are its own if those rounds are renumbered.
  function forgetShown() {
    const [game, marks] = [openGame(), listed()];
    const checked = taps().map((tap) => {
      const shown = tap.shown || (tap.game === game && isShown(tap, marks.get(tap.token)));
      return shown ? { ...tap, shown } : tap;
    });
    keep(checked.filter((tap) => hasQueue(tap.game) || !(tap.game === game ? tap.shown : tap.sent)));
  }

  // Marks become the fields' defaults, so a form that holds nothing else is still blank and moves on with the game.
  function draw() {
    const number = roundInPlay();
    if (number) forgetShown();
    for (const counter of document.querySelectorAll("[data-counter]")) {
      const [field, marked] = counter.querySelectorAll("input");
      const count = number ? marksIn(number, counter.dataset.counter).length : 0;
      if (number && field) {
        const [before, besides] = [field.value, Math.max(0, numberIn(field.value) - numberIn(marked.value))];
        field.defaultValue = marked.defaultValue = marked.value = count;
        field.value = count + besides;
        if (field.value !== before) companion.round.refresh(field.form);
      }
      counter.querySelector("output").value = field ? numberIn(field.value) : count;
    }
    // A mark that looks left out may be in a round that this phone has yet to save, and must not be counted again.
    const isUnsettled = () => hasQueue(openGame()) || taps().some((tap) => tap.game === openGame() && !tap.shown);
    document.querySelector(".stray")?.toggleAttribute("hidden", isUnsettled());
  }

  // Says whether the tap is dealt with. One that is refused for good goes on counting on this phone.
  async function sendTap(tap) {
    const { game, token, deal, side, action = tap.withdrawn ? "withdraw" : "add" } = tap;
    const body = new URLSearchParams({ token, deal, side, action, quiet: 1 });
    const answer = await companion.post(`${game}/marks`, body);
    if (!answer || answer.status >= 500 || [403, 404, 429].includes(answer.status)) return false;
    const isSame = (each) => ["token", "deal", "withdrawn", "action"].every((name) => each[name] === tap[name]);
    keep(taps().map((each) => (isSame(each) ? { ...each, sent: true } : each)));
    if (answer.status !== 204) companion.toast(answer.text);
    else if (document.getElementById("link-state")) htmx.trigger("#link-state", "sheet:wake");
    return true;
  }

  async function sendAll() {
    const stuck = new Set();
    const next = () => taps().find((tap) => !tap.sent && !stuck.has(tap.game));
    for (let tap = next(); tap; tap = next()) {
      if (!(await sendTap(tap))) stuck.add(tap.game);
    }
    clearTimeout(retry);
    if (stuck.size) retry = setTimeout(send, RETRY);
  }

  // Resolves once every waiting tap has been tried.
  function send() {
    sending ??= sendAll().finally(() => {
      sending = null;
    });
    return sending;
  }

  // After the outbox, which decides what round the form is for.
  const drawSoon = () => queueMicrotask(draw);

  function addTaps(added) {
    const others = taps().filter((tap) => !added.some(({ token }) => token === tap.token));
    keep([...others, ...added]);
    queueMicrotask(send);
    drawSoon();
  }

  const tapOn = ({ token, deal, side }, more) => ({ game: openGame(), token, deal, side, withdrawn: false, ...more });

  // The marks that a queued round has counted. It notes them when Save is tapped.
  function countedIn({ marks, fields, number }) {
    if (marks || !board()) return marks ?? [];
    const counts = fields.filter(([name]) => name.startsWith("marked-"));
    const found = counts.flatMap(([name, count]) => marksIn(number, name.slice("marked-".length)).slice(0, count));
    return found.map(({ token, deal, side }) => ({ token, deal, side }));
  }

  // Takes the marks with these tokens out of a queued round and its counts. Says whether it had any of them.
  function takeOut(item, tokens) {
    const counted = countedIn(item);
    const taken = counted.filter((mark) => tokens.includes(mark.token));
    item.marks = counted.filter((mark) => !taken.includes(mark));
    for (const { side } of taken) {
      const names = [...document.querySelectorAll(`[data-counter="${side}"] input`)].map((field) => field.name);
      item.fields = item.fields.map(([name, value]) => [name, names.includes(name) ? String(value - 1) : value]);
      item.points = null;
    }
    return taken.length > 0;
  }

  // Whether the server has yet to hear that a mark of this game belongs to another round.
  const isMoving = (game) => taps().some((tap) => tap.game === game && tap.action === "move" && !tap.sent);

  // The marks that were tapped on this phone for later rounds than this one.
  function tappedAfter(number) {
    const isOwn = (mark) => taps().some((tap) => tap.token === mark.token);
    return standing().filter((mark) => isOwn(mark) && mark.deal > dealOf(number));
  }

  function moveTo(number, marks) {
    const moving = standing().filter((mark) => marks.some(({ token }) => token === mark.token));
    const elsewhere = moving.filter((mark) => mark.deal !== dealOf(number));
    addTaps(elsewhere.map((mark) => tapOn(mark, { action: "move", from: mark.deal, deal: dealOf(number) })));
  }

  // Takes back the marks, except as far as the saved round counts them.
  function release(game, marks) {
    addTaps(marks.map((mark) => tapOn(mark, { game, action: "release", withdrawn: true })));
  }

  companion.on("click", "[data-counter] [data-step]", (button) => {
    const counter = button.parentNode;
    const [number, side, more] = [roundInPlay(), counter.dataset.counter, button.dataset.step > 0];
    const field = counter.querySelector("input");
    const newMark = () => ({ token: crypto.getRandomValues(new Uint32Array(4)).join("-"), deal: dealOf(number), side });
    const mark = number && (more ? newMark() : marksIn(number, side).pop());
    if (mark) {
      addTaps([tapOn(mark, { withdrawn: !more })]);
    } else if (field) {
      field.value = Math.max(0, numberIn(field.value) + Number(button.dataset.step));
      companion.round.changed(field.form);
    }
    draw();
    counter.classList.remove("marked");
    // Reading the layout lets the animation start again.
    counter.getBoundingClientRect();
    counter.classList.toggle("marked", more);
  });

  companion.each("#page", drawSoon);
  for (const change of ["round:changed", "sheet:changed", "storage"]) addEventListener(change, drawSoon);
  for (const chance of ["online", "DOMContentLoaded"]) addEventListener(chance, send);

  return { allIn, countedIn, takeOut, isMoving, tappedAfter, moveTo, release, send };
})();
