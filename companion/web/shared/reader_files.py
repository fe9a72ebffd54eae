"""Serves the card reader's large files: its runtime and its nets. `static/camera/download.js` fetches and unpacks them.

They are no assets, because every page needs `assets()` and these are megabytes. Each travels as plain gzipped bytes,
so it is as small from a file host that compresses nothing as it is from the server.
"""

import gzip
import json
from functools import cache
from hashlib import sha256
from typing import TypedDict

from flask import Flask, Response, abort

from companion.web.shared.addresses import local
from companion.web.shared.assets import FOR_GOOD, STATIC, asset_url

#: A phone's service worker, of any release, leaves addresses under `parts/` to the file host.
FOLDER = "parts/reader"
#: Only the phone build has this file, which holds the `listing` in place of the megabytes.
BAKED_LISTING = "camera/listing.json"
_SOURCES = {
    "wasm": "vendor/litert/litert_wasm_compat_internal.wasm.gz",
    "loader": "vendor/litert/litert_wasm_compat_internal.js.gz",
    "library": "vendor/litert/litert.js.gz",
    "finder": "camera/finder.tflite",
    "reader": "camera/reader.tflite",
    "judge": "camera/judge.tflite",
}


class Part(TypedDict):
    """Where one of the files is, and its gzipped size in bytes."""

    url: str
    size: int


class ReaderFiles(TypedDict):
    """What `companion.openReader` takes: its worker's address, the name of its cache, and the files to fetch."""

    worker: str
    cache: str
    parts: dict[str, Part]


@cache
def _packed(name: str) -> tuple[str, bytes]:
    """A file's path, which changes with its content, and its gzipped bytes."""
    source = STATIC / _SOURCES[name]
    body = source.read_bytes() if source.suffix == ".gz" else gzip.compress(source.read_bytes(), 6, mtime=0)
    # A file host may take ".gz" for an encoding, which the browser would undo before the script could.
    return f"{FOLDER}/{name}-{sha256(body).hexdigest()[:16]}.bin", body


def packed_files() -> dict[str, bytes]:
    """The gzipped bytes of every file, by its path under the app's folder."""
    return dict(map(_packed, _SOURCES))


@cache
def listing() -> dict[str, tuple[str, int]]:
    """The path and the gzipped size of every file, by its name."""
    if (baked := STATIC / BAKED_LISTING).exists():
        return {name: (path, size) for name, (path, size) in json.loads(baked.read_bytes()).items()}
    return {name: (_packed(name)[0], len(_packed(name)[1])) for name in _SOURCES}


def camera_reader() -> ReaderFiles:
    """Tell a page's script where the reader is. On a server, the first call reads and hashes the files."""
    return {
        "worker": asset_url("camera-worker.js"),
        # Two phone builds on one domain share their caches' names.
        "cache": f"reader:{local('/')}",
        "parts": {name: {"url": local(f"/{path}"), "size": size} for name, (path, size) in listing().items()},
    }


def _serve(name: str) -> Response:
    body = packed_files().get(f"{FOLDER}/{name}")
    if body is None:
        abort(404)
    return Response(body, headers=FOR_GOOD, mimetype="application/octet-stream")


def init_app(app: Flask) -> None:
    app.add_url_rule(f"/{FOLDER}/<name>", "reader_file", _serve)
    app.jinja_env.globals["camera_reader"] = camera_reader
