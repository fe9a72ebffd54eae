// Scala 40's round form. Its screens are `closer`, one for each hand, and `all`. The keys write into each hand's plain
// field: "K 9 4 " is cards, "23" a total, "-" sat out and "x" never opened.
{
  const { round, setText, walk } = companion;
  const { worded } = walk;
  const FORM = "form.scala40";
  const UNOPENED = "x";
  // The names of the words for a hand that has no cards to count, by the text of its field.
  const UNCOUNTED = { "-": "satOut", [UNOPENED]: "unopened" };
  const OTHER_WAY = { cards: "total", total: "cards" };

  const dataOf = (form) => form.querySelector(".hand-walk").dataset;
  const fieldOf = (seat) => seat.querySelector("input");
  const seatsOf = (form) => [...form.querySelectorAll("[data-seat]")];
  // The closer has no hand to count, and at some tables nor has their partner.
  const toCount = (form) => seatsOf(form).filter((seat) => seat.dataset.sparedBy !== form.elements.closer.value);
  const openSeat = (form) => toCount(form).find((seat) => seat.dataset.seat === walk.at(form));
  const pictureOf = (form, rank) => form.querySelector(`.rank-keys [data-key="${CSS.escape(rank)}"] svg`);

  // Gives the first blank hand after the open one, going round the table.
  const nextBlank = (form) => walk.after(toCount(form), openSeat(form)).find((seat) => !fieldOf(seat).value);

  // Moves to a screen. A total that is there already is highlighted, and the next digit replaces it.
  function open(form, screen) {
    form.classList.add("replacing");
    walk.go(form, screen);
  }

  const moveOn = (form) => open(form, nextBlank(form)?.dataset.seat ?? "all");

  // Reads a hand's field, and adds up the server's prices for its cards. A saved round may have suits, as in "Kh".
  function read({ form, value }) {
    const { alone, each } = JSON.parse(dataOf(form).prices);
    if (!value) return { way: "blank", ranks: [], points: "" };
    if (value in UNCOUNTED) return { way: "uncounted", ranks: [], points: String(alone[value] ?? "–") };
    if (/^\d+$/.test(value)) return { way: "total", ranks: [], points: value };
    const ranks = value.match(/\b(JK|10|[2-9AJQK])/g) ?? [];
    const terms = ranks.map((rank) => (ranks.length === 1 ? alone[`${rank} `] : each[rank]));
    return { way: "cards", ranks, terms, points: String(terms.reduce((sum, term) => sum + term, 0)) };
  }

  // Spells a hand out, as in "2 cards: 2 + 5 = 7" or "Total 25".
  function spelt(field) {
    const { way, terms, points } = read(field);
    const { one, many } = field.form.querySelector(".hand-reading").dataset;
    if (way === "total") return `${field.form.querySelector(".hand-total small").textContent} ${points}`;
    if (way !== "cards") return field.form.querySelector(".hand-list").dataset[UNCOUNTED[field.value] ?? "blank"];
    if (terms.length === 1) return `${one} ${points}`;
    return `${worded(many, { count: terms.length })} ${terms.join(" + ")} = ${points}`;
  }

  // Draws a hand's cards in `place`, or says why it has none.
  function drawCards(place, field) {
    const { way, ranks } = read(field);
    const cards = ranks.map((rank) => {
      const card = document.createElement("span");
      card.append(pictureOf(field.form, rank).cloneNode(true));
      return card;
    });
    place.replaceChildren(...(way === "cards" ? cards : [spelt(field)]));
  }

  function drawClosers(form) {
    for (const key of form.querySelectorAll("[data-closer]")) {
      key.setAttribute("aria-pressed", key.dataset.closer === form.elements.closer.value);
    }
    form.querySelector(".closer-again").hidden = !form.elements.closer.value || !form.matches("[data-queued]");
  }

  // Draws a hand's line in the list, and tells Save whether the hand is needed.
  function drawLine(form, seat) {
    const [field, name] = [fieldOf(seat), seat.dataset.seat];
    const line = form.querySelector(`[data-hand="${name}"]`);
    const { closed } = line.closest("ul").dataset;
    const isCloser = name === form.elements.closer.value;
    // Switched off, not emptied, in case the wrong closer was tapped.
    field.disabled = !toCount(form).includes(seat);
    if (field.disabled) delete seat.dataset.needed;
    else seat.dataset.needed = `hand-${name}`;
    line.parentNode.hidden = field.disabled && !isCloser;
    line.setAttribute("aria-current", seat === openSeat(form));
    if (isCloser) line.querySelector(".hand-cards").replaceChildren(closed);
    else drawCards(line.querySelector(".hand-cards"), field);
    const points = isCloser ? "✓" : read(field).points;
    const times = Number(points) && form.elements.one_turn?.checked ? "×2" : "";
    setText(line.querySelector(".hand-points"), points + times);
    line.setAttribute("aria-label", `${seat.dataset.name}: ${isCloser ? closed : spelt(field)} ${times}`.trim());
  }

  function drawPad(form, field) {
    const { way, points } = read(field);
    form.querySelector(".hand-pad").dataset.holds = way;
    for (const keys of form.querySelectorAll("[data-way]")) keys.disabled = way === OTHER_WAY[keys.dataset.way];
    drawCards(form.querySelector(".hand-tray .hand-cards"), field);
    setText(form.querySelector(".hand-total b"), points);
    form.querySelector("[data-erase]").setAttribute("aria-disabled", !field.value);
  }

  // Shows the foot's keys that suit the open hand, if there is one. `next` is the hand that is counted after it.
  function drawFoot(form, field, next) {
    const part = (selector, isShown, draw) => {
      for (const each of form.querySelectorAll(selector)) {
        each.hidden = !isShown;
        if (isShown) draw?.(each);
      }
    };
    const isBlank = field?.value === "";
    const name = next?.dataset.name;
    const hasCloser = form.elements.closer.value !== "nobody";
    const ranks = field ? read(field).ranks : [];
    const total = ranks.join("");
    part(".hand-reading", ranks.length, (line) => setText(line, spelt(field)));
    // Someone who says "twenty-five" may tap the 2 and the 5 among the cards.
    part(".hand-meant", ranks.length === 2 && /^\d\d$/.test(total), ({ firstElementChild: key }) => {
      key.dataset.rewrite = total;
      setText(key, worded(key.dataset.meant, { total }));
    });
    part("[data-uncounted]", isBlank);
    part("[data-next-unopened]", field?.value && next, (key) => setText(key, worded(dataOf(form).skip, { name })));
    part(".one-turn", hasCloser && !isBlank && !next && walk.at(form) !== "closer");
    part("[data-next-hand]", next, (key) => {
      setText(key, worded(dataOf(form).next, { name }));
      key.disabled = isBlank;
    });
  }

  // Adds up each side's sum from the server's prices, for when no preview comes.
  function drawOwnSums(form) {
    for (const slot of form.querySelectorAll(".hand-sum")) {
      const side = slot.dataset.slot.replace("sum-", "");
      const { before, points } = companion.waiting.sumOf(side, round.fields(form));
      const isCounted = toCount(form).every((seat) => !seat.dataset.seat.endsWith(side) || fieldOf(seat).value);
      const total = Object.assign(document.createElement("b"), { textContent: before + points });
      if (Number.isNaN(before)) slot.replaceChildren();
      else if (isCounted && !Number.isNaN(points)) slot.replaceChildren(`${before} + ${points} = `, total);
      else slot.replaceChildren(`${before} + ?`);
    }
  }

  // Gives the screen to show. A draft may name none, and a correction opens with none.
  function screenOf(form) {
    const at = walk.at(form);
    if (!form.elements.closer.value) return "closer";
    if (!at) return nextBlank(form)?.dataset.seat ?? "all";
    // The open hand's player may have gone out meanwhile. The next hand would take the taps that were meant for theirs,
    // whereas the board says what has happened.
    return openSeat(form) || at === "all" ? at : "closer";
  }

  // Says whether the text is so large that the hand needs its compact layout. It is the test of `--cramped` in base.css.
  const isCramped = () => innerWidth < 19.5 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

  function draw(form) {
    const screen = screenOf(form);
    const seats = toCount(form);
    const seat = seats.find((each) => each.dataset.seat === screen);
    const place = { name: seat?.dataset.name, place: seats.indexOf(seat) + 1, count: seats.length };
    walk.show(form, screen, {
      title: seat ? worded(dataOf(form).place, place) : form.getAttribute("aria-label"),
      rest: screen === "closer" && form.matches("[data-queued]"),
      saves: screen !== "closer" && seats.every((each) => each === seat || fieldOf(each).value),
    });
    form.classList.toggle("counting", Boolean(openSeat(form)));
    form.classList.toggle("cramped", isCramped());
    // A correction's page has a bar of its own, which gives way to the hand's.
    const hasOwnBar = form.matches('.walking:not([data-queued], [data-shown="all"])');
    form.closest("#page")?.classList.toggle("walk-bar-only", hasOwnBar);
    drawClosers(form);
    for (const each of seatsOf(form)) drawLine(form, each);
    if (seat) drawPad(form, fieldOf(seat));
    drawFoot(form, seat && fieldOf(seat), screen === "closer" ? undefined : nextBlank(form));
    if (form.matches(".unanswered")) drawOwnSums(form);
  }

  // Changes the open hand, and says what it has come to. `news` is said first.
  function write(form, text, news = "") {
    const field = fieldOf(openSeat(form));
    field.value = text;
    form.classList.remove("replacing");
    round.changed(form);
    walk.say(`${news} ${spelt(field)}`.trim());
  }

  // Words a card's coming or going. `event` is "added" or "removed".
  function cardNews(form, event, rank) {
    const name = pictureOf(form, rank).getAttribute("aria-label");
    return worded(form.querySelector(".hand-tray").dataset[event], { name });
  }

  // Says that the open hand has no cards to count, and moves on.
  function leaveUncounted(form, text) {
    write(form, text, `${openSeat(form).dataset.name}:`);
    moveOn(form);
  }

  function chooseCloser(form, closer) {
    // Closing in one turn was said of the earlier closer, and would otherwise stay ticked out of sight.
    if (form.elements.one_turn && closer !== form.elements.closer.value) form.elements.one_turn.checked = false;
    for (const radio of form.elements.closer) radio.checked = radio.value === closer;
  }

  const onTap = walk.tapsIn(FORM);

  onTap("[data-closer]", (form, key) => {
    chooseCloser(form, key.dataset.closer);
    moveOn(form);
  });
  onTap("[data-hand]", (form, { dataset: { hand } }) => {
    open(form, hand === form.elements.closer.value ? "closer" : hand);
  });
  onTap("[data-key]", (form, button) => {
    const [{ key }, { way }] = [button.dataset, button.closest("[data-way]").dataset];
    const field = fieldOf(openSeat(form));
    const held = read(field).way === way ? field.value : "";
    if (way === "cards") write(form, `${held}${key} `, cardNews(form, "added", key));
    else write(form, form.matches(".replacing") ? key : held + key);
  });
  onTap("[data-erase]", (form) => {
    const field = fieldOf(openSeat(form));
    const last = read(field).ranks.pop();
    if (last) write(form, field.value.replace(/\S+ *$/, ""), cardNews(form, "removed", last));
    else write(form, field.value.slice(0, -1));
  });
  onTap("[data-rewrite]", (form, key) => write(form, key.dataset.rewrite));
  onTap(":is([data-next-hand], [data-carry-on])", moveOn);
  onTap("[data-uncounted]", (form, key) => leaveUncounted(form, key.dataset.uncounted));
  onTap("[data-next-unopened]", (form) => {
    moveOn(form);
    leaveUncounted(form, UNOPENED);
  });

  companion.on("round:back", FORM, (form) => {
    // A correction goes back to where it opened. With no closer, that was its bare points.
    if (!form.matches("[data-queued]"))
      return form.elements.closer.value ? walk.go(form, "all") : walk.choose(form, "points");
    const seats = toCount(form);
    const before = seats[(openSeat(form) ? seats.indexOf(openSeat(form)) : seats.length) - 1];
    // A closer who was tapped by mistake leaves no round behind.
    if (!before && !seatsOf(form).some((seat) => fieldOf(seat).value)) chooseCloser(form, "");
    open(form, before?.dataset.seat ?? "closer");
  });
  companion.on("round:changed", FORM, draw);
  companion.on("round:previewed", `${FORM}[data-queued]`, (form) => {
    const outcome = form.querySelector(".outcome");
    const isUnanswered = outcome.textContent === form.dataset.unknown && form.elements.mode.value === "hands";
    if (!form.classList.toggle("unanswered", isUnanswered)) return;
    drawOwnSums(form);
    // Only the server doubles a round, so then its absence is worth a mention.
    if (!form.elements.one_turn?.checked) outcome.replaceChildren();
  });
  addEventListener("resize", () => document.querySelector(FORM)?.classList.toggle("cramped", isCramped()));
}
