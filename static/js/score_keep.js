// Fills in the form that takes a game from a score's link, which arrives in this page's fragment. The form is sent by
// itself only after a tap on "Keep score on this phone", so that no other site can add to a game by linking here.
companion.each("[data-keep-score]", (form) => {
  // static/score/page.js notes the tap under this name.
  const TAPPED = "keep score";
  const fragment = location.hash.slice(1);
  if (!fragment || form.elements.link.value) return;
  form.elements.link.value = fragment;
  try {
    if (sessionStorage.getItem(TAPPED) !== fragment) return;
    sessionStorage.removeItem(TAPPED);
  } catch {
    // Storage is switched off, so the form waits for a tap.
    return;
  }
  // Deferred, so that htmx has taken charge of the form.
  setTimeout(() => htmx.trigger(form, "submit"));
});

// An installed app's Home offers one box for any link. A score's link holds no key, so it goes on to its own form.
companion.on("htmx:confirm", "[data-open-link]", (form, event) => {
  const [, fragment] = /score(?:\.html)?(#\S+)/.exec(form.elements.key.value) ?? [];
  if (!fragment) return;
  event.preventDefault();
  location.assign(new URL(`score/keep${fragment}`, form.action));
});
