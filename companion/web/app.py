"""The app with nothing of a server: no rates, security headers, compression, proxies or secret file."""

from datetime import timedelta

from flask import Flask

from companion.settings import ROOT, Settings
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from companion.web import routes
from companion.web.lazy import RuleBuiltOnUse
from companion.web.shared import assets, context, errors, languages, sizes, templating
from companion.web.shared.cookies import LastingSession


def build_app(settings: Settings, secret: str) -> Flask:
    """`secret` signs the forms. The data folder must exist."""
    database = Database(settings.database)
    migrate(database)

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
    app.url_rule_class = RuleBuiltOnUse
    app.jinja_environment = templating.Templates
    app.session_interface = LastingSession()
    context.attach(app, settings, database)
    for part in (languages, assets, templating, errors, sizes, routes):
        part.init_app(app)
    return app
