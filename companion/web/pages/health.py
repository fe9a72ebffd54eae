"""For whoever watches the server."""

from flask import Blueprint

from companion.web.context import database

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def check() -> dict[str, str]:
    with database().engine.connect() as connection:
        connection.exec_driver_sql("SELECT id FROM circles LIMIT 1")
    return {"status": "ok"}
