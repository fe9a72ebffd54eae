// Save puts the round in this phone's outbox and clears the form at once. The outbox sends its rounds in order, each
// with a token of its own, until the server has confirmed or refused them. Nothing leaves it for any other reason.
companion.outbox = (() => {
  const { kept, round } = companion;
  const RETRY = 2000;
  const SLOW = 700;
  // By game, for this page only: a send in flight, why the last one failed, and the server's refusal.
  const sending = new Set();
  const failures = new Map();
  const refusals = new Map();
  let savedAt = 0;
  let mirroring = false;

  const open = () => (document.querySelector("[data-sheet]") || { dataset: {} }).dataset.sheet;
  const openForm = () => document.querySelector("[data-queued]");
  const newToken = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

  // A draft keeps the number it was begun under, so that a round which another phone saves meanwhile is never doubled.
  function numberFor({ draft, queue }) {
    const next = Math.max(document.getElementById("board").dataset.next, ...queue.map((item) => item.number + 1));
    return draft && draft.number ? Math.min(draft.number, next) : next;
  }

  function draw() {
    const game = open();
    if (!game) return;
    const record = kept.read(game);
    const [box, form, refusal] = [document.getElementById("outbox"), openForm(), refusals.get(game)];
    const [notice, held] = box.children;
    const waiting = record.queue.slice(refusal ? 1 : 0).map((item) => item.number);
    notice.hidden = !waiting.length || !(refusal || failures.has(game));
    const said = `${box.dataset[waiting.length > 1 ? "waitingMany" : "waiting"]} ${waiting.join(", ")}. ${failures.get(game) || box.dataset.kept}`;
    const [line, change] = notice.children;
    if (line.textContent !== said) line.textContent = said;
    change.hidden = !form || Boolean(record.draft && record.draft.number);
    const shown = (!(record.draft && record.draft.fixing) && refusal) || "";
    if (held.shown !== shown) held.innerHTML = held.shown = shown;
    if (form) form.querySelector("[data-number]").textContent = form.elements.number.value = numberFor(record);
  }

  function keepDraft(form) {
    if (mirroring) return draw();
    kept.change(open(), (record) => {
      const blank = round.isBlank(form) && !(record.draft && record.draft.fixing);
      const number = blank ? undefined : numberFor(record);
      const sameMode = form.querySelector("[name=mode]:checked").defaultChecked;
      record.draft = blank && sameMode ? undefined : { ...record.draft, fields: round.fields(form), number };
    });
    draw();
  }

  function restoreDraft() {
    const { draft } = kept.read(open());
    if (openForm()) round.fill(openForm(), draft ? draft.fields : []);
  }

  // Two tabs share one draft, so a round saved in one leaves the form of the other. Writing it back could undo a tap.
  function mirror({ key }) {
    if (!open() || !key || !key.endsWith(open())) return;
    mirroring = true;
    restoreDraft();
    mirroring = false;
    draw();
  }

  // If the round did reach the server, saving it again meets itself as a clash, and is compared.
  function reopen() {
    kept.change(open(), (record) => {
      const { fields, number } = record.queue.pop();
      record.draft = { fields, number };
    });
    restoreDraft();
  }

  function save(form, event) {
    event.preventDefault();
    const doubleTap = round.isBlank(form) && Date.now() - savedAt < 1500;
    if (doubleTap || round.showsProblem(form)) return;
    const game = open();
    savedAt = Date.now();
    kept.change(game, (record) => {
      const { fixing, aside } = record.draft || {};
      const item = { token: newToken(), number: numberFor(record), fields: round.fields(form) };
      const place = record.queue.findIndex((each) => each.token === fixing);
      record.queue.splice(place < 0 ? record.queue.length : place, 1, item);
      if (fixing) refusals.delete(game);
      record.draft = aside;
    });
    restoreDraft();
    scrollTo(0, 0);
    send(game);
  }

  // The refused round goes back in the form. Whatever was being entered waits aside until it is saved.
  function fix() {
    kept.change(open(), (record) => {
      const [{ token, number, fields }] = record.queue;
      const alone = record.queue.length === 1 && !(record.draft && record.draft.number);
      record.draft = alone ? { fields, number } : { fields, number, fixing: token, aside: record.draft };
      if (alone) record.queue = [];
      if (alone) refusals.delete(open());
    });
    restoreDraft();
  }

  function choose(choice) {
    const game = open();
    kept.change(game, (record) => {
      const [item] = record.queue;
      if (!item) return;
      if (choice === "drop") return record.queue.shift();
      if (!choice.startsWith("next:")) return (item.choice = choice);
      const shift = choice.slice(5) - item.number;
      [...record.queue, record.draft].forEach((each) => each && each.number && (each.number += shift));
    });
    retry(game);
  }

  function retry(game) {
    refusals.delete(game);
    draw();
    send(game);
  }

  async function send(game) {
    const { queue: [item], draft } = kept.read(game);
    if (!item || sending.has(game) || refusals.has(game) || (draft && draft.fixing)) return;
    sending.add(game);
    const slow = setTimeout(() => failures.has(game) || (failures.set(game, ""), draw()), SLOW);
    const csrf = (document.querySelector("[name=csrf_token]") || { value: "" }).value;
    const { token, number, choice = "" } = item;
    const body = new URLSearchParams([...item.fields, ...Object.entries({ csrf_token: csrf, token, number, choice })]);
    const answer = await companion.ask(`${game}?shape=${game === open() ? companion.live.shape() : ""}`, body);
    clearTimeout(slow);
    sending.delete(game);
    const status = answer && answer.status;
    if (status === 200) {
      kept.change(game, (record) => (record.queue = record.queue.filter((each) => each.token !== token)));
      if (!kept.read(game).queue.length) failures.delete(game);
      if (game === open()) companion.live.show(answer.text);
      send(game);
    } else if (status === 409 || status === 422) {
      kept.change(game, (record) => record.queue.forEach((each) => delete each.choice));
      refusals.set(game, answer.text);
      failures.delete(game);
      const { queue, draft } = kept.read(game);
      if (status === 422 && game === open() && openForm() && queue.length === 1 && !(draft && draft.number)) {
        fix();
        companion.round.refresh(openForm(), true);
      } else if (game === open()) scrollTo(0, 0);
    } else {
      failures.set(game, answer ? answer.text : "");
      if (status !== 403 && status !== 404) setTimeout(send, RETRY, game);
    }
    draw();
  }

  const sendAll = () => kept.games().forEach((game) => send(game));

  companion.on("submit", "[data-queued]", save);
  companion.on("round:changed", "[data-queued]", keepDraft);
  companion.on("click", "#outbox [data-fix]", fix);
  companion.on("click", "#outbox [data-reopen]", reopen);
  companion.on("click", "#outbox [name=choice]", (button) => choose(button.value));
  companion.on("click", "[data-clear]", (button) => round.fill(button.form, []));
  companion.each("[data-queued]", restoreDraft);
  companion.each("[data-sheet]", () => retry(open()));
  // The sheet has changed, so a refused round may stand differently now.
  companion.on("sheet:changed", "[data-sheet]", () => {
    retry(open());
    if (openForm()) round.refresh(openForm());
  });
  addEventListener("online", sendAll);
  addEventListener("DOMContentLoaded", sendAll);
  addEventListener("storage", mirror);

  return { isEmpty: () => !kept.read(open()).queue.length };
})();
