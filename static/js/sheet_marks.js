// Counts marks: points that are tapped as they happen during a round, and that every phone at the table sees. A tap
// counts on this phone at once, and is kept in localStorage until the sheet shows that the server has it.
//
// A tap names its `game`, and the `token`, `deal` and `side` of a mark. It adds the mark, unless it is `withdrawn` or
// has another `action` ("move" or "release"). It is `sent` once the server has answered, and `shown` once the sheet
// lists it.
//
// In the round form, a counter has two fields: the side's whole count, and how many of those are marks.
companion.marks = (() => {
  const KEY = "companion-marks";
  // How long before unsent taps are tried again. A round never waits this long, as the outbox sends the taps first.
  const RETRY = 4000;
  // Holds the taps while localStorage is switched off or full.
  let spare = null;
  let sending = null;
  let retry;

  // Gives this phone's stored taps, of all games.
  function taps() {
    try {
      return spare || JSON.parse(localStorage.getItem(KEY)) || [];
    } catch {
      return [];
    }
  }

  // Stores the taps, if they have changed.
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

  // Gives the deal that a round's marks belong to. Unlike the round's number, it stays the same when rounds are
  // deleted.
  function dealOf(number) {
    const deals = JSON.parse(board().dataset.deals);
    return deals[number - 1] ?? deals[deals.length - 1] + number - deals.length;
  }

  // Gives the marks that the server lists on the board, by token.
  function listed() {
    const rows = JSON.parse(board()?.dataset.marks ?? "[]");
    return new Map(rows.map(([token, deal, side, withdrawn]) => [token, { token, deal, side, withdrawn }]));
  }

  // Gives the open game's marks that count: those that the board lists, with this phone's newer taps laid over them.
  function standing() {
    const marks = listed();
    for (const tap of taps()) if (tap.game === openGame() && !tap.shown) marks.set(tap.token, tap);
    return [...marks.values()].filter((mark) => !mark.withdrawn);
  }

  const allIn = (number) => standing().filter((mark) => mark.deal === dealOf(number));
  const marksIn = (number, side) => allIn(number).filter((mark) => mark.side === side);

  // Gives the number of the round that this phone is at, or null on a page with no board, such as a correction.
  function roundInPlay() {
    if (!board()) return null;
    const form = document.querySelector("[data-queued]");
    return form ? Number(form.elements.number.value) : companion.drafts.firstFree(companion.kept.read(openGame()));
  }

  // Whether the board's `mark` shows that the tap has taken effect.
  function isShown(tap, mark) {
    if (tap.action === "release") return tap.sent;
    if (!mark) return false;
    return mark.withdrawn || (tap.action === "move" ? tap.sent && mark.deal !== tap.from : !tap.withdrawn);
  }

  // Forgets the taps that are dealt with. A game's taps stay while it has queued rounds, so that this phone knows which
  // marks are its own if those rounds are renumbered.
  function forgetShown() {
    const [game, marks] = [openGame(), listed()];
    const checked = taps().map((tap) => {
      const shown = tap.shown || (tap.game === game && isShown(tap, marks.get(tap.token)));
      return shown ? { ...tap, shown } : tap;
    });
    keep(checked.filter((tap) => hasQueue(tap.game) || !(tap.game === game ? tap.shown : tap.sent)));
  }

  // Shows each side's marks in its counter. They become the fields' default values, so a form that holds nothing else
  // still counts as blank and moves on with the game.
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
    // The offer to count a left-out mark waits until this phone has sent everything, as the mark may be in a queued
    // round.
    const isUnsettled = () => hasQueue(openGame()) || taps().some((tap) => tap.game === openGame() && !tap.shown);
    document.querySelector(".stray")?.toggleAttribute("hidden", isUnsettled());
  }

  // Sends one tap, and gives false if it must be tried again. A tap that is refused for good still counts on this
  // phone.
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

  // Sends the waiting taps in order. When one fails, the rest of its game's taps wait for the next try.
  async function sendAll() {
    const stuck = new Set();
    const next = () => taps().find((tap) => !tap.sent && !stuck.has(tap.game));
    for (let tap = next(); tap; tap = next()) {
      if (!(await sendTap(tap))) stuck.add(tap.game);
    }
    clearTimeout(retry);
    if (stuck.size) retry = setTimeout(send, RETRY);
  }

  // Starts sending, unless that is under way. Resolves once every waiting tap has been tried.
  function send() {
    sending ??= sendAll().finally(() => {
      sending = null;
    });
    return sending;
  }

  // Draws after the outbox has handled the same event, since the outbox decides which round the form is for.
  const drawSoon = () => queueMicrotask(draw);

  // Stores and sends new taps, each in place of any earlier tap on the same mark.
  function addTaps(added) {
    const others = taps().filter((tap) => !added.some(({ token }) => token === tap.token));
    keep([...others, ...added]);
    queueMicrotask(send);
    drawSoon();
  }

  // Makes a tap on a mark of the open game.
  const tapOn = ({ token, deal, side }, more) => ({ game: openGame(), token, deal, side, withdrawn: false, ...more });

  // Gives the marks that a queued round counts: those noted when Save was tapped, or else those that its fields imply.
  function countedIn({ marks, fields, number }) {
    if (marks || !board()) return marks ?? [];
    const counts = fields.filter(([name]) => name.startsWith("marked-"));
    const found = counts.flatMap(([name, count]) => marksIn(number, name.slice("marked-".length)).slice(0, count));
    return found.map(({ token, deal, side }) => ({ token, deal, side }));
  }

  // Takes the marks with these tokens out of a queued round and its counts. Gives true if the round had any of them.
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

  // Gives the marks that were tapped on this phone for rounds after this one.
  function tappedAfter(number) {
    const isOwn = (mark) => taps().some((tap) => tap.token === mark.token);
    return standing().filter((mark) => isOwn(mark) && mark.deal > dealOf(number));
  }

  // Moves marks to the round with this number.
  function moveTo(number, marks) {
    const moving = standing().filter((mark) => marks.some(({ token }) => token === mark.token));
    const elsewhere = moving.filter((mark) => mark.deal !== dealOf(number));
    addTaps(elsewhere.map((mark) => tapOn(mark, { action: "move", from: mark.deal, deal: dealOf(number) })));
  }

  // Withdraws the marks of a round that was dropped or replaced, except those that the saved round counts.
  function release(game, marks) {
    addTaps(marks.map((mark) => tapOn(mark, { game, action: "release", withdrawn: true })));
  }

  // Plus adds a mark and minus withdraws the last. Where there is no mark to change, only the form's field changes.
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
