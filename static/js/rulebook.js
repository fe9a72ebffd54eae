// A page that htmx swaps in has no :target, so the rule that was linked to gets the focus instead.
"use strict";
companion.each(".rb-book", () =>
  setTimeout(() => {
    const rule = document.getElementById(location.hash.slice(1));
    if (rule && rule.matches(".rb-rule")) rule.focus({ preventScroll: true });
  }),
);
