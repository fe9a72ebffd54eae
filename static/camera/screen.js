// Leads through the camera's screen, which takes the page's place while it is open. templates/camera/screen.html has
// its parts, one of which shows at a time. The server draws the marks and the review, so no rule of a game is here.
//
// Whatever takes time is a job. Starting one drops the job before it, whose late answers are then never heard.
companion.camera.show = (screen, opener, address, firstPhoto) => {
  const { camera, setText } = companion;
  // The live view settles once this many frames in a row have the same cards.
  const AGREEING_FRAMES = 3;
  // The least time from one frame to the next, so that a quick phone does not settle on a hand that is still moving.
  const FRAME_GAP = 400;
  // How long new buttons ignore taps, since they appear under a finger that was going for the shutter or tapping twice.
  const MOMENT = 500;

  const part = (name) => screen.querySelector(`.camera-${name}`);
  const ask = camera.serverAt(address, opener.form);
  const fill = camera.fillerOf(opener.form);
  const live = camera.liveIn(screen.querySelector("video"));
  const scrolled = scrollY;
  // Every picture that was taken, by its number: the attributes of its <image>, and the review that it was added to.
  const pictures = [];
  const removal = new MutationObserver(() => screen.isConnected || close());
  let reader = null;
  // The job that is running, and the steps of the one that stopped when the page was hidden.
  let job = null;
  let paused = null;
  let watcher = null;
  // The review as the server last wrote it.
  let review = "";
  // The review to which the next picture is added.
  let base = "";
  // The cards on which the live view last settled, as the server names them.
  let settledOn = "";
  // Whether the phone's own camera, or its list of files, is about to hide the page.
  let isAwaitingPhoto = false;

  // Gives the review as it was before its latest picture.
  const before = () => pictures[screen.querySelector("[data-shot]").dataset.shot].base;

  function showPart(name, words = "") {
    const isNew = screen.dataset.part !== name;
    screen.dataset.part = name;
    for (const each of screen.querySelectorAll("[data-in]")) each.hidden = !each.dataset.in.split(" ").includes(name);
    setText(part("trouble"), words);
    scrollTo(0, 0);
    if (isNew) screen.querySelector("h1").focus();
  }

  function closeReader() {
    reader?.close();
    reader = null;
    part("loading").hidden = true;
  }

  // Starts the reader unless it is running, and shows how much of it has been fetched.
  function openReader() {
    if (reader) return reader;
    reader = companion.openReader(JSON.parse(screen.dataset.reader), (share) => {
      part("loading").hidden = false;
      part("loading").querySelector("progress").value = share;
    });
    const done = () => part("loading").toggleAttribute("hidden", true);
    reader.ready.then(done, done);
    return reader;
  }

  function stopJob() {
    job = paused = null;
    screen.removeAttribute("aria-busy");
    live.stop();
  }

  // Runs `steps(wait)`. A step awaits `wait(promise)`, which never settles once another job has started.
  function run(steps) {
    stopJob();
    isAwaitingPhoto = false;
    const mine = { steps };
    job = mine;
    const whileMine = (settle) => (outcome) => job === mine && settle(outcome);
    const wait = (promise) => new Promise((resolve, reject) => promise.then(whileMine(resolve), whileMine(reject)));
    steps(wait).then(
      whileMine(stopJob),
      whileMine((error) => showTrouble(error, steps)),
    );
  }

  function showTrouble({ reason = "failed", words }, steps) {
    stopJob();
    closeReader();
    part("retry").onclick = () => run(steps);
    showPart(reason === "unsupported" ? reason : "trouble", words ?? screen.dataset[reason]);
    // The phone's own camera would only be opened for nothing.
    if (reason === "unsupported") camera.isUnsupported = true;
  }

  function showAnswer(html) {
    part("answer").innerHTML = html;
    review = part("answer").querySelector("[data-review]").dataset.review;
    for (const image of screen.querySelectorAll("[data-picture]")) {
      const { attributes } = pictures[image.dataset.picture];
      for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, value);
    }
    const shown = part("answer").firstElementChild;
    shown.classList.add("just-shown");
    setTimeout(() => shown.classList.remove("just-shown"), MOMENT);
    showPart("answer");
    part("answer").querySelector("h2").focus();
    htmx.trigger(screen, "screen:changed");
  }

  // Sends one of the review's taps. Until it is answered the review takes no other, which would be about the old list.
  function correct(tap, about = review) {
    run(async (wait) => {
      screen.setAttribute("aria-busy", "true");
      await wait(ask(tap, about)).then(showAnswer, ({ words }) => showPart("answer", words ?? screen.dataset.offline));
    });
  }

  // Keeps the copy of a picture that has been read, and shows the review with its cards.
  function add(copy, picture) {
    const { width, height } = picture;
    const kept = copy.then((file) => {
      const href = file ? URL.createObjectURL(file) : "";
      return pictures.push({ attributes: { href, width, height }, base }) - 1;
    });
    run(async (wait) => {
      showPart("reading");
      showAnswer(await wait(ask(`picture:${await wait(kept)}`, base, picture)));
    });
  }

  // Reads a file, or a frame that was taken from the live view.
  function readPhoto(photo) {
    run(async (wait) => {
      showPart("reading");
      const bitmap = await wait(camera.photo.decode(await wait(photo)));
      if (!bitmap) return offerPhoto(null, screen.dataset.noPicture);
      // The copy is packed while the reader works.
      const copy = camera.photo.fileOf(camera.photo.copyOf(bitmap));
      add(copy, await wait(openReader().read(bitmap)));
    });
  }

  // Shows the keys for a photo, and waits for the one that the phone's own camera or its files may be about to give.
  function offerPhoto(photo, words) {
    run(async (wait) => {
      showPart("photo", words);
      await wait(openReader().ready);
    });
    isAwaitingPhoto = Boolean(photo);
    photo?.then((file) => {
      isAwaitingPhoto = false;
      if (file && screen.isConnected) readPhoto(photo);
    });
  }

  // Marks the cards in frame after frame, until enough frames agree on any cards but those that are `passedOver`.
  function aim(passedOver = "") {
    const withoutCamera = () => {
      camera.isLive = false;
      offerPhoto(null, screen.dataset.noCamera);
    };
    run(async (wait) => {
      part("marks").replaceChildren();
      part("shutter").disabled = true;
      showPart("live");
      const { ready } = openReader();
      const isPlaying = live.start(withoutCamera).then(
        () => true,
        () => false,
      );
      // A reader that fails is not left waiting for the player's answer about the camera.
      if (!(await wait(Promise.race([isPlaying, ready.then(() => isPlaying)])))) return withoutCamera();
      part("shutter").disabled = false;
      await wait(ready);
      for (let [last, agreeing] = ["", 0]; ; ) {
        const gap = new Promise((resolve) => setTimeout(resolve, FRAME_GAP));
        const frame = await wait(live.frame());
        const canvas = camera.photo.copyOf(frame);
        const picture = await wait(openReader().read(frame));
        part("marks").innerHTML = await wait(ask("aim", "", picture));
        const { seen } = part("marks").firstElementChild.dataset;
        [last, agreeing] = [seen, seen === last ? agreeing + 1 : 1];
        if (seen && agreeing >= AGREEING_FRAMES && seen !== passedOver) {
          settledOn = seen;
          return add(camera.photo.fileOf(canvas), picture);
        }
        camera.photo.release(canvas);
        await wait(gap);
      }
    });
  }

  // Takes a picture whose cards are added to `earlier`, a review.
  function takePicture(earlier, passedOver) {
    base = earlier;
    if (camera.isLive) aim(passedOver);
    else offerPhoto(camera.askForPhoto(true));
  }

  function close() {
    stopJob();
    closeReader();
    removal.disconnect();
    watcher?.destroy();
    for (const [type, listener] of Object.entries(listeners)) removeEventListener(type, listener);
    for (const { attributes } of pictures) URL.revokeObjectURL(attributes.href);
    if (!screen.isConnected) return;
    screen.remove();
    scrollTo(0, scrolled);
    // The key that was tapped may have made way for the cards, or been drawn again.
    [...document.querySelectorAll("[data-camera]")].find((key) => key.offsetParent)?.focus({ preventScroll: true });
  }

  // Goes back to the review from whatever it led to, and from the review to the keys.
  function back() {
    stopJob();
    if (review && screen.dataset.part !== "answer") return showPart("answer");
    if (screen.querySelector(".camera-one")) return correct("show");
    // A question about a further picture is left by doing without that picture.
    if (!screen.querySelector(".camera-choice") || !before()) return close();
    correct("show", before());
  }

  // Makes Android's Back a step back in this screen, where the browser allows it. Otherwise it would leave the page.
  function watchSystemBack() {
    if (!window.CloseWatcher || !screen.isConnected) return;
    watcher = new CloseWatcher();
    watcher.onclose = () => {
      back();
      watchSystemBack();
    };
  }

  function use({ dataset }) {
    if (!fill(JSON.parse(dataset.fields))) return showPart("answer", screen.dataset.gone);
    close();
    const spoken = document.querySelector("[data-spoken]");
    if (spoken) spoken.textContent = dataset.said;
  }

  // Gives the camera and the reader's memory back while the page is hidden, and starts the job again afterwards. The
  // phone's own camera hides the page too, but then the reader is loading for its photo.
  function pauseOrResume() {
    if (!document.hidden) {
      isAwaitingPhoto = false;
      if (paused) run(paused);
    } else if (!isAwaitingPhoto) {
      const steps = job?.steps;
      stopJob();
      closeReader();
      paused = steps;
    }
  }

  const actions = {
    back,
    close,
    use,
    again: () => takePicture(before()),
    // The phone has yet to be turned away from the cards of the last picture.
    more: () => takePicture(review, settledOn),
    photo: () => offerPhoto(camera.askForPhoto(true)),
    file: () => offerPhoto(camera.askForPhoto(false)),
    shutter: () => readPhoto(live.still()),
  };
  const listeners = {
    keydown: (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      back();
    },
    popstate: close,
    pagehide: close,
    visibilitychange: pauseOrResume,
  };

  screen.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-do], [data-tap]");
    if (!key || (screen.hasAttribute("aria-busy") && key.closest(".camera-answer"))) return;
    if (key.dataset.do) actions[key.dataset.do](key);
    else correct(key.dataset.tap);
  });
  for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener);
  document.body.prepend(screen);
  watchSystemBack();
  removal.observe(document.body, { childList: true });
  scrollTo(0, 0);
  if (camera.isLive) aim();
  else offerPhoto(firstPhoto);
};
