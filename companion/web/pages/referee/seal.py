"""A hand inside an address, readable only by this server and only for the very question that it was sealed with.

The server rules on the whole hand again, so a sent verdict is the same verdict, yet its reader sees no more cards.
The standard library has no cipher, so this is SIV over HMAC: the tag authenticates the hand and seeds its key stream.
"""

import hmac
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode

from flask import current_app

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.web.pages.referee.dispute import Cards

_CARDS: tuple[AnyCard, ...] = (*(Card(rank, suit) for suit in Suit for rank in Rank), JOKER)
#: Without the salt, a reader could have guesses sealed until one matched.
_SALT = 6
_TAG = 12


def seal(hand: Cards, question: str) -> str:
    plain = secrets.token_bytes(_SALT) + bytes(_CARDS.index(card if isinstance(card, Card) else JOKER) for card in hand)
    tag = _tag(plain, question)
    return urlsafe_b64encode(tag + _masked(plain, tag)).decode().rstrip("=")


def unseal(sealed: str, question: str) -> Cards | None:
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
