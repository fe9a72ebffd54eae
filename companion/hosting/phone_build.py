"""Serves the phone build at `/phone/`, once `companion phone` has written it into the data folder."""

from pathlib import Path

from flask import Flask, Response, send_from_directory


def offer_phone_build(app: Flask, folder: Path) -> None:
    """Add the routes that serve `folder`, and let templates ask whether a build is there."""

    def send(name: str = "index.html") -> Response:
        return send_from_directory(folder, name)

    app.add_url_rule("/phone/", "phone_build", send)
    app.add_url_rule("/phone/<path:name>", "phone_build", send)
    app.jinja_env.globals["offers_phone_build"] = (folder / "build.json").exists
