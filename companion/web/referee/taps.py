"""Applies taps to a dispute. A tap does not depend on what the screen showed, so several can be sent at once."""

from dataclasses import replace

from companion.rules.cards import JOKER, AnyCard, Joker, undeclared
from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.question import HAND, Zone
from companion.web.referee.address import find_spot, read_group
from companion.web.referee.contract import referee_of, screen_of
from companion.web.referee.dispute import Cards, Dispute, Spot

#: The most taps that are read from one request. The page's script sends no more at once.
MOST_TAPS = 30


def tapped(dispute: Dispute, tap: str) -> Dispute:
    """The dispute after one tap.

    A tap is a card, `undo`, `clear`, `drop:7h`, `joker:0`, `at:melds.1`, `on:unopened` or `ask:swap`. The camera
    sends all its cards as one tap, such as `lay:5h.6h.7h/Ks.Kh.JK`.
    """
    if whole := screen_of(dispute).part_of:
        dispute = replace(_asking(dispute, whole.name), chosen=dispute.chosen)
    spot = dispute.active[1]
    dispute = replace(dispute, chosen=spot)
    match tap.split(":", 1):
        case ["undo"]:
            return _undone(dispute)
        case ["clear"]:
            return replace(dispute, zones={}, aside={}, switches=frozenset(), chosen=None)
        case ["drop", card]:
            return _without(dispute, spot, referee_of(dispute).read_card(card))
        case ["joker", meld]:
            return referee_of(dispute).joker_tapped(dispute, meld)
        case ["at", place]:
            return replace(dispute, chosen=find_spot(dispute, place) or spot)
        case ["on", switch] if switch in dispute.question.switches:
            if switch in dispute.implied:
                return dispute
            excluded = referee_of(dispute).referee.excludes.get(switch, "")
            zones = {name: groups for name, groups in dispute.zones.items() if name != excluded}
            return replace(dispute, zones=zones, switches=(dispute.switches ^ {switch}) - {excluded})
        case ["ask", name]:
            asked = _asking(dispute, name)
            return _asking(asked, (screen_of(asked).part_of or asked.question).name)
        case ["lay", groups]:
            return _laid(dispute, groups.split("/"))
    return with_card(dispute, referee_of(dispute).read_card(tap))


def with_card(dispute: Dispute, card: AnyCard) -> Dispute:
    """Add a card at the active spot, or raise `Impossible` if the spot or the pack cannot hold the card.

    In a zone for one card the new card replaces the old, and the next spot becomes active.
    """
    zone, spot = dispute.active
    held = () if zone.most == 1 else dispute.at(spot)
    if len(held) == zone.most:
        raise Impossible(RefereeProblem.TOO_MANY_CARDS, count=zone.most + 1, most=zone.most)
    return _checked(dispute.put(spot, (*held, card)), zone, spot)


def _laid(dispute: Dispute, texts: list[str]) -> Dispute:
    """Put new cards in place of those at the active spot or, in a zone of melds, new melds in place of them all."""
    zone, spot = dispute.active
    if len(texts) > (most := zone.repeats if zone.holds_melds else 1):
        raise Impossible(RefereeProblem.TOO_MANY_GROUPS, count=len(texts), most=most)
    problems: list[Impossible] = []
    groups = tuple(read_group(text, zone, dispute.game, problems) for text in texts)
    if problems:
        raise problems[0]
    if zone.holds_melds:
        melds = replace(dispute, zones={**dispute.zones, zone.name: groups})
        return _checked(melds, zone, Spot(zone.name, len(groups) - 1))
    return _checked(dispute.put(spot, groups[0]), zone, spot)


def _checked(after: Dispute, zone: Zone, spot: Spot) -> Dispute:
    """Check a dispute whose spot has just been given cards, and choose the spot for the next tap."""
    check_pack(after)
    spots = [each for _, each in after.spots()]
    chosen = spots[spots.index(spot) + 1] if zone.most == 1 else spot
    off = {switch for switch, excluded in referee_of(after).referee.excludes.items() if excluded == zone.name}
    return replace(after, chosen=chosen, switches=after.switches - off)


