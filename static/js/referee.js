// The referee's keys. A tap shows at once and joins a queue; the server gets the queue in order and says what it means.
{
  const MOST_TAPS = 30;
  const form = () => document.getElementById("dispute");
  const addressOf = (asked) => `${asked.action}?${new URLSearchParams(new FormData(asked))}`;
  let queue = [];
  let sending = null;
  let held = null;

  // The page is patched, not replaced, so that a key stays under the finger that is on it.
  const patch = (old, fresh) => {
    if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
    if (old.nodeType !== Node.ELEMENT_NODE) return old.data === fresh.data || (old.data = fresh.data);
    for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    const olds = [...old.childNodes];
    const news = [...fresh.childNodes];
    news.forEach((child, index) => (olds[index] ? patch(olds[index], child) : old.append(child)));
    olds.slice(news.length).forEach((child) => child.remove());
  };

  // A guess at what the tap does, until the answer comes.
  const show = (tap) => {
    const key = [...form().elements].find((each) => each.name === "tap" && each.value === tap);
    const zone = form().querySelector(".active");
    const strip = zone.lastElementChild;
    const moveTo = (next) => {
      zone.classList.remove("active");
      next.classList.add("active");
    };
    form().classList.add("asked");
    if (!key) return;
    if (tap === "undo") [...zone.querySelectorAll(".laid")].slice(-1).forEach((tile) => tile.remove());
    else if (tap === "clear") form().querySelectorAll(".laid, .total").forEach((tile) => tile.remove());
    else if (tap.startsWith("drop:")) key.remove();
    else if (tap.startsWith("at:")) moveTo(key.parentNode);
    else if (tap.startsWith("on:")) key.setAttribute("aria-pressed", key.getAttribute("aria-pressed") !== "true");
    else if (key.closest(".whole-pack") && !key.hasAttribute("aria-disabled")) {
      const tile = Object.assign(document.createElement("span"), { className: "laid" });
      tile.append(key.querySelector(".face").cloneNode(true));
      strip.insertBefore(tile, strip.querySelector(".total"));
      key.dataset.used = Number(key.dataset.used || 0) + 1;
      if (zone.hasAttribute("data-moves-on")) moveTo(zone.nextElementSibling);
    }
  };

  const send = async (asked) => {
    sending = asked;
    while (queue.length && asked.isConnected) {
      const taps = queue.slice(0, MOST_TAPS);
      const address = addressOf(asked) + taps.map((tap) => `&tap=${encodeURIComponent(tap)}`).join("");
      const stop = new AbortController();
      setTimeout(() => stop.abort(), 10000);
      const answer = await fetch(address, { signal: stop.signal }).catch(() => null);
      const page = new DOMParser().parseFromString(answer ? await answer.text().catch(() => "") : "", "text/html");
      if (!asked.isConnected) return;
      if (answer && answer.redirected) {
        queue = taps.filter((tap) => tap !== "verdict").concat(queue.slice(taps.length));
        held = { click: () => location.assign(answer.url) };
        asked.classList.remove("asked");
      } else if (page.getElementById("dispute")) {
        queue = queue.slice(taps.length);
        patch(document.getElementById("page"), page.getElementById("page"));
        document.title = page.title;
        history.replaceState(history.state, "", addressOf(asked));
        htmx.process(document.getElementById("page"));
        queue.forEach(show);
        // On a small phone both may not fit, and then the verdict comes first.
        asked.querySelectorAll(".active, .ruling h2").forEach((each) => each.scrollIntoView({ block: "nearest" }));
      } else {
        const refusal = page.querySelector(".problem");
        companion.toast(refusal ? refusal.textContent : companion.words("offline"));
        await new Promise((resolve) => setTimeout(resolve, 1500));
      }
    }
    const next = held;
    sending = held = null;
    if (next && asked.isConnected) next.click();
  };

  companion.on("click", ".referee [name=tap]", (key, event) => {
    event.preventDefault();
    if (sending !== form()) [queue, held] = [[], null];
    const menu = key.closest("details");
    if (menu) {
      menu.open = false;
      menu.firstElementChild.focus();
    }
    queue.push(key.value);
    show(key.value);
    if (sending !== form()) send(form());
  });

  // A link that depends on the cards waits until every tap has been answered.
  document.addEventListener(
    "click",
    (event) => {
      const link = sending && sending === form() && event.target.closest("[data-waits]");
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      held = link;
    },
    true,
  );

  companion.on("click", "[data-change-cards]", () => history.back());
}
