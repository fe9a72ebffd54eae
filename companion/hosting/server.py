"""Adds everything in this package to an app. `create_app` calls `host`."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.hosting.compression import compress
from companion.hosting.database_watch import watch_file
from companion.hosting.headers import add_headers
from companion.hosting.housekeeping import Housekeeper
from companion.hosting.phone_build import offer_phone_build
from companion.hosting.quotas import Quotas
from companion.hosting.rates import Limiter
from companion.hosting.turns import Turns
from companion.settings import Settings
from companion.store.database.partial_copies import clear_drafts


def host(app: Flask, settings: Settings) -> None:
    """Make `app` fit to face a network: guard and back up its database, limit its use, and add headers and gzip."""
    watch_file(app.extensions["database"])
    for folder in (settings.data_dir, settings.data_dir / "backups"):
        clear_drafts(folder)
    Housekeeper(app.extensions["database"]).init_app(app)
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1, x_host=1)  # type: ignore[method-assign]
    if settings.rate_limit:
        app.extensions["limiter"] = Limiter()
        Turns().init_app(app)
    app.extensions["database"].room = Quotas(app.extensions["database"], settings, app.extensions.get("limiter"))
    offer_phone_build(app, settings.data_dir / "phone")
    app.after_request(add_headers)
    app.after_request(compress)
