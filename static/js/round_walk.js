// Shows a round's form one screen at a time. At rest the form is a dock under the rounds, which holds the first
// question. Once a round is begun, the form has the whole page.
//
// A game's template marks its parts with `data-screen`, which lists the screens that the part is on. A part without it
// is on every screen. The game's script knows the order: it calls `show` at each `round:changed`, calls `go` to move,
// and answers `round:back`.
companion.walk = (() => {
  // Gives the name of the screen that the form is on, or "" for a form that is empty or that the server has filled in.
  const at = (form) => form.elements.screen.value;

  // Moves to a screen, which the game's script then shows.
  function go(form, name) {
    form.elements.screen.value = name;
    companion.round.changed(form);
  }

  // Chooses a way to enter the round, such as "points", from its first screen.
  function choose(form, mode) {
    form.elements.mode.value = mode;
    go(form, "");
  }

  // Fills in a sentence of the server's, such as "Next: {name}".
  const worded = (text, facts) => text.replace(/{(\w+)}/g, (_, name) => facts[name]);

  // Gives the others of a list, going round the table from the one after `current`. With no current one, it gives all.
  function after(list, current) {
    const place = list.indexOf(current);
    return [...list.slice(place + 1), ...list.slice(0, Math.max(place, 0))];
  }

  // Gives `onTap(selector, handle)`, which calls `handle(form, key)` for each tap on such a key of a game's form.
  const tapsIn = (form) => (selector, handle) =>
    companion.on("click", `${form} ${selector}`, (key) => handle(key.form, key));

  // Lets a real keyboard work the keys that name one of its own in `data-typed`, and Enter the main button. Where two
  // keys in view name the same one, as a card and a digit may, the later in the page is pressed.
  function pressTyped(event) {
    const form = document.querySelector("form.round.counting");
    if (!form || event.ctrlKey || event.metaKey || event.altKey) return;
    const isOnward = event.key === "Enter" && !event.target.matches("a, button, input");
    const selector = isOnward ? ".foot .go" : `[data-typed="${CSS.escape(event.key.toLowerCase())}"]`;
    const key = [...form.querySelectorAll(`${selector}:enabled`)].filter((each) => each.offsetParent).pop();
    if (key) event.preventDefault();
    key?.click();
  }

  // Has a screen reader say what a tap did.
  function say(text) {
    document.querySelector("[data-spoken]").textContent = text;
  }

  // Gives the board and the rounds their room, or takes it for the form.
  function arrange() {
    const sheet = document.querySelector("[data-sheet]");
    const form = sheet?.querySelector("form.round");
    for (const state of ["resting", "walking"])
      sheet?.classList.toggle(state, Boolean(form?.classList.contains(state)));
  }

  // Starts a new screen from its top, with the focus on its question.
  function arrive(form) {
    scrollTo(0, 0);
    form.scrollTop = 0;
    const question = [...form.querySelectorAll("h2, legend")].find((each) => each.getClientRects().length);
    question?.setAttribute("tabindex", "-1");
    question?.focus({ preventScroll: true });
    htmx.trigger(form, "screen:changed");
  }

  // Shows one screen. `title` goes in the bar beside Back, `rest` keeps the board and the rounds in view, and `saves`
  // shows Save. Bare points have one screen, whatever the game's script asks for.
  function show(form, asked, options = {}) {
    const isBare = form.elements.mode.value === "points" && form.querySelector(".paper-points");
    const name = isBare ? "points" : asked;
    const { title = "", rest = false, saves = false } = isBare ? { rest: true, saves: true } : options;
    for (const part of form.querySelectorAll("[data-screen]")) {
      part.hidden = !part.dataset.screen.split(" ").includes(name);
    }
    for (const key of form.querySelectorAll("[data-mode]")) {
      if (key.hasAttribute("aria-pressed"))
        key.setAttribute("aria-pressed", key.dataset.mode === form.elements.mode.value);
    }
    companion.setText(form.querySelector("[data-walk-title]"), title);
    form.classList.toggle("resting", rest);
    form.classList.toggle("walking", !rest);
    form.classList.toggle("saves", saves);
    arrange();
    const before = form.dataset.shown;
    form.dataset.shown = name;
    if (at(form) !== name) {
      form.elements.screen.value = name;
      htmx.trigger(form, "round:moved");
    }
    if (before !== undefined && before !== name) arrive(form);
  }

  companion.on("click", "form.round [data-walk-back]", ({ form }) => htmx.trigger(form, "round:back"));
  companion.on("click", "form.round [data-mode]", (key) => choose(key.form, key.dataset.mode));
  document.addEventListener("keydown", pressTyped);
  // A key that kept the focus after a click would be pressed again by Enter.
  companion.on("mousedown", "form.round [data-typed]", (_, event) => event.preventDefault());
  // On a small screen a refusal would arrive behind the pinned foot.
  companion.on("htmx:oobBeforeSwap", ".side-refusal", (refusal, { detail }) => {
    if (detail.shouldSwap) setTimeout(() => refusal.scrollIntoView({ block: "nearest" }));
  });
  // The server may replace a form with the game's result.
  companion.each("#entry", arrange);

  return { after, at, go, choose, show, say, tapsIn, worded };
})();
