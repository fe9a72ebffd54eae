"""Rule on a whole turn: whether a player may take the discard, and whether a hand can close."""

from collections.abc import Sequence
from functools import partial

from companion.rules.cards import JOKER, AnyCard, undeclared
from companion.rules.referee.problems import check_size
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.house import CLASSIC, Scala40Rules
from companion.rules.scala40.pack import DEALT, check_pack
from companion.rules.scala40.referee.meld import TO_OPEN, Meld
from companion.rules.scala40.referee.melding import Cards, read_table
from companion.rules.scala40.referee.naming import whichever_suit
from companion.rules.scala40.referee.opening import AFTER_DRAWING, Opening
from companion.rules.scala40.referee.plan import Move, MoveType, Plan
from companion.rules.scala40.referee.reasons import Allowed, Refused, refuse
from companion.rules.scala40.referee.solver.effort import Effort
from companion.rules.scala40.referee.solver.hand import Hand
from companion.rules.scala40.referee.solver.packing import Packer
from companion.rules.scala40.referee.solver.planner import Planner
from companion.rules.scala40.rule_ids import Rule


def judge_pickup(
    card: AnyCard,
    hand: Cards,
    rules: Scala40Rules = CLASSIC,
    *,
    table: Sequence[Cards] = (),
    opened: bool = True,
    more_in_hand: bool = False,
    effort: Effort | None = None,
) -> Ruling[Plan]:
    """Rule on taking `card` from the discard pile, which is legal only if the card can be put down at once.

    The plan of a legal ruling shows as few cards of the hand as it can, and among them as few jokers. With
    `more_in_hand` the player has unseen cards besides `hand`, so no card of `hand` need be kept for the discard.
    """
    if hand or not more_in_hand:
        check_size(hand, "hand", DEALT)
    check_pack([*(("table", meld) for meld in table), ("hand", hand), ("card", [card])])
    steps = effort or Effort()
    card, *held = undeclared([card, *hand])
    if opened:
        judge = partial(_put_down, card, held, rules=rules, effort=steps, keep_a_card=not more_in_hand)
        return whichever_suit(judge, table, [card, *held], rules)
    melds = read_table(table, rules)
    if not rules.open_with_discard:
        return refuse(Refused.STOCK_ONLY, [card], card=card)
    return _open_with(card, Hand([card, *held]), len(melds), rules, steps, keep_a_card=not more_in_hand)


def _put_down(
    card: AnyCard, held: Cards, melds: Sequence[Meld], *, rules: Scala40Rules, effort: Effort, keep_a_card: bool
) -> Ruling[Plan]:
    """Rule on taking the discard after opening. The card may go anywhere on the table."""
    planner = Planner(held, melds, rules, effort, taken=card)
    if plan := planner.shortest(keep_a_card=keep_a_card, play_freed=planner.must_play_freed):
        return Ruling(True, Allowed.PICKS_UP, Rule.TAKING_THE_DISCARD, {"card": card}, outcome=plan)
    if planner.shortest(keep_a_card=True, play_freed=False):
        return refuse(Refused.FREED_JOKER_UNPLAYED, [card])
    if planner.shortest(keep_a_card=False, play_freed=False):
        return refuse(Refused.NO_CARD_TO_DISCARD, [card, *held], count=len(held) + 1)
    return refuse(Refused.NO_USE_FOR_DISCARD, [card], card=card)


def _open_with(
    card: AnyCard, hand: Hand, first_new: int, rules: Scala40Rules, effort: Effort, *, keep_a_card: bool
) -> Ruling[Plan]:
    """Rule on taking the discard in order to open. The card must be in melds that reach 40."""
    packer = Packer(hand, rules, effort)
    best = _opening(packer.pack(keep_a_card=keep_a_card, using=card)[0], rules)
    if best.value < TO_OPEN:
        if _opening(packer.pack(using=card)[0], rules).value >= TO_OPEN:
            return refuse(Refused.NO_CARD_TO_DISCARD, hand.cards, count=len(hand.cards))
        if not best.melds:
            return refuse(Refused.DISCARD_NOT_IN_OPENING, [card], card=card)
        return refuse(Refused.DISCARD_DOES_NOT_OPEN, [card], card=card, **best.shortfall)
    melds = packer.shortest_opening(keep_a_card=keep_a_card, using=card)
    moves = tuple(Move(MoveType.MELD, meld.cards, index) for index, meld in enumerate(melds, first_new))
    plan = Plan(moves, hand.without(card for meld in melds for card in meld.cards))
    facts = {"card": card, "value": _opening(melds, rules).value}
    return Ruling(True, Allowed.PICKS_UP_TO_OPEN, Rule.TAKING_THE_DISCARD, facts, outcome=plan)


def judge_close(
    hand: Cards,
    rules: Scala40Rules = CLASSIC,
    *,
    table: Sequence[Cards] = (),
    opened: bool = True,
    first_turn: bool = False,
    effort: Effort | None = None,
) -> Ruling[Plan]:
    """Rule on whether a hand, after drawing, can put down all its cards but one in this turn.

    A legal ruling has the plan. For a refusal, the conditions are relaxed one at a time to find which is in the way.
    """
    check_size(hand, "hand", AFTER_DRAWING)
    check_pack([*(("table", meld) for meld in table), ("hand", hand)])
    held = undeclared(hand)
    judge = partial(_close, held, rules=rules, effort=effort or Effort(), opened=opened, first_turn=first_turn)
    return whichever_suit(judge, table, held, rules)


def _close(
    held: Cards, melds: Sequence[Meld], *, rules: Scala40Rules, effort: Effort, opened: bool, first_turn: bool
) -> Ruling[Plan]:
    if first_turn:
        return refuse(Refused.FIRST_TURN)
    if not opened:
        packer = Packer(Hand(held), rules, effort)
        best = _opening(packer.pack(keep_a_card=True)[0], rules)
        if best.value < TO_OPEN <= _opening(packer.pack()[0], rules).value:
            return refuse(Refused.NO_CARD_TO_DISCARD, held, count=len(held))
        if best.value < TO_OPEN:
            return refuse(Refused.CANNOT_OPEN, **best.shortfall)

    table_barred = bool(melds) and not opened and not rules.layoff_when_opening
    planner = Planner(held, melds, rules, effort, table_barred=table_barred)
    if plan := planner.leaving(1, play_freed=planner.must_play_freed):
        if not opened and not (plan := planner.open_and_close()):
            return refuse(Refused.OPENING_SPOILS_CLOSE)
        return Ruling(True, Allowed.CLOSES, Rule.CLOSING, {"opens": not opened}, outcome=plan)
    if planner.leaving(1, play_freed=False):
        return refuse(Refused.FREED_JOKER_UNPLAYED, [JOKER] if JOKER in held else [])
    if planner.leaving(0, play_freed=False):
        return refuse(Refused.NO_CARD_TO_DISCARD, held, count=len(held))
    attempts = (planner.leaving(count, play_freed=True) for count in range(2, len(held) + 1))
    return refuse(Refused.CARDS_STUCK, next(filter(None, attempts)).left, table_barred=table_barred)


def _opening(melds: Sequence[Meld], rules: Scala40Rules) -> Opening:
    return Opening(tuple(melds), without_jokers=rules.open_without_jokers)
