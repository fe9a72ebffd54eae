"""Explain why some cards are not a meld, and pick the cards to blame."""

from collections import Counter
from collections.abc import Sequence
from typing import Never

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.meld import FULL_SET, HIGH_ACE, LOW_ACE, card_at, face, faces, jokers
from companion.rules.scala40.referee.reasons import Refused, refuse


def fault(cards: Sequence[AnyCard], rules: Scala40Rules) -> Ruling[Never]:
    """Refuse cards that are not a meld, judging them as a set or as a run by what most of them suggest."""
    shown = faces(cards)
    [(rank, of_rank)] = Counter(card.rank for card in shown).most_common(1)
    [(suit, of_suit)] = Counter(card.suit for card in shown).most_common(1)
    if of_rank == of_suit == len(shown):
        as_set = len(cards) <= FULL_SET
    elif of_rank == of_suit:
        return refuse(Refused.MIXTURE, [card for card in cards if face(card)])
    else:
        as_set = of_rank > of_suit
    return fault_as_set(cards, rank) if as_set else fault_as_run(cards, suit, rules)


def fault_as_set(cards: Sequence[AnyCard], rank: Rank) -> Ruling[Never]:
    """Say why the cards are not a set of this rank."""
    if strangers := [card for card in cards if (shown := face(card)) and shown.rank is not rank]:
        return refuse(Refused.WRONG_RANK, strangers, rank=rank)
    if len(cards) > FULL_SET:
        return refuse(Refused.SET_TOO_BIG, cards[FULL_SET:], count=len(cards), rank=rank)
    [(twin, count)] = Counter(faces(cards)).most_common(1)
    return refuse(Refused.SUIT_TWICE, _cards_showing(cards, twin), card=twin, count=count)


def fault_as_run(cards: Sequence[AnyCard], suit: Suit, rules: Scala40Rules) -> Ruling[Never]:
    """Say why the cards are not a run in this suit."""
    if strangers := [card for card in cards if (shown := face(card)) and shown.suit is not suit]:
        return refuse(Refused.WRONG_SUIT, strangers, suit=suit)
    ace = Card(Rank.ACE, suit)
    if len(cards) > rules.longest_run:
        return refuse(Refused.RUN_TOO_LONG, cards[rules.longest_run :], count=len(cards), most=rules.longest_run)
    for twin, count in Counter(faces(cards)).items():
        if count > (2 if twin == ace and len(cards) == HIGH_ACE else 1):
            return refuse(Refused.RANK_TWICE, _cards_showing(cards, twin), card=twin, count=count)
    if cards.count(ace) == 2:
        return refuse(Refused.TWO_REAL_ACES, [ace, ace])

    # With the ranks in a ring, cards that would fit in one stretch can only fail by going round the ace.
    places = sorted(card.rank.value for card in faces(cards))
    steps = [high - low for low, high in zip(places, [*places[1:], places[0] + len(Rank)], strict=True)]
    if len(Rank) - max(steps) < len(cards):
        corner = (Rank.KING, Rank.ACE, Rank.TWO)
        return refuse(Refused.ACE_WRAPS, [card for card in cards if not (at := face(card)) or at.rank in corner])
    # Count an ace as high if that leaves the smaller gap to report.
    if places[0] == LOW_ACE and HIGH_ACE - places[1] < places[-1] - LOW_ACE:
        places = [*places[1:], HIGH_ACE]
    missing = [place for place in range(places[0], places[-1]) if place not in places]
    edges = [card_at(place, suit) for place in places if place - 1 in missing or place + 1 in missing]
    return refuse(
        Refused.GAP,
        [card for card in cards if face(card) in edges],
        missing=tuple(card_at(place, suit) for place in missing),
        jokers=cards.count(JOKER),
    )


def over_joker_limit(cards: Sequence[AnyCard], rules: Scala40Rules) -> Ruling[Never] | None:
    """Return a refusal if the cards hold more jokers than the table allows in one meld, or else None."""
    wild = jokers(cards)
    if len(wild) > 1 and len(wild) > rules.jokers_per_meld:
        return refuse(Refused.JOKER_LIMIT, wild, count=len(wild), most=rules.jokers_per_meld)
    return None


def _cards_showing(cards: Sequence[AnyCard], shown: Card) -> list[AnyCard]:
    return [card for card in cards if face(card) == shown]
