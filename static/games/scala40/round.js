// Scala 40's round form. Its keys write into each player's plain field: "K 9 4 " is cards, "23" a total.
{
  const SAT_OUT = "-";
  const UNOPENED = "x";
  let active = null;
  let way = "cards";

  const seatsOf = (form) => [...form.querySelectorAll("[data-seat]")];
  const handOf = (seat) => seat.querySelector(".text");
  // The closer has no hand to count, and at some tables nor has their partner.
  const isSpared = (seat, closer) => seat.dataset.seat === closer || seat.dataset.sparedBy === closer;
  const wayOf = (hand) => (hand.endsWith(" ") ? "cards" : /^\d+$/.test(hand) ? "total" : null);

  const drawHeld = (seat, words) => {
    const held = seat.querySelector(".held");
    const hand = handOf(seat).value;
    const cards = wayOf(hand) === "cards" ? hand.trim().split(" ") : null;
    held.classList.toggle("typed", !cards);
    held.classList.toggle("many", Boolean(cards) && cards.length > 7);
    if (!cards) return (held.textContent = { [SAT_OUT]: words.satOut, [UNOPENED]: words.unopened }[hand] || hand);
    const joker = seat.closest("form").querySelector("[data-key=JK]");
    held.replaceChildren(
      ...cards.map((card) => {
        const face = Object.assign(document.createElement("span"), { className: "face spades" });
        if (!card.startsWith("JK")) return Object.assign(face, { textContent: card });
        face.append(joker.firstChild.cloneNode(true), Object.assign(document.createElement("span"), { className: "unseen", textContent: joker.textContent }));
        return face;
      }),
    );
  };

  const draw = (form) => {
    const closer = form.elements.closer.value;
    const keypad = form.querySelector(".keypad");
    const oneTurn = form.querySelector(".one-turn");
    const current = closer ? seatsOf(form).find((seat) => seat.dataset.seat === active && !isSpared(seat, closer)) : null;
    const typed = current ? handOf(current).value : "";
    for (const button of form.querySelectorAll("[data-closer]")) {
      button.setAttribute("aria-pressed", button.dataset.closer === closer);
      button.hidden = Boolean(closer) && button.dataset.closer !== closer;
    }
    form.classList.toggle("unclosed", !closer && form.elements.mode.value === "hands");
    keypad.classList.toggle("pinned-keys", Boolean(current) && form.elements.mode.value === "hands");
    if (oneTurn) oneTurn.hidden = !closer || closer === "nobody";
    for (const seat of seatsOf(form)) {
      const hand = handOf(seat);
      const counts = Boolean(closer) && !isSpared(seat, closer);
      // Switched off, not emptied, in case the wrong closer was tapped.
      hand.disabled = isSpared(seat, closer);
      if (seat.classList.contains("partner")) seat.hidden = !counts;
      if (seat.dataset.seat === closer && oneTurn && oneTurn.parentNode !== seat) seat.querySelector("[data-closer]").before(oneTurn);
      seat.classList.toggle("now", seat === current);
      seat.querySelector(".ways").hidden = !counts || Boolean(hand.value);
      seat.querySelector(".held").hidden = !counts || !hand.value;
      seat.querySelectorAll(".ways .key").forEach((key) => key.setAttribute("aria-pressed", seat === current && key.dataset.way === way));
      drawHeld(seat, seat.parentNode.dataset);
      // What Save looks at: first the closer, then each hand.
      if (counts && !hand.value) seat.dataset.needed = `hand-${seat.dataset.seat}`;
      else delete seat.dataset.needed;
    }
    form.elements.keypad.value = `${active} ${way}`;
    if (closer) delete keypad.dataset.needed;
    else keypad.dataset.needed = "closer";
    keypad.querySelector("[data-hint]").textContent = current ? current.dataset[way === "cards" ? "tap" : "type"] : closer ? "" : keypad.dataset.say;
    const satOut = keypad.querySelector(`[data-key="${SAT_OUT}"]`);
    satOut.hidden = !current || Boolean(typed) || "never" in satOut.dataset;
    keypad.querySelector("[data-key=Clear]").hidden = !typed;
    keypad.querySelectorAll("[data-keys]").forEach((keys) => (keys.hidden = keys.dataset.keys !== way));
    keypad.querySelectorAll("[data-key]").forEach((key) => (key.disabled = !current));
  };

  const activateNextBlank = (form) => {
    const blank = seatsOf(form).find((seat) => !isSpared(seat, form.elements.closer.value) && !handOf(seat).value);
    active = blank ? blank.dataset.seat : null;
  };

  // The keypad is pinned, so it is the hands that scroll: as many as fit above it, from the one being entered.
  const showKeypad = (form) => {
    const seat = form.querySelector(".holder.now");
    if (!seat) return;
    companion.below.draw();
    const { top } = seat.getBoundingClientRect();
    const spare = form.getBoundingClientRect().bottom - innerHeight;
    if (top < 0 || seatsOf(form).filter((each) => !each.hidden).pop().getBoundingClientRect().bottom > companion.below.edge(form) + 1) scrollBy(0, Math.min(top - 4, spare));
  };

  const pressed = (hand, key) => {
    const cards = wayOf(hand) === "cards";
    if (key === "Clear") return "";
    if (key === "Backspace") return cards ? hand.replace(/\S+ $/, "") : wayOf(hand) ? hand.slice(0, -1) : "";
    if (key === SAT_OUT) return key;
    return (wayOf(hand) === way ? hand : "") + key + (way === "cards" ? " " : "");
  };

  companion.on("click", "[data-closer]", (button) => {
    const { form } = button;
    const again = form.elements.closer.value === button.dataset.closer;
    form.querySelectorAll("[name=closer]").forEach((radio) => (radio.checked = !again && radio.value === button.dataset.closer));
    // Closing in one turn was said of the earlier closer, and would otherwise stay ticked out of sight.
    if (form.elements.one_turn) form.elements.one_turn.checked = false;
    activateNextBlank(form);
    companion.round.changed(form);
    showKeypad(form);
  });

  companion.on("click", "[data-way]", (button) => {
    const seat = button.closest("[data-seat]");
    const chosen = button.dataset.way;
    active = seat.dataset.seat;
    if (chosen === "flat") {
      handOf(seat).value = UNOPENED;
      activateNextBlank(button.form);
    } else {
      way = chosen === "again" ? wayOf(handOf(seat).value) || way : chosen;
    }
    companion.round.changed(button.form);
    showKeypad(button.form);
  });

  companion.on("click", ".keypad [data-key]", ({ form, dataset: { key } }) => {
    const hand = form.elements[`hand-${active}`];
    hand.value = pressed(hand.value, key);
    if (key === SAT_OUT) activateNextBlank(form);
    companion.round.changed(form);
    showKeypad(form);
  });

  // Save has asked for this hand, so the keys go to it.
  companion.on("round:needed", "[data-seat]", (seat) => {
    const form = seat.closest("form");
    active = seat.dataset.seat;
    form.querySelector("[data-slot=sums]").textContent = seat.dataset.say;
    draw(form);
    showKeypad(form);
  });

  // A real keyboard works the keypad too.
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches(".text")) return;
    const keys = [...document.querySelectorAll("[data-keys]:not([hidden]) [data-key]")];
    const key = keys.find((each) => each.dataset.key.toLowerCase() === (event.key || "").toLowerCase());
    if (key) key.click();
  });

  companion.on("round:filled", "form.scala40", (form) => {
    [active, way = way] = form.elements.keypad.value.split(" ");
    if (!seatsOf(form).some((seat) => seat.dataset.seat === active && handOf(seat).value)) activateNextBlank(form);
  });
  companion.on("round:changed", "form.scala40", draw);
}
