"""The suits that a sentence about Scala 40 takes for granted."""

from collections.abc import Sequence

from companion.rulebook.sentences.meaning import Meaning, SuitedZones
from companion.rulebook.typed.cards import Group, rank_of
from companion.rules.cards import AnyCard, Card, Rank, Suit
from companion.rules.referee.question import HAND
from companion.rules.scala40.pack import COPIES

#: A hand's unpaired ranks are taken to be one run, up to this many. Nobody would guess the suits of more.
MOST_UNPAIRED_RANKS = 4


def with_likely_suits(meaning: Meaning) -> SuitedZones | None:
    """Give suits to the bare ranks so as to make melds: cards of one rank differ in suit, and others share a suit."""
    hand = [card for group in meaning.zones.get(HAND, ()) for card in group]
    if sum(isinstance(card, Rank) and hand.count(card) == 1 for card in hand) > MOST_UNPAIRED_RANKS:
        return None
    # The other zones follow the card in dispute if it has a suit. Otherwise that card follows them.
    in_dispute = meaning.zones.get("card", ())
    named = [tuple(card for card in group if isinstance(card, Card)) for group in in_dispute]
    zones: dict[str, tuple[tuple[AnyCard, ...], ...]] = {}
    for zone in (zone for zone in meaning.zones if zone != "card"):
        zones[zone] = ()
        for group in meaning.zones[zone]:
            laid = [card for groups in zones.values() for each in groups for card in each]
            zones[zone] += (group_with_suits(group, named, _roomiest_suit(group, laid)),)
    others = [group for groups in zones.values() for group in groups]
    zones["card"] = tuple(group_with_suits(group, others) for group in in_dispute)
    return {zone: zones[zone] for zone in meaning.zones}


def _roomiest_suit(group: Group, laid: Sequence[AnyCard]) -> Suit:
    """Hearts, unless the pack has no more hearts of one of the group's ranks."""
    ranks = [card for card in group if isinstance(card, Rank)]
    suits = sorted(Suit, key=lambda suit: suit is not Suit.HEARTS)
    return min(suits, key=lambda suit: any(laid.count(Card(rank, suit)) >= COPIES for rank in ranks))


def group_with_suits(
    group: Group, others: Sequence[Sequence[AnyCard]] = (), usual: Suit = Suit.HEARTS
) -> tuple[AnyCard, ...]:
    """A rank that is part of a set gets a suit that the set lacks. Any other gets the suit of the nearest rank."""
    done: list[AnyCard] = []
    for at, card in enumerate(group):
        if not isinstance(card, Rank):
            done.append(card)
            continue
        sets = [other for other in others if _has_several(other, card)]
        beside = sets[0] if sets else [each for other in others for each in other]
        known = [each for each in (*done, *group[at:], *beside) if isinstance(each, Card)]
        if sets or _has_several(group, card):
            own = (*done, *group[at:])
            suit = min(Suit, key=lambda each: (own.count(Card(card, each)), known.count(Card(card, each))))
        elif known:
            suit = min(known, key=lambda each: _ranks_apart(each.rank, card)).suit
        else:
            suit = usual
        done.append(Card(card, suit))
    return tuple(done)


def _has_several(cards: Sequence[AnyCard | Rank], rank: Rank) -> bool:
    return list(map(rank_of, cards)).count(rank) > 1


def _ranks_apart(one: Rank, other: Rank) -> int:
    """The shorter way round, since an ace is next to both the two and the king."""
    return min(abs(one - other), len(Rank) - abs(one - other))
