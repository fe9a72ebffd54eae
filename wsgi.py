"""The app for any WSGI server, set up from `COMPANION_*` variables."""

from companion.web import create_app

app = create_app()
