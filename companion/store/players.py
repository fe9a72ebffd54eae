"""A circle's players. "anna" and "Anna " are one person."""

import unicodedata
from collections.abc import Collection, Sequence

from sqlmodel import Session, col, select

from companion.rules.problems import Impossible
from companion.store.problems import StoreProblem
from companion.store.tables import PlayerRow

LONGEST_NAME = 40
# Phones add direction marks and zero-width spaces to pasted names; two names must not differ only by those.
_INVISIBLE = dict.fromkeys(
    [0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)


def clean_name(text: str, field: str = "name") -> str:
    name = unicodedata.normalize("NFC", " ".join(text.translate(_INVISIBLE).split()))
    if not name:
        raise Impossible(StoreProblem.NAME_BLANK, field)
    if len(name) > LONGEST_NAME:
        raise Impossible(StoreProblem.NAME_TOO_LONG, field, most=LONGEST_NAME)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Impossible(StoreProblem.NAME_UNPRINTABLE, field)
    return name


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.translate(_INVISIBLE).split())).casefold()


def check_distinct(names: Sequence[str], field: str) -> None:
    keys = [name_key(name) for name in names]
    for position, key in enumerate(keys):
        if key in keys[:position]:
            raise Impossible(StoreProblem.NAME_TWICE, field, text=names[keys.index(key)])


def player_named(session: Session, circle_id: str, text: str, field: str = "name") -> PlayerRow:
    """The circle's player of that name, who is added if new. The circle must be locked."""
    name = clean_name(text, field)
    key = name_key(name)
    player = session.exec(select(PlayerRow).where(PlayerRow.circle_id == circle_id, PlayerRow.name_key == key)).first()
    if player is None:
        player = PlayerRow(circle_id=circle_id, name=name, name_key=key)
        session.add(player)
    return player


def current_players(session: Session, circle_id: str, ids: Collection[str]) -> dict[str, PlayerRow]:
    """For each stored id, the player that it stands for today."""
    query = select(PlayerRow).where(PlayerRow.circle_id == circle_id, col(PlayerRow.id).in_(ids))
    rows = session.exec(query).all()
    kept = {row.merged_into for row in rows if row.merged_into}
    survivors = current_players(session, circle_id, kept) if kept else {}
    return {row.id: survivors[row.merged_into] if row.merged_into else row for row in rows}
