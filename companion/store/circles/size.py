"""How much a circle takes up, measured alike on SQLite and PostgreSQL."""

from functools import cache

from sqlalchemy import JSON, ColumnElement, Select, String, Table, Text, bindparam, cast, func, literal, select
from sqlmodel import Session, SQLModel

#: What a row takes beyond its texts: its numbers and times, its header, and its entries in the indexes.
ROW_BYTES = 150


def circle_size(session: Session, circle_id: str) -> int:
    """Add up the bytes of a circle's rows, with those of its games and tournaments. This reads every one of them."""
    return sum(int(session.connection().scalar(query, {"circle_id": circle_id}) or 0) for query in _size_queries())


@cache
def _size_queries() -> list[Select[int]]:
    """The queries that between them cover a circle's rows. Building them takes longer than running them."""
    tables, circle_id = SQLModel.metadata.tables, bindparam("circle_id", type_=String)
    queries = []
    for table in tables.values():
        query = select(func.sum(_row_size(table)))
        if "circle_id" in table.c:
            queries.append(query.where(table.c.circle_id == circle_id))
            continue
        for key, parent in (("game_id", tables["games"]), ("tournament_id", tables["tournaments"])):
            if key in table.c:
                queries.append(query.select_from(parent.join(table)).where(parent.c.circle_id == circle_id))
    return queries


def _row_size(table: Table) -> ColumnElement[int]:
    texts = (each for each in table.c if isinstance(getattr(each.type, "impl", each.type), String | JSON))
    return sum((func.coalesce(func.length(cast(each, Text)), 0) for each in texts), literal(ROW_BYTES))
