// A link carries its key in the fragment. It is traded for a cookie, and leaves the browser's history.
function openLink() {
  const form = document.querySelector("[data-open-link]");
  if (!form || !location.hash) return;
  form.elements.key.value = location.hash.slice(1);
  history.replaceState(history.state, "", location.pathname);
  htmx.trigger(form, "submit");
}
companion.each("[data-open-link]", openLink);
addEventListener("hashchange", openLink);
