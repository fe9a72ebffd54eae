// Draws the score that is in this page's fragment. Every figure comes from the link: nothing is added up here.
{
  const page = document.getElementById("page");
  const templates = [...document.querySelectorAll("template[lang]")];
  const inLanguage = (tag) => templates.find((each) => each.lang === tag.slice(0, 2));
  const template = navigator.languages.map(inLanguage).find(Boolean) ?? templates[0];
  // The reader's own kind of the language decides how a date is written.
  const locale = navigator.languages.find((tag) => inLanguage(tag) === template) ?? template.lang;
  const words = template.content.querySelector("[data-score]").dataset;
  // About this many letters fit across the table. If the names need more, they are stood upright over their columns.
  const LETTERS_IN_A_ROW = 30;

  const say = (name, facts) => words[name].replace(/{(\w+)}/g, (_, fact) => facts[fact]);
  const signed = (number) => String(number).replace("-", "−");
  const nameOf = ({ called }) => (Array.isArray(called) ? new Intl.ListFormat(locale).format(called) : called);
  const longestWord = (sides) =>
    Math.max(...sides.flatMap((side) => nameOf(side).split(" ")).map((word) => word.length));
  const fresh = (selector) => template.content.querySelector(selector).cloneNode(true);

  function add(parent, tag, textContent = "", properties = {}) {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent }, properties));
  }

  function headline(sides) {
    const winners = sides.filter((side) => side.won);
    if (winners.length !== 1) return winners.length ? words.sharedWin : words.noWin;
    const { called } = winners[0];
    const sentence = !Array.isArray(called) ? "teamWins" : called.length > 1 ? "playersWin" : "playerWins";
    return say(sentence, { name: nameOf(winners[0]) });
  }

  function goalInWords({ goal, lowestWins, roundWinners }) {
    if (roundWinners) return say(goal === 1 ? "winOne" : "winMany", { goal });
    return say(lowestWins ? "limit" : "target", { goal });
  }

  function drawHead(main, score) {
    const { title, isOver, goal, sides, counted, taken } = score;
    main.querySelector("h1").textContent = isOver ? headline(sides) : (title ?? words.title);
    const about = [
      isOver && title,
      goal !== null && goalInWords(score),
      counted ? say("after", { number: counted }) : words.noRound,
    ];
    main.querySelector("[data-about]").textContent = about.filter(Boolean).join(" · ");
    main.querySelector(sides.some((side) => side.won) ? "[data-cards]" : "[data-crown]").remove();
    const moment = taken.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
    Object.assign(main.querySelector("time"), { dateTime: taken.toISOString(), textContent: say("taken", { moment }) });
  }

  function drawBoard(board, sides) {
    board.dataset.sides = sides.length;
    board.style.setProperty("--letters", longestWord(sides));
    for (const side of sides) {
      const item = add(board, "li", "", { className: side.won ? "has-won" : side.isOut ? "is-out" : "" });
      add(item, "span", nameOf(side));
      add(item, "b", signed(side.total));
      if (side.won || side.isOut) add(item, "small", side.won ? words.won : words.out);
    }
  }

  function drawCell(row, points) {
    if (typeof points === "number") return add(row, "td", signed(points));
    // A cell with no points is false for sitting out, true for a missing hand, and null for a side that was not in play.
    const [sign, meaning] = { false: ["–", words.satOut], true: ["?", words.missing], null: ["", words.notInPlay] }[
      points
    ];
    const cell = add(row, "td", "", { className: "soft" });
    add(cell, "span", sign).setAttribute("aria-hidden", "true");
    return add(cell, "span", meaning, { className: "unseen" });
  }

  function inWords({ kind, figure, reason }, name) {
    if (kind === "joined" || kind === "cameBack") return say(kind, { name, total: signed(figure) });
    const penalty = `${say("penalty", { name })}: ${figure > 0 ? "+" : ""}${signed(figure)}`;
    return [penalty, reason, kind === "uncountedPenalty" && words.notCounted].filter(Boolean).join(" · ");
  }

  function drawRounds(table, { sides, rounds, counted, asides, roundWinners }) {
    const names = sides.map(nameOf);
    table.classList.toggle("has-upright-names", longestWord(sides) * sides.length > LETTERS_IN_A_ROW);
    table.style.setProperty("--sides", sides.length);
    sides.forEach((side, place) => {
      add(add(table.tHead.rows[0], "th", "", { scope: "col", className: `who s${place}` }), "span", names[place]);
      add(table.tFoot.lastElementChild, "td", signed(side.total));
    });
    const [body] = table.tBodies;
    function note(text) {
      const cell = add(add(body, "tr", "", { className: "is-note" }), "td", "", { colSpan: sides.length + 1 });
      add(cell, "p", text);
    }
    const notesAfter = (number) => {
      for (const aside of asides) if (aside.after === number) note(inWords(aside, names[aside.side]));
    };
    notesAfter(0);
    rounds.forEach((cells, before) => {
      if (before === counted) note(words.over);
      const row = add(body, "tr", "", { className: before < counted ? "" : "soft" });
      const number = add(row, "th", "", { scope: "row" });
      add(number, "span", `${words.round} `, { className: "unseen" });
      number.append(before + 1);
      for (const points of cells) drawCell(row, points);
      const winner = roundWinners?.[before] ?? null;
      if (winner !== null) {
        row.cells[winner + 1].className = "has-won";
        add(row.cells[winner + 1], "span", ` ${words.roundWon}`, { className: "unseen" });
      }
      notesAfter(before + 1);
    });
    // The totals are then no sum of the column above them.
    table.querySelector(roundWinners ? "[data-sum-sign]" : "[data-wins-title]").remove();
    table.querySelector("[data-wins-title] td")?.setAttribute("colspan", sides.length + 1);
  }

  // The names stay in view only while the table does not scroll sideways, which it does when large text needs the room.
  const widths = new ResizeObserver(() => {
    const table = page.querySelector("table");
    table?.parentNode.classList.toggle("is-too-wide", table.offsetWidth > table.parentNode.offsetWidth);
  });

  function scorePage(score, fragment) {
    const main = fresh("[data-score]");
    drawHead(main, score);
    drawBoard(main.querySelector("[data-board]"), score.sides);
    drawRounds(main.querySelector("table"), score);
    widths.observe(main.querySelector("table"));
    main.querySelector("[data-rounds]").hidden = !score.rounds.length && !score.asides.length;
    const keep = main.querySelector("[data-keep]");
    keep.href = `${document.body.dataset.keep}#${fragment}`;
    // static/js/score_keep.js then takes the game with no second tap.
    keep.addEventListener("click", () => {
      try {
        sessionStorage.setItem("keep score", fragment);
      } catch {
        // With storage switched off, the form waits for that second tap.
      }
    });
    // Only Apple's browsers have `standalone`, and only there has an installed app a storage of its own.
    main.querySelector("[data-on-apple]")?.toggleAttribute("hidden", navigator.standalone !== false);
    return main;
  }

  function faultPage(fault) {
    const main = fresh("[data-fault]");
    main.querySelector(`[data-why]:not([data-why=${fault}])`).remove();
    return main;
  }

  function pageFor(fragment) {
    const { score, fault } = readScore(fragment);
    try {
      return score ? scorePage(score, fragment) : faultPage(fault);
    } catch {
      // The checksum held, but the figures are not those of a game.
      return faultPage("damaged");
    }
  }

  function draw() {
    widths.disconnect();
    // A chat or a mail may have put a line break or a full stop in the link. The checksum vouches for what is left.
    page.replaceChildren(pageFor(location.hash.toLowerCase().replace(/%[0-9a-f]{2}|[^0-9a-z]/g, "")));
    document.title = page.querySelector("h1").textContent;
  }

  document.documentElement.lang = template.lang;
  draw();
  addEventListener("hashchange", () => {
    draw();
    scrollTo(0, 0);
  });
}
