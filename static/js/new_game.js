// The new-game and house-rules forms show only what fits the table, and a preset fills in its rules.
{
  const nameFields = (form) => [...form.querySelectorAll("[name=name]")];
  const shown = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "") : field.value);

  const drawTable = (form, names) => {
    const fields = nameFields(form);
    const lastTyped = fields.map((field) => Boolean(field.value)).lastIndexOf(true);
    fields.forEach((field, seat) => (field.hidden = seat > Math.max(3, lastTyped + 2 - (lastTyped % 2 ? 0 : 1))));
    form.querySelectorAll("[data-regular]").forEach((chip) => chip.setAttribute("aria-pressed", names.includes(chip.dataset.regular)));
    const teams = form.querySelector("[data-teams]");
    if (!teams) return;
    for (const way of teams.querySelectorAll("[data-fits]")) {
      way.hidden = !way.dataset.fits.trim().split(" ").includes(String(names.length));
      if (way.hidden && way.querySelector(":checked")) form.elements.teams.value = "";
    }
    teams.hidden = !teams.querySelector("[data-fits]:not([hidden])");
    const count = Number(form.elements.teams.value);
    const sides = Array.from({ length: count }, (_, side) => names.filter((_, seat) => seat % count === side).join(" & "));
    teams.querySelector("[data-partners]").textContent = sides.join("  ·  ");
  };

  const draw = (form) => {
    const names = nameFields(form).map((field) => field.value.trim()).filter(Boolean);
    if ("newGame" in form.dataset) drawTable(form, names);
    const players = form.dataset.players || String(names.length);
    form.querySelectorAll("[data-for-players]").forEach((option) => (option.hidden = option.dataset.forPlayers !== players));
    const preset = form.querySelector("[name=preset]:checked");
    if (!preset) return;
    const line = form.querySelector("[data-preset-line]");
    const changed = Object.entries(JSON.parse(preset.dataset.fields)).some(([name, value]) => {
      const field = form.elements[name];
      return shown(field) !== value && !(field.closest && field.closest("[hidden]"));
    });
    line.textContent = `${preset.dataset.line} ${changed ? line.dataset.changed : ""}`;
  };

  companion.on("click", "[name=preset]", ({ form, value: preset, dataset }) => {
    const applied = [...form.elements.preset].find((each) => each.value === form.elements.applied.value);
    const before = applied && applied.value !== preset ? JSON.parse(applied.dataset.fields) : {};
    for (const [name, value] of Object.entries(JSON.parse(dataset.fields))) {
      const field = form.elements[name];
      // A target of one's own stays, unless the new preset is about the target. A second tap resets it too.
      if (field.type === "text" && !field.closest("details") && before[name] === value) continue;
      if (field.type === "checkbox") field.checked = Boolean(value);
      else field.value = value;
    }
    form.elements.applied.value = preset;
    draw(form);
  });

  // A second tap takes the name away again, and the others move up.
  companion.on("click", "[data-regular]", ({ form, dataset: { regular } }) => {
    const names = nameFields(form).map((field) => field.value.trim()).filter(Boolean);
    const seated = names.includes(regular) ? names.filter((name) => name !== regular) : [...names, regular];
    nameFields(form).forEach((field, seat) => (field.value = seated[seat] || ""));
    draw(form);
  });

  // Enter after a name moves to the next one; on an empty field it starts the game.
  companion.on("keydown", "[data-new-game] [name=name]", (field, event) => {
    if (event.key !== "Enter" || !field.value || !field.nextElementSibling) return;
    event.preventDefault();
    field.nextElementSibling.focus();
  });

  companion.on("input", "[data-rules]", draw);
  companion.each("[data-rules]", draw);
}
