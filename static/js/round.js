// The round form: what is typed in it, what is still missing, and its preview. The server does all the scoring.
companion.round = (() => {
  // The preview that the form is waiting for, if any.
  let wanted = null;
  // The slots that the answer being swapped in has not filled.
  let unfilled = new Set();

  // Each side's points, if the server has given them for what is in the form now.
  let points = null;

  const previewOf = (form) => form.querySelector("[data-preview]");

  // Hidden fields, such as the token and the version, belong to the page. A draft neither keeps them nor fills them.
  function onlyEntered(form, pairs) {
    const bookkeeping = [...form.querySelectorAll("[type=hidden]:not([data-entered])")].map((field) => field.name);
    return pairs.filter(([name]) => !bookkeeping.includes(name));
  }

  const fields = (form) => onlyEntered(form, [...new FormData(form)]);

  // The chosen mode does not count as something entered: it stays from round to round.
  function isBlank(form) {
    return [...form.elements].every((field) => {
      if (!field.name || field.name === "mode" || field.type === "hidden" || field.tagName === "BUTTON") return true;
      if (field.tagName === "SELECT") return !field.selectedIndex;
      return /radio|checkbox/.test(field.type) ? field.checked === field.defaultChecked : field.value === field.defaultValue;
    });
  }

  // What a draft holds that this form has no place for, such as the hand of someone who has gone out since.
  function misfits(form, pairs) {
    const fits = ([name, value]) => {
      const named = [...form.elements].filter((field) => field.name === name);
      return named.some((field) => !/radio|checkbox/.test(field.type) || field.value === value || (field.type === "radio" && field.checked));
    };
    return pairs.filter((pair) => pair[1] && !fits(pair));
  }

  // `whole` says that a box which the pairs leave out is unticked, whatever the server drew.
  function fill(form, pairs, whole) {
    const mode = form.querySelector("[name=mode]:checked:not([data-passing])") || form.querySelector("[name=mode]");
    form.reset();
    mode.checked = true;
    form.elements.screen.value = "";
    const entered = onlyEntered(form, pairs);
    for (const field of form.elements) {
      const values = entered.filter(([name]) => name === field.name).map(([, value]) => value);
      if (!values.length && !(whole && field.name && /radio|checkbox/.test(field.type))) continue;
      if (/radio|checkbox/.test(field.type)) field.checked = values.includes(field.value) || (field.name === "mode" && field.checked);
      else field.value = values[0];
    }
    form.querySelectorAll("[data-slot]").forEach((slot) => slot.replaceChildren());
    htmx.trigger(form, "round:filled");
    changed(form);
  }

  function changed(form) {
    htmx.trigger(form, "round:changed");
    refresh(form);
  }

  // An answer that is on its way is out of date from now on, and not only once the next request is sent.
  function want(form, preview) {
    wanted = preview;
    points = null;
    htmx.trigger(previewOf(form), "htmx:abort");
  }

  // With `saving`, what is unfinished is shown as a fault too.
  function refresh(form, saving) {
    want(form, { saving });
    form.classList.add("stale");
    htmx.trigger(previewOf(form), "round:preview");
  }

  companion.inBackground("[data-preview]", {
    prepare(preview, request) {
      if (wanted && wanted.saving) request.path += "?saving";
      return Boolean(wanted);
    },
    accepts(preview) {
      unfilled = new Set(preview.closest("form").querySelectorAll("[data-slot]"));
      return true;
    },
    done(preview, { status, swapped, renewed, xhr }) {
      if (renewed && !wanted.repeated) {
        wanted.repeated = true;
        return htmx.trigger(preview, "round:preview");
      }
      const form = preview.closest("form");
      (swapped ? unfilled : form.querySelectorAll("[data-slot]")).forEach((slot) => slot.replaceChildren());
      // If the server did answer, the connection is not at fault, and the sheet or Save says what is.
      if (!status) form.querySelector("[data-slot=sums]").textContent = form.dataset.unknown;
      points = swapped ? JSON.parse(xhr.getResponseHeader("X-Points")) : null;
      form.classList.remove("stale");
      htmx.trigger(form, "round:previewed");
    },
  });

  // An unchanged slot is left alone, or a screen reader would read its alert again at every tap.
  companion.on("htmx:oobBeforeSwap", "[data-slot]", (slot, { detail }) => {
    unfilled.delete(slot);
    detail.shouldSwap = slot.innerHTML !== detail.fragment.innerHTML;
  });

  // Shows what is left blank or known to be refused, and says whether there was any.
  function showsProblem(form) {
    const mode = form.elements.mode.value;
    const blank = [...form.querySelectorAll("[data-needed]")].find((group) => {
      const given = (field) => (/radio|checkbox/.test(field.type) ? field.checked : field.value.trim());
      if (!form.classList.contains("stale") && form.querySelector(`[data-settles~="${group.dataset.needed}"]`)) return false;
      return group.closest("[data-modes]").dataset.modes.includes(mode) && ![...group.querySelectorAll("input:not([type=hidden]), select")].some(given);
    });
    if (blank) {
      // A preview that is on its way would wipe the message.
      want(form, null);
      form.querySelectorAll(".problem").forEach((slot) => slot.replaceChildren());
      form.querySelector(`[data-slot="problem-${blank.dataset.needed}"]`).textContent = blank.dataset.say;
    }
    const problem = (blank || !form.classList.contains("stale")) && form.querySelector(".problem:not(:empty)");
    if (problem) problem.scrollIntoView({ block: "nearest" });
    return Boolean(problem);
  }

  companion.on("input", "form.round", changed);
  // A correction comes filled in by the server. A queued form gets these events when the outbox restores its draft.
  companion.each("form.round:not([data-queued])", (form) => {
    htmx.trigger(form, "round:filled");
    htmx.trigger(form, "round:changed");
  });

  return { points: () => points, fields, misfits, isBlank, fill, changed, refresh, showsProblem };
})();
