"""Opens the card reader in a page through `companion.openReader`, without the camera's screen."""

from base64 import b64encode

from pydantic import TypeAdapter

from companion.camera.cards import cards_in
from companion.camera.picture import Picture
from companion.web.shared.assets import asset_url
from companion.web.shared.reader_files import camera_reader

#: The most that the runtime and the nets may weigh on the wire, in bytes.
BUDGET = 5_500_000
_PICTURE = TypeAdapter(Picture)

#: Leaves the reader in `reader`, its progress in `heard`, and `outcome`, which turns a failure into its reason.
OPEN = """async ([script, files]) => {
  if (!companion.openReader) {
    const loading = Object.assign(document.createElement("script"), { src: script });
    await new Promise((done) => (document.head.appendChild(loading).onload = done));
  }
  window.heard = [];
  window.picture = (width, height) => createImageBitmap(new ImageData(width, height));
  window.outcome = (promise) => promise.then((answer) => answer?.width ?? "ready", (error) => error.reason);
  window.reader = companion.openReader(files, (share) => heard.push(share));
}"""
#: Gives the width of a picture that was read, or the reason for a failure.
READ = "picture(64, 48).then((bitmap) => outcome(reader.read(bitmap)))"
KEPT = """async (name) => (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname).sort()"""


def addresses(app, folder=""):
    """The address of `camera.js` and what `camera_reader()` gives, for an app that lives in `folder`."""
    with app.test_request_context(base_url=f"http://localhost{folder}"):
        return [asset_url("camera.js"), camera_reader()]


def hand_over(page, photo):
    """Put a photo's file in the page, for `sighting_in`. It is a step apart so that a benchmark need not time it."""
    keep = "text => { window.photo = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]); }"
    page.evaluate(keep, b64encode(photo.read_bytes()).decode())


def sighting_in(page):
    """Read the photo that was handed over."""
    corners = page.evaluate("async () => JSON.stringify(await reader.read(await createImageBitmap(photo)))")
    return cards_in(_PICTURE.validate_json(corners))


def urls_in(files):
    return sorted(part["url"] for part in files["parts"].values())
