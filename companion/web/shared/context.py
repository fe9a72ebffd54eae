"""Gives views the app's settings and database, and tells what kind of request is being answered."""

from flask import Flask, current_app, request
from flask_htmx import HTMX

from companion.settings import Settings
from companion.store.database.connections import Database

htmx = HTMX()


def attach(app: Flask, settings: Settings, database: Database) -> None:
    """Keep the settings and the database on the app, where `settings()` and `database()` find them."""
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
    """Whether htmx asks for a part of a page.

    Ordinary links and forms go through htmx too, so that a lost connection keeps the page, but they want whole pages.
    """
    return bool(htmx) and not htmx.boosted


def wants_line() -> bool:
    """Whether a failure should be one line of text shown over the current page, and not a page of its own."""
    return bool(htmx) and not (htmx.boosted and request.method == "GET")


def is_api() -> bool:
    """Whether the request comes from a program, which is answered in JSON and has no cookies to read."""
    return request.path.startswith("/api/") or request.path == "/health"
