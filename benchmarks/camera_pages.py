"""Times the camera's screen in Chromium, from a photo's being chosen to its list of cards.

Run: python -m benchmarks.camera_pages [PHOTO ...]

Each photo is read as it is and enlarged to 12 megapixels, in the served app and in the phone build, at full speed and
slowed as in `benchmarks.phone`. The reader is loaded. The photo is a drawn hand of 13 unless others are given.
"""

import sys
import tempfile
from io import BytesIO
from pathlib import Path
from statistics import median

from PIL import Image, ImageOps

from benchmarks.phone import slowed
from companion.phone.build.site import build_site
from companion.settings import Settings
from companion.web import create_app
from tests.camera.doubles import SCENES, photograph
from tests.support.browser import Phones, chromium, serving
from tests.support.phone_site import file_host, launched_without_games

TAKES = 5
START_CLOCK = """() => {
  window.took = new Promise((done) => addEventListener("change", ({ timeStamp }) => {
    document.addEventListener("screen:changed", () => done(performance.now() - timeStamp), { once: true });
  }, { capture: true, once: true }));
}"""


def files_of(photo: Path) -> dict[str, dict]:
    image, large = Image.open(photo), BytesIO()
    ImageOps.contain(image, (4000, 4000)).save(large, "JPEG", quality=92)
    sizes = {f"{image.width}×{image.height}": photo.read_bytes(), "4000 wide": large.getvalue()}
    return {size: {"name": photo.name, "mimeType": "image/jpeg", "buffer": data} for size, data in sizes.items()}


def milliseconds(page, file: dict, slowdown: int) -> float:
    page.evaluate(START_CLOCK)
    with slowed(page, slowdown):
        photograph(page, by="Take again", file=file)
        return page.evaluate("took")


def report(where: str, page, photos: list[Path]) -> None:
    page.goto("referee?game=scala40&ask=hand")
    page.wait_for_selector("[data-camera]")
    page.evaluate("companion.camera.isLive = false")
    photograph(page, file=SCENES / "empty.jpg")
    for photo in photos:
        for size, file in files_of(photo).items():
            times = (median(milliseconds(page, file, slowdown) for _ in range(TAKES)) for slowdown in (1, 4))
            print(f"| {where}, {photo.name}, {size} |", *(f"{each:.0f} |" for each in times))


def main() -> None:
    photos = [Path(name) for name in sys.argv[1:]] or [SCENES / "hand13.jpg"]
    print("| Photo | ms | Slowed, ms |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        with serving(create_app(Settings(folder))) as port, Phones(browser, f"http://127.0.0.1:{port}/") as phones:
            report("Served", phones.open(), photos)
        build_site(folder / "site")
        with (
            file_host(folder / "site", folder / "www") as host,
            Phones(browser, host.address) as phones,
            launched_without_games(phones.open().context, host) as page,
        ):
            host.start()
            report("Phone build", page, photos)


if __name__ == "__main__":
    main()
