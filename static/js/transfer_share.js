// Hands a file to the person, as a download or through the share sheet. In an app installed on an iPhone a download
// opens a preview with no way back, so there a file goes to the share sheet or nowhere.
companion.files = (() => {
  const isInstalled = () => navigator.standalone || matchMedia("(display-mode: standalone)").matches;
  // False in an app installed on an iPhone. Only Apple's browsers have `standalone`.
  const mayDownload = () => !navigator.standalone;
  // By link: a file that took so long to fetch that the phone wants a new tap before it will share it.
  const late = new WeakMap();

  // Saves a file through the browser's downloads.
  function download(file) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    return "saved";
  }

  // Says why the file could not be handed over.
  function giveUp(why) {
    companion.toast(companion.words(why));
    return "kept";
  }

  // Shares the file if `share` is set or the app is installed, and otherwise downloads it. Gives "shared", "saved", "kept"
  // if it did not leave, or "late" if it needs a new tap. `isTapped` says that this call comes straight from one.
  async function handOver(file, { share = false, isTapped = false } = {}) {
    // Chrome shares no JSON, but does share the same bytes as text.
    const files = [file.name.endsWith(".json") ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file];
    if (!share && !isInstalled()) return download(file);
    // Over plain HTTP there is no share sheet.
    if (!navigator.canShare?.({ files })) return mayDownload() ? download(file) : giveUp("noShareSheet");
    try {
      await navigator.share({ files });
      return "shared";
    } catch (error) {
      // The sheet was closed, or it is still open from the first half of a double tap.
      if (["AbortError", "InvalidStateError"].includes(error.name)) return "kept";
      if (!isTapped) return "late";
      return mayDownload() ? download(file) : giveUp("notShared");
    }
  }

  // Gives the file in a response, under the name that the response gives it, or else `name`.
  async function fileIn(response, name) {
    const given = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))?.[1];
    const [type] = (response.headers.get("Content-Type") || "").split(";");
    return new File([await response.blob()], given || name, { type });
  }

  // Fetches the file that a link points to. Rejects if the answer is not a file.
  async function fetchFile(link) {
    const response = await fetch(link.href);
    const file = await fileIn(response, link.download);
    if (!response.ok || !file.name) throw new TypeError("The answer is not a file.");
    return file;
  }

  // In an installed app, a link to a file hands the file over instead of opening it.
  companion.on("click", "a[download], a[href*='.csv'], a[href$='.json']", async (link, event) => {
    // The phone build fetches its files in static/phone/visits.js.
    if (companion.phone || event.defaultPrevented || !isInstalled()) return;
    event.preventDefault();
    const isTapped = late.has(link);
    const file = late.get(link) || (await fetchFile(link).catch(() => null));
    late.delete(link);
    if (!file) return companion.toast(companion.words("offline"));
    if ((await handOver(file, { isTapped })) !== "late") return;
    late.set(link, file);
    companion.toast(companion.words("ready"));
  });

  return { isInstalled, handOver, fileIn };
})();
