"""Joins the lists of a sentence that may name the same cards, once with their suits and once without."""

from collections.abc import Sequence

from companion.rulebook.typed.cards import Group
from companion.rules.cards import AnyCard, Card, Rank


def merged(cards: Group, more: Group) -> Group:
    """Join two lists that may name the same cards. A card keeps its suit, whichever list gives it."""
    unmatched, joined = list(range(len(cards))), list(cards)
    for card in sorted(more, key=lambda each: isinstance(each, Rank)):
        same = [at for at in unmatched if cards[at] == card] or [at for at in unmatched if _may_be(cards[at], card)]
        if not same:
            joined.append(card)
            continue
        unmatched.remove(same[0])
        if isinstance(card, Card):
            joined[same[0]] = card
    return tuple(joined)


def is_within(cards: Group, others: Group) -> bool:
    return len(merged(others, cards)) == len(others)


def overlap(cards: Group, others: Group) -> bool:
    """Whether the two lists may have a card in common."""
    return len(merged(others, cards)) < len(others) + len(cards)


def the_same_cards(mentions: Sequence[Group]) -> Group:
    """The cards that every one of these lists names, or nothing if they differ."""
    cards: Group = ()
    for each in mentions:
        cards = merged(cards, each)
    return cards if all(len(each) == len(cards) for each in mentions) else ()


def without(cards: Group, gone: Group) -> Group:
    """The cards that are left once those of `gone` that are among them are taken out."""
    left = list(cards)
    for card in gone:
        same = [each for each in left if each == card] or [each for each in left if _may_be(each, card)]
        if same:
            left.remove(same[0])
    return tuple(left)


def _may_be(one: AnyCard | Rank, other: AnyCard | Rank) -> bool:
    """Whether one is a whole card and the other is its bare rank."""
    return (isinstance(one, Card) and one.rank is other) or (isinstance(other, Card) and other.rank is one)
