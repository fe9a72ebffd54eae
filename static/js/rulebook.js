// Opens the chapter of the rule that a link points to, and highlights the rule by giving it the focus. The style for
// :target does not apply in a page that htmx has swapped in.
{
  const showRule = (hash) => {
    const rule = document.getElementById(hash.slice(1));
    if (!rule?.matches(".rb-chapters .rb-rule")) return;
    rule.closest("details").open = true;
    rule.focus({ preventScroll: true });
    rule.scrollIntoView();
  };
  // Deferred, because htmx is about to scroll the new page to its top.
  companion.each(".rb-book", () => setTimeout(() => showRule(location.hash)));
  companion.on("click", ".rb-book a[href^='#']", (link) => showRule(link.hash));
  addEventListener("hashchange", () => showRule(location.hash));
  addEventListener("beforeprint", () => {
    for (const chapter of document.querySelectorAll("details[data-chapter]")) chapter.open = true;
  });
}
