"""The last step of a build, in the very Python that the phone will run.

It fails if anything that the app imports was left out, and does ahead of time what a launch would otherwise do.
"""

import ast
import marshal
import shutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from flask import render_template
from werkzeug.test import create_environ

from companion.phone.inside.engine import DATA, TEMPLATES, phone_app
from companion.phone.inside.launch import RECORD
from companion.web.phone import FOLDER_MARK
from companion.web.shared.preferences import LANGUAGES

WORK = Path("/work")
#: Imported inside functions that a phone never calls.
_NEVER_CALLED = (
    "companion.hosting",
    "platformdirs",
    "rcssmin",
    "rjsmin",
    "sqlalchemy.dialects.postgresql",
)


def _imports(source: Path) -> Iterator[str]:
    """The module's own name and all that it imports, inside functions too."""
    yield ".".join(source.relative_to(WORK / "source/app").with_suffix("").parts).removesuffix(".__init__")
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def main(record: dict[object, object]) -> None:
    (WORK / "compiled/app" / RECORD.name).write_bytes(marshal.dumps(record))
    names = {name for source in (WORK / "source/app").rglob("*.py") for name in _imports(source)}
    for name in sorted(names):
        if not name.startswith((*_NEVER_CALLED, "companion.store.database.migrations")):
            import_module(name)

    DATA.mkdir()
    TEMPLATES.mkdir()
    app = phone_app()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    (WORK / "pages").mkdir()
    for code in LANGUAGES:
        with app.request_context(
            create_environ("/", f"https://localhost{FOLDER_MARK}", headers={"Accept-Language": code})
        ):
            (WORK / f"pages/shell-{code}.html").write_text(render_template("phone/shell.html"))
            (WORK / f"pages/first-{code}.html").write_text(render_template("phone/first_words.html"))
    app.extensions["database"].close()
    shutil.copytree(TEMPLATES, WORK / "compiled/app/compiled", copy_function=shutil.copyfile)
    shutil.copyfile(DATA / "companion.db", WORK / "compiled/app/empty.db")
