// Keeps a follower's page and the hall screen up to date by polling, and filters the list in which a follower finds
// their name.
{
  // Gives the part of the page that a polling line keeps up to date.
  const followed = (line) => document.getElementById(line.dataset.follows);
  // How far each branch of the tree was scrolled when a poll replaced it.
  let scrolled = [];

  companion.inBackground("[data-follows]", {
    prepare(line, { parameters }) {
      parameters.stamp = followed(line).dataset.stamp;
      return !document.hidden;
    },
    accepts(line) {
      scrolled = [...followed(line).querySelectorAll(".wide")].map((each) => [each.id, each.scrollLeft]);
      return true;
    },
    done(line, { status, swapped }) {
      const trouble = status === 404 ? line.dataset.refused : status === 200 || status === 204 ? "" : line.dataset.offline;
      companion.setText(line, trouble);
      if (swapped) scrolled.forEach(([id, left]) => document.getElementById(id)?.scrollTo(left, 0));
    },
  });

  const wake = () => document.querySelectorAll("[data-follows]").forEach((line) => htmx.trigger(line, "following:wake"));
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);

  // Highlights the follower's own entrant, and reads out their news.
  companion.each("#following", (page) => {
    const { me, news = "" } = page.dataset;
    page.querySelectorAll(`[data-entrant="${me}"]`).forEach((each) => each.classList.add("is-me"));
    // For a screen reader, which is told of no change in a part that is replaced whole.
    companion.setText(document.getElementById("news"), news);
  });

  // Drops accents, apostrophes and capitals, for searching.
  const plain = (text) => companion.nameKey(text).normalize("NFD").replace(/[\p{M}']/gu, "");
  companion.on("input", "[data-find-name]", (box) => {
    const words = plain(box.value).split(/\s+/);
    const rows = [...document.querySelectorAll("[data-name]")];
    rows.forEach((row) => (row.hidden = !words.every((word) => plain(row.dataset.name).includes(word))));
    document.getElementById("no-such-name").hidden = rows.some((row) => !row.hidden);
  });
}
