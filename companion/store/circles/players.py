"""A circle's players. "anna" and "Anna " are one person, and so are D'Angelo and D’Angelo."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlmodel import Session, col, select

from companion.rules.problems import Impossible, Problem
from companion.rules.visible import is_visible
from companion.store.circles.log import CircleChangeKind, log_change
from companion.store.database.tables import PlayerRow
from companion.store.problems import StoreProblem

LONGEST_NAME = 40
# Phones add direction marks and zero-width spaces to pasted names; two names must not differ only by those.
_INVISIBLE = dict.fromkeys(
    [0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)
#: What keyboards type for an apostrophe, as NFKC leaves it: an acute accent has become a space and a combining mark.
#: `companion.nameKey` in `static/js/base.js` has the same list. Keys are stored, so a change to it needs a migration.
_APOSTROPHE = re.compile("[`\u02b9\u02bb-\u02bd\u02ca\u02cb\u2018\u2019\u201b\u2032\u2035\ua78c]| \u0301")


def clean_name(text: str, field: str = "name") -> str:
    """Tidy a name's spaces and accents, or refuse it.

    Imports use this too, so it must accept every name that was ever stored. A new name must also pass `check_visible`.
    """
    name = unicodedata.normalize("NFC", _trimmed(text))
    if not name:
        raise Impossible(StoreProblem.NAME_BLANK, field)
    if len(name) > LONGEST_NAME:
        raise Impossible(StoreProblem.NAME_TOO_LONG, field, most=LONGEST_NAME)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Impossible(StoreProblem.NAME_UNPRINTABLE, field)
    return name


def name_key(name: str) -> str:
    """The form in which names are compared, without regard to case, spacing or the kind of apostrophe."""
    return _APOSTROPHE.sub("'", unicodedata.normalize("NFKC", _trimmed(name)).casefold())


def _trimmed(text: str) -> str:
    """Drop invisible marks and spare spaces. A huge text is cut short, since normalising it takes quadratic time."""
    return " ".join(text.translate(_INVISIBLE).split())[: 10 * LONGEST_NAME]


def check_visible(name: str | None, field: str = "name") -> None:
    """Refuse a name that would show as nothing on a screen."""
    if name and not is_visible(name):
        raise Impossible(StoreProblem.NAME_INVISIBLE, field)


def check_distinct(names: Sequence[str], field: str) -> None:
    """Refuse a list that names one person twice."""
    keys = [name_key(name) for name in names]
    for position, key in enumerate(keys):
        if key in keys[:position]:
            raise Impossible(StoreProblem.NAME_TWICE, field, text=names[keys.index(key)])


def team_names(
    typed: Sequence[str | None], players: Sequence[Sequence[str]], stored: Collection[str] = ()
) -> list[str]:
    """Check the team names typed for a game's sides. Returns one for each side, empty where it has none.

    A side with no name goes by its players' names, and no two sides may be called the same. A name in `stored` is
    already in use: it is not checked for visibility again, and may stay beside another spelling that is in use too.
    """
    if len(typed) != len(players):
        raise Impossible(Problem.ONE_PER_SIDE, "teams", count=len(players))
    names = [clean_name(text, "teams") if text and name_key(text) else "" for text in typed]
    called = [name or " & ".join(side) for name, side in zip(names, players, strict=True)]
    spellings = defaultdict(list)
    for name in called:
        spellings[name_key(name)].append(name)
    for name in filter(None, names):
        if name not in stored:
            check_visible(name, "teams")
        alike = spellings[name_key(name)]
        # An earlier release let L'Aquila play against L’Aquila.
        were_apart = len(set(alike).intersection(stored)) == len(alike)
        if len(alike) > 1 and not were_apart:
            raise Impossible(StoreProblem.TEAM_NAME_TWICE, "teams", text=name)
    return names


def player_named(session: Session, circle_id: str, text: str, field: str = "name") -> PlayerRow:
    """Find the circle's player of this name, or add one. The circle must be locked."""
    if player := find_player(session, circle_id, text, field):
        confirm_namesakes(session, circle_id, [player.id])
    else:
        session.add(player := new_player(circle_id, text, field))
    return player


def find_player(session: Session, circle_id: str, text: str, field: str) -> PlayerRow | None:
    key = name_key(clean_name(text, field))
    return session.exec(select(PlayerRow).where(PlayerRow.circle_id == circle_id, PlayerRow.name_key == key)).first()


def new_player(circle_id: str, text: str, field: str) -> PlayerRow:
    """A row for a new player, not yet added to any session."""
    name = clean_name(text, field)
    check_visible(name, field)
    return PlayerRow(circle_id=circle_id, name=name, name_key=name_key(name))


def confirm_namesakes(session: Session, circle_id: str, ids: Collection[str]) -> None:
    """Make it final that these players are the same people as their namesakes from another copy.

    An import only presumes that two players of one name are one person. Once somebody seats, renames or merges that
    player, the merge goes in the circle's log, so that a later rename cannot part them.
    """
    query = select(PlayerRow).where(PlayerRow.circle_id == circle_id, PlayerRow.presumed)
    for row in session.exec(query.where(col(PlayerRow.merged_into).in_(ids))).all():
        log_change(session, circle_id, CircleChangeKind.MERGE, row.id, into=row.merged_into)
        row.presumed = False


def current_players(session: Session, circle_id: str, ids: Collection[str]) -> dict[str, PlayerRow]:
    """Look up players by id. The id of a merged player gives the player who was kept."""
    query = select(PlayerRow).where(PlayerRow.circle_id == circle_id, col(PlayerRow.id).in_(ids))
    rows = session.exec(query).all()
    kept = {row.merged_into for row in rows if row.merged_into}
    survivors = current_players(session, circle_id, kept) if kept else {}
    return {row.id: survivors[row.merged_into] if row.merged_into else row for row in rows}
