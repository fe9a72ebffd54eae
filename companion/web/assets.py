"""Scripts and styles go out as one file each, compressed, at an address that changes with their content."""

import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, request

from companion.settings import ROOT

STATIC = ROOT / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}


@dataclass(frozen=True)
class Asset:
    body: bytes
    compressed: bytes
    digest: str

    @classmethod
    def of(cls, files: Iterable[Path]) -> "Asset":
        body = b"\n".join(file.read_bytes() for file in files)
        return cls(body, gzip.compress(body, mtime=0), sha256(body).hexdigest()[:10])


def _base_first(folder: str) -> list[Path]:
    return sorted((STATIC / folder).glob(f"*.{folder}"), key=lambda file: (not file.stem.startswith("base"), file.stem))


@cache
def assets() -> dict[str, Asset]:
    return {
        "app.css": Asset.of(_base_first("css")),
        "app.js": Asset.of([STATIC / "vendor" / "htmx.min.js", *_base_first("js")]),
    } | {file.name: Asset.of([file]) for file in (STATIC / "art").iterdir() if file.suffix in _TYPES}


def asset_url(name: str) -> str:
    return f"/assets/{assets()[name].digest}/{name}"


def _serve(digest: str, name: str) -> Response:
    asset = assets().get(name) or abort(404)
    squeeze = request.accept_encodings["gzip"] > 0
    response = Response(asset.compressed if squeeze else asset.body, mimetype=_TYPES[Path(name).suffix])
    if squeeze:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    # A page left open across an upgrade asks by the old address, and gets today's file.
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if digest == asset.digest else "no-cache"
    return response


def init_app(app: Flask) -> None:
    app.add_url_rule("/assets/<digest>/<name>", "asset", _serve)
