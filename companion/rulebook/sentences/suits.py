"""Gives suits to the cards that a sentence names by rank alone, since the referee rules only on whole cards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.rulebook.sentences.meaning import Meaning, SuitedZones
from companion.rulebook.typed.cards import Group
from companion.rules.cards import AnyCard, Card, Rank, Suit


def bare_ranks(meaning: Meaning) -> list[Rank]:
    """The cards that lack a suit, leaving out the zones that only repeat cards of another zone."""
    picked = {zone.name for zone in meaning.question.zones if zone.picked_from}
    groups = (group for zone, groups in meaning.zones.items() if zone not in picked for group in groups)
    return [card for group in groups for card in group if isinstance(card, Rank)]


def named_suits(meaning: Meaning) -> frozenset[Suit]:
    """The suits that the sentence gives, including the suit of a card that a joker stands for."""
    cards = (card for groups in meaning.zones.values() for group in groups for card in group)
    real = (getattr(card, "stands_for", card) for card in cards)
    return frozenset(card.suit for card in real if isinstance(card, Card))


def with_suits(meaning: Meaning, suits: Sequence[Suit]) -> SuitedZones:
    """The meaning's zones, with `suits` given in order to its `bare_ranks`.

    A card that is picked from another zone, as a taken card is from the table, gets the suit that it has there.
    """
    given = iter(suits)
    picked_from = {zone.name: zone.picked_from for zone in meaning.question.zones if zone.picked_from}
    zones = {
        zone: tuple(
            tuple(Card(card, next(given)) if isinstance(card, Rank) else card for card in each) for each in groups
        )
        for zone, groups in meaning.zones.items()
        if zone not in picked_from
    }
    for zone in picked_from.keys() & meaning.zones.keys():
        zones[zone] = tuple(_pick(group, zones[picked_from[zone]][0]) for group in meaning.zones[zone])
    return zones


def suit_choices(meaning: Meaning) -> Iterator[tuple[Suit, ...]]:
    """Every distinct way to give suits to the meaning's `bare_ranks`."""
    return _choices(len(bare_ranks(meaning)), named_suits(meaning))


def _choices(count: int, used: frozenset[Suit]) -> Iterator[tuple[Suit, ...]]:
    if not count:
        yield ()
        return
    # The suits that no card has yet are interchangeable, so one is tried for them all.
    unused = [suit for suit in reversed(Suit) if suit not in used]
    for suit in [*sorted(used), *unused[:1]]:
        yield from ((suit, *rest) for rest in _choices(count - 1, used | {suit}))


def _pick(wanted: Group, among: Sequence[AnyCard]) -> tuple[AnyCard, ...]:
    """Replace each bare rank of `wanted` by a card of that rank from `among`, using no card twice."""
    named = Counter(card for card in wanted if isinstance(card, Card))
    free = list((Counter(card for card in among if isinstance(card, Card)) - named).elements())
    found: list[AnyCard] = []
    for card in wanted:
        if isinstance(card, Rank):
            found.append(free.pop([each.rank for each in free].index(card)))
        else:
            found.append(card)
    return tuple(found)
