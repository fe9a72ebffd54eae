// Opens the camera's screen. Its markup, script and styles (static/camera/) are fetched at the first tap on Camera.
companion.camera = (() => {
  // The screen's script changes the two flags when the camera is refused, or the reader cannot run.
  const isLive = Boolean(navigator.mediaDevices?.getUserMedia);
  const camera = { isLive, isUnsupported: !window.WebAssembly, askForPhoto };
  const loads = new Map();
  // The Camera key whose screen is on its way.
  let tapped = null;
  let input = null;

  // Opens the phone's own camera, or its files, which only a tap may do. The promise stays open if none is chosen.
  function askForPhoto(isNew) {
    input?.remove();
    input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", hidden: true });
    if (isNew) input.setAttribute("capture", "environment");
    // An iPhone forgets an input that is not in the page.
    document.documentElement.append(input);
    input.click();
    return new Promise((resolve) => {
      input.onchange = ({ target }) => {
        target.remove();
        resolve(target.files[0]);
      };
    });
  }

  // Adds a script or a style sheet to the page, once, and gives whether it came.
  function load(url, tag, properties) {
    const add = (resolve) => {
      const element = document.head.appendChild(Object.assign(document.createElement(tag), properties));
      element.onload = () => resolve(true);
      element.onerror = () => {
        loads.delete(url);
        resolve(false);
      };
    };
    if (!loads.has(url)) loads.set(url, new Promise(add));
    return loads.get(url);
  }

  // Fetches and shows the screen. Gives false if there was no answer.
  async function open(key, photo) {
    const address = key.closest("[data-camera-at]").dataset.cameraAt;
    tapped = key;
    key.setAttribute("aria-busy", "true");
    const { status, page } = await companion.fetchPage(address);
    // The game is gone, or this phone's link no longer scores it. The page's own address says which.
    if (status === 403 || status === 404) location.reload();
    const screen = page?.querySelector(".camera");
    const { script: src, styles: href } = screen?.dataset ?? {};
    const parts = screen ? [load(src, "script", { src }), load(href, "link", { rel: "stylesheet", href })] : [false];
    const hasCome = (await Promise.all(parts)).every(Boolean);
    key.removeAttribute("aria-busy");
    if (tapped !== key || !key.isConnected) return true;
    companion.toast(hasCome ? "" : companion.words("offline"));
    if (hasCome) camera.show(screen, key, address, photo);
    return hasCome;
  }

  companion.on("click", "a, button, label", async (key) => {
    if (key.hasAttribute("aria-busy")) return;
    // Someone who taps another key has gone on without the camera.
    tapped = null;
    if (!key.hasAttribute("data-camera")) return;
    const photo = camera.isLive || camera.isUnsupported ? null : askForPhoto(true);
    // The phone's camera hides the toast, and the connection may be back by the time that the photo is taken.
    if (!(await open(key, photo)) && (await photo)) open(key, photo);
  });

  return camera;
})();
