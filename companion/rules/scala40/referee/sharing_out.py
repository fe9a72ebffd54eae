"""Rule on laying off several cards when no one meld takes them all, so that each must find its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.rules.cards import AnyCard
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee.additions import lay_off
from companion.rules.scala40.referee.meld import Kind, Meld, face
from companion.rules.scala40.referee.melding import Cards
from companion.rules.scala40.referee.naming import whichever_suit
from companion.rules.scala40.referee.reasons import Refused
from companion.rules.scala40.referee.solver.effort import Effort

#: The most choices of cards that are tried, on melds and together. A question is judged again for each house rule that
#: it reads, so one judgement has to be quick.
MOST_TRIES = 2000

#: Some of the cards to lay off, in the order in which they were given.
Share = tuple[AnyCard, ...]


def nearest(rulings: Sequence[Ruling[Meld]]) -> Ruling[Meld]:
    """Return the first legal ruling, or else the refusal by the meld that the cards come nearest to fitting."""
    far_off = (Refused.WRONG_SUIT, Refused.WRONG_RANK, Refused.NO_JOKER)
    return min(rulings, key=lambda each: (not each.legal, each.reason in far_off))


def judge_sharing_out(table: Sequence[Cards], cards: Cards, rules: Scala40Rules) -> Ruling[Meld]:
    """Rule on adding every card to some meld of the table. A refusal blames a card that is left over at best.

    A legal ruling is that of the first meld that grows. Its fact `shares` has the ruling for each meld, or None.
    """

    def judge(melds: Sequence[Meld]) -> Ruling[Meld]:
        left, shares = _best_shares(melds, tuple(cards), rules)
        if left:
            return nearest([lay_off(meld, (*share, left[0]), rules) for meld, share in zip(melds, shares, strict=True)])
        rulings = [lay_off(meld, share, rules) if share else None for meld, share in zip(melds, shares, strict=True)]
        first = next(filter(None, rulings))
        return replace(first, facts={**first.facts, "shares": tuple(rulings)})

    return whichever_suit(judge, table, cards, rules)


def _best_shares(melds: Sequence[Meld], cards: Share, rules: Scala40Rules) -> tuple[Share, tuple[Share, ...]]:
    """The fewest cards that can be left over, and the cards that each meld then takes."""
    effort = Effort(MOST_TRIES)
    ways: dict[Share, tuple[Share, ...]] = {cards: ()}
    for meld in melds:
        shares = _shares_of(meld, cards, rules, effort)
        further: dict[Share, tuple[Share, ...]] = {}
        for left, earlier in ways.items():
            effort.spend(len(shares))
            for share in (each for each in shares if Counter(each) <= Counter(left)):
                further.setdefault(tuple((Counter(left) - Counter(share)).elements()), (*earlier, share))
        ways = further
    fewest = min(ways, key=len)
    return fewest, ways[fewest]


def _shares_of(meld: Meld, cards: Share, rules: Scala40Rules, effort: Effort) -> list[Share]:
    """Every choice of the cards that the meld can take, none included. Each is a smaller one with one card more."""
    found: list[Share] = [()]
    tried = set[Share]()
    akin = Counter(card for card in cards if _is_akin(card, meld))
    for share in found:
        for card in akin - Counter(share):
            larger = tuple(sorted((*share, card), key=cards.index))
            if larger not in tried:
                tried.add(larger)
                effort.spend(1)
                if lay_off(meld, larger, rules).legal:
                    found.append(larger)
    return found


def _is_akin(card: AnyCard, meld: Meld) -> bool:
    """Whether the card is a plain joker, or has the rank of the set or the suit of the run."""
    shown = face(card)
    return shown is None or (shown.rank is meld.rank if meld.kind is Kind.SET else shown.suit is meld.suit)
