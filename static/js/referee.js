// Runs the cards that are tapped on the referee's screen and in a lesson. A tap shows at once and joins a queue. The
// server is sent the queue in order, and answers with the page for those cards, which is morphed over the one on the
// screen.
{
  // The server reads no more in one request: see MOST_TAPS in companion/web/referee/taps.py.
  const MOST_TAPS = 30;
  const form = () => document.getElementById("dispute");
  const send = () => queue.length && htmx.trigger("#taps", "tapped");
  // Opens an address. The phone build stays in this document, since a new one would start Python again.
  const goTo = (url) => (companion.phone ? companion.phone.goTo(url) : location.assign(url));
  // Taps stay in the queue until they are answered. The first `sent` of them are on their way.
  let queue = [];
  let sent = 0;
  let answered = false;
  let retry = null;
  // A function to call once every tap has been answered, or null.
  let held = null;
  // Whether the key that was tapped last had the focus.
  let hadFocus = false;

  // Remembers, in this tab, the address at which each verdict's cards were tapped. "Change the cards" needs it, because
  // the address of a verdict on a hand does not hold the hand.
  const verdicts = {
    remember(verdict, cards) {
      try {
        sessionStorage.setItem(`referee${verdict}`, cards);
      } catch {
        // With storage turned off, the browser's Back still finds the cards.
      }
    },
    cardsOf(verdict) {
      try {
        return sessionStorage.getItem(`referee${verdict}`);
      } catch {
        return null;
      }
    },
  };

  // Scrolls to the place for the next card, and then to the ruling. If a small phone cannot show both, the ruling wins.
  // Before any card is tapped, so does the question of which pack to show.
  const bringIntoView = () => {
    for (const part of [".active", ".said.waiting", ".pack-question", ".ruling h2 + p", ".ruling h2", ".learn-said"]) {
      form().querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  };
  companion.each("#dispute", bringIntoView);

  // Gives the focus to the place where the next card goes, if the key that had it has left the page.
  const keepFocus = () => {
    if (!hadFocus || document.activeElement !== document.body) return;
    form().querySelector(".stage, .active > button")?.focus({ preventScroll: true });
  };

  // An answer must not close the list of questions while it is being read.
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
    !(name === "open" && element.matches(".asking"));

  // Shows a guess at what a tap does, until the server's answer comes.
  const show = (tap) => {
    const key = [...form().elements].find((each) => each.name === "tap" && each.value === tap);
    const zone = form().querySelector(".active");
    const moveTo = (next) => {
      zone.classList.remove("active");
      next.classList.add("active");
    };
    form().classList.add("asked");
    if (!key) return;
    if (tap === "undo") [...zone.querySelectorAll(".laid")].pop()?.remove();
    else if (tap === "clear") for (const tile of form().querySelectorAll(".laid, .total")) tile.remove();
    else if (tap.startsWith("drop:")) key.remove();
    else if (tap.startsWith("at:")) moveTo(key.parentNode);
    else if (key.hasAttribute("aria-disabled")) return;
    else if (key.hasAttribute("aria-pressed"))
      key.setAttribute("aria-pressed", key.getAttribute("aria-pressed") !== "true");
    else if (key.closest(".whole-pack")) {
      const strip = zone.lastElementChild;
      const tile = Object.assign(document.createElement("span"), { className: "laid" });
      tile.append(key.querySelector(".face").cloneNode(true));
      strip.insertBefore(tile, strip.querySelector(".total"));
      key.dataset.used = Number(key.dataset.used || 0) + 1;
      if (zone.hasAttribute("data-moves-on")) moveTo(zone.nextElementSibling);
    }
  };

  // Puts the waiting taps in the request.
  companion.on("htmx:configRequest", "#taps", (_, event) => {
    const taps = queue.slice(0, MOST_TAPS);
    [sent, answered] = [taps.length, false];
    for (const tap of taps) event.detail.formData.append("tap", tap);
    if (!sent) event.preventDefault();
  });

  // Deals with the answer to the taps: the same page with new cards, a verdict on a page of its own, or a refusal.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    if (requestConfig?.elt.id !== "taps") return;
    detail.shouldSwap = xhr.responseText.includes('id="dispute"');
    if (detail.shouldSwap) {
      queue = queue.slice(sent);
    } else if (new URL(xhr.responseURL).searchParams.has("face_down")) {
      // A verdict on a hand has its own page. The other taps are sent again first, so that Back finds their cards.
      queue = queue.filter((tap, index) => index >= sent || tap !== "verdict");
      held = () => {
        verdicts.remember(new URL(xhr.responseURL).search, location.href);
        goTo(xhr.responseURL);
      };
    } else {
      const refusal = new DOMParser().parseFromString(xhr.responseText, "text/html").querySelector(".problem");
      if (!detail.isError) companion.toast(refusal ? refusal.textContent : companion.words("offline"));
      return;
    }
    answered = true;
  });

  // Writes the cards into the address and sends the taps that came meanwhile. Unanswered taps are tried again.
  companion.on("htmx:afterRequest", "#taps", () => {
    clearTimeout(retry);
    if (!answered) {
      retry = setTimeout(send, 1500);
      return;
    }
    history.replaceState(history.state, "", `${form().action}?${new URLSearchParams(new FormData(form()))}`);
    // A morph removes the class `asked`, and with it the guesses for the taps that still wait. Show those again.
    if (!form().classList.contains("asked")) queue.forEach(show);
    keepFocus();
    bringIntoView();
    if (queue.length) return send();
    form().classList.remove("asked");
    const next = held;
    held = null;
    if (next) next();
  });

  // Forgets the waiting taps when their page is left.
  companion.on("htmx:beforeCleanupElement", "#taps", (taps) => {
    [queue, held] = [[], null];
    htmx.trigger(taps, "htmx:abort");
  });

  companion.on("click", "#dispute [name=tap], [form=dispute]", (key, event) => {
    event.preventDefault();
    const menu = key.closest("details");
    if (menu) {
      menu.open = false;
      menu.firstElementChild.focus();
    }
    hadFocus = document.activeElement === key;
    queue.push(key.value);
    show(key.value);
    keepFocus();
    send();
  });

  companion.on("click", "[data-more-questions]", () => {
    const menu = document.querySelector(".asking");
    menu.open = true;
    menu.querySelector(".key").focus();
  });

  companion.on("camera:used", "#dispute", (_, { detail }) => {
    queue.push(...detail.fields.tap);
    show(queue[queue.length - 1]);
    send();
  });

  // A link that depends on the cards waits until every tap has been answered.
  document.addEventListener(
    "click",
    (event) => {
      const link = queue.length && event.target.closest("[data-waits]");
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      held = () => link.click();
    },
    true,
  );

  companion.each("[data-change-cards]", (key) => key.toggleAttribute("hidden", !verdicts.cardsOf(location.search)));
  // After "We play it that way" on a verdict on a hand, asks about the same hand again if this tab has tapped it.
  const sameHand = () => {
    const cards = verdicts.cardsOf(location.search);
    return cards && new URL(`${cards}&tap=verdict`);
  };
  companion.each(".sealed [name=back]", (back) => {
    const again = sameHand();
    if (again) back.value = again.pathname + again.search;
  });
  document.addEventListener(
    "click",
    (event) => {
      const link = event.target.closest(".sealed [data-that-way]");
      const again = link && sameHand();
      if (!again) return;
      event.preventDefault();
      event.stopPropagation();
      const rule = link.dataset.thatWay;
      again.searchParams.delete(rule);
      for (const value of new URL(link.href).searchParams.getAll(rule)) again.searchParams.set(rule, value);
      goTo(again.href);
    },
    true,
  );
  companion.on("click", "[data-change-cards]", () => goTo(verdicts.cardsOf(location.search)));
}
