// Leads through Scopa's round form, whose screens are:
// - `start`: the two ways, and the first question of the chosen one
// - `round`: every point of the round, with Save
// - `pile-SIDE`: the cards of a side's pile
// - `seven-SUIT` and `best-SUIT-SIDE`: the questions of the Primiera (see round_primiera.js)
{
  const { round, setText, walk } = companion;
  const FORM = "form.scopa";
  // Arrow keys click a radio button too, but only to move along its row.
  let isBrowsing = false;
  // The part that the latest answer brought into view, until the server's sums for that answer have come.
  let following = null;

  const isQuestion = (screen) => /^(seven|best)-/.test(screen);
  const primieraOf = (form) => companion.scopaPrimiera(form);
  const tappedIn = (part) => [...part.querySelectorAll(".scopa-card > :checked")];
  const partWithTitle = (form, screen) => form.querySelector(`[data-title][data-screen~="${screen}"]`);
  const isWhoWon = (form) => ["winners", "primiera"].includes(form.elements.mode.value);
  const anyWinner = (form) => form.querySelector("[name^=won-]:not([name=won-settebello]):checked");

  // Gives the screen on which a form opens when it names none, as a correction or a draft of release 1.1 does.
  function firstScreen(form) {
    const { mode, whose } = form.elements;
    const primiera = primieraOf(form);
    if (mode.value === "pile")
      return whose.value && form.querySelector("[data-pile] :checked") ? `pile-${whose.value}` : "start";
    if (mode.value === "primiera" && primiera.isBegun()) return primiera.unanswered() ?? "round";
    return mode.value === "counts" || form.querySelector("[name^=won-]:checked") ? "round" : "start";
  }

  // Gives the screen to show. A draft may name one that new house rules have taken away.
  function screenOf(form) {
    const screen = walk.at(form);
    const fits = partWithTitle(form, screen) && screen.startsWith("pile-") === (form.elements.mode.value === "pile");
    return fits || screen === "start" ? screen : firstScreen(form);
  }

  // Makes the fields agree with each other. The Primiera is read from its cards while they are being asked for, and
  // afterwards until somebody names its winner.
  function tidy(form, screen) {
    const { mode, "won-primiera": byHand } = form.elements;
    const primiera = primieraOf(form);
    primiera.tidy();
    if (isQuestion(screen)) mode.value = "primiera";
    else if (isWhoWon(form)) mode.value = primiera.isWhole() && !byHand.value ? "primiera" : "winners";
    const tapped = [...form.querySelectorAll("[data-pile]")].flatMap(tappedIn).map((card) => card.value);
    for (const card of form.querySelectorAll("[data-pile] .scopa-card > input")) {
      card.disabled = !card.checked && tapped.includes(card.value);
    }
  }

  function move(form, screen) {
    tidy(form, screen);
    walk.go(form, screen);
  }

  // Asks the Primiera's next question or, after the last, shows the round with its result.
  function countOn(form) {
    const primiera = primieraOf(form);
    const next = primiera.unanswered();
    if (!next) primiera.takeOver();
    move(form, next ?? "round");
    walk.say(primiera.spoken());
    if (!next && anyWinner(form)) form.querySelector(".scopa-sums").scrollIntoView({ block: "nearest" });
  }

  // Brings what follows a row into view, for a large table or large text: the next question, or at last Save.
  function showWhatFollows(row) {
    const parts = [...row.closest("form").querySelectorAll(".scopa-row, .foot")].filter((part) => part.offsetParent);
    const next = parts[parts.indexOf(row) + 1];
    following = next.querySelector("input:checked") ? null : next;
    following?.scrollIntoView({ block: "nearest" });
  }

  // The sums of a large table take several lines, and would push Save off the screen as they arrive.
  function keepFollowing() {
    // A question that the server has answered needs no tap, so what follows it is brought into view instead.
    if (following?.querySelector("[type=radio].worked-out")) showWhatFollows(following);
    if (following?.getBoundingClientRect().top < innerHeight) following.scrollIntoView({ block: "nearest" });
    following = null;
  }

  // Words how many cards a pile has.
  function sizeOf(pile) {
    const { one, many } = pile.closest(".scopa-piles").dataset;
    const count = tappedIn(pile).length;
    return count === 1 ? one : walk.worded(many, { count });
  }

  function drawPiles(form, isEnoughTapped) {
    const piles = [...form.querySelectorAll("[data-pile]")];
    form.querySelectorAll("[data-size]").forEach((size, place) => {
      // Two sides have a heading each, but share one set of cards.
      setText(size, sizeOf(piles[place] ?? piles[0]));
    });
    for (const pile of piles.filter((each) => each.dataset.pile)) {
      const key = form.querySelector(`[name=whose][value="${pile.dataset.pile}"] + .key`);
      const untapped = isEnoughTapped ? pile.parentNode.dataset.rest : "";
      key.dataset.tapped = pile.querySelector(":checked") ? sizeOf(pile) : untapped;
      // Under a pile with cards in it, "Anna took no cards" would read as a false statement.
      const noCards = pile.querySelector(".switch");
      noCards.hidden = tappedIn(pile).length > 0 && !noCards.control.checked;
    }
  }

  // Marks what the server has worked out. No value changes, or it would stay behind as if it had been tapped.
  function drawWorkedOut(form) {
    const said = [...form.querySelectorAll("[data-values]")].map((line) => JSON.parse(line.dataset.values));
    const values = Object.assign({}, ...said);
    for (const key of form.querySelectorAll("[name^=won-]")) {
      key.classList.toggle("worked-out", values[key.name] === key.value && !form.elements[key.name].value);
    }
    for (const box of form.querySelectorAll("select[name^=napola-]")) {
      box.classList.toggle("worked-out", Boolean(values[box.name]));
      box.options[0].text = values[box.name] ? `= ${values[box.name]}` : "0";
    }
  }

  function draw(form) {
    const screen = screenOf(form);
    tidy(form, screen);
    const piles = [...form.querySelectorAll("[data-pile]")];
    // One pile may stay untapped, since it is the rest of the pack.
    const isEnoughTapped = piles.filter((pile) => !pile.querySelector(":checked")).length <= 1;
    const isLastScreen = screen === "round" || screen.startsWith("pile-");
    const isCorrection = !form.hasAttribute("data-queued");
    walk.show(form, screen, {
      title: partWithTitle(form, screen)?.dataset.title,
      rest: screen === "start" || (isLastScreen && isCorrection),
      saves: screen === "round" || (isLastScreen && isEnoughTapped),
    });
    form.querySelector(".scopa-begun").hidden = screen !== "start" || isCorrection || round.isBlank(form);
    form.querySelector("[data-resume]").hidden = firstScreen(form) === "start";
    form.querySelector(".scopa-ways [data-mode=winners]").setAttribute("aria-pressed", isWhoWon(form));
    primieraOf(form).draw(screen);
    drawPiles(form, isEnoughTapped);
    drawWorkedOut(form);
  }

  companion.on("round:changed", FORM, draw);
  companion.on("round:previewed", FORM, drawWorkedOut);
  companion.on("round:previewed", FORM, keepFollowing);
  companion.on("round:filled", FORM, (form) => {
    if (form.elements.mode.value === "primiera") primieraOf(form).reopen();
    tidy(form, screenOf(form));
  });

  companion.on("click", `${FORM} .fields [type=radio]:not([name=outright])`, (key) => {
    const { form } = key;
    const screen = walk.at(form);
    if (key.name === "whose" && !(isBrowsing && screen === "start")) move(form, `pile-${key.value}`);
    else if (isBrowsing) tidy(form, screen);
    else if (form.elements.mode.value === "primiera" && key.closest("[data-seven], [data-best]")) {
      primieraOf(form).tidy();
      countOn(form);
    } else {
      move(form, "round");
      showWhatFollows(key.closest(".scopa-row"));
    }
  });
  companion.on("click", `${FORM} [name=outright]`, (key) => showWhatFollows(key.closest(".scopa-row")));
  companion.on("keydown", FORM, (_form, event) => {
    isBrowsing = event.key.startsWith("Arrow");
    // Enter on an answer or a card would save the round, and Space does nothing on an answer that is chosen already.
    const pressed = { Enter: "[type=radio], [type=checkbox]", " ": "[data-leads-on] input" }[event.key];
    if (!pressed || !event.target.matches(pressed)) return;
    event.preventDefault();
    if (!event.repeat) event.target.click();
  });
  for (const end of ["keyup", "pointerdown"]) {
    addEventListener(end, () => {
      isBrowsing = false;
    });
  }

  companion.on("click", `${FORM} [data-resume]`, ({ form }) => move(form, firstScreen(form)));
  companion.on("click", `${FORM} [data-count]`, ({ form, dataset }) => {
    if (dataset.count === "again") primieraOf(form).clear();
    form.elements.mode.value = "primiera";
    countOn(form);
  });
  companion.on("click", `${FORM} [data-sum] [data-suit]`, (key) => {
    move(key.form, primieraOf(key.form).questionOn(key.dataset.suit, key.closest("[data-sum]").dataset.sum));
  });
  companion.on("change", `${FORM} [data-pile] .scopa-card > input`, (card) => {
    const name = card.getAttribute("aria-label");
    const { removed } = card.closest(".scopa-piles").dataset;
    walk.say(`${card.checked ? name : walk.worded(removed, { card: name })}. ${sizeOf(card.closest("[data-pile]"))}.`);
  });

  // Goes to the Primiera's previous question or, from its first, to the screen on which the count was asked for.
  function backFromQuestion(form) {
    const primiera = primieraOf(form);
    const isFromRound = Boolean(anyWinner(form));
    const before = primiera.before(walk.at(form), isFromRound);
    if (before) return move(form, before);
    if (isFromRound || primiera.isWhole()) return move(form, "round");
    // "Only the Primiera" is offered under "Count for me".
    form.elements.mode.value = "pile";
    move(form, "start");
  }

  companion.on("round:back", FORM, (form) => {
    if (isQuestion(walk.at(form))) return backFromQuestion(form);
    // Counts are reached from the menu, and have no first screen of their own.
    if (form.elements.mode.value === "counts") form.elements.mode.value = "winners";
    move(form, "start");
  });
}
