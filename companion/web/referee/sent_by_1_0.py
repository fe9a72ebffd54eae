"""Reads a link to a verdict that release 1.0 sent. `sent.py` reads and writes all later links.

Such a link holds the whole hand in its `hidden` field, in cipher: SIV over HMAC, keyed by this server's secret.
"""

import hmac
from base64 import urlsafe_b64decode
from urllib.parse import urlencode

from flask import current_app
from werkzeug.datastructures import MultiDict

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.question import HAND
from companion.web.referee.address import fields
from companion.web.referee.answer import answer
from companion.web.referee.dispute import Cards, Dispute, Spot
from companion.web.referee.sent import sent_fields

_CARDS: tuple[AnyCard, ...] = (*(Card(rank, suit) for suit in Suit for rank in Rank), JOKER)
#: The lengths, in bytes, of the salt before the hand and of the tag before the cipher.
_SALT = 6
_TAG = 12


def is_sent(query: "MultiDict[str, str]") -> bool:
    """Whether this is the query of a link that 1.0 sent."""
    return "hidden" in query


def up_to_date(dispute: Dispute, query: "MultiDict[str, str]") -> "MultiDict[str, str]":
    """Turn the query of a link from 1.0 into the query that the same hand gets today. Return any other as it is."""
    if not is_sent(query):
        return query
    hand = _unseal(query["hidden"], urlencode(fields(dispute, without=HAND)))
    whole = dispute.put(Spot(HAND), hand or ())
    verdict = answer(whole) if hand else None
    if verdict is None:
        raise Impossible(RefereeProblem.HAND_UNREADABLE)
    return MultiDict(sent_fields(whole, verdict))


def _unseal(sealed: str, question: str) -> Cards | None:
    """Decipher the hand, or return None if the link was altered or was made with another secret."""
    try:
        raw = urlsafe_b64decode(sealed + "==")
    except ValueError:
        return None
    tag = raw[:_TAG]
    plain = _masked(raw[_TAG:], tag)
    if not hmac.compare_digest(tag, _tag(plain, question)):
        return None
    return tuple(_CARDS[index] for index in plain[_SALT:])


def _tag(plain: bytes, question: str) -> bytes:
    return _keyed(b"tag", question.encode() + b"\n" + plain)[:_TAG]


def _masked(data: bytes, tag: bytes) -> bytes:
    # One digest is longer than the salt and any hand.
    return bytes(one ^ other for one, other in zip(data, _keyed(b"stream", tag), strict=False))


def _keyed(purpose: bytes, message: bytes) -> bytes:
    key = hmac.digest(str(current_app.config["SECRET_KEY"]).encode(), b"referee hand " + purpose, "sha256")
    return hmac.digest(key, message, "sha256")
