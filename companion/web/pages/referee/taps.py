"""What a tap does to a dispute. A tap says nothing of what was on the screen, so several can be sent at once."""

from dataclasses import replace

from companion.rules.cards import JOKER, AnyCard, Card, Joker
from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.scala40 import Meld, judge_meld
from companion.rules.referee.scala40.meld import jokers, undeclared
from companion.rules.referee.scala40.reading import every_reading
from companion.rules.scala40 import pack as scala40
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scopa import pack as scopa
from companion.rules.scopa.house import ScopaRules
from companion.web.pages.referee.address import find_spot, read_one
from companion.web.pages.referee.dispute import Cards, Dispute, Spot
from companion.web.pages.referee.questions import QUESTIONS
from companion.web.pages.referee.scala40 import grouped

_EXCLUDES = {"unopened": "just_opened", "just_opened": "unopened"}


def tapped(dispute: Dispute, tap: str) -> Dispute:
    """A tap is a card, `undo`, `clear`, `drop:7h`, `joker:0`, `at:melds.1`, `on:unopened` or `ask:swap`."""
    spot = dispute.active[1]
    dispute = replace(dispute, chosen=spot)
    match tap.split(":", 1):
        case ["undo"]:
            return _undone(dispute)
        case ["clear"]:
            return replace(dispute, zones={}, switches=frozenset(), chosen=None)
        case ["drop", card]:
            return _without(dispute, spot, read_one(card, dispute.question.game))
        case ["joker", meld]:
            return _declared_anew(dispute, meld)
        case ["at", place]:
            return replace(dispute, chosen=find_spot(dispute, place) or spot)
        case ["on", switch] if switch in dispute.question.switches:
            return replace(dispute, switches=(dispute.switches ^ {switch}) - {_EXCLUDES.get(switch, "")})
        case ["ask", name]:
            return _asking(dispute, name)
    return with_card(dispute, read_one(tap, dispute.question.game))


def with_card(dispute: Dispute, card: AnyCard) -> Dispute:
    """Refuses a card that the pack cannot hold. A zone for one card trades it for the new one."""
    zone, spot = dispute.active
    held = () if zone.most == 1 else dispute.at(spot)
    if len(held) == zone.most:
        raise Impossible(RefereeProblem.TOO_MANY_CARDS, count=zone.most + 1, most=zone.most)
    after = dispute.put(spot, (*held, card))
    check_pack(after)
    spots = [each for _, each in after.spots()]
    return replace(after, chosen=spots[spots.index(spot) + 1] if zone.moves_on and not held else spot)


def check_pack(dispute: Dispute) -> None:
    # The cards taken are those of the table once more.
    shown = [card for zone in dispute.zones if zone != "taken" for card in dispute.cards(zone)]
    if not isinstance(dispute.rules, ScopaRules):
        scala40.check_pack([("", shown)])
        return
    table, taken = dispute.cards("table"), dispute.cards("taken")
    for cards in (shown, taken):
        scopa.check_pack([("", [card for card in cards if isinstance(card, Card)])], dispute.rules)
    for card in taken:
        if card not in table:
            raise Impossible(RefereeProblem.NOT_ON_TABLE, card=card)


def _undone(dispute: Dispute) -> Dispute:
    spots = [spot for _, spot in dispute.spots()]
    for spot in spots[spots.index(dispute.active[1]) :: -1]:
        if cards := dispute.at(spot):
            return replace(_without(dispute, spot, cards[-1]), chosen=spot)
    return dispute


def _without(dispute: Dispute, spot: Spot, card: AnyCard) -> Dispute:
    dispute = dispute.put(spot, _less(dispute.at(spot), card))
    return dispute.put(Spot("taken"), _less(dispute.cards("taken"), card)) if spot.zone == "table" else dispute


def _less(cards: Cards, card: AnyCard) -> Cards:
    """Without the last such card. A joker is drawn with its meaning even if it was never declared."""
    if isinstance(card, Joker) and card not in cards:
        card = JOKER
    last = max((index for index, each in enumerate(cards) if each == card), default=len(cards))
    return cards[:last] + cards[last + 1 :]


def next_reading(meld: Meld, rules: Scala40Rules) -> Meld | None:
    """What the same cards become when a joker is tapped, if they can be anything else."""
    readings = every_reading(undeclared(meld.cards), rules) if jokers(meld.cards) else ()
    alike = [
        index for index, each in enumerate(readings) if sorted(map(str, each.cards)) == sorted(map(str, meld.cards))
    ]
    following = readings[(alike[-1] + 1 if alike else 0) % len(readings)] if readings else None
    return following if len(readings) > len(alike) else None


def _declared_anew(dispute: Dispute, number: str) -> Dispute:
    spot, rules = dispute.active[1], dispute.rules
    cards = dispute.at(spot)
    if not cards or not isinstance(rules, Scala40Rules):
        return dispute
    if dispute.question.name == "opening":
        meld = {str(index): meld for index, meld in enumerate(grouped(cards, rules))}.get(number)
    else:
        meld = judge_meld(cards, rules).outcome
    if meld is None:
        return dispute.put(spot, undeclared(cards))
    following = next_reading(meld, rules) or meld
    for card in meld.cards:
        cards = _less(cards, card)
    return dispute.put(spot, cards + following.cards)


def _asking(dispute: Dispute, name: str) -> Dispute:
    """Another question keeps the cards that it has a place for."""
    question = QUESTIONS[dispute.question.game].get(name, dispute.question)
    zones = {
        zone.name: groups
        for zone in question.zones
        if (groups := dispute.groups(zone.name)) and max(map(len, groups)) <= zone.most
    }
    if "table" not in zones:
        zones.pop("taken", None)
    switches = dispute.switches & frozenset(question.switches)
    return replace(dispute, question=question, zones=zones, switches=switches, chosen=None)
