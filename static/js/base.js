// Defines `companion`, the helpers that every other script uses, and shows the failure of a link or a form. Links and
// forms all go through htmx, so a lost connection keeps the page and what was typed in it.
"use strict";
const companion = {
  // Calls `handle(element, event)` for each such event in an element that matches `selector`. It listens on the
  // document, so it also hears pages that are swapped in later.
  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const element = event.target.closest && event.target.closest(selector);
      if (element) handle(element, event);
    });
  },

  // Calls `handle(element)` for each match of `selector`, in the first page and in every page or fragment that follows.
  each(selector, handle) {
    const arrived = (root) => {
      if (!root.querySelectorAll) return;
      if (root.matches(selector)) handle(root);
      root.querySelectorAll(selector).forEach((element) => handle(element));
    };
    // htmx announces the first page from a timer, which is too late: a poll or a waiting round may be answered first.
    document.addEventListener("DOMContentLoaded", () => arrived(document.body));
    htmx.onLoad((root) => root !== document.body && arrived(root));
  },

  // Gives a translated sentence by name. The server puts these in the data attributes of the toast.
  words: (name) => document.getElementById("toast").dataset[name],

  // Gives the form in which names are compared, as `name_key` does on the server: without regard to case, spacing or
  // the kind of apostrophe.
  nameKey: (name) =>
    name
      .trim()
      .replace(/\s+/g, " ")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[`\u02b9\u02bb-\u02bd\u02ca\u02cb\u2018\u2019\u201b\u2032\u2035\ua78c]| \u0301/g, "'"),

  // Gives a test of whether another name is this one, however it is typed.
  sameName: (name) => (other) => companion.nameKey(other) === companion.nameKey(name),

  // Shows a message over the page, for long enough to read it.
  toast(text) {
    const toast = document.getElementById("toast");
    toast.textContent = text;
    clearTimeout(companion.toasting);
    companion.toasting = setTimeout(() => (toast.textContent = ""), 2500 + 40 * text.length);
  },

  // Copies text to the clipboard, or else shows it to be copied by hand. Over plain HTTP there is no
  // navigator.clipboard, but execCommand works.
  async copy(text) {
    let copied = true;
    try {
      await navigator.clipboard.writeText(text);
    } catch (unavailable) {
      const focused = document.activeElement;
      const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
      focused.after(box);
      box.select();
      box.setSelectionRange(0, text.length);
      copied = document.execCommand("copy");
      box.remove();
      focused.focus();
    }
    if (copied) companion.toast(companion.words("copied"));
    else prompt(companion.words("byHand"), text);
  },

  // Offers text to the phone's share sheet, or copies it where there is none.
  send(text) {
    if (!navigator.share) return companion.copy(text);
    return navigator.share({ text }).catch((error) => error.name === "AbortError" || companion.copy(text));
  },

  // Puts a new CSRF token in every form. The server sends one when it refuses a stale token.
  renewForms(token) {
    if (token) document.querySelectorAll("[name=csrf_token]").forEach((field) => (field.value = token));
  },
};

// The scripts load before the page, which a slow connection shows in part. They expect all of it, so they hear nothing
// until it is whole. Each then starts from the page as it stands.
for (const type of "click input change submit keydown pointerdown scroll resize storage online visibilitychange".split(" ")) {
  addEventListener(type, (event) => document.readyState === "loading" && event.stopImmediatePropagation(), true);
}

document.documentElement.classList.add("js");
// Tells the server this phone's time zone, in which it shows dates and times.
document.cookie = `companion_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=34560000;samesite=lax${location.protocol === "https:" ? ";secure" : ""}`;

companion.on("click", "[data-copy]", (button) => companion.copy(button.dataset.copy));
companion.on("click", "[data-send]", (button) => companion.send(button.dataset.send));

// An error in plain text is shown as a toast. An error page from our server replaces the current page.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr } = detail;
  if (xhr.status < 400) return;
  const ours = xhr.getResponseHeader("Content-Security-Policy");
  const plain = /^text\/plain/.test(xhr.getResponseHeader("Content-Type"));
  detail.shouldSwap = Boolean(ours) && !plain;
  detail.isError = !detail.shouldSwap;
  companion.renewForms(xhr.getResponseHeader("X-CSRFToken"));
  if (detail.isError) companion.toast(ours ? xhr.responseText : companion.words("offline"));
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => companion.toast(companion.words("offline")));
}

// Focus moves to a new page's refused field, or else to its top, so that a screen reader starts there.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target !== document.body) return;
  const start = document.querySelector("[aria-invalid], [autofocus]");
  if (start) start.focus();
  else document.getElementById("page").focus({ preventScroll: true });
  const problem = document.querySelector(".problem:not(:empty)");
  // Deferred, because htmx is about to scroll the new page to its top.
  if (problem) setTimeout(() => problem.scrollIntoView({ block: "center" }));
});
