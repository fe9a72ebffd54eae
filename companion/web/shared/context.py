"""What the running app was set up with, and what kind of request it is answering."""

from flask import Flask, current_app, request
from flask_htmx import HTMX

from companion.settings import Settings
from companion.store.database.connections import Database

htmx = HTMX()


def attach(app: Flask, settings: Settings, database: Database) -> None:
    app.extensions["settings"] = settings
    app.extensions["database"] = database
    htmx.init_app(app)


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def database() -> Database:
    found: Database = current_app.extensions["database"]
    return found


def in_the_phone() -> bool:
    """Whether the app is running inside a phone's browser, with no server. Templates have a flag of the same name."""
    return bool(current_app.config.get("IN_THE_PHONE"))


def wants_fragment() -> bool:
    """Every link and form goes through htmx, so that a lost connection keeps the page. Those want whole pages."""
    return bool(htmx) and not htmx.boosted


def wants_line() -> bool:
    """Whether a failure is told in a line of text over the page, and not on a page of its own."""
    return bool(htmx) and not (htmx.boosted and request.method == "GET")


def is_api() -> bool:
    return request.path.startswith("/api/") or request.path == "/health"
