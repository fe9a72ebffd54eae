// Fits the hall screen's slides to the display: side by side if they can be read so, and otherwise a page at a time,
// turning by themselves or by the arrow keys. It also keeps the display awake.
{
  // How long each page is shown.
  const TURN = 10000;
  // Sizes of text, in hundredths of the height of a 16:9 screen.
  const [LARGEST, TOGETHER, LEGIBLE, LAST_RESORT] = [5, 3.2, 2.8, 1.6];
  // The narrowest column that is allowed, in ems.
  const NARROWEST = 14;
  // The pages to turn through. Each is `{ slide, name, size, page }`, where `page` counts within the slide.
  let pages = [];
  // The page on the screen. It is kept when a poll redraws the hall, or a busy evening would never get past page 1.
  let shown = {};
  let turning;
  let awake;

  const slides = () => [...document.querySelectorAll("[data-slide]")];
  const body = (slide) => slide.querySelector(".flow, .branch");
  const isList = (slide) => body(slide).matches(".flow");
  const setColumns = (slide, count) => isList(slide) && (body(slide).style.columns = `auto ${count}`);
  const setSize = (size) => (document.getElementById("slides").style.fontSize = `calc(${size} * var(--unit))`);
  const showOnly = (slide) => slides().forEach((each) => (each.hidden = Boolean(slide) && each !== slide));
  const stride = (flow) => flow.getBoundingClientRect().width + parseFloat(getComputedStyle(flow).columnGap);
  const pagesOf = (slide) => Math.ceil(body(slide).scrollWidth / stride(body(slide)));
  const fits = (slide) => body(slide).scrollWidth <= body(slide).clientWidth + 1 && body(slide).scrollHeight <= body(slide).clientHeight + 1;

  // Gives the largest size of text, from `least` up, at which `isGood()` holds, or 0 if it holds at none.
  function largest(least, isGood) {
    let good = 0;
    for (let tenths = Math.round(least * 10); tenths <= LARGEST * 10; tenths += 2) {
      setSize(tenths / 10);
      if (!isGood()) break;
      good = tenths / 10;
    }
    return good;
  }

  // Tries a list in so many columns. Gives the fewest pages that it needs, and the largest text that needs no more.
  function inColumns(slide, columns) {
    setColumns(slide, columns);
    setSize(LEGIBLE);
    const count = pagesOf(slide);
    const isWide = () => body(slide).clientWidth / columns >= NARROWEST * parseFloat(getComputedStyle(slide).fontSize);
    return { columns, count, size: largest(LEGIBLE, () => isWide() && pagesOf(slide) <= count) };
  }

  // Lays a slide out on the fewest pages, with the largest text, and gives those pages. A tree cannot run on to another
  // page, so it shrinks instead.
  function pagesFor(slide) {
    showOnly(slide);
    const ways = isList(slide) ? [1, 2, 3].map((columns) => inColumns(slide, columns)) : [{ count: 1, size: largest(LAST_RESORT, () => fits(slide)) || LAST_RESORT }];
    const { columns, count, size } = ways.filter((way) => way.size).sort((one, other) => one.count - other.count || other.size - one.size)[0];
    setColumns(slide, columns);
    return Array.from({ length: count }, (_, page) => ({ slide, name: slide.dataset.slide, size, page }));
  }

  // Works out the pages again, and stays on the same page unless there is a new draw.
  function layOut() {
    if (!document.getElementById("hall")) return;
    slides().forEach((slide) => {
      body(slide).style.transform = "";
      setColumns(slide, 1);
    });
    showOnly(null);
    const size = slides().length === 2 && slides().every(isList) && largest(TOGETHER, () => slides().every(fits));
    pages = size ? [{ size, page: 0 }] : slides().flatMap(pagesFor);
    const { draw } = document.getElementById("hall").dataset;
    const isNew = draw !== shown.draw;
    const same = pages.filter(({ name, page }) => name === shown.name && page <= shown.page).pop();
    shown = { draw };
    show((!isNew && same) || pages[0]);
    if (isNew) startTurning();
  }

  // Puts one of the pages on the screen.
  function show(wanted) {
    const { slide, size, page } = wanted;
    shown = { ...wanted, at: pages.indexOf(wanted), draw: shown.draw };
    showOnly(slide);
    setSize(size);
    if (slide) body(slide).style.transform = page ? `translateX(${-page * stride(body(slide))}px)` : "";
    document.getElementById("hall-turn").textContent = pages.length > 1 ? `${shown.at + 1} / ${pages.length}` : "";
  }

  const turn = (by) => document.getElementById("hall") && show(pages[(shown.at + by + pages.length) % pages.length]);

  // Restarts the timer that turns the pages.
  function startTurning() {
    clearInterval(turning);
    turning = setInterval(turn, TURN, 1);
  }

  // Holds a wake lock while the hall is on the screen, and releases it otherwise.
  function stayAwake() {
    awake?.then((lock) => lock?.release());
    const wanted = document.getElementById("hall") && !document.hidden;
    awake = wanted ? navigator.wakeLock?.request("screen").catch(askAtNextTap) : null;
  }

  // An iPhone or an iPad refuses the first lock unless a tap asks for it.
  const askAtNextTap = () => addEventListener("click", stayAwake, { once: true });

  companion.each("#hall", layOut);
  companion.each("#page", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("resize", layOut);
  addEventListener("keydown", ({ key }) => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!by || !document.getElementById("hall")) return;
    turn(by);
    startTurning();
  });
}
