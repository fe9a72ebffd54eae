// Gives the state of the Primiera's questions in a round form. Each suit asks who has the 7, and then asks each other
// side for its best card. So that the questions work with no connection, this script keeps a card from being given
// twice and adds up the values that the server drew on the cards. Only the server says who has won.
companion.scopaPrimiera = (form) => {
  const bests = [...form.querySelectorAll("[data-best]")];
  const sums = form.querySelector(".scopa-sums");
  const suits = [...new Set(bests.map((best) => best.dataset.best))];

  const keysIn = (question) => [...question.querySelectorAll("input")];
  const answerTo = (question) => question.querySelector(":checked");
  const sevenOf = (suit) => form.querySelector(`[data-seven="${suit}"]`);
  const settebello = form.querySelector("[name=won-settebello]").closest("[role=radiogroup]");
  const holderOf = (suit) => answerTo(sevenOf(suit))?.value;
  const bestsIn = (suit) => bests.filter((best) => best.dataset.best === suit);
  const hasSeven = ({ dataset }) => dataset.side === holderOf(dataset.best);
  const screenOf = ({ dataset }) => (dataset.seven ? `seven-${dataset.seven}` : dataset.screen);
  // Gives the questions in the order in which they are asked.
  const questions = () => suits.flatMap((suit) => [sevenOf(suit), ...bestsIn(suit).filter((best) => !hasSeven(best))]);

  function untick(keys) {
    for (const key of keys) key.checked = false;
  }

  // Gives the screen of the first question that has no answer, if there is one.
  const unanswered = () =>
    questions()
      .filter((question) => !answerTo(question))
      .map(screenOf)[0];

  // Gives the screen of the question before this one. Coming from the round, the Settebello is not asked again.
  function before(screen, isFromRound) {
    const screens = questions()
      .filter((question) => !(isFromRound && question === settebello))
      .map(screenOf);
    return screens[screens.indexOf(screen) - 1];
  }

  // Gives the screen that decides a side's card in a suit.
  const questionOn = (suit, side) =>
    [side, undefined].includes(holderOf(suit)) ? `seven-${suit}` : `best-${suit}-${side}`;

  // Gives each 7 to its holder, and offers no card that an earlier side has. If Bruno, asked first, has the 6, Carla
  // cannot tap it. Bruno can still tap Carla's 5, so that two mixed-up cards can be swapped: she is then asked again.
  function tidy() {
    for (const suit of suits) {
      const given = [];
      for (const best of bestsIn(suit)) {
        for (const key of keysIn(best)) {
          const { worth, copies } = key.dataset;
          const isSeven = worth === sums.dataset.sevenWorth;
          key.disabled = given.filter((each) => each === worth).length >= Number(copies) && !isSeven;
          key.checked = hasSeven(best) ? isSeven : key.checked && !key.disabled && !isSeven;
        }
        given.push(answerTo(best)?.dataset.worth);
      }
    }
  }

  // Lets the cards decide the Primiera, in place of a winner who was named by hand.
  const takeOver = () => untick(form.querySelectorAll("[name=won-primiera]"));

  // Works out who has each 7 from the best cards, since those are all that a draft of release 1.1 holds.
  function reopen() {
    takeOver();
    for (const suit of suits) {
      const sides = bestsIn(suit);
      const isOneOfTwo = (best) => sides.length === 2 && !answerTo(best) && sides.some(answerTo);
      const holder = sides.find(
        (best) => isOneOfTwo(best) || answerTo(best)?.dataset.worth === sums.dataset.sevenWorth,
      );
      if (holder) sevenOf(suit).querySelector(`[value="${holder.dataset.side}"]`).checked = true;
    }
  }

  // Forgets every answer but the Settebello.
  function clear() {
    const others = [...bests, ...suits.map(sevenOf)].filter((question) => question !== settebello);
    untick(others.flatMap(keysIn));
  }

  // Shows each side's cards so far. Its sum follows the fourth, unless a missing suit leaves it without one.
  function draw(screen) {
    for (const row of form.querySelectorAll("[data-sum]")) {
      const worths = [...row.querySelectorAll("[data-suit]")].map((key) => {
        const best = bestsIn(key.dataset.suit).find(({ dataset }) => dataset.side === row.dataset.sum);
        const worth = hasSeven(best) ? sums.dataset.sevenWorth : (answerTo(best)?.dataset.worth ?? "?");
        companion.setText(key.querySelector("[data-worth]"), worth || "–");
        key.setAttribute("aria-current", [screenOf(best), `seven-${key.dataset.suit}`].includes(screen));
        return worth;
      });
      const sum = worths.reduce((total, worth) => total + Number(worth), 0);
      companion.setText(row.querySelector("strong"), worths.includes("") ? "–" : Number.isNaN(sum) ? "" : `${sum}`);
    }
  }

  // Words the sums so far, such as "Anna 21 + 21. Bruno 18."
  function spoken() {
    const lines = [...form.querySelectorAll("[data-sum]")].map((row) => {
      const [name, sum, ...worths] = [".who", "strong", "[data-worth]"]
        .flatMap((part) => [...row.querySelectorAll(part)])
        .map((part) => part.textContent.trim());
      const known = worths.filter(Number).join(" + ");
      const whole = Number(sum) ? ` = ${sum}` : "";
      return known && `${name} ${known}${whole}.`;
    });
    return lines.filter(Boolean).join(" ");
  }

  const isBegun = () => bests.some(answerTo);
  const isWhole = () => bests.length > 0 && !unanswered();

  return { isBegun, isWhole, unanswered, before, questionOn, tidy, takeOver, reopen, clear, draw, spoken };
};
