"""Break a round into separate claims about the piles, so that a refusal can name the claims that clash."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from companion.rules.cards import Card, Suit
from companion.rules.scopa.entry import ScopaEntry
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS, RE_BELLO, SETTEBELLO
from companion.rules.scopa.primiera import COURTS, best_cards, primes
from companion.rules.scopa.score import CAPPOTTO, napola, winners_asked
from companion.rules.scopa.splits.bits import ALL_CARDS, ALL_COINS, BIT, Split, cards_in
from companion.rules.scopa.splits.strength import strength_under
from companion.rules.table import sole_leader

#: The points that go to whoever holds one card.
CARD_OF = {"settebello": SETTEBELLO, "re_bello": RE_BELLO}


class Says(StrEnum):
    """The kinds of claim. Each comment names the facts that come with the code when a refusal quotes the claim."""

    WINS = auto()  # point
    NOBODY_WINS = auto()  # point
    CARDS = auto()  # count
    COINS = auto()  # count
    SCOPE = auto()  # count
    NAPOLA = auto()  # count
    NO_NAPOLA = auto()
    BEST = auto()  # suit, card
    BEST_IS_A_COURT = auto()  # suit
    LACKS = auto()  # suit


class Claim(NamedTuple):
    """One statement about a round, such as "side 0 has 23 cards". Only the fields that `says` needs are set."""

    says: Says
    #: The index of the side among the entry's sides.
    side: int | None = None
    point: str = ""
    number: int = 0
    suit: Suit = COINS
    card: Card | None = None


def won(point: str, side: int | None) -> Claim:
    """Return the claim that `side` wins the point, or that nobody wins it if `side` is None."""
    return Claim(Says.NOBODY_WINS if side is None else Says.WINS, side, point)


def claims_of(entry: ScopaEntry, rules: ScopaRules, any_court: bool = False) -> tuple[Claim, ...]:
    """List the claims of an entry that gives no piles.

    With `any_court`, a court named as a best card stands for any of the three courts, as on the round form.
    """
    sides = list(entry.scope)
    claims = [
        won(point, None if (winner := entry.winners[point]) is None else sides.index(winner))
        for point in winners_asked(rules)
        if point in entry.winners
    ]
    if rules.napola and entry.napola is not None:
        napole = [Claim(Says.NAPOLA, at, number=n) for at, side in enumerate(sides) if (n := entry.napola[side])]
        claims += napole or [Claim(Says.NO_NAPOLA)]
    for at, side in enumerate(sides):
        counts = ((Says.CARDS, entry.cards), (Says.COINS, entry.coins))
        claims += [Claim(says, at, number=each[side]) for says, each in counts if each]
        if entry.best is not None:
            claims += _claims_of_best_cards(at, best_cards(entry.best[side], rules), any_court)
        if entry.scope[side]:
            claims.append(Claim(Says.SCOPE, at, number=entry.scope[side]))
    return tuple(claims)


def _claims_of_best_cards(side: int, best: dict[Suit, Card], any_court: bool) -> Iterator[Claim]:
    for suit in Suit:
        if suit not in best:
            yield Claim(Says.LACKS, side, suit=suit)
        elif any_court and best[suit].rank in COURTS:
            yield Claim(Says.BEST_IS_A_COURT, side, suit=suit)
        else:
            yield Claim(Says.BEST, side, suit=suit, card=best[suit])


def winner_in(split: Split, point: str, rules: ScopaRules) -> int | None:
    """Return the index of the side that wins the point in this split, or None for a tie."""
    if point == "primiera":
        values = list(map(strength_under(rules).of, split))
    elif point == CAPPOTTO:
        values = [pile & ALL_COINS == sum(split) & ALL_COINS for pile in split]
    else:
        counted = BIT[CARD_OF[point]] if point in CARD_OF else ALL_COINS if point == "denari" else ALL_CARDS
        values = [(pile & counted).bit_count() for pile in split]
    return sole_leader(dict(enumerate(values)))


def napola_in(split: Split, rules: ScopaRules) -> Claim:
    """Return the claim about the Napola that is true of this split."""
    lengths = [napola(cards_in(pile & ALL_COINS, rules), rules) for pile in split]
    longest = max(lengths)
    return Claim(Says.NAPOLA, lengths.index(longest), number=longest) if longest else Claim(Says.NO_NAPOLA)


def true_of(split: Split, rules: ScopaRules) -> set[Claim]:
    """Return every claim that is true of this split."""
    claims = {napola_in(split, rules), *(won(point, winner_in(split, point, rules)) for point in winners_asked(rules))}
    worth = primes(rules)
    for side, pile in enumerate(split):
        best = best_cards(held := cards_in(pile, rules), rules)
        claims.update(_claims_of_best_cards(side, best, any_court=True))
        # Where the courts are worth the same, any that a side holds may be named as its best card.
        named = (card for card in held if worth[card.rank] == worth[best[card.suit].rank])
        claims.update(Claim(Says.BEST, side, suit=card.suit, card=card) for card in named)
        claims.add(Claim(Says.CARDS, side, number=pile.bit_count()))
        claims.add(Claim(Says.COINS, side, number=(pile & ALL_COINS).bit_count()))
        claims.update(Claim(Says.SCOPE, side, number=n + 1) for n in range(pile.bit_count() // 2))
    return claims
