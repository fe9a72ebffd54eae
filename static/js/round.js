// The round form: what is typed in it, what is still missing, and its preview. The server does all the scoring.
companion.round = (() => {
  const NOT_TYPED = ["csrf_token", "token", "number"];
  let asked = 0;
  let timer;

  function fields(form) {
    return [...new FormData(form)].filter(([name]) => !NOT_TYPED.includes(name));
  }

  // The mode is no part of the entry: it stays from round to round.
  function isBlank(form) {
    return [...form.elements].every((field) => {
      if (!field.name || field.name === "mode" || field.type === "hidden" || field.tagName === "BUTTON") return true;
      if (field.tagName === "SELECT") return !field.selectedIndex;
      return /radio|checkbox/.test(field.type) ? field.checked === field.defaultChecked : field.value === field.defaultValue;
    });
  }

  function fill(form, pairs) {
    const mode = form.elements.mode.value;
    form.reset();
    form.elements.mode.value = mode;
    for (const field of form.elements) {
      const values = pairs.filter(([name]) => name === field.name).map(([, value]) => value);
      if (!values.length) continue;
      if (/radio|checkbox/.test(field.type)) field.checked = values.includes(field.value) || (field.name === "mode" && field.checked);
      else field.value = values[0];
    }
    form.querySelectorAll("[data-slot]").forEach((slot) => slot.replaceChildren());
    htmx.trigger(form, "round:filled");
    changed(form);
  }

  function changed(form) {
    form.closest("main").classList.toggle("slim", /primiera|pile/.test(form.elements.mode.value));
    htmx.trigger(form, "round:changed");
    refresh(form);
  }

  // Only the answer to the latest question is shown. With `saving`, what is unfinished is shown as a fault too.
  function refresh(form, saving) {
    const question = ++asked;
    form.classList.add("stale");
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const answer = await companion.ask(form.dataset.preview + (saving ? "?saving" : ""), new URLSearchParams(new FormData(form)));
      if (question !== asked) return;
      const shown = document.createElement("template");
      shown.innerHTML = answer && answer.status === 200 ? answer.text : "";
      for (const slot of form.querySelectorAll("[data-slot]")) {
        const fresh = shown.content.querySelector(`[data-slot="${slot.dataset.slot}"]`);
        const content = fresh ? fresh.innerHTML : "";
        if (slot.innerHTML !== content) slot.innerHTML = content;
      }
      if (!shown.content.firstChild) form.querySelector("[data-slot=sums]").textContent = form.dataset.unknown;
      form.classList.remove("stale");
    }, 40);
  }

  // Shows what is left blank or known to be refused, and says whether there was any.
  function showsProblem(form) {
    const mode = form.elements.mode.value;
    const blank = [...form.querySelectorAll("[data-needed]")].find((group) => {
      const given = (field) => (/radio|checkbox/.test(field.type) ? field.checked : field.value.trim());
      return group.closest("[data-modes]").dataset.modes.includes(mode) && ![...group.querySelectorAll("input, select")].some(given);
    });
    if (blank) {
      // A preview that is on its way would wipe the message.
      asked++;
      form.querySelectorAll(".problem").forEach((slot) => slot.replaceChildren());
      form.querySelector(`[data-slot="problem-${blank.dataset.needed}"]`).textContent = blank.dataset.say;
      htmx.trigger(blank, "round:needed");
    }
    const problem = (blank || !form.classList.contains("stale")) && form.querySelector(".problem:not(:empty)");
    if (problem) problem.scrollIntoView({ block: "nearest" });
    return Boolean(problem);
  }

  companion.on("input", "[data-preview]", changed);
  // The form's own state is drawn when it arrives; a kept draft is filled in by the outbox.
  companion.each("[data-preview]:not([data-queued])", (form) => {
    htmx.trigger(form, "round:filled");
    htmx.trigger(form, "round:changed");
  });

  return { fields, isBlank, fill, changed, refresh, showsProblem };
})();
