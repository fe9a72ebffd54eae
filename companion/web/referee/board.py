"""Lays out the cards of a dispute for the referee's screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.cards import AnyCard, Joker
from companion.rules.referee.question import HAND, Zone
from companion.web.referee.address import spelt
from companion.web.referee.contract import Strip, Tile, referee_of, screen_of
from companion.web.referee.dispute import Dispute, Spot
from companion.web.referee.verdict import Verdict
from companion.web.shared.languages import _


@dataclass(frozen=True)
class ZoneOnScreen:
    """The labelled box in which one group of a zone's cards is drawn."""

    spot: Spot
    label: str
    strips: list[Strip]
    #: The box is empty, and the verdict does not wait for it.
    optional: bool
    #: The box takes one card, after which taps go to the next box.
    moves_on: bool
    #: The box waits to be picked from another. Its key then stands with the switches, which many cards never hide.
    among_switches: bool


def boxes(dispute: Dispute, verdict: Verdict | None, *, sealed: bool = False) -> list[ZoneOnScreen]:
    """A box for each spot of the dispute, with the cards that the verdict blames marked.

    `sealed` is for a verdict that others will see: empty boxes are left out, and the rest of the hand is face down.
    """
    culprits = Counter(verdict.culprits if verdict else ())
    found = []
    # The card in dispute is blamed before its twin on the table.
    for zone, spot in sorted(dispute.spots(), key=lambda each: not each[0].picked_from):
        cards = dispute.at(spot)
        if sealed and zone.name == HAND:
            strips = [Strip(tiles_of(cards, culprits) + [Tile(None)] * dispute.face_down)]
        elif strips_of := referee_of(dispute).strips:
            strips = list(strips_of(dispute, zone, cards, culprits))
        else:
            strips = [Strip(tiles_of(cards, culprits))]
        optional = not cards and (not zone.least or spot.group > 0)
        moves_on = zone.most == 1
        words = screen_of(dispute).zones[zone.name]
        is_offered = not sealed and (words.matters(dispute.rules) or spot == dispute.active[1])
        if is_offered or any(strip.tiles for strip in strips):
            label = _(words.offer) if words.offer and optional and spot.group == 0 else label_of(dispute, zone, spot)
            waits = bool(zone.picked_from) and optional and spot != dispute.active[1]
            found.append(ZoneOnScreen(spot, label, strips, optional, moves_on, waits))
    order = [spot for _zone, spot in dispute.spots()]
    return sorted(found, key=lambda box: order.index(box.spot))


def switches_on_show(dispute: Dispute, asked: Dispute, verdict: Verdict | None) -> list[str]:
    """The switches that bear on the question `asked`, and those with which the cards would choose another."""
    words, own = referee_of(dispute).switches, dispute.question.switches
    of_others = {name for screen in referee_of(dispute).unlisted for name in screen.question.switches}
    return [
        name
        for name in own
        if (name in asked.question.switches or name not in of_others)
        and (name in dispute.switches or words[name].bears_on(verdict))
    ]


def label_of(dispute: Dispute, zone: Zone, spot: Spot) -> str:
    """What the screen calls a spot, such as "Meld 2" or a side's name."""
    if zone.per_side:
        return dispute.side_name(spot.group)
    return _(screen_of(dispute).zones[zone.name].label) % {"number": spot.group + 1}


def tiles_of(
    cards: Sequence[AnyCard], culprits: Counter[AnyCard], values: Sequence[int] = (), joker_tap: str = ""
) -> list[Tile]:
    """A tile for each card, which a tap drops. `joker_tap`, if given, is what a tap on a joker does instead.

    Each card that is marked is taken off `culprits`, so that of two like cards only one is blamed.
    """
    tiles = []
    for index, card in reversed(list(enumerate(cards))):
        culprit = culprits[card] > 0
        culprits[card] -= culprit
        tap = joker_tap if joker_tap and isinstance(card, Joker) else f"drop:{spelt([card])}"
        tiles.append(Tile(card, tap, values[index] if values else None, culprit))
    return tiles[::-1]
