// Opens a secret link. The link's key is in the fragment, which reaches no log, and the page at /open trades it for a
// cookie. The next page takes that address's place in the history, so no address that a person might share has a key.
{
  // A link that release 1.1.0 sent may be the address of Home or of a sheet, followed by this text and a key.
  const KEY_AFTER_A_PAGE = "#key=";

  // Sends a link to the server in the form at /open.
  const trade = (form, link) => {
    form.elements.key.value = link;
    htmx.trigger(form, "submit");
  };

  // Opens the key in this page's address, if there is one.
  const openTheAddress = () => {
    const form = document.querySelector("[data-open-link]");
    if (form) {
      if (location.hash) trade(form, location.hash);
    } else if (location.hash.startsWith(KEY_AFTER_A_PAGE)) {
      // The app in a phone has no links, so there the key is only dropped.
      if (companion.phone) history.replaceState(history.state, "", location.pathname + location.search);
      else if (navigator.onLine) location.replace(`/open${location.hash}`);
    }
  };

  addEventListener("hashchange", openTheAddress);
  addEventListener("online", openTheAddress);
  // A link that has just been refused is not sent again.
  companion.each("#page", (page) => page.querySelector("[data-open-link] [aria-invalid]") || openTheAddress());

  // Keeps the key out of the header in which htmx sends the page's address, since a proxy may log that header.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["HX-Current-URL"] = location.href.split("#")[0];
  });

  companion.each("[data-paste]", (button) => {
    button.hidden = !navigator.clipboard?.readText;
  });
  companion.on("click", "[data-paste]", ({ form }) =>
    navigator.clipboard.readText().then(
      (text) => trade(form, text),
      () => form.elements.key.focus(),
    ),
  );
}
