// Highlights the rule that a link points to, by giving it the focus. The style for :target does not apply in a page
// that htmx has swapped in.
"use strict";
companion.each(".rb-book", () =>
  setTimeout(() => {
    const rule = document.getElementById(location.hash.slice(1));
    if (rule && rule.matches(".rb-rule")) rule.focus({ preventScroll: true });
  }),
);
