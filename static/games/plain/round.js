// The plain sheet's round form. Its screens are `sides`, and one for each side. The keys write into each side's plain
// field: a number or a sum, or "-" for sitting out. Where every deal has the same points, the server gives the one side
// that is left blank the rest, and this script only shows it.
{
  const { round, setText, sums, walk } = companion;
  const { worded } = walk;
  const FORM = "form.plain";
  const SAT_OUT = "-";
  // A field that the server has filled in, or that a draft restored, may hold any keyboard's dash.
  const DASHES = /[-–—]/g;
  const LAST_SIGN = /[+−]$/;

  const wordsOf = (form) => form.querySelector(".scorers").dataset;
  const fieldOf = (side) => side.querySelector("input");
  const textOf = (side) => fieldOf(side).value.trim();
  const satOut = (side) => textOf(side).replace(DASHES, SAT_OUT) === SAT_OUT;
  // Whether the open side's points are highlighted, for the next number to replace.
  const isReplacing = (form) => form.classList.contains("replacing");
  const sidesOf = (form) => [...form.querySelectorAll("[data-scorer]")];
  const openSide = (form) => sidesOf(form).find((side) => side.dataset.scorer === walk.at(form));
  const blankSides = (form) => sidesOf(form).filter((side) => !textOf(side));
  // A sum that is still being typed ends in a sign.
  const pointsOf = (side) => (satOut(side) ? 0 : sums.total(textOf(side).replace(LAST_SIGN, "")));

  // Gives the side that gets the rest of the deal and its points, or undefined if there is no such side.
  function restOf(form) {
    const [side, ...others] = blankSides(form);
    if (!wordsOf(form).deal || !side || others.length) return undefined;
    const given = sidesOf(form).filter((each) => each !== side);
    const points = given.reduce((rest, each) => rest - pointsOf(each), Number(wordsOf(form).deal));
    return { side, points: points >= 0 && points <= Number(wordsOf(form).deal) ? String(points) : "?" };
  }

  // Gives the sides that must be typed after the open one, going round the table. The last may get the rest.
  function stillToType(form) {
    const blank = walk.after(sidesOf(form), openSide(form)).filter((side) => !textOf(side));
    return wordsOf(form).deal ? blank.slice(0, -1) : blank;
  }

  // Gives a side's points as `total`, and as `terms` the sum that they come from or else a word about them.
  function reading(form, side) {
    const [words, text, rest] = [wordsOf(form), textOf(side), restOf(form)];
    if (side === rest?.side) return { terms: words.rest, total: rest.points };
    if (!text) return { terms: "", total: "" };
    if (satOut(side)) return { terms: words.satOut, total: "–" };
    if (text === "−") return { terms: "", total: text };
    const total = Number.isNaN(pointsOf(side)) ? "?" : sums.signed(pointsOf(side));
    const spelt = text.replace(DASHES, "−").replace(/(\d)\s*([+−])\s*/g, "$1 $2 ");
    return { terms: spelt === total ? "" : spelt + (LAST_SIGN.test(text) ? "" : " ="), total };
  }

  function spoken(form, side) {
    const { terms, total } = reading(form, side);
    return satOut(side) ? terms : `${terms} ${total}`.trim();
  }

  // Draws a side's key in the list, and tells Save whether the side's points are needed.
  function drawKey(form, side) {
    const key = form.querySelector(`[data-open="${side.dataset.scorer}"]`);
    const isRest = side === restOf(form)?.side;
    setText(key.querySelector(":scope > b"), reading(form, side).total);
    key.classList.toggle("is-rest", isRest);
    for (const look of ["key", "side-key"]) key.classList.toggle(look, !openSide(form));
    key.setAttribute("aria-label", [side.dataset.name, spoken(form, side)].filter(Boolean).join(": "));
    key.setAttribute("aria-current", side === openSide(form));
    if (side === openSide(form) && !isRest) side.dataset.needed = `points-${side.dataset.scorer}`;
    else delete side.dataset.needed;
  }

  // Says what the open side leaves for the one that gets the rest.
  function restLine(form) {
    const rest = restOf(form);
    if (!rest || rest.side === openSide(form) || rest.points === "?") return "";
    return worded(form.querySelector("[data-rest-for]").dataset.restFor, { ...rest, name: rest.side.dataset.name });
  }

  function drawPad(form, side) {
    const { terms, total } = reading(form, side);
    setText(form.querySelector("[data-terms]"), total ? terms : wordsOf(form).prompt);
    setText(form.querySelector("[data-total]"), total);
    form.querySelector("[data-erase]").setAttribute("aria-disabled", !textOf(side));
    // A slip from Next onto "Sat out" must not wipe what has just been typed.
    const isJustTyped = /\d/.test(textOf(side)) && !isReplacing(form);
    for (const key of form.querySelectorAll("[data-sit-out]")) key.disabled = isJustTyped;
    for (const line of form.querySelectorAll("[data-rest-for]")) setText(line, restLine(form));
  }

  function draw(form) {
    const [sides, side, [next]] = [sidesOf(form), openSide(form), stillToType(form)];
    const isNew = form.matches("[data-queued]");
    const isBegun = blankSides(form).length < sides.length;
    form.classList.toggle("counting", Boolean(side));
    form.classList.toggle("replacing", Boolean(side) && isReplacing(form));
    walk.show(form, side?.dataset.scorer ?? "sides", {
      title: side ? worded(wordsOf(form).place, { place: sides.indexOf(side) + 1, count: sides.length }) : "",
      rest: !side,
      saves: !next && (Boolean(side) || isBegun),
    });
    for (const each of sides) drawKey(form, each);
    if (side) drawPad(form, side);
    form.querySelector(".scorers-ask [data-clear]").hidden = !isNew || round.isBlank(form);
    const onward = form.querySelector("[data-next-side]");
    onward.hidden = !side || !next;
    onward.disabled = !side || !(satOut(side) || /\d/.test(textOf(side)));
    if (next) setText(onward, worded(onward.dataset.nextSide, { name: next.dataset.name }));
  }

  // Drops a sign that no number has followed.
  function finishSum(form) {
    const side = openSide(form);
    if (side) fieldOf(side).value = textOf(side).replace(LAST_SIGN, "");
  }

  // Opens a side, or with none the list of sides. Points that it has already are replaced by the next number typed.
  function open(form, side) {
    finishSum(form);
    form.classList.toggle("replacing", Boolean(side && textOf(side)));
    walk.go(form, side?.dataset.scorer ?? "sides");
    form.querySelector("[data-open][aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  // In a correction for two, the side that has not been touched makes up the deal again.
  function freeTheOther(form, side) {
    const others = sidesOf(form).filter((each) => each !== side);
    const other = fieldOf(others[0]);
    const isSaved = !form.matches("[data-queued]") && other.value === other.defaultValue;
    if (wordsOf(form).deal && others.length === 1 && isSaved && fieldOf(side).value === fieldOf(side).defaultValue) {
      other.value = "";
    }
  }

  // Changes the open side's field, and says what it has come to.
  function write(form, text) {
    const side = openSide(form);
    freeTheOther(form, side);
    fieldOf(side).value = text;
    form.classList.remove("replacing");
    round.changed(form);
    walk.say([spoken(form, side) || wordsOf(form).prompt, restLine(form)].filter(Boolean).join(". "));
  }

  const onTap = walk.tapsIn(FORM);

  onTap("[data-open]", (form, key) => open(form, form.querySelector(`[data-scorer="${key.dataset.open}"]`)));
  onTap("[data-key]", (form, { dataset: { key } }) => {
    const side = openSide(form);
    // Only a plus carries on from highlighted points. A minus starts a number below zero.
    const text = satOut(side) || (isReplacing(form) && key !== "+") ? "" : textOf(side);
    if (/\d/.test(key)) write(form, text + key);
    else write(form, (text.replace(LAST_SIGN, "") + key).replace(/^\+/, ""));
  });
  onTap("[data-erase]", (form) => {
    const shorter = isReplacing(form) ? "" : textOf(openSide(form)).slice(0, -1);
    // What is left of a saved −5 is a minus, and not the dash for sitting out.
    write(form, shorter.replace(DASHES, "−").trim());
  });
  onTap("[data-sit-out]", (form) => {
    write(form, SAT_OUT);
    const [next] = stillToType(form);
    if (next) open(form, next);
  });
  onTap("[data-next-side]", (form) => open(form, stillToType(form)[0]));
  onTap("#save", finishSum);

  companion.on("round:back", FORM, (form) => {
    const sides = sidesOf(form);
    const earlier = form.matches("[data-queued]") ? sides.slice(0, sides.indexOf(openSide(form))) : [];
    open(form, earlier.filter(textOf).pop());
  });
  companion.on("round:changed", FORM, draw);
}
