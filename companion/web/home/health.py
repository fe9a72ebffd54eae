"""For whoever watches the server."""

from companion.web.shared.context import database


def check() -> dict[str, str]:
    """A write that matches no row costs no disk, and still fails where a round could not be saved."""
    with database().writing() as session:
        session.connection().exec_driver_sql("UPDATE circles SET stamp = stamp WHERE id = ''")
    return {"status": "ok"}
