"""Builds the Flask app from its features. A server adds rates, security headers and compression in `create_app`."""

from datetime import timedelta

from flask import Flask
from flask_wtf import CSRFProtect

from companion.actions.upgrading import upgrade
from companion.settings import ROOT, Settings
from companion.store.database.connections import Database
from companion.web import (
    camera,
    circles,
    error_handlers,
    games,
    home,
    learn,
    records,
    referee,
    rulebook,
    score,
    sheet,
    tournaments,
    transfer,
)
from companion.web.api.blueprint import api_blueprint
from companion.web.api.openapi import with_description
from companion.web.shared import assets, context, languages, reader_files, sizes, templating
from companion.web.shared.cookies import LastingSession

#: Every route of the API, in the order that its OpenAPI description lists them.
OPERATIONS = with_description(
    [
        *rulebook.api.routes,
        *sheet.api.routes,
        *records.api.routes,
        *tournaments.api.routes,
        *transfer.api.routes,
        *transfer.sync_api.routes,
        *games.API_ROUTES,
    ]
)


def build_app(settings: Settings, secret: str) -> Flask:
    """Migrate the database and build the app. `secret` signs the session and the forms. The data folder must exist."""
    database = Database(settings.database)
    upgrade(database)

    app = Flask(
        "companion", template_folder=ROOT / "templates", static_folder=None, instance_path=str(settings.data_dir)
    )
    app.config.update(
        SECRET_KEY=secret,
        # A form stays good for as long as its page is open, and polls never rewrite the cookie.
        WTF_CSRF_TIME_LIMIT=None,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_REFRESH_EACH_REQUEST=False,
        SESSION_COOKIE_NAME="companion_session",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    app.session_interface = LastingSession()
    context.attach(app, settings, database)
    languages.init_app(app)
    assets.init_app(app)
    reader_files.init_app(app)
    templating.init_app(app)
    error_handlers.init_app(app)
    sizes.init_app(app)

    for feature in (home, circles, sheet, referee, camera, rulebook, learn, records, tournaments, transfer, score):
        app.register_blueprint(feature.bp)
    # The API reads no cookie, so another site cannot make a request in a player's name.
    app.register_blueprint(CSRFProtect(app).exempt(api_blueprint(OPERATIONS)))
    return app
