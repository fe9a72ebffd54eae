// Runs the forms that import a file or a score sheet.

// An upload shows a toast at once, since the page of progress cannot begin until the whole file has been sent.
companion.on("submit", "[data-sending]", (form) => companion.toast(form.dataset.sending));

// The fields for a title and for who wins are shown only when the sheet is for a game that needs them.
{
  const draw = (form) => (form.querySelector("[data-if-titled]").hidden = !form.querySelector(".titled :checked"));
  companion.each("[data-if-titled]", (fields) => draw(fields.closest("form")));
  companion.on("change", "[data-rereads]", ({ form }) => form.querySelector("[data-reread]").click());
  companion.on("change", ".pick [name=game]", ({ form }) => form.querySelector("[data-if-titled]") && draw(form));
}

// An import's page is the answer to a form. Back then leads to the empty form, and not to the browser's error page.
companion.each(".data-steps", () => history.replaceState(history.state, "", location.href));
