"""Opens the card reader in a page through `companion.openReader`, without the camera's screen."""

from companion.web.shared.assets import asset_url
from companion.web.shared.reader_files import camera_reader

#: The most that the runtime and the nets may weigh on the wire, in bytes.
BUDGET = 5_500_000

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
#: Gives the corners of a photo whose file is given in base64.
READ_PHOTO = """async (text) => {
  const file = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return reader.read(await createImageBitmap(file));
}"""
KEPT = """async (name) => (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname).sort()"""


def addresses(app, folder=""):
    """The address of `camera.js` and what `camera_reader()` gives, for an app that lives in `folder`."""
    with app.test_request_context(base_url=f"http://localhost{folder}"):
        return [asset_url("camera.js"), camera_reader()]


def urls_in(files):
    return sorted(part["url"] for part in files["parts"].values())
