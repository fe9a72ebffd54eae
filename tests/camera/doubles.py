"""Stands in for the card reader and the phone's camera in a page, and taps the camera's screen as a player does."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.camera.pictures import picture
from tests.support import table

SCENES = Path(__file__).parent / "scenes"
#: How long the real reader may take to load and to read on a busy machine, in milliseconds.
SLOW = 90_000

#: The reader gives each of `double.pictures` in turn, and the last for ever. A text is the reason for a failure.
#: While `double.isHeld`, its answers wait in `double.held`. The camera is a canvas, with `double.tracks`.
_DOUBLES = """(isLive) => {
  window.double = { pictures: [], sizes: [], readers: 0, tracks: [], held: [] };
  const failure = (reason) => Promise.reject(Object.assign(new Error(reason), { reason }));
  const openReader = (_files, onProgress) => {
    double.readers++;
    double.onProgress = onProgress;
    const ready = double.fails ? failure(double.fails) : double.ready ?? Promise.resolve();
    async function read({ width, height }) {
      await ready;
      double.sizes.push([width, height]);
      const next = double.pictures.length > 1 ? double.pictures.shift() : double.pictures[0];
      if (double.isHeld) await new Promise((resolve) => double.held.push(resolve));
      return typeof next === "string" ? failure(next) : next;
    }
    return { ready, read, close: () => double.readers-- };
  };
  Object.defineProperty(companion, "openReader", { get: () => openReader, set() {} });
  async function getUserMedia() {
    await double.permission?.();
    const canvas = document.createElement("canvas");
    const stream = canvas.captureStream();
    canvas.getContext("2d").fillRect(0, 0, 300, 150);
    double.tracks.push(...stream.getTracks());
    return stream;
  }
  if (isLive) Object.defineProperty(navigator, "mediaDevices", { value: { getUserMedia } });
  companion.camera.isLive = isLive;
}"""


def with_doubles(page, *, live=False):
    page.evaluate(_DOUBLES, live)
    return page


def will_see(page, *texts):
    """Have the reader find these cards in the next pictures."""
    page.evaluate("(pictures) => { double.pictures = pictures }", [picture(text) for text in texts])


def jpeg(size=(1600, 1200), **options):
    Image.new("RGB", size, "darkgreen").save(file := BytesIO(), "JPEG", **options)
    return {"name": "cards.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def photograph(page, text=None, *, by="Camera", file=None):
    """Tap a key that opens the phone's own camera, and take a photo in which the reader finds these cards."""
    if text is not None:
        will_see(page, text)
    with page.expect_file_chooser() as opened:
        key(page, by).tap()
    opened.value.set_files(file or jpeg())
    return opened.value.element


def expect_headline(page, text, **options):
    expect(page.locator(".camera-answer h2:visible")).to_have_text(text, **options)


def expect_nothing_running(page):
    page.wait_for_function("() => !double.readers && double.tracks.every((track) => track.readyState === 'ended')")


def at_brunos_hand(page, game, *, live=False):
    table.closed(with_doubles(table.open_sheet(page, game), live=live), "Anna")
    return page


def use(page):
    page.locator("[data-do=use]").tap()
