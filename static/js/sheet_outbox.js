// Saves rounds so that none is lost or doubled, whatever the connection does. Save puts the round in this phone's
// outbox and clears the form at once. The outbox sends its rounds in order, each with a token by which the server knows
// a repeat. A round stays until the server confirms it or the player takes it out. This script also keeps the form's
// draft. sheet_drafts.js describes what is stored.
companion.outbox = (() => {
  const { drafts, kept, marks, round, setText } = companion;
  const { isBegun, numberFor } = drafts;
  const RETRY = 2000;
  // For a game that will not open. Its link may yet be replaced in another tab, or a deleted game be brought back.
  const RETRY_WHEN_SHUT = 10000;
  // A send that takes longer than this shows the notice that the round is waiting.
  const SLOW = 700;
  // By game, for this page only: a send in flight, why the last one failed, the server's refusal, and the next try.
  const sending = new Set();
  const failures = new Map();
  const refusals = new Map();
  const retries = new Map();
  let savedAt = 0;
  // True while the form is being filled with another tab's draft.
  let mirroring = false;

  // Gives the address of the game on the screen, or undefined on any other page.
  const open = () => (document.querySelector("[data-sheet]") || { dataset: {} }).dataset.sheet;
  const openForm = () => document.querySelector("[data-queued]");
  const tokenOf = (button) => button.closest("[data-token]").dataset.token;
  const newToken = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

  // Shows which rounds are waiting and why, and adds them to the board as provisional totals.
  function drawWaiting(notice, { queue, draft }, words) {
    const game = open();
    const refused = refusals.has(game);
    const numbers = queue.slice(refused ? 1 : 0).map((item) => item.number);
    notice.hidden = !numbers.length || !(refused || failures.has(game));
    const unknown = companion.waiting.drawBoard(notice.hidden || refused ? [] : queue);
    const toAdd = unknown.length ? words[unknown.length > 1 ? "unknownMany" : "unknown"].replace("{}", unknown.join(", ")) : "";
    const [line, change] = notice.children;
    // Behind a refusal, or the notice that the game is deleted, the cause is on the screen already.
    const isExplained = refused || !document.getElementById("deleted").hidden;
    const news = [isExplained ? "" : failures.get(game) || words.kept, toAdd];
    setText(line, `${words[numbers.length > 1 ? "waitingMany" : "waiting"]} ${numbers.join(", ")}. ${news.join(" ").trim()}`);
    change.hidden = !openForm() || isBegun(draft);
  }

  // Shows the notice of a draft that is kept for a later round.
  function drawLater(notice, record, words) {
    const [draft] = record.later || [];
    const [line, use] = notice.children;
    notice.hidden = !draft || !drafts.facts().hasForm;
    if (!draft) return;
    notice.dataset.number = draft.number;
    setText(line, words.keptFor.replace("{}", draft.number));
    setText(use, words.useAs.replace("{}", numberFor(record)));
    use.hidden = !openForm() || isBegun(record.draft);
  }

  // Shows the open game's outbox: its notices, any refusal, and the number of the round in the form.
  function draw() {
    const game = open();
    if (!game) return;
    const record = kept.read(game);
    const [box, form] = [document.getElementById("outbox"), openForm()];
    const [waiting, held, later] = box.children;
    drawWaiting(waiting, record, box.dataset);
    drawLater(later, record, box.dataset);
    const shown = (!(record.draft && record.draft.fixing) && refusals.get(game)) || "";
    if (held.shown !== shown) {
      held.innerHTML = held.shown = shown;
      htmx.process(held);
    }
    box.closest("[data-sheet]").classList.toggle("holding", Boolean(shown));
    if (form) form.querySelector("[data-number]").textContent = form.elements.number.value = numberFor(record);
    companion.live.fitForm();
  }

  // Gives the form's fields, with any of the draft's that this form has no place for, so that those are not lost.
  const entered = (form, draft) => [...round.fields(form), ...round.misfits(form, (draft && draft.fields) || [])];

  // Stores what is in the form as the open game's draft.
  function keepDraft(form) {
    if (mirroring) return draw();
    kept.change(open(), (record) => {
      const { draft } = record;
      const blank = round.isBlank(form) && !(isBegun(draft) && (draft.fixing || round.misfits(form, draft.fields).length));
      const mode = form.querySelector("[name=mode]:checked");
      if (blank) record.draft = mode.defaultChecked ? undefined : { fields: [["mode", mode.value]] };
      else record.draft = { ...draft, fields: entered(form, isBegun(draft) && draft), number: numberFor(record) };
      record.seen ||= drafts.facts().rounds;
    });
    draw();
  }

  // Fills the form with the stored draft, or empties it if there is none.
  function restoreDraft() {
    const { draft } = kept.read(open());
    if (!openForm()) return draw();
    round.fill(openForm(), draft ? draft.fields : []);
  }

  // Edits the open game's record and brings it into step with the sheet. Gives true if the form must be filled again.
  function update(edit = () => {}) {
    let moved;
    kept.change(open(), (record) => {
      edit(record);
      moved = drafts.settle(record);
    });
    return moved;
  }

  // Edits the open game's record, and fills the form with the draft that results.
  function refill(edit) {
    update(edit);
    restoreDraft();
  }

  // Shows the draft that another tab has just stored. Storing it again here could overwrite a newer tap in that tab.
  function mirror({ key }) {
    if (!open() || !key || !key.endsWith(open())) return;
    mirroring = true;
    restoreDraft();
    mirroring = false;
    draw();
  }

  // Puts the last queued round back in the form. If the server has that round already, saving it again shows a clash.
  function reopen() {
    refill((record) => {
      const { fields, number } = record.queue.pop();
      record.draft = { fields, number };
    });
  }

  // Queues the round in the form, clears the form, and starts sending.
  function save(form, event) {
    event.preventDefault();
    const doubleTap = round.isBlank(form) && Date.now() - savedAt < 1500;
    if (doubleTap || round.showsProblem(form)) return;
    const game = open();
    savedAt = Date.now();
    refill((record) => {
      const { fixing, aside } = record.draft || {};
      // `strict` is part of the stored format: see companion/web/sheet/queued_by_1_0.py.
      const item = { token: newToken(), number: numberFor(record), fields: entered(form, record.draft), points: round.points(), strict: 1 };
      item.marks = marks.countedIn(item);
      record.queue = [...record.queue.filter((each) => each.token !== fixing), item].sort((one, other) => one.number - other.number);
      if (record.queue[0] === item) refusals.delete(game);
      record.draft = aside;
    });
    scrollTo(0, 0);
    send(game);
  }

  // Puts a refused round back in the form, without the fields of `side` if that side is out. Whatever was being entered
  // waits aside until the refused round is saved.
  function fix(token, side) {
    refill((record) => {
      const [item] = record.queue;
      if (!item || item.token !== token) return;
      const { number } = item;
      // Fields that this form has no place for are dropped, as the player could not remove them. The refusal named
      // them.
      const gone = openForm() && number > drafts.facts().rounds.length ? round.misfits(openForm(), item.fields) : [];
      const fields = item.fields.filter((pair) => !gone.includes(pair) && !(side && pair.join().includes(side)));
      const alone = record.queue.length === 1 && !isBegun(record.draft);
      record.draft = alone ? { fields, number } : { fields, number, fixing: token, aside: record.draft };
      if (alone) record.queue = [];
      if (alone) refusals.delete(open());
    });
  }

  // Empties the form. A round that was being fixed stays in the queue as it was.
  function clear() {
    refill((record) => (record.draft = record.draft && record.draft.aside));
  }

  // Takes the first draft that is kept for a later round, and either uses it for the next round or throws it away.
  function takeLater(button, use) {
    refill((record) => {
      if (!record.later || !record.later.length || record.later[0].number !== Number(button.parentNode.dataset.number)) return;
      const draft = record.later.shift();
      if (!use) return;
      record.draft = { ...draft, number: drafts.firstFree(record) };
      marks.moveTo(record.draft.number, marks.allIn(draft.number));
    });
  }

  // Gives the first queued round the number `to`. All that was entered after it moves along, each round with its marks.
  function renumber(record, to) {
    const from = record.queue[0].number;
    for (const item of record.queue) item.marks = marks.countedIn(item);
    const queued = record.queue.flatMap((item) => item.marks.map((mark) => mark.token));
    const inPlay = marks.tappedAfter(from).filter((mark) => !queued.includes(mark.token));
    for (const entry of drafts.entries(record)) if (entry.number >= from) entry.number += to - from;
    for (const item of record.queue) marks.moveTo(item.number, item.marks);
    marks.moveTo(Math.max(numberFor(record), record.queue[record.queue.length - 1].number + 1), inPlay);
  }

  // Answers a clash by saving this phone's round as the next one. If the saved round has counted some of its marks,
  // they are taken out and the round returns to the form, since only the player knows whether it had others.
  function saveAsNext(button) {
    const token = tokenOf(button);
    let mustCheck;
    const moved = update((record) => {
      const [item] = record.queue;
      if (!item || item.token !== token) return;
      mustCheck = marks.takeOut(item, JSON.parse(button.dataset.spent || "[]"));
      renumber(record, Number(button.value.slice("next:".length)));
    });
    if (mustCheck) {
      companion.toast(button.dataset.ifSpent);
      fix(token);
    }
    retry(moved);
  }

  // Answers a clash by dropping this phone's round or by replacing the saved one. `token` names the round that the
  // choice was offered for, which another tab may have settled since.
  function choose(choice, token) {
    const moved = update((record) => {
      const [item] = record.queue;
      if (!item || item.token !== token) return;
      item.marks = marks.countedIn(item);
      if (choice === "drop") return marks.release(open(), record.queue.shift().marks);
      item.choice = choice;
      // Another phone may have taken this round's marks for left out, and moved them to the round in play.
      marks.moveTo(item.number, item.marks);
    });
    retry(moved);
  }

  // Forgets the server's refusal and sends again. `refilling` says that the form must be filled again first.
  function retry(refilling) {
    refusals.delete(open());
    if (refilling) restoreDraft();
    draw();
    send(open());
  }

  // Whether a round still heads its game's queue under the same number. If not, an answer to it no longer applies.
  function isFirst(game, { token, number }) {
    const [first] = kept.read(game).queue;
    return Boolean(first) && first.token === token && first.number === number;
  }

  // Updates the game's card on Home, which was drawn before its last round was saved. The phone build has home.js.
  async function redrawOnHome(game) {
    const cardIn = (page) => page.querySelector(`a.in-play[href="${game}"]`);
    const card = cardIn(document);
    if (companion.phone || !card || kept.read(game).queue.length) return;
    const { page } = await companion.fetchPage(location.pathname);
    if (!page || !card.isConnected) return;
    // A game that the round has ended is no longer in play.
    if (cardIn(page)) companion.redraw(card, cardIn(page));
    else card.remove();
  }

  // Sends a game's first queued round. When it is confirmed the next follows. A refusal (409 or 422) waits for the
  // player, and any other failure is tried again.
  async function send(game) {
    const stored = kept.read(game);
    const { queue: [item], draft } = stored;
    if (!item || sending.has(game) || refusals.has(game) || (draft && draft.fixing)) return;
    sending.add(game);
    clearTimeout(retries.get(game));
    const slow = setTimeout(() => failures.has(game) || (failures.set(game, ""), draw()), SLOW);
    // A mark that arrives after its round would be reported as left out of it.
    await marks.send();
    const { token, number, choice = "", strict = "" } = item;
    const after = drafts.after(stored, item);
    const body = new URLSearchParams([...item.fields, ...Object.entries({ token, number, choice, strict, after })]);
    // The player may have taken the round back out while its marks were being sent. If a mark could not be moved to
    // this round, the round waits too: other phones would be offered that mark to count again.
    const answer = isFirst(game, item) && !marks.isMoving(game) && await companion.post(`${game}?${new URLSearchParams(game === open() ? companion.live.formHeld() : { shape: "" })}`, body);
    clearTimeout(slow);
    sending.delete(game);
    const status = answer && answer.status;
    if (status === 200) {
      if (choice) marks.release(game, item.marks || []);
      kept.change(game, (record) => (record.queue = record.queue.filter((each) => each.token !== token)));
      if (!kept.read(game).queue.length) failures.delete(game);
      if (game === open()) companion.live.show(answer.text);
      else redrawOnHome(game);
      send(game);
    } else if (!isFirst(game, item)) {
      send(game);
    } else if (status === 409 || status === 422) {
      kept.change(game, (record) => record.queue.forEach((each) => delete each.choice));
      refusals.set(game, answer.text);
      failures.delete(game);
      const { queue, draft } = kept.read(game);
      if (status === 422 && game === open() && openForm() && queue.length === 1 && !isBegun(draft)) {
        fix(token);
        companion.round.refresh(openForm(), true);
      } else if (game === open()) scrollTo(0, 0);
    } else {
      failures.set(game, answer ? answer.text : "");
      retries.set(game, setTimeout(send, status === 403 || status === 404 ? RETRY_WHEN_SHUT : RETRY, game));
    }
    draw();
  }

  const sendAll = () => kept.games().forEach((game) => send(game));

  companion.on("submit", "[data-queued]", save);
  companion.on("round:changed", "[data-queued]", keepDraft);
  companion.on("round:moved", "[data-queued]", keepDraft);
  companion.on("click", "#outbox [data-fix]", (button) => fix(tokenOf(button), button.dataset.fix));
  companion.on("click", "#outbox [data-reopen]", reopen);
  companion.on("click", "#outbox [name=choice]", (button) => (button.value.startsWith("next:") ? saveAsNext(button) : choose(button.value, tokenOf(button))));
  companion.on("click", "[data-clear]", clear);
  companion.on("click", "#outbox [data-use]", (button) => takeLater(button, true));
  companion.on("click", "#outbox [data-discard]", (button) => takeLater(button, false));
  companion.each("[data-queued]", (form) => {
    refill();
    // A way that has just been chosen in the menu comes before the draft's.
    if (!form.dataset.asked) return;
    companion.walk.choose(form, form.dataset.asked);
    // Otherwise a reload would choose it again.
    history.replaceState(history.state, "", location.pathname);
  });
  companion.each("[data-sheet]", () => retry(update()));
  // The sheet has changed, so the server may now accept a round that it refused.
  companion.on("sheet:changed", "[data-sheet]", () => {
    retry(update());
    if (openForm()) round.refresh(openForm());
  });
  companion.each("#page", sendAll);
  addEventListener("online", sendAll);
  // Not when the page is hidden: the answer might find no page, and a saved round would stay queued.
  document.addEventListener("visibilitychange", () => document.hidden || sendAll());
  addEventListener("storage", mirror);

  // Gives the number of the draft in the form, or a falsy value if nothing has been entered.
  const draftNumber = () => drafts.facts().hasForm && (kept.read(open()).draft || {}).number;

  return { draftNumber, isEmpty: () => !kept.read(open()).queue.length && !draftNumber() };
})();
