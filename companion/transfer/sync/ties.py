"""A phone's tie to a circle on a server: making it, what is still unsent, and how the last exchange went."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum, auto
from urllib.parse import urlsplit

from sqlmodel import Session, col, delete, select

from companion.rules.problems import Impossible
from companion.store.database.connections import Database
from companion.store.database.ids import short_hash
from companion.store.database.tables import GameRow, TieRow
from companion.transfer.sync.exchange import Introduction
from companion.transfer.sync.holdings import Item, holdings, ids_of, lacking

_LINK = re.compile(r"(?P<address>https?://[^\s/?#@\\]+(/[^\s?#]*)?)/open#(key=)?(?P<key>[A-Za-z0-9_-]{1,64})", re.I)


class TieProblem(StrEnum):
    NOT_A_LINK = auto()
    PLAIN_HTTP = auto()
    TIED_ALREADY = auto()


class Trouble(StrEnum):
    """Why a server that was reached is not in step with the phone. The values are stored."""

    #: The link used to work.
    LINK_REFUSED = auto()
    LINK_UNKNOWN = auto()
    NOT_UNDERSTOOD = auto()
    #: One end would not take something that the other sent. The rest may be syncing.
    REFUSED = auto()
    #: The server has said which circle a new link opens. A merge cannot be undone, so a person is asked.
    ASKING = "other_circle"
    #: A former link is in use again, and nobody knows how it stands until the server has answered.
    UNCONFIRMED = auto()


class Introduced(Introduction):
    """How a server's circle described itself to a new link, with all the items that it holds."""

    items: list[Item]


@dataclass(frozen=True)
class Unsent:
    """What a tied phone has still to send, and to hear."""

    #: Their ids here, the latest played first.
    games: list[str]
    #: Renames, deletions and the like, and one for each tournament that has changed.
    changes: int
    #: How many games the server has more of. Until that has come, nobody knows whether it has all of ours.
    awaited: int


def read_link(text: str) -> tuple[str, str]:
    """Read the server's address and the key from a link, or from a message with a link in it."""
    found = _LINK.search(text[:2000])
    if not found:
        raise Impossible(TieProblem.NOT_A_LINK, "link")
    try:
        address = urlsplit(found["address"])
        if not address.hostname or address.port == 0:
            raise ValueError
    except ValueError as error:
        raise Impossible(TieProblem.NOT_A_LINK, "link") from error
    if address.scheme != "https":
        raise Impossible(TieProblem.PLAIN_HTTP, "link")
    return address.geturl(), found["key"]


def ties_of(session: Session, circle_ids: list[str]) -> list[TieRow]:
    return list(session.exec(select(TieRow).where(col(TieRow.circle_id).in_(circle_ids))))


def try_link(session: Session, circle_id: str, address: str, key: str) -> None:
    """Note a new link on a circle, so that its server is asked what it opens. No game moves until `agree`."""
    tie = session.get(TieRow, circle_id) or TieRow(circle_id=circle_id, address=address, key=key)
    if known_to(tie) is not None and (tie.address, tie.key) == (address, key):
        # It is the link in use, so what the server last said of it still holds.
        return
    if tie.known is not None:
        tie.former_link = tie.former_link or f"{tie.address}/open#{tie.key}"
    tie.address, tie.key, tie.trouble, tie.why = address, key, None, ""
    session.add(tie)


def circle_with_link(session: Session, address: str, key: str) -> str | None:
    """The id of the phone's circle that is tied by this link, or is trying it."""
    return session.exec(select(TieRow.circle_id).where(TieRow.address == address, TieRow.key == key)).first()


def drop_new_link(session: Session, circle_id: str) -> None:
    """Forget a link that nobody has agreed to. A circle that was tied before goes back to its former link."""
    tie = session.get_one(TieRow, circle_id)
    if tie.former_link:
        tie.address, tie.key = read_link(tie.former_link)
        tie.former_link, tie.trouble, tie.why = None, Trouble.UNCONFIRMED, ""
    else:
        session.delete(tie)
    session.flush()


def agree(session: Session, tried: TieRow, theirs: Introduced, circle_id: str) -> None:
    """Tie a circle by the link that was tried, which may have been noted on another circle."""
    drop_new_link(session, tried.circle_id)
    session.exec(delete(TieRow).where(col(TieRow.circle_id) == circle_id))
    known = " ".join(theirs.items)
    session.add(TieRow(circle_id=circle_id, address=tried.address, key=tried.key, known=known, id_there=theirs.id))


def introduced(tie: TieRow) -> Introduced | None:
    """The server's circle that a person is being asked about, or None if there is no question."""
    told = json.loads(tie.why) if tie.trouble == Trouble.ASKING else {}
    # A question stored in database format 0008 has no items, so then the server is asked again.
    return Introduced(**told) if "items" in told else None


def link_digest(tie: TieRow) -> str:
    """A short hash that tells which link an answer was for, without putting the key in an address."""
    return short_hash(f"{tie.address} {tie.key}")


def known_to(tie: TieRow) -> frozenset[Item] | None:
    """What the server was last heard to hold. None for a link that nobody has agreed to yet."""
    return None if tie.known is None or tie.former_link else frozenset(tie.known.split())


def unsent(database: Database, tie: TieRow) -> Unsent:
    """Count what the server has not yet been heard to hold."""
    known = frozenset((tie.known or "").split())
    items, awaited = holdings(database, tie.circle_id) - known, ids_of("game", lacking(database, tie.circle_id, known))
    origins, games = ids_of("game", items) - awaited, []
    if origins:
        query = select(GameRow.origin, GameRow.id).where(GameRow.circle_id == tie.circle_id)
        with database.reading() as session:
            latest = session.exec(query.order_by(col(GameRow.updated_at).desc()))
            games = [game_id for origin, game_id in latest if origin in origins]
    return Unsent(games, len(ids_of("log", items)) + len(ids_of("tournament", items)), len(awaited))
