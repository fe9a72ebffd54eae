// A half-entered correction is kept on the phone, under its form's address, until it is saved or given up.
// The draft holds the fields, and `begunOn` names the state of the round that they were meant to correct.
{
  const { kept, round } = companion;
  const FORM = "form.round:not([data-queued])";

  function keep(form, draft) {
    kept.change(form.getAttribute("action"), (record) => {
      record.draft = draft;
    });
  }

  function offerDraft(form, notice) {
    const { draft } = kept.read(form.getAttribute("action"));
    const drawnOn = form.elements.begun_on.value;
    const startAgain = () => {
      form.elements.begun_on.value = drawnOn;
      round.fill(form, [["mode", form.querySelector("[name=mode][checked]").value]]);
      keep(form, undefined);
      notice.hidden = true;
    };
    notice.querySelector("button").addEventListener("click", startAgain);
    if (!draft) return;
    form.elements.begun_on.value = draft.begunOn ?? "";
    round.fill(form, draft.fields, true);
    notice.hidden = false;
    // The round says this already, as when the draft was saved and only the reply was lost.
    if (round.isBlank(form)) startAgain();
  }

  companion.each(FORM, (form) => {
    // Only a form that shows the round as it is saved has this notice. One that was refused shows the player's changes.
    const notice = document.getElementById("draft-back");
    if (notice) offerDraft(form, notice);
    form.addEventListener("round:changed", () => {
      const isUnchanged = notice && round.isBlank(form);
      keep(form, isUnchanged ? undefined : { fields: round.fields(form), begunOn: form.elements.begun_on.value });
    });
    form.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
      const isOurs = xhr.getResponseHeader("Content-Security-Policy");
      const isSaved = xhr.status === 200 && isOurs && xhr.responseURL !== form.action;
      if (target === form && isSaved) keep(form, undefined);
    });
  });

  companion.on("click", "[data-give-up]", (link) => keep(link.closest("form"), undefined));
}
