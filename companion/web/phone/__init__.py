"""What the pages have only when the app runs inside a phone."""

from flask import Flask

from companion.web.lazy import lazy

#: Stands for the site's folder in pages that are drawn before it is known. The service worker replaces it.
FOLDER_MARK = "/__folder__"

#: By module: the methods, the path and the function of each page. `url_for` knows a page as `phone.function`.
_PAGES = {
    "phone.pages": [
        ("GET", "/phone", "show"),
        ("GET", "/phone/backup.db", "backup"),
        ("GET", "/phone/not-saved", "not_saved"),
        ("POST", "/phone/<circle_id>/copied", "copied"),
        ("POST", "/phone/<circle_id>/put-off", "put_off"),
    ],
    "phone.tie": [
        ("GET POST", "/phone/tie", "tie"),
        ("POST", "/phone/tie/<link>/answer", "answer"),
        ("POST", "/phone/tie/<circle_id>/end", "untie"),
    ],
    "phone.syncing": [
        ("POST", "/phone/tie/status", "status"),
        ("POST", "/phone/tie/<link>/<any(send, fetch):direction>", "offer"),
        ("POST", "/phone/tie/<link>/<any(send, fetch):direction>/reply", "replied"),
    ],
}


def init_app(app: Flask) -> None:
    # Only the app's own pages can reach it: the service worker passes on nothing that another site sends.
    app.config.update(WTF_CSRF_ENABLED=False, IN_THE_PHONE=True)
    app.jinja_env.globals.update(
        in_the_phone=True,
        is_tied=lazy("phone.pages", "is_tied"),
        copies_due=lazy("phone.pages", "copies_due"),
        sync_marks=lazy("phone.pages", "sync_marks"),
        standing_of=lazy("phone.standing", "standing_of"),
    )
    for module, pages in _PAGES.items():
        for methods, path, function in pages:
            app.add_url_rule(path, f"phone.{function}", lazy(module, function), methods=methods.split())
    app.view_functions["transfer.export"] = lazy("phone.pages", "export")
    for endpoint in app.view_functions:
        if endpoint.startswith("sharing."):
            app.view_functions[endpoint] = lazy("phone.pages", "needs_server")
