"""What lets the app be installed and read without a connection. Browsers allow that only over HTTPS."""

from flask import Blueprint, Response, jsonify, render_template, url_for

from companion.rules.games import GAMES
from companion.web.assets import asset_url, assets
from companion.web.languages import _

blueprint = Blueprint("offline", __name__)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name=_("Scopa and Scala 40"),
        short_name="Scopa · 40",
        start_url="/",
        display="standalone",
        background_color="#17543f",
        theme_color="#17543f",
        icons=[
            {
                "src": asset_url(f"icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/worker.js")
def worker() -> Response:
    pages = ["/offline", url_for("rulebook.start"), *(url_for("rulebook.book", game=name) for name in GAMES)]
    files = [asset_url(name) for name in assets() if not name.endswith(".png")]
    return Response(render_template("worker.js", pages=pages, files=files), mimetype="text/javascript")


@blueprint.get("/offline")
def notice() -> str:
    return render_template("offline.html")
