// Runs the forms for a new game and for house rules. It shows only the fields that fit the number of players, seats
// regulars at a tap, and fills in a preset's rules.
{
  const { sameName } = companion;
  const nameFields = (form) => [...form.querySelectorAll("[name=name]")];
  // A field's value as a preset writes it: a ticked box is "on".
  const shown = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "") : field.value);

  // Shows enough fields for the next names, marks the regulars who are seated, and offers the keys that apply.
  const drawTable = (form, names) => {
    const fields = nameFields(form);
    const lastTyped = fields.map((field) => Boolean(field.value)).lastIndexOf(true);
    // The fields come in rows of two: at least two rows, and always one field to spare.
    const rows = Math.max(2, Math.ceil((lastTyped + 2) / 2));
    fields.forEach((field, seat) => (field.hidden = seat >= 2 * rows));
    form.querySelectorAll("[data-regular]").forEach((chip) => chip.setAttribute("aria-pressed", names.some(sameName(chip.dataset.regular))));
    const count = drawTeams(form, names);
    const offered = { unnamed: !names.length, partners: count > 0, draw: names.length > 1 };
    form.querySelectorAll(".seat-keys button").forEach((key) => (key.hidden = !offered[key.value]));
  };

  // Shows the ways to form teams and who would play together, and gives the number of teams. Until somebody picks a
  // number, it is the usual one for so many players.
  const drawTeams = (form, names) => {
    const teams = form.querySelector("[data-teams]");
    if (!teams) return 0;
    for (const way of teams.querySelectorAll("[data-fits]")) {
      way.hidden = !way.dataset.fits.trim().split(" ").includes(String(names.length));
    }
    const { teams: choice, picked } = form.elements;
    const wanted = picked.value === "alone" ? "" : picked.value;
    const fits = !wanted || teams.querySelector(`[data-fits]:not([hidden]) [value="${Number(wanted)}"]`);
    const count = Number(picked.value && fits ? wanted : JSON.parse(teams.dataset.teams)[names.length] || 0);
    // Setting `choice.value` would not do: Chrome skips a radio whose value is empty, as that of "Each alone" is.
    for (const radio of choice) radio.checked = radio.value === String(count || "");
    teams.hidden = !teams.querySelector("[data-fits]:not([hidden])");
    teams.querySelectorAll("[data-team]").forEach((box, team) => {
      box.hidden = team >= count;
      box.querySelector("[data-partners]").textContent = names.filter((_, seat) => seat % count === team).join(" &\n");
    });
    return count;
  };

  const optionOf = (form, name) => form.querySelector(`[name="${name}"]`).closest(".option");
  const fill = (field, value) => (field.type === "checkbox" ? (field.checked = Boolean(value)) : (field.value = value));
  // Gives the names of the house rules in which the form differs from a preset.
  const ownRules = (form, preset) => Object.keys(preset).filter((name) => shown(form.elements[name]) !== preset[name] && !optionOf(form, name).hidden);

  // Words a house rule as the form has it, such as "Napola" or "Jokers in a meld: 1".
  const describe = (form, name) => {
    const option = optionOf(form, name);
    const { title, blank } = option.dataset;
    const field = form.elements[name];
    if (field.checked) return title;
    const value = option.querySelector(":checked + .key")?.textContent ?? (shown(field) || blank || "");
    return `${title}: ${value.toLowerCase()}`;
  };

  // Says under each group's title which of its rules differ from a preset.
  const drawGroups = (form, preset) => {
    const own = ownRules(form, preset);
    for (const group of form.querySelectorAll("[data-compared] details")) {
      const inGroup = own.filter((name) => group.contains(optionOf(form, name)));
      group.querySelector("[data-differs]").textContent = inGroup.map((name) => describe(form, name)).join(" · ");
    }
  };

  // Marks the key of each common answer that its field holds.
  const drawAnswers = (form) => {
    for (const key of form.querySelectorAll("[data-answer]")) {
      key.setAttribute("aria-pressed", key.parentNode.querySelector("input").value.trim() === key.dataset.answer);
    }
  };

  // Brings the whole form up to date, with the line under the presets. `replaced` names the table's own rules that a
  // preset has just overridden.
  const draw = (form, replaced = []) => {
    const names = nameFields(form).map((field) => field.value.trim()).filter(Boolean);
    if ("newGame" in form.dataset) drawTable(form, names);
    for (const title of form.querySelectorAll("[data-played]")) title.setAttribute("aria-current", sameName(title.textContent)(form.elements["rules.title"].value));
    const players = form.dataset.players || String(names.length);
    form.querySelectorAll("[data-for-players]").forEach((option) => (option.hidden = option.dataset.forPlayers !== players));
    drawAnswers(form);
    const preset = form.querySelector("[name=preset]:checked");
    const groups = form.querySelector("[data-compared]");
    if (groups) drawGroups(form, JSON.parse(preset ? preset.dataset.fields : groups.dataset.compared));
    if (!preset) return;
    const line = form.querySelector("[data-preset-line]");
    const own = ownRules(form, JSON.parse(preset.dataset.fields)).filter((name) => name !== "rules.title");
    const list = (lead, rules) => (rules.length ? ` ${lead} ${rules.map((name) => optionOf(form, name).dataset.title).join(", ")}.` : "");
    line.textContent = preset.dataset.line + list(line.dataset.replaced, replaced) + list(line.dataset.own, own);
    form.querySelector("[data-preset-only]").hidden = !own.length;
  };

  // Fills in the chosen preset. The table's own rules stay, except those that the new preset sets itself.
  companion.on("change", "[name=preset]", ({ form, value: preset, dataset }) => {
    const presets = [...form.elements.preset];
    const usual = JSON.parse(presets[0].dataset.fields);
    const applied = presets.find((each) => each.value === form.elements.applied.value) || presets[0];
    const wanted = JSON.parse(dataset.fields);
    const own = ownRules(form, JSON.parse(applied.dataset.fields));
    const replaced = own.filter((name) => wanted[name] !== usual[name] && wanted[name] !== shown(form.elements[name]));
    for (const [name, value] of Object.entries(wanted)) {
      if (!own.includes(name) || replaced.includes(name)) fill(form.elements[name], value);
    }
    form.elements.applied.value = preset;
    draw(form, replaced);
  });

  companion.on("click", "[data-answer]", (key) => {
    key.parentNode.querySelector("input").value = key.dataset.answer;
    draw(key.form);
  });

  // Drops the table's own rules, and leaves just the preset.
  companion.on("click", "[data-preset-only]", ({ form }) => {
    const preset = JSON.parse(form.querySelector("[name=preset]:checked").dataset.fields);
    for (const [name, value] of Object.entries(preset)) fill(form.elements[name], value);
    draw(form);
  });

  // Fills in a title's rules and its usual teams. The title may be tapped or typed.
  const playAsBefore = (title) => {
    const form = title.closest("form");
    for (const [name, value] of Object.entries(JSON.parse(title.dataset.played))) fill(form.elements[name], value);
    form.querySelector("[data-teams]").dataset.teams = title.dataset.usual;
    draw(form);
  };
  companion.on("click", "[data-played]", (title, event) => {
    event.preventDefault();
    playAsBefore(title);
  });
  companion.on("change", "[data-new-game] [name='rules.title']", ({ form, value }) => {
    const same = [...form.querySelectorAll("[data-played]")].find((title) => sameName(value)(title.textContent));
    if (same) playAsBefore(same);
  });

  companion.on("click", "[name=teams]", ({ form, value }) => (form.elements.picked.value = value || "alone"));

  // Seats a regular. A second tap takes the name away again, and the others move up.
  companion.on("click", "[data-regular]", ({ form, dataset: { regular } }) => {
    const names = nameFields(form).map((field) => field.value.trim()).filter(Boolean);
    const isRegular = sameName(regular);
    const seated = names.some(isRegular) ? names.filter((name) => !isRegular(name)) : [...names, regular];
    nameFields(form).forEach((field, seat) => (field.value = seated[seat] || ""));
    draw(form);
  });

  // Enter after a name moves to the next one; on an empty field it starts the game.
  companion.on("keydown", "[data-new-game] [name=name]", (field, event) => {
    if (event.key !== "Enter" || !field.value || !field.nextElementSibling) return;
    event.preventDefault();
    field.nextElementSibling.focus();
  });

  for (const change of ["input", "rules:players"]) companion.on(change, "[data-rules]", (form) => draw(form));
  companion.on("input", "[data-new-game]", (form) => form.querySelector("[data-drawn]")?.remove());
  companion.each("[data-rules]", draw);
}
