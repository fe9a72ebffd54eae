// Shows Home's offer to install the app, in the browsers that clear a site's storage after a week: Apple's.
{
  const PUT_OFF = `${companion.phone.site} install put off`;
  // "Not now" lasts less than that week.
  const FIVE_DAYS = 5 * 24 * 60 * 60 * 1000;

  // Only Apple's browsers have `standalone`, and it is true in the installed app.
  companion.each("[data-install]", (offer) => {
    offer.hidden = navigator.standalone !== false || Date.now() - localStorage.getItem(PUT_OFF) < FIVE_DAYS;
  });
  companion.on("click", "[data-install] button", (button) => {
    button.closest("[data-install]").hidden = true;
    localStorage.setItem(PUT_OFF, Date.now());
  });
}
