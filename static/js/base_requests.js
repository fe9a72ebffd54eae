// Sends the requests that a page makes by itself, such as polls, previews and queued rounds. They raise no toast when
// they fail, and an answer that did not come from the app's own server counts as no answer.
{
  // How long a post waits for its answer before the sender may try again.
  const PATIENCE = 8000;

  // In the phone build, static/phone/cut_off.js first checks that the app can still answer.
  const send = (url, options) => (companion.phone ? companion.phone.fetch(url, options) : fetch(url, options));

  // Whether an answer came from the app, and not from a proxy or a hotel's login page. The app sends a
  // Content-Security-Policy with every answer but a 204, which has nothing to show.
  const isOurs = (status, policy, redirected) => !redirected && (status === 204 || Boolean(policy));

  // Looks after the htmx requests of each match of `selector`.
  // - `prepare(element, request)` may add to a request, and stops it by giving false.
  // - `accepts(element, request)` is asked just before a 200 is swapped in.
  // - `done(element, { status, swapped, renewed, xhr })` follows. The status is 0 if the server gave no answer of its own.
  companion.inBackground = (selector, { prepare, accepts, done }) =>
    companion.each(selector, (element) => {
      let outcome;
      // Heard on the element, because its events no longer reach the document once its page has been replaced.
      const on = (type, handle) => element.addEventListener(`htmx:${type}`, handle);
      on("configRequest", (event) => prepare(element, event.detail) || event.preventDefault());
      on("beforeOnLoad", (event) => {
        const { xhr, requestConfig, pathInfo } = event.detail;
        const redirected = xhr.responseURL !== new URL(pathInfo.finalRequestPath, location).href;
        const status = isOurs(xhr.status, xhr.getResponseHeader("Content-Security-Policy"), redirected) ? xhr.status : 0;
        const token = status && xhr.getResponseHeader("X-CSRFToken");
        companion.renewForms(token);
        outcome = { status, swapped: status === 200 && element.isConnected && accepts(element, requestConfig), renewed: Boolean(token), xhr };
        if (!outcome.swapped) event.preventDefault();
      });
      on("afterOnLoad", () => element.isConnected && done(element, outcome));
      for (const failure of ["sendError", "timeout"]) {
        on(failure, (event) => {
          event.stopPropagation();
          if (element.isConnected) done(element, { status: 0 });
        });
      }
    });

  // Posts a form's fields with the page's CSRF token, and once more if the server renews that token. Gives
  // `{ status, text }`, or null if the server gave no answer. For the outbox and the marks, which send from any page.
  companion.post = async (url, body, renewed = false) => {
    const waiting = new AbortController();
    const timer = setTimeout(() => waiting.abort(), PATIENCE);
    if (!renewed) body.set("csrf_token", document.querySelector("[name=csrf_token]")?.value ?? "");
    try {
      // The header asks the server for a fragment instead of a whole page.
      const response = await send(url, { method: "POST", body, headers: { "HX-Request": "true" }, signal: waiting.signal });
      const { status, headers, redirected } = response;
      if (!isOurs(status, headers.get("Content-Security-Policy"), redirected)) return null;
      const token = headers.get("X-CSRFToken");
      if (!token || renewed) return { status, text: await response.text() };
      companion.renewForms(token);
      body.set("csrf_token", token);
      return companion.post(url, body, true);
    } catch (unreachable) {
      return null;
    } finally {
      clearTimeout(timer);
    }
  };

  // Fetches a whole page, and gives `{ status, redirected, page }`. The status is 0 if the server gave no answer, and
  // `page` is the parsed document if the status is 200.
  companion.fetchPage = async (url) => {
    try {
      const response = await send(url);
      const { status, headers, redirected } = response;
      if (!headers.has("Content-Security-Policy")) return { status: 0 };
      if (status !== 200) return { status };
      return { status, redirected, page: new DOMParser().parseFromString(await response.text(), "text/html") };
    } catch (unreachable) {
      return { status: 0 };
    }
  };
}
