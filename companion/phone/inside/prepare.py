"""The last step of a build, run in the same Python that the phone will run.

It compiles the templates, and draws the pages that are shown before Python has started.
"""

import shutil
from pathlib import Path

from flask import render_template
from markupsafe import Markup
from werkzeug.test import create_environ

from companion.phone.inside.engine import COMPILED_TEMPLATES, DATABASE, EMPTY_DATABASE, phone_app
from companion.web.phone import FOLDER_MARK
from companion.web.shared.preferences import LANGUAGES

#: The folder that `companion/phone/build/baking.py` has laid out.
WORK = Path("/work")


def main() -> None:
    """Add the compiled templates and an empty database to the app's folder, and write the pages to `pages`."""
    COMPILED_TEMPLATES.mkdir()
    app = phone_app()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    (WORK / "pages").mkdir()
    score_words = {}
    for code in LANGUAGES:
        environ = create_environ("/", f"https://localhost{FOLDER_MARK}", headers={"Accept-Language": code})
        with app.request_context(environ):
            (WORK / f"pages/shell-{code}.html").write_text(render_template("phone/shell.html"))
            (WORK / f"pages/first-{code}.html").write_text(render_template("phone/first_words.html"))
            score_words[code] = Markup(render_template("score/words.html"))
    with app.app_context():
        # A site has this page in a folder, with its script and its styles beside it.
        beside = {"file": str, "icon_url": "../icon.svg", "keep_url": "../#/score/keep"}
        (WORK / "pages/score.html").write_text(render_template("score/page.html", words=score_words, **beside))
    app.extensions["database"].close()
    shutil.copytree(COMPILED_TEMPLATES, WORK / "source/app" / COMPILED_TEMPLATES.name, copy_function=shutil.copyfile)
    shutil.copyfile(DATABASE, WORK / "source/app" / EMPTY_DATABASE.name)
