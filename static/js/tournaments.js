// Runs the form that sets up a tournament and the form for a table's totals. It also polls for the organiser's page,
// and for a table that is waiting for its game.
{
  // Gives the players on one line of the list of entrants, such as "Team: Anna & Bruno".
  const namesIn = (line) => line.split(":").pop().split("&").map((name) => name.trim()).filter(Boolean);
  const linesOf = (form) => form.elements.entrants.value.split("\n").filter((line) => line.trim());

  // Shows the fields that fit the chosen format, and marks the circle's players who are entered.
  const draw = (form) => {
    const { format, table_size: size, entrants } = form.elements;
    form.querySelectorAll("[data-formats]").forEach((part) => {
      part.hidden = !part.querySelector(".problem") && !part.dataset.formats.split(" ").includes(format.value);
    });
    const entered = entrants ? linesOf(form).flatMap(namesIn) : [];
    form.querySelectorAll("[data-enter]").forEach((chip) => chip.setAttribute("aria-pressed", entered.some(companion.sameName(chip.dataset.enter))));
    // Some house rules are only for so many players. new_game.js shows those that fit.
    const players = String(form.dataset.each * (size?.value || 2));
    if (!form.dataset.each || form.dataset.players === players) return;
    form.dataset.players = players;
    htmx.trigger(form, "rules:players");
  };

  // Enters one of the circle's players, or takes the name away again. In pairs, the name joins the first line that
  // lacks a partner.
  companion.on("click", "[data-enter]", ({ form, dataset: { enter: name } }) => {
    const lines = linesOf(form);
    const isTapped = companion.sameName(name);
    const at = lines.findIndex((line) => namesIn(line).some(isTapped));
    const alone = form.querySelector("[data-in-pairs]:checked") ? lines.findIndex((line) => /^[^&+/,;\t]*$/.test(line) && !/ (e|ed|and|-) /.test(line)) : -1;
    if (at >= 0) lines[at] = lines[at].replace(/[^:]*$/, ` ${namesIn(lines[at]).filter((each) => !isTapped(each)).join(" & ")}`).trim();
    else if (alone >= 0) lines[alone] += ` & ${name}`;
    else lines.push(name);
    form.elements.entrants.value = lines.filter((line) => namesIn(line).length).join("\n");
    form.elements.entrants.scrollTop = form.elements.entrants.scrollHeight;
    draw(form);
  });

  // Enter after a total moves to the next one, as long as that is empty.
  companion.on("keydown", ".total input", (field, event) => {
    const next = field.closest("label").nextElementSibling?.querySelector("input");
    if (event.key !== "Enter" || !next || next.value) return;
    event.preventDefault();
    next.focus();
  });

  companion.on("input", "[data-setup]", draw);
  companion.each("[data-setup]", draw);
  companion.inBackground("[data-tournament-poll]", { prepare: () => !document.hidden, accepts: () => true, done() {} });
  companion.inBackground("[data-waiting-poll]", {
    prepare: () => !document.hidden,
    accepts: () => true,
    done: (poll, { status }) => status === 200 && document.getElementById("look-again").click(),
  });
}
