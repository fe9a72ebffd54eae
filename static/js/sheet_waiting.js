// Shows provisional totals while rounds wait on the phone. It only adds up figures that the server has given: who is
// out, who deals and who has won are left for the server to say.
companion.waiting = (() => {
  // Gives the points for what was typed in one field, by the server's price list, or NaN if only the server can tell.
  function priceOf(text, { alone, each, sums }) {
    if (text in alone) return alone[text];
    if (/^[-–—]?$/.test(text.trim())) return 0;
    if (sums) return companion.sums.total(text);
    if (/^\d{1,9}$/.test(text.trim())) return Number(text);
    const words = text.trim().split(" ");
    return words.reduce((sum, word) => sum + each[word], 0);
  }

  // Gives a side's points in a queued round, or NaN. The round has `points` already if the server had previewed it.
  function pointsOf({ points, fields }, side, prices) {
    if (points) return points[side] || 0;
    const given = Object.fromEntries(fields);
    const list = prices[given.mode];
    if (!list || list.unless.some((name) => name in given)) return NaN;
    const typed = [list.prefix, ...list.plus].map((prefix) => priceOf(given[prefix + side] || "", list));
    return typed.reduce((sum, price) => sum + price, 0) + list.wins.filter((name) => given[name] === side).length;
  }

  // Adds the queued rounds to the server's totals, and gives the numbers of the rounds that it could not add.
  function drawBoard(queue) {
    const { rounds, totals, prices, finished } = companion.drafts.facts();
    const board = document.getElementById("board");
    // A round whose number is taken, or that comes after a gap, is not added: the server will ask about it.
    const later = queue.filter((item) => !finished && item.number > rounds.length);
    const added = later.filter((item, place) => item.number === rounds.length + place + 1);
    if (!added.length && !board.classList.contains("waiting")) return [];
    board.classList.toggle("waiting", added.length > 0);
    board.querySelectorAll(".totals > li").forEach((column, index) => {
      const [side, saved] = totals[index];
      const points = added.map((item) => pointsOf(item, side, prices));
      const total = points.reduce((sum, each) => sum + (each || 0), saved);
      column.querySelector(":scope > b").textContent = String(total).replace("-", "−");
      column.classList.toggle("open", points.some(Number.isNaN));
    });
    const isUnknown = (item) => totals.some(([side]) => Number.isNaN(pointsOf(item, side, prices)));
    return added.filter(isUnknown).map((item) => item.number);
  }

  // Gives a side's total on the board, and its points in the round whose `fields` are being entered. Either may be NaN.
  function sumOf(side, fields) {
    const { totals, prices, overtaken } = companion.drafts.facts();
    const column = document.querySelectorAll(".totals > li")[totals.findIndex(([each]) => each === side)];
    const shown = overtaken ? undefined : column?.querySelector(":scope:not(.open) > b")?.textContent;
    return { before: Number(shown?.replace("−", "-")), points: pointsOf({ fields }, side, prices) };
  }

  return { drawBoard, sumOf };
})();
