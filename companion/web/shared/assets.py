"""Serves the bundled scripts, the bundled styles and the drawings, each at an address that changes with its content.

There is no build step. The bundles are joined and minified when they are first asked for.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256

from flask import Flask, Response, abort

from companion.settings import ROOT
from companion.web.shared.addresses import local

STATIC = ROOT / "static"
#: The headers of a file whose address changes with its content.
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}
_ART_TYPES = {".svg": "image/svg+xml", ".png": "image/png"}
_CAMERA_WORKER = ("camera/download.js", "camera/pixels.js", "camera/corners.js", "camera/worker.js")


@dataclass(frozen=True)
class Asset:
    """A file that pages load. `join` makes its body from the source files."""

    mimetype: str
    sources: tuple[bytes, ...]
    join: Callable[[Iterable[bytes]], bytes] = b"".join

    @cached_property
    def digest(self) -> str:
        """A hash of the sources, so that a page can name the asset without waiting for it to be minified."""
        return sha256(b"".join(self.sources)).hexdigest()[:10]

    @cached_property
    def body(self) -> bytes:
        return self.join(self.sources)


def _minified_styles(sources: Iterable[bytes]) -> bytes:
    # The app in a phone has no minifier. It only names the assets, which the build has made already.
    from rcssmin import cssmin

    return b"".join(map(cssmin, sources))


def _minified_scripts(sources: Iterable[bytes]) -> bytes:
    from rjsmin import jsmin

    # The semicolon keeps one file's "use strict" from applying to all the files that follow it.
    return b"".join(b";" + jsmin(source) + b"\n" for source in sources)


def _read(*patterns: str) -> tuple[bytes, ...]:
    """Read the static files that match each pattern in turn, in order of name."""
    return tuple(file.read_bytes() for pattern in patterns for file in sorted(STATIC.glob(pattern), key=str))


@cache
def assets() -> dict[str, Asset]:
    """Every asset, by name. In a bundle, the `base` files sort first and each game's own files come last."""
    art = (file for file in sorted((STATIC / "art").iterdir()) if file.suffix in _ART_TYPES)
    return {
        "app.css": Asset("text/css", _read("css/*.css", "games/*/*.css"), _minified_styles),
        "app.js": Asset("text/javascript", _read("js/*.js", "games/*/*.js"), _minified_scripts),
        # The page that a score's link opens loads these two and nothing else of the app.
        "score.css": Asset("text/css", _read("css/base.css", "css/base_controls.css", "score/*.css"), _minified_styles),
        "score.js": Asset("text/javascript", _read("score/reading.js", "score/page.js"), _minified_scripts),
        # These three are loaded at the camera's first use. `reader_files.py` serves the reader's runtime and nets.
        "camera.css": Asset("text/css", _read("camera/*.css"), _minified_styles),
        "camera.js": Asset("text/javascript", _read("camera/reader.js", "camera/screen*.js"), _minified_scripts),
        "camera-worker.js": Asset("text/javascript", _read(*_CAMERA_WORKER), _minified_scripts),
        # htmx and its extension for morphing come minified.
        "vendor.js": Asset("text/javascript", _read("vendor/*.js"), b"\n".join),
        **{file.name: Asset(_ART_TYPES[file.suffix], (file.read_bytes(),)) for file in art},
    }


def asset_url(name: str) -> str:
    return local(f"/assets/{assets()[name].digest}/{name}")


def _serve(digest: str, name: str) -> Response:
    asset = assets().get(name)
    if asset is None or digest != asset.digest:
        abort(404)
    return Response(asset.body, headers=FOR_GOOD, mimetype=asset.mimetype)


def init_app(app: Flask) -> None:
    app.add_url_rule("/assets/<digest>/<name>", "asset", _serve)
