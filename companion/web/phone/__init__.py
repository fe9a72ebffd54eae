"""The pages that the app has only when it runs inside a phone: where the games are, copies and syncing."""

from flask import Flask

from companion.web.phone import pages, standing, syncing, tie
from companion.web.phone.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["FOLDER_MARK", "init_app", "pages", "syncing", "tie"]

#: Stands for the site's folder in pages that are drawn before it is known. The service worker replaces it.
FOLDER_MARK = "/__folder__"


#: The pages that show or replace a link for another phone, which only a server can answer.
_NEED_A_SERVER = (
    "circles.read_link",
    "circles.replace_circle_link",
    "circles.replace_read_link",
    "sheet.game_link",
    "sheet.replace_game_link",
)


def init_app(app: Flask) -> None:
    """Add the phone's pages to a built app, and replace the pages that only a server can answer."""
    # Only the app's own pages can reach the app: the service worker passes on nothing that another site sends.
    app.config.update(WTF_CSRF_ENABLED=False, IN_THE_PHONE=True)
    app.jinja_env.globals.update(
        in_the_phone=True,
        is_tied=pages.is_tied,
        copies_due=pages.copies_due,
        sync_marks=pages.sync_marks,
        standing_of=standing.standing_of,
    )
    app.register_blueprint(bp)
    app.view_functions["transfer.export"] = pages.export
    for endpoint in _NEED_A_SERVER:
        app.view_functions[endpoint] = pages.needs_server
