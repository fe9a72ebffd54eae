"""Cards whose suits were left out: whether the suits matter, found by trying the others."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import islice

from companion.rules.cards import AnyCard, Card, Rank, Suit
from companion.rules.problems import Impossible
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.taps import check_pack
from companion.web.rulebook.contract import Group, Meant, Zones
from companion.web.rulebook.rulings import BoxRuling
from companion.web.shared.wording.cards import leaving_out_suits

#: How many other ways to give the suits are tried. Past that, the suits are said to be assumed.
MOST_TRIED, MOST_SOLVED = 200, 24


class Suits(Enum):
    NO_MATTER = auto()
    ASSUMED = auto()
    #: Other suits would turn a "no" into a "yes".
    DECISIVE = auto()


def without_suit(meant: Meant) -> list[Rank]:
    picked = {zone.name for zone in meant.question.zones if zone.picked_from}
    groups = (group for zone, groups in meant.zones.items() if zone not in picked for group in groups)
    return [card for group in groups for card in group if isinstance(card, Rank)]


def with_suits(meant: Meant, suits: Sequence[Suit]) -> Mapping[str, tuple[Cards, ...]]:
    """`suits` go to the cards of `without_suit`, in order. A picked card is then found where it is picked from."""
    given = iter(suits)
    picked = {zone.name: zone.picked_from for zone in meant.question.zones if zone.picked_from}
    zones = {
        zone: tuple(
            tuple(Card(card, next(given)) if isinstance(card, Rank) else card for card in each) for each in groups
        )
        for zone, groups in meant.zones.items()
        if zone not in picked
    }
    for zone in picked.keys() & meant.zones.keys():
        zones[zone] = tuple(_pick(group, zones[picked[zone]][0]) for group in meant.zones[zone])
    return zones


def _pick(wanted: Group, among: Cards) -> Cards:
    named = Counter(card for card in wanted if isinstance(card, Card))
    free = list((Counter(card for card in among if isinstance(card, Card)) - named).elements())
    found: list[AnyCard] = []
    for card in wanted:
        if isinstance(card, Rank):
            found.append(free.pop([each.rank for each in free].index(card)))
        else:
            found.append(card)
    return tuple(found)


def weigh_suits(meant: Meant, dispute: Dispute) -> Suits:
    """`dispute` has the suits that a player would take for granted."""
    if meant.question in dispute.parts.box.suitless:
        return Suits.NO_MATTER
    most = MOST_SOLVED if meant.question.uses_solver else MOST_TRIED
    choices = list(islice(_choices(len(without_suit(meant)), _named(meant.zones)), most + 1))
    here = _outcome(dispute)
    found = Suits.NO_MATTER if len(choices) <= most else Suits.ASSUMED
    refused = here is not None and here[0] == "no" and meant.question not in dispute.parts.box.expects_no
    for suits in choices[:most]:
        there = _outcome(replace(dispute, zones=with_suits(meant, suits)))
        if there is not None and there != here:
            if not refused:
                return Suits.ASSUMED
            if there[0] == "yes":
                return Suits.DECISIVE
            found = Suits.ASSUMED
    return found


def by_rank(meant: Meant, dispute: Dispute, rule_on: Callable[[Dispute], BoxRuling]) -> BoxRuling:
    """The ruling, worded and drawn without the suits that were made up in order to ask the referee."""
    given = {card for groups in meant.zones.values() for group in groups for card in group}
    made_up = {card for zone in dispute.zones for card in dispute.cards(zone)} - given
    suits = _named(meant.zones)

    def suitless(card: Card) -> bool:
        return card in made_up or card.suit not in suits

    def drawn(cards: Group) -> Group:
        return tuple(card.rank if isinstance(card, Card) and suitless(card) else card for card in cards)

    with leaving_out_suits(suitless):
        ruled = rule_on(dispute)
        said = ruled.verdict.sentences
    rows = tuple(row._replace(cards=drawn(row.cards)) for row in ruled.verdict.rows)
    return replace(ruled, verdict=replace(ruled.verdict, said=said, rows=rows))


def _named(zones: Zones) -> frozenset[Suit]:
    cards = (getattr(card, "stands_for", card) for groups in zones.values() for group in groups for card in group)
    return frozenset(card.suit for card in cards if isinstance(card, Card))


def _choices(count: int, used: frozenset[Suit]) -> Iterator[tuple[Suit, ...]]:
    """Suits that no card has yet are all alike, so one of them is tried for the rest."""
    if not count:
        yield ()
        return
    for suit in [*sorted(used), *[suit for suit in reversed(Suit) if suit not in used][:1]]:
        yield from ((suit, *rest) for rest in _choices(count - 1, used | {suit}))


def _outcome(dispute: Dispute) -> tuple[str, str] | None:
    """None for cards that no table could hold."""
    try:
        check_pack(dispute)
        verdict = dispute.screen.verdict(
            dispute.question.judge(dispute.position, dispute.rules), dispute, dispute.rules
        )
    except Impossible:
        return None
    return verdict.tone, verdict.headline
