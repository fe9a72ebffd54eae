// Follows plain links, submits plain forms and downloads files by `fetch`, because loading a new document would end the engine.
{
  const { site, folder, words, ask } = companion.phone;
  let busy = false;

  // Shares or downloads a file, and gives whether it left the app.
  async function handOver(file, share, isTapped = false) {
    const outcome = await companion.files.handOver(file, { share, isTapped });
    // Making the file took so long that the tap no longer counts.
    if (outcome === "late") return new Promise((done) => ask(words.fileReady, words.share, () => done(handOver(file, true, true))));
    return outcome !== "kept";
  }

  // Tells the app that a copy has left the phone. Only a circle's export comes with an address for that.
  async function noteCopy(address) {
    const noted = address && (await companion.phone.fetch(address, { method: "POST" }).catch(() => null));
    if (noted?.ok) document.querySelector(`[data-until="${address}"]`)?.remove();
  }

  // Swaps a whole page in, and puts its address in the history.
  function show(html, url, push) {
    if (push) history.replaceState({ htmx: true }, "");
    history[push && url !== location.href ? "pushState" : "replaceState"]({ htmx: true }, "", url);
    htmx.swap(document.body, html, { swapStyle: "innerHTML", settleDelay: 0 }, { eventInfo: { target: document.body } });
    const anchor = location.hash && document.getElementById(location.hash.slice(1));
    if (anchor) anchor.scrollIntoView();
    else scrollTo(0, 0);
  }

  // Fetches an address, and shows the page or hands over the file that comes back.
  async function visit(url, { push = true, copy = null, ...request } = {}) {
    const response = await companion.phone.fetch(url, request);
    const type = response.headers.get("Content-Type") || "";
    if (type.startsWith("text/html")) return show(await response.text(), response.url + new URL(url, location).hash, push);
    if (!response.ok && push) return companion.toast(await response.text());
    const file = await companion.files.fileIn(response, new URL(response.url).pathname.split("/").pop());
    handOver(file, Boolean(copy)).then((sent) => sent && noteCopy(response.headers.get("X-Copied")));
    if (!push) await visit(site, { push });
  }

  // Visits an address in place of the event's default action, unless a visit is under way.
  async function once(event, url, request) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await visit(url, request).catch(() => companion.toast(companion.words("offline")));
    busy = false;
    document.querySelector(".phone-progress")?.remove();
  }

  companion.phone.goTo = (url) => once(new Event("visit"), url);

  // On the window, so that htmx and the page's own scripts have had their turn.
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    if (!link || event.defaultPrevented || link.target || event.ctrlKey || event.metaKey || !link.href.startsWith(site)) return;
    if (!link.getAttribute("href").startsWith("#")) once(event, link.href, { copy: link.closest("[data-copy-offer]") });
  });
  addEventListener("submit", (event) => {
    const { target: form, submitter, defaultPrevented } = event;
    if (defaultPrevented || form.getAttribute("method") === "dialog") return;
    const fields = new FormData(form, submitter);
    const action = new URL(submitter?.getAttribute("formaction") || form.getAttribute("action") || "", location);
    if (form.getAttribute("method") === "post") once(event, action, { method: "POST", body: fields });
    else once(event, Object.assign(action, { search: new URLSearchParams(fields) }));
  });

  // A long import's page is shown only once all of it is stored. Until then, its latest bar stands for it.
  let pieces = "";
  document.addEventListener("phone:piece", ({ detail }) => {
    pieces = (pieces + detail.piece).slice(-200);
    const percent = [...pieces.matchAll(/<progress max="100" value="(\d+)"/g)].pop();
    if (!percent) return;
    const bar = document.querySelector(".phone-progress") || document.body.appendChild(document.createElement("progress"));
    Object.assign(bar, { className: "phone-progress", max: 100, value: percent[1] });
  });

  // A sent address has its page after the #, since a file host knows only the site's first page.
  function arrive() {
    const isSent = location.pathname === `${folder}/` && location.hash.startsWith("#/");
    if (isSent) history.replaceState(null, "", location.origin + folder + location.hash.slice(1));
    if (isSent || document.querySelector("[data-shell]")) visit(location.href, { push: false }).catch(again);
  }
  const again = (error) => (console.error(error), setTimeout(() => visit(location.href, { push: false }).catch(again), 1000));
  addEventListener("DOMContentLoaded", arrive);
  addEventListener("hashchange", () => location.hash.startsWith("#/") && arrive());
}
