"""The health check, for whoever monitors the server."""

from companion.web.home.blueprint import bp
from companion.web.shared.context import database


@bp.get("/health")
def health() -> dict[str, str]:
    """Check that the database can be written to.

    An update that matches no row costs no disk, and still fails wherever saving a round would.
    """
    with database().writing() as session:
        session.connection().exec_driver_sql("UPDATE circles SET stamp = stamp WHERE id = ''")
    return {"status": "ok"}