def check_pack(dispute: Dispute) -> None:
    """Raise `Impossible` if the pack cannot hold all the cards, or a picked card is not in the zone it comes from."""
    check = referee_of(dispute).referee.check_pack
    check(
        [card for zone in dispute.zones if not dispute.is_picked(zone) for card in dispute.cards(zone)], dispute.rules
    )
    for zone in dispute.question.zones:
        if zone.picked_from:
            check(dispute.cards(zone.name), dispute.rules)
            for card in dispute.cards(zone.name):
                if card not in dispute.cards(zone.picked_from):
                    raise Impossible(RefereeProblem.NOT_ON_TABLE, card=card)


def _undone(dispute: Dispute) -> Dispute:
    """Remove the last card of the active spot, or of the nearest spot before it that has cards."""
    spots = [spot for _, spot in dispute.spots()]
    for spot in spots[spots.index(dispute.active[1]) :: -1]:
        if cards := dispute.at(spot):
            return replace(_without(dispute, spot, cards[-1]), chosen=spot)
    return dispute


def _without(dispute: Dispute, spot: Spot, card: AnyCard) -> Dispute:
    """Remove a card from a spot, and from any zone whose cards are picked from that spot."""
    dispute = dispute.put(spot, less(dispute.at(spot), card))
    for zone in dispute.question.zones:
        if zone.picked_from == spot.zone:
            dispute = dispute.put(Spot(zone.name), less(dispute.cards(zone.name), card))
    return dispute


def less(cards: Cards, card: AnyCard) -> Cards:
    """The cards without their last copy of `card`.

    A joker is drawn with its meaning even if none was declared, so such a joker matches a plain one.
    """
    if isinstance(card, Joker) and card not in cards:
        card = JOKER
    last = max((index for index, each in enumerate(cards) if each == card), default=len(cards))
    return cards[:last] + cards[last + 1 :]


def _asking(dispute: Dispute, name: str) -> Dispute:
    """Switch to another question, moving over the cards that it has room for and setting the rest aside."""
    question = referee_of(dispute).screens.get(name, screen_of(dispute)).question
    if question is dispute.question:
        return dispute
    waiting = dict(dispute.aside)
    for held, groups in dispute.zones.items():
        kind = _kind(dispute, held)
        waiting[kind] = (*groups, *waiting.get(kind, ()))
    zones: dict[str, tuple[Cards, ...]] = {}
    for zone in question.zones:
        kind = _kind(dispute, zone.name)
        groups = waiting.pop(kind, ())
        cards = tuple(card for group in groups for card in group)
        if zone.repeats > 1:
            zones[zone.name] = groups[: zone.repeats]
        elif cards:
            if zone.picked_from:
                cards = tuple(card for card in cards if any(card in group for group in zones.get(zone.picked_from, ())))
            cards = undeclared(cards) if zone.name == HAND else cards
            zones[zone.name], waiting[kind] = (cards[: zone.most],), (cards[zone.most :],)
    aside = {kind: groups for kind, groups in waiting.items() if any(groups)}
    return replace(dispute, question=question, zones=zones, aside=aside, chosen=None)


def _kind(dispute: Dispute, zone: str) -> str:
    """The name under which a zone's cards pass between questions. Zones that are like a hand all share one."""
    return HAND if zone in referee_of(dispute).referee.like_a_hand else zone


def left_out(dispute: Dispute) -> Cards:
    """The cards that were set aside only because their zone in this question was full."""
    kinds = dict.fromkeys(_kind(dispute, zone.name) for zone in dispute.question.zones)
    return tuple(card for kind in kinds for group in dispute.aside.get(kind, ()) for card in group)
