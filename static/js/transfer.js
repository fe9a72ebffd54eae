// A large file takes a while to reach the server, before which the page of progress cannot begin.
companion.on("submit", "[data-sending]", (form) => companion.toast(form.dataset.sending));

// A title and who wins are asked only for a sheet of any game.
{
  const draw = (form) => (form.querySelector("[data-if-titled]").hidden = !form.querySelector(".titled :checked"));
  companion.each("[data-if-titled]", (fields) => draw(fields.closest("form")));
  companion.on("change", "[data-rereads]", ({ form }) => form.querySelector("[data-reread]").click());
  companion.on("change", ".pick [name=game]", ({ form }) => form.querySelector("[data-if-titled]") && draw(form));
}

// An import's page is the answer to a form. Back then leads to the empty form, and not to the browser's error page.
companion.each(".data-steps", () => history.replaceState(history.state, "", location.href));
