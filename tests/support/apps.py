"""Builds a new app for each test without doing again what is the same for every app.

Compiling the routes and templates and migrating an empty database take far longer than most tests. The results never
change, so each process keeps them. Everything that a test can change (the app, its database, its rate limits) is new.
"""

from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy import event
from werkzeug.routing import Map

from companion.settings import Settings
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from companion.web import create_app


def new_app(settings, build=create_app):
    """Return `build(settings)` in testing mode. A data folder with no database is given an empty one."""
    file = Path(settings.sqlite.database)
    if not settings.database_url and not file.exists():
        settings.prepare_folder()
        file.write_bytes(_empty_database())
    with patch.object(Flask, "url_map_class", _ListedRoutes):
        app = build(settings)
    app.url_map = app.url_map.compiled()
    app.jinja_env.bytecode_cache = _COMPILED_TEMPLATES
    app.testing = True
    if not settings.database_url:
        event.listen(app.extensions["database"].engine, "checkout", _never_wait_for_the_disk)
    return app


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        url = Settings(Path(folder)).sqlite
        with closing(Database(url)) as database:
            migrate(database)
        return Path(url.database).read_bytes()


def _never_wait_for_the_disk(connection, record, _proxy):
    """Turn off SQLite's syncing, since no test cuts the power. A test that kills a server runs `companion serve`."""
    if not record.info.get("hurried"):
        connection.execute("PRAGMA synchronous = OFF")
        record.info["hurried"] = True


class _ListedRoutes(Map):
    """Lists an app's routes while it is built, so that apps with the same routes can share one compiled map."""

    def __init__(self, **options):
        super().__init__(**options)
        self.listed = []

    def add(self, rulefactory):
        self.listed.append(rulefactory)

    def compiled(self):
        routes = tuple((rule.rule, rule.endpoint, frozenset(rule.methods or ())) for rule in self.listed)
        if routes not in _COMPILED_ROUTES:
            _COMPILED_ROUTES[routes] = Map(
                self.listed,
                strict_slashes=self.strict_slashes,
                merge_slashes=self.merge_slashes,
                converters=self.converters,
            )
        return _COMPILED_ROUTES[routes]


class _CompiledTemplates(BytecodeCache):
    """Keeps compiled templates in memory, by their file and the checksum of their source."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


_COMPILED_ROUTES = {}
_COMPILED_TEMPLATES = _CompiledTemplates()
