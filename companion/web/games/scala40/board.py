"""How the referee's screen groups and prices the cards of Scala 40, and what tapping a joker does."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.rules.cards import JOKER, AnyCard, Joker, undeclared
from companion.rules.problems import Impossible
from companion.rules.referee.question import Zone
from companion.rules.scala40.hand import penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import CARDS, HAND_VALUE, MELD, OPENING, OPENING_AS_LAID
from companion.rules.scala40.referee import Meld, judge_meld, judge_ungrouped
from companion.rules.scala40.referee.meld import jokers
from companion.rules.scala40.referee.melding import every_reading
from companion.web.games.scala40.choosing import question_for
from companion.web.referee.board import tiles_of
from companion.web.referee.contract import Strip
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.taps import less


def strips(dispute: Dispute, zone: Zone, cards: Cards, culprits: Counter[AnyCard]) -> Iterator[Strip]:
    """Lay out a zone's cards: a strip for each meld among them, with its value, and one for the cards left over."""
    rules = _rules(dispute)
    if cards and dispute.question is HAND_VALUE:
        costs = penalties(cards, rules)
        yield Strip(tiles_of(cards, culprits, costs), sum(costs))
        return
    melds = _melds_among(cards, dispute, zone) if cards else ()
    for number, meld in enumerate(melds):
        values = () if zone.name == "melds" or (rules.open_without_jokers and jokers(meld.cards)) else meld.values
        tiles = tiles_of(meld.cards, culprits, values, f"joker:{number}" if _next_reading(meld, rules) else "")
        yield Strip(tiles, sum(values) or None)
    left = list(cards)
    for card in (card for meld in melds for card in meld.cards):
        left.remove(card if card in left else JOKER)
    if left or not melds:
        declared = any(isinstance(card, Joker) and card.stands_for for card in left)
        yield Strip(tiles_of(left, culprits, joker_tap="joker:" if declared else ""))


def _melds_among(cards: Cards, dispute: Dispute, zone: Zone) -> Sequence[Meld]:
    """The legal melds that the cards make, in a zone that is meant to hold melds."""
    rules = _rules(dispute)
    asked = question_for(dispute) if dispute.question is CARDS else dispute
    try:
        if zone.name == "melds" or asked.question is MELD:
            laid: Sequence[Cards] = [cards]
        elif asked.question is OPENING:
            return _grouped(cards, rules)
        else:
            laid = asked.groups("melds") if asked.question is OPENING_AS_LAID else ()
        return [meld for each in laid if (meld := judge_meld(each, rules).outcome)]
    except Impossible:
        # The verdict says why; here the cards are only drawn.
        return ()


def _next_reading(meld: Meld, rules: Scala40Rules) -> Meld | None:
    """The meld that the same cards become when their joker is tapped, if the joker can stand for anything else."""
    readings = every_reading(undeclared(meld.cards), rules) if jokers(meld.cards) else ()
    alike = [
        index for index, each in enumerate(readings) if sorted(map(str, each.cards)) == sorted(map(str, meld.cards))
    ]
    following = readings[(alike[-1] + 1 if alike else 0) % len(readings)] if readings else None
    return following if len(readings) > len(alike) else None


def joker_tapped(dispute: Dispute, number: str) -> Dispute:
    """Give the jokers of meld `number` their next possible meaning. Outside a legal meld they lose their meaning."""
    (zone, spot), rules = dispute.active, _rules(dispute)
    cards = dispute.at(spot)
    if not cards:
        return dispute
    meld = {str(index): meld for index, meld in enumerate(_melds_among(cards, dispute, zone))}.get(number)
    if meld is None:
        return dispute.put(spot, undeclared(cards))
    following = _next_reading(meld, rules) or meld
    for card in meld.cards:
        cards = less(cards, card)
    return dispute.put(spot, cards + following.cards)


def _grouped(cards: Cards, rules: Scala40Rules) -> Sequence[Meld]:
    """The melds that the cards of an opening make, even if some cards are left over."""
    ruling = judge_ungrouped(cards, rules)
    return ruling.outcome.melds if ruling.outcome else ruling.facts.get("melds", ())


def _rules(dispute: Dispute) -> Scala40Rules:
    assert isinstance(dispute.rules, Scala40Rules)
    return dispute.rules
