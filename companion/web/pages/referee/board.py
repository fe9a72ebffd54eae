"""The cards in dispute and the keys of the pack, as a screen draws them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.cards import JOKER, AnyCard, Joker
from companion.rules.problems import Impossible
from companion.rules.referee.scala40 import Meld, judge_meld
from companion.rules.referee.scala40.meld import undeclared
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import Scala40Rules
from companion.web.languages import _
from companion.web.pages.referee.address import spelt
from companion.web.pages.referee.dispute import Cards, Dispute, Spot, Zone
from companion.web.pages.referee.scala40 import grouped
from companion.web.pages.referee.taps import next_reading
from companion.web.pages.referee.verdict import Verdict


class Tile(NamedTuple):
    #: None is face down.
    card: AnyCard | None
    tap: str = ""
    value: int | None = None
    culprit: bool = False


class Strip(NamedTuple):
    """Cards that belong together, and what they are worth."""

    tiles: list[Tile]
    total: int | None = None


@dataclass(frozen=True)
class Box:
    spot: Spot
    label: str
    strips: list[Strip]
    #: Empty, and the verdict does not wait for it.
    optional: bool
    moves_on: bool


def boxes(dispute: Dispute, verdict: Verdict | None, *, sealed: bool = False) -> list[Box]:
    """When `sealed`, the cards of the hand that the verdict does not use are face down."""
    culprits = Counter(verdict.culprits if verdict else ())
    found = []
    # The card in dispute is blamed before its twin on the table.
    for zone, spot in sorted(dispute.spots(), key=lambda each: each[0].name != "taken"):
        cards = dispute.at(spot)
        if sealed and zone.name == "hand":
            strips = [_face_down(cards, verdict.uses if verdict else (), culprits)]
        else:
            strips = list(_strips(dispute, zone, cards, culprits))
        label = dispute.side_name(spot.group) if zone.name == "piles" else _(zone.label) % {"number": spot.group + 1}
        optional = not cards and (not zone.least or spot.group > 0)
        moves_on = zone.moves_on and (zone.most == 1 or not cards)
        if cards or not sealed:
            found.append(Box(spot, label, strips, optional, moves_on))
    order = [spot for _zone, spot in dispute.spots()]
    return sorted(found, key=lambda box: order.index(box.spot))


def _face_down(hand: Cards, uses: Cards, culprits: Counter[AnyCard]) -> Strip:
    shown = list((Counter(hand) & Counter(undeclared(uses))).elements())
    return Strip(_tiles(shown, culprits) + [Tile(None)] * (len(hand) - len(shown)))


def _strips(dispute: Dispute, zone: Zone, cards: Cards, culprits: Counter[AnyCard]) -> Iterator[Strip]:
    rules, question = dispute.rules, dispute.question.name
    melds: Sequence[Meld] = ()
    if cards and isinstance(rules, Scala40Rules):
        if question == "hand":
            values = penalties(cards, rules)
            yield Strip(_tiles(cards, culprits, values), sum(values))
            return
        melds = _melds_among(cards, rules, question, zone)
        for number, meld in enumerate(melds):
            values = () if zone.name == "melds" else meld.values
            tiles = _tiles(meld.cards, culprits, values, f"joker:{number}" if next_reading(meld, rules) else "")
            yield Strip(tiles, sum(values) or None)
    left = list(cards)
    for card in (card for meld in melds for card in meld.cards):
        left.remove(card if card in left else JOKER)
    if left or not melds:
        declared = any(isinstance(card, Joker) and card.stands_for for card in left)
        yield Strip(_tiles(left, culprits, joker_tap="joker:" if declared else ""))


def _melds_among(cards: Cards, rules: Scala40Rules, question: str, zone: Zone) -> Sequence[Meld]:
    try:
        if question == "opening":
            return grouped(cards, rules)
        meld = judge_meld(cards, rules).outcome if question == "meld" or zone.name == "melds" else None
    except Impossible:
        # The verdict says why; here the cards are only drawn.
        return ()
    return [meld] if meld else []


def _tiles(
    cards: Sequence[AnyCard], culprits: Counter[AnyCard], values: Sequence[int] = (), joker_tap: str = ""
) -> list[Tile]:
    tiles = []
    for index, card in reversed(list(enumerate(cards))):
        culprit = culprits[card] > 0
        culprits[card] -= culprit
        tap = joker_tap if joker_tap and isinstance(card, Joker) else f"drop:{spelt([card])}"
        tiles.append(Tile(card, tap, values[index] if values else None, culprit))
    return tiles[::-1]
