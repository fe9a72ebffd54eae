"""Rule on whether cards open, and find the most valuable melds in a hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from companion.rules.cards import AnyCard, undeclared
from companion.rules.referee.problems import check_held, check_size
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import CLASSIC, Scala40Rules
from companion.rules.scala40.pack import DEALT, check_pack
from companion.rules.scala40.referee.meld import SMALLEST, TO_OPEN, Meld
from companion.rules.scala40.referee.melding import Cards, judge_meld
from companion.rules.scala40.referee.reasons import Allowed, Refused, refuse
from companion.rules.scala40.referee.solver.effort import Effort
from companion.rules.scala40.referee.solver.hand import Hand
from companion.rules.scala40.referee.solver.packing import Packer
from companion.rules.scala40.rule_ids import Rule

#: The most cards that a hand can hold.
AFTER_DRAWING = DEALT + 1


@dataclass(frozen=True)
class Opening:
    """The melds that a player lays in order to open."""

    melds: tuple[Meld, ...]
    #: Whether the table wants the 40 made without jokers.
    without_jokers: bool = field(default=False, kw_only=True)

    @property
    def value(self) -> int:
        """What the melds count towards the 40."""
        return sum(meld.value_without_jokers if self.without_jokers else meld.value for meld in self.melds)

    @property
    def shortfall(self) -> dict[str, Any]:
        """The facts of a refusal because these melds do not reach 40."""
        return {"value": self.value} | ({"without_jokers": True} if self.without_jokers else {})


@dataclass(frozen=True)
class Best(Opening):
    """The most valuable melds in a hand, and the cards that they leave."""

    left: tuple[AnyCard, ...]

    @property
    def can_open(self) -> bool:
        return self.value >= TO_OPEN


def judge_opening(
    melds: Sequence[Cards], rules: Scala40Rules = CLASSIC, *, hand: Cards | None = None
) -> Ruling[Opening]:
    """Rule on opening with melds as they were laid.

    If all are legal, the ruling has an outcome even when they fall short.
    """
    for cards in melds:
        check_size(cards, "melds")
    _check_laid([card for cards in melds for card in cards], "melds", hand)
    read = []
    for cards in melds:
        ruling = judge_meld(cards, rules)
        if ruling.outcome is None:
            return Ruling(False, ruling.reason, ruling.rule, ruling.facts, ruling.culprits)
        read.append(ruling.outcome)
    return _judge_legal_melds(Opening(tuple(read), without_jokers=rules.open_without_jokers), hand)


def judge_ungrouped(
    cards: Cards, rules: Scala40Rules = CLASSIC, *, hand: Cards | None = None, effort: Effort | None = None
) -> Ruling[Opening]:
    """Rule on opening with loose cards, by grouping all of them into the melds that are worth most."""
    _check_laid(cards, "cards", hand)
    melds, left = Packer(Hand(cards), rules, effort or Effort(), most_cards=True).pack()
    if not left:
        return _judge_legal_melds(Opening(melds, without_jokers=rules.open_without_jokers), hand)
    if not melds and len(cards) < 2 * SMALLEST:
        # So few cards could only be one meld, and the ruling on that meld says more.
        ruling = judge_meld(cards, rules)
        return Ruling(False, ruling.reason, ruling.rule, ruling.facts, ruling.culprits)
    return refuse(Refused.LEFT_OVER, left, melds=melds)


def best_melds(hand: Cards, rules: Scala40Rules = CLASSIC, *, effort: Effort | None = None) -> Best:
    """Find the melds that count most towards the 40, and are then worth most, and that leave a card to discard."""
    check_size(hand, "hand", AFTER_DRAWING)
    check_pack([("hand", hand)])
    melds, left = Packer(Hand(undeclared(hand)), rules, effort or Effort()).pack(keep_a_card=True)
    return Best(melds, left, without_jokers=rules.open_without_jokers)


def _check_laid(cards: Cards, where: str, hand: Cards | None) -> None:
    check_pack([(where, cards)])
    check_size(cards, where, AFTER_DRAWING)
    if hand is not None:
        check_size(hand, "hand", AFTER_DRAWING)
        check_pack([("hand", hand)])
        check_held(undeclared(cards), undeclared(hand), "hand")


def _judge_legal_melds(opening: Opening, hand: Cards | None) -> Ruling[Opening]:
    """Rule on whether legal melds reach 40 and leave a card to discard."""
    laid = sum(len(meld.cards) for meld in opening.melds)
    if opening.value < TO_OPEN:
        refusal: Ruling[Opening] = refuse(Refused.SHORT_OF_FORTY, **opening.shortfall)
    elif laid == (AFTER_DRAWING if hand is None else len(hand)):
        refusal = refuse(Refused.NO_CARD_TO_DISCARD, count=laid)
    else:
        return Ruling(True, Allowed.OPENS, Rule.OPENING, outcome=opening)
    return replace(refusal, outcome=opening)
