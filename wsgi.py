"""The app for any WSGI server, set up from `COMPANION_*` variables."""

from companion.web import create_app

app = create_app()
# A server may fork now, and a connection must not be shared between processes.
app.extensions["database"].close()
