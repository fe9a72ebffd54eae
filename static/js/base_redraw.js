// Brings a part of the page up to date without disturbing the person who is reading it.

// Sets an element's text only if it differs, since a screen reader reads a status out again each time that it is set.
companion.setText = (element, text) => {
  if (element.textContent !== text) element.textContent = text;
};

// Gives `shown` the content of `fresh`, which is the same element in a page that has just been fetched.
// Open sections stay open, flashed messages stay, and the focus stays in the page.
companion.redraw = (shown, fresh) => {
  const opened = Array.from(shown.querySelectorAll("details[open] > summary"), (summary) => summary.textContent);
  for (const summary of fresh.querySelectorAll("summary")) {
    summary.parentNode.open ||= opened.includes(summary.textContent);
  }
  // The server sends a flashed message only once.
  const flashes = Array.from(shown.querySelectorAll(".flash"), (flash) => flash.cloneNode(true));
  (fresh.querySelector("main") ?? fresh).prepend(...flashes);
  const hadFocus = shown.contains(document.activeElement);
  htmx.swap(shown, fresh.innerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
  if (hadFocus && !shown.contains(document.activeElement)) {
    document.getElementById("page").focus({ preventScroll: true });
  }
};
