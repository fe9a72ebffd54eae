"""For whoever watches the server."""

from companion.web.home.blueprint import bp
from companion.web.shared.context import database


@bp.get("/health")
def health() -> dict[str, str]:
    """A write that matches no row costs no disk, and still fails where a round could not be saved."""
    with database().writing() as session:
        session.connection().exec_driver_sql("UPDATE circles SET stamp = stamp WHERE id = ''")
    return {"status": "ok"}
