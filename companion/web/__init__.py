"""The pages and the JSON API, with one folder and one blueprint for each feature."""

from flask import Flask

from companion.settings import Settings
from companion.web.app import build_app


def create_app(settings: Settings | None = None) -> Flask:
    """Build the app with all that a server needs. Without `settings`, read them from the environment."""
    # The phone imports this package too, and its build leaves `hosting` out.
    from companion.hosting.server import host

    settings = settings or Settings.from_environment()
    settings.prepare_folder()
    app = build_app(settings, settings.secret())
    host(app, settings)
    return app
