"""Serves what lets the app be installed and read without a connection. Browsers allow that only over HTTPS."""

from collections.abc import Callable

from flask import Response, jsonify, render_template, url_for

from companion.rules.games import GAMES
from companion.web.home.blueprint import bp
from companion.web.shared.assets import asset_url, assets
from companion.web.shared.games.parts import parts_of
from companion.web.shared.games.titles import app_title


def described(start: str, address_of: Callable[[str], str]) -> dict[str, object]:
    """The contents of the web app manifest. `start` is the first page, and `address_of` gives an icon's address."""
    return {
        "name": app_title(),
        "short_name": "Scopa · 40",
        "start_url": start,
        "display": "standalone",
        "background_color": "#17543f",
        "theme_color": "#17543f",
        "icons": [
            {
                "src": address_of(f"icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    }


@bp.get("/manifest.webmanifest")
def manifest() -> Response:
    """Serve the manifest, with which a phone puts the app on its home screen."""
    response = jsonify(described("/", asset_url))
    response.mimetype = "application/manifest+json"
    return response


@bp.get("/worker.js")
def worker() -> Response:
    """Serve the service worker, with the list of pages and files that it keeps for offline use."""
    pages = [
        "/offline",
        url_for("rulebook.start"),
        *(url_for("rulebook.book", game=name) for name in GAMES if parts_of(name).has_referee),
    ]
    # The camera needs the server to make sense of a picture, so it is of no use offline.
    files = [asset_url(name) for name in assets() if not name.endswith(".png") and not name.startswith("camera")]
    return Response(render_template("home/worker.js", pages=pages, files=files), mimetype="text/javascript")


@bp.get("/offline")
def offline_notice() -> str:
    """Show the page that the service worker falls back on when there is no connection."""
    return render_template("home/offline.html")
