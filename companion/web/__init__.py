"""The pages and the API."""

from datetime import timedelta

from flask import Flask
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.discovery import modules_of
from companion.settings import ROOT, Settings
from companion.store.database import Database
from companion.store.migrate import migrate
from companion.web import assets, context, errors, headers, languages, rates, templating
from companion.web.api.operation import api_blueprint
from companion.web.cookies import LastingSession

#: A route that takes a file raises this for itself, with `request.max_content_length`.
LARGEST_BODY = 64 * 1024


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    settings.prepare_folder()
    database = Database(settings.database)
    migrate(database)

    app = Flask(
        "companion", template_folder=ROOT / "templates", static_folder=None, instance_path=str(settings.data_dir)
    )
    app.config.update(
        SECRET_KEY=settings.secret(),
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        # A form stays good for as long as its page is open, and polls never rewrite the cookie.
        WTF_CSRF_TIME_LIMIT=None,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        SESSION_REFRESH_EACH_REQUEST=False,
        SESSION_COOKIE_NAME="companion_session",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    app.session_interface = LastingSession()
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1, x_host=1)  # type: ignore[method-assign]
    context.attach(app, settings, database)
    for part in (languages, assets, templating, headers, errors, rates):
        part.init_app(app)

    modules_of("companion.web.wording")
    api = api_blueprint()
    CSRFProtect(app).exempt(api)
    app.register_blueprint(api)
    for module in modules_of("companion.web.pages"):
        app.register_blueprint(module.blueprint)
    return app
