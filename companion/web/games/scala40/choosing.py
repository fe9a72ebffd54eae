"""Lets the cards choose the question, on the screen that the referee opens on and in a typed list."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import cast

from companion.rulebook.scala40.melds import is_meld, melds_in_order
from companion.rules.cards import Card
from companion.rules.problems import Impossible
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import LAYOFF, MELD, OPENING, OPENING_AS_LAID, SWAP
from companion.rules.scala40.referee.meld import SMALLEST
from companion.web.referee.dispute import Cards, Dispute


def question_for(dispute: Dispute) -> Dispute:
    """The question that some cards ask: of the melds on the table if any are given, and else of themselves."""
    cards, melds = dispute.cards("cards"), dispute.groups("melds")
    if dispute.waiting_for:
        return dispute
    if not melds:
        return laying(dispute, cards)
    adding = replace(dispute, question=LAYOFF, zones={"card": (cards,), "melds": melds})
    swapping = replace(adding, question=SWAP)
    return swapping if len(cards) == 1 and is_legal(swapping) and not is_legal(adding) else adding


def laying(dispute: Dispute, cards: Cards, pauses: Collection[int] = ()) -> Dispute:
    """Cards as one meld or, if they make several or are too many and mixed for one, as an opening.

    The opening keeps their order if they make melds in it.
    """
    assert isinstance(dispute.rules, Scala40Rules)
    if len(cards) >= 2 * SMALLEST and not is_meld(cards, dispute.rules):
        if ways := melds_in_order(cards, dispute.rules, pauses):
            return replace(dispute, question=OPENING_AS_LAID, zones={"melds": cast(tuple[Cards, ...], ways[0])})
        regrouped = replace(dispute, question=OPENING, zones={"cards": (cards,)})
        if _is_mixed(cards) or is_legal(regrouped):
            return regrouped
    return replace(dispute, question=MELD, zones={"cards": (cards,)})


def is_legal(move: Dispute) -> bool:
    try:
        return bool(move.question.judge(move.position, move.rules).legal)
    except Impossible:
        return False


def _is_mixed(cards: Sequence[object]) -> bool:
    """Whether the cards have two suits or one card twice, which one run cannot."""
    real = [card for card in cards if isinstance(card, Card)]
    return len({card.suit for card in real}) > 1 or len(real) > len(set(real))
