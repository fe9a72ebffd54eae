"""Writes the site: a few plain files that install the app, and the app itself in parts that are named by their hash."""

import gzip
import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

from jinja2 import Template
from markupsafe import Markup
from platformdirs import user_cache_path

from companion.phone.build import baking, contents, pins, sources
from companion.phone.build.contents import Files
from companion.phone.build.packs import write_files
from companion.phone.build.pins import CannotBuild
from companion.settings import ROOT
from companion.web.home.offline import described
from companion.web.shared import reader_files
from companion.web.shared.assets import STATIC, assets
from companion.web.shared.preferences import LANGUAGES

#: The size of a part before compression. A download that is cut short goes on from the last whole part.
PART = 512 * 1024
_PHONE = STATIC / "phone"
_PAGE_SCRIPTS = ("builds.js", "page.js", "cut_off.js", "visits.js", "updates.js", "home.js", "install.js", "sync.js")


class ListedFile(TypedDict):
    """One file in `build.json`: its SHA-256, and the SHA-256 and size of each of its parts."""

    hash: str
    parts: list[tuple[str, int]]


Listing = dict[str, ListedFile]


def default_cache() -> Path:
    """The folder that keeps Pyodide, the wheels and the compiled libraries between builds."""
    return user_cache_path("card-companion", appauthor=False) / "phone"


def build_site(folder: Path, cache: Path | None = None, say: Callable[[str], None] = lambda _line: None) -> int:
    """Write the site into `folder`, and return the size of a first download in bytes. `say` is told of slow steps."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "parts").is_dir():
        raise CannotBuild(f"{folder} holds other files. Choose an empty folder, or one with an earlier build.")
    sources.node_tool("node")
    cache = cache or default_cache()
    cache.mkdir(parents=True, exist_ok=True)
    wheels = sources.wheel_files(cache, pins.wheels())
    with TemporaryDirectory(dir=cache) as work:
        files = baking.bake(sources.runtime(cache), wheels, Path(work), cache, say)
    first_words = {code: Markup(files.pop(f"first-{code}.html").decode()) for code in LANGUAGES}
    plain = _plain_files(first_words)
    terms = "\n\n".join(f"{'=' * 79}\n{name}\n{'=' * 79}\n{text}" for name, text in contents.licences(wheels))
    files |= _scripts_and_art()
    # The host gives the score's page to a phone without the app. One with the app has it in the build.
    score_page = {f"parts/{name}": files[name] for name in ("score.html", "score.css", "score.js")}
    write_files(folder, plain | score_page | {"licences.txt": terms.encode()})
    write_reader(folder)
    publish(folder, write_parts(folder, files))
    parts_size = sum(part.stat().st_size for part in (folder / "parts").glob("*.bin"))
    return parts_size + sum(len(gzip.compress(data)) for data in plain.values())


def write_reader(folder: Path) -> None:
    """Write the card reader in place of any earlier one. It is in no build, so only the camera's users fetch it."""
    files = reader_files.packed_files()
    write_files(folder, files)
    for earlier in set((folder / reader_files.FOLDER).iterdir()) - {folder / path for path in files}:
        earlier.unlink()


def write_parts(folder: Path, files: Files) -> Listing:
    """Write each file as gzipped parts that are named by their hash, and return what `build.json` says of them."""
    listing: Listing = {}
    for name, data in files.items():
        packed = [gzip.compress(data[start : start + PART], mtime=0) for start in range(0, len(data), PART)]
        parts = [(sha256(part).hexdigest(), part) for part in packed]
        write_files(folder, {f"parts/{digest}.bin": part for digest, part in parts})
        listing[name] = {"hash": sha256(data).hexdigest(), "parts": [(digest, len(part)) for digest, part in parts]}
    return listing


def publish(folder: Path, listing: Listing) -> None:
    """Name the listed files as the site's build, and delete the parts of any earlier one.

    `build.json` is replaced in one step after the parts are written, so a host never names a part that it lacks.
    """
    build_id = sha256(json.dumps(listing).encode()).hexdigest()[:16]
    (folder / "build.new").write_text(json.dumps({"id": build_id, "files": listing}))
    (folder / "build.new").replace(folder / "build.json")
    in_use = {digest for file in listing.values() for digest, _size in file["parts"]}
    for part in (folder / "parts").glob("*.bin"):
        if part.stem not in in_use:
            part.unlink()


def _joined(*names: str) -> bytes:
    return b"\n".join((_PHONE / name).read_bytes() for name in names)


def _scripts_and_art() -> Files:
    """The scripts, styles and pictures of a build, which the service worker gives out."""
    return {
        **{name: asset.body for name, asset in assets().items()},
        **{file.name: file.read_bytes() for file in sorted(_PHONE.glob("*.mjs"))},
        "phone.js": _joined(*_PAGE_SCRIPTS),
        "score.js": assets()["score.js"].body + _joined("builds.js", "score.js"),
        "early.js": _joined("early.js"),
        "phone.css": _joined("phone.css"),
    }


def _plain_files(first_words: dict[str, Markup]) -> Files:
    """The files that a browser gets from the host itself, before it has the app."""
    page = Template((ROOT / "templates/phone/first.html").read_text("utf-8"), autoescape=True)
    icons = {name: assets()[name].body for name in ("icon.svg", "icon-192.png", "icon-512.png")}
    return {
        "index.html": page.render(words=first_words).encode(),
        "404.html": _joined("404.html"),
        "first.js": _joined("builds.js", "first.js"),
        "first.css": (STATIC / "css/base.css").read_bytes() + _joined("phone.css"),
        "service.js": _joined("builds.js", "service.js"),
        # With no `id`, browsers know the app by its start address. A relative id would be read from the domain's root.
        "manifest.webmanifest": json.dumps(described("./?resume", str) | {"scope": "./"}).encode(),
        **icons,
    }
