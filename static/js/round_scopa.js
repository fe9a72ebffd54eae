// Scopa's round form: the scope steppers, the Primiera one suit at a time, and whose pile is being tapped.
{
  companion.on("click", "[data-step]", (button) => {
    const field = button.parentNode.querySelector("input");
    const step = Number(button.dataset.step);
    field.value = Math.max(0, (parseInt(field.value, 10) || 0) + step);
    companion.round.changed(button.form);
    if (step < 0) return;
    const row = button.closest(".scope");
    row.classList.remove("sweeping");
    // Reading the layout lets the animation start again.
    row.getBoundingClientRect();
    row.classList.add("sweeping");
  });

  const showSuit = (form, suit) => {
    form.querySelectorAll("[data-pad]").forEach((pad) => (pad.hidden = pad.dataset.pad !== suit));
    for (const column of form.querySelectorAll("[data-suit]")) {
      if (column.dataset.suit === suit) column.setAttribute("aria-current", "step");
      else column.removeAttribute("aria-current");
    }
  };

  const showNextSuit = (form, otherwise) => {
    const pads = [...form.querySelectorAll("[data-pad]")];
    const next = pads.find((pad) => !pad.querySelector(":checked")) || otherwise || pads[0];
    if (next) showSuit(form, next.dataset.pad);
  };

  const drawBest = (form) => {
    for (const cell of form.querySelectorAll("[data-best]")) {
      const column = cell.parentNode;
      const tapped = form.querySelector(`[name=best-${column.dataset.suit}]:checked`);
      cell.replaceChildren();
      if (!tapped) continue;
      const own = tapped.value.startsWith(`${cell.dataset.best}:`);
      const face = (own ? tapped.nextElementSibling : column.querySelector("template").content.firstElementChild).cloneNode(true);
      face.classList.toggle("seven", !own);
      cell.append(face, face.dataset.prime);
    }
  };

  const drawPiles = (form) => {
    const whose = form.querySelector("[name=whose]:checked");
    const shared = form.querySelector("[data-needed=piles] > .forty");
    if (shared) shared.className = `forty ${whose ? whose.parentNode.classList[1] : ""}`;
    const tapped = [...form.querySelectorAll("[data-pile] .forty :checked")].map((card) => card.value);
    for (const pile of form.querySelectorAll("[data-pile]")) {
      pile.hidden = !whose || pile.dataset.pile !== whose.value;
      if (pile.hidden) continue;
      pile.querySelectorAll("input").forEach((card) => card.classList.toggle("taken", !card.checked && tapped.includes(card.value)));
    }
  };

  companion.on("click", "[data-suit]", (column) => showSuit(column.form, column.dataset.suit));
  companion.on("round:needed", "[data-pad]", (pad) => showSuit(pad.closest("form"), pad.dataset.pad));
  // Arrow keys click too, but only to move along the row.
  companion.on("click", "[data-pad] input", (card, event) => event.detail && showNextSuit(card.form, card.closest("[data-pad]")));
  companion.on("round:filled", "form.scopa", (form) => showNextSuit(form));
  companion.on("round:changed", "form.scopa", (form) => {
    drawBest(form);
    drawPiles(form);
  });
}
