"""The questions that the referee can be asked about Scala 40."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules.cards import AnyCard
from companion.rules.referee.question import HAND, Count, Position, Question, Referee, Zone
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40 import referee
from companion.rules.scala40.hand import HandCard, check_hand, penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT, Seen, check_pack
from companion.rules.scala40.referee import Allowed, Best, Meld, Opening, Plan, Refused
from companion.rules.scala40.referee.meld import SMALLEST
from companion.rules.scala40.referee.opening import AFTER_DRAWING
from companion.rules.scala40.referee.sharing_out import judge_sharing_out, nearest
from companion.rules.scala40.rule_ids import Rule

LONGEST_MELD = 14
#: The two packs make no more melds than this.
MOST_MELDS = 36
#: Three aces make only 33, so an opening takes four cards or more from the hand.
MOST_AFTER_OPENING = DEALT - 4


def _meld(asked: Position[AnyCard], rules: Scala40Rules) -> Ruling[Meld]:
    return referee.judge_meld(asked.cards("cards"), rules)


def _opening(asked: Position[AnyCard], rules: Scala40Rules) -> Ruling[Opening]:
    """Rule on an opening or, for a player who has `opened`, only on whether the cards are all in melds.

    The zone `melds` is judged as it was laid, while loose `cards` are grouped in the best way.
    """
    if "melds" in asked.zones:
        ruling = referee.judge_opening(asked.groups("melds"), rules, hand=asked.whole_hand())
    else:
        ruling = referee.judge_ungrouped(asked.cards("cards"), rules, hand=asked.whole_hand())
    if "opened" in asked.switches and ruling.reason in (Allowed.OPENS, Refused.SHORT_OF_FORTY):
        return Ruling(True, Allowed.MELDS, Rule.MELDS, outcome=ruling.outcome)
    return ruling


def _best(asked: Position[AnyCard], rules: Scala40Rules) -> Best:
    return referee.best_melds(asked.cards(HAND), rules)


def _opened(asked: Position[AnyCard]) -> bool:
    return "unopened" not in asked.switches


def _opening_switches(asked: Position[AnyCard]) -> dict[str, bool]:
    return {"opened": _opened(asked), "just_opened": "just_opened" in asked.switches}


def _on_any_meld(rulings: Sequence[Ruling[Meld]]) -> Ruling[Meld]:
    """Return the `nearest` of the rulings for each meld, which the fact `on_each_meld` holds."""
    ruling = nearest(rulings)
    return replace(ruling, facts={**ruling.facts, "on_each_meld": tuple(rulings)})


def _layoff(asked: Position[AnyCard], rules: Scala40Rules) -> Ruling[Meld]:
    """Rule on adding the cards all to one meld or, if none takes them all, each to its own."""
    cards, melds = asked.cards("card"), asked.groups("melds")
    ruling = _on_any_meld([referee.judge_layoff(meld, cards, rules, **_opening_switches(asked)) for meld in melds])
    if ruling.legal or ruling.rule is Rule.BEFORE_OPENING or 1 in (len(cards), len(melds)):
        return ruling
    return judge_sharing_out(melds, cards, rules)


def _swap(asked: Position[AnyCard], rules: Scala40Rules) -> Ruling[Meld]:
    card, melds = asked.card("card"), asked.groups("melds")
    return _on_any_meld([referee.judge_swap(meld, card, rules, **_opening_switches(asked)) for meld in melds])


def _pickup(asked: Position[AnyCard], rules: Scala40Rules) -> Ruling[Plan]:
    card, hand = asked.card("card"), asked.cards(HAND)
    return referee.judge_pickup(card, hand, rules, table=asked.groups("melds"), opened=_opened(asked))


def _discard(asked: Position[AnyCard], rules: Scala40Rules) -> Ruling[None]:
    card = asked.card("card")
    hand = asked.whole_hand(card)
    return referee.judge_discard(
        card,
        rules,
        table=asked.groups("melds"),
        opened=_opened(asked),
        just_drawn="just_drawn" in asked.switches,
        hand=(card,) if hand is None and "last_in_hand" in asked.switches else hand,
    )


def _close(asked: Position[AnyCard], rules: Scala40Rules) -> Ruling[Plan]:
    hand, table, first_turn = asked.cards(HAND), asked.groups("melds"), "first_turn" in asked.switches
    return referee.judge_close(hand, rules, table=table, opened=_opened(asked), first_turn=first_turn)


def _hand_value(asked: Position[HandCard], rules: Scala40Rules) -> Count:
    check_hand(asked.cards("cards"), Seen(), "cards")
    return Count(penalties(asked.cards("cards"), rules))


def _implied_before_drawing(held: int) -> dict[str, bool]:
    """Return the switches that the size of a hand settles: a player with this many cards cannot have opened."""
    return {"unopened": True} if held > MOST_AFTER_OPENING else {}


def _implied_when_discarding(held: int) -> dict[str, bool]:
    """As before drawing, but with `held` counting the cards beside the one thrown, which is then not the last."""
    return _implied_before_drawing(held) | ({"last_in_hand": False} if held else {})


def _implied_after_drawing(held: int) -> dict[str, bool]:
    return _implied_before_drawing(held - 1)


_CARD = Zone("card", 1)
_MELDS = Zone("melds", LONGEST_MELD, least=SMALLEST, repeats=MOST_MELDS, smallest=SMALLEST, order_counts=True)
_ANY_MELDS = replace(_MELDS, least=0)
_DRAWN_HAND = Zone(HAND, AFTER_DRAWING)
_OPENING_SWITCHES = ("unopened", "just_opened")

MELD = Question("meld", _meld, (Zone("cards", LONGEST_MELD, order_counts=True),))
OPENING = Question(
    "opening",
    _opening,
    (Zone("cards", AFTER_DRAWING, least=SMALLEST),),
    ("opened",),
    uses_solver=True,
    written_zones=("melds", "whole_hand"),
)
#: An opening whose melds are given one by one, and are not rearranged.
OPENING_AS_LAID = replace(OPENING, zones=(replace(_MELDS, repeats=AFTER_DRAWING, smallest=1),))
BEST = Question("best", _best, (_DRAWN_HAND,), uses_solver=True)
LAYOFF = Question("layoff", _layoff, (replace(_CARD, most=LONGEST_MELD - SMALLEST), _MELDS), _OPENING_SWITCHES)
SWAP = Question("swap", _swap, (_CARD, _MELDS), _OPENING_SWITCHES)
PICKUP = Question(
    "pickup",
    _pickup,
    (_CARD, Zone(HAND, DEALT), _ANY_MELDS),
    ("unopened",),
    uses_solver=True,
    implies=_implied_before_drawing,
)
DISCARD = Question(
    "discard",
    _discard,
    (_CARD, _ANY_MELDS, Zone(HAND, DEALT, least=0)),
    ("unopened", "just_drawn", "last_in_hand"),
    written_zones=("whole_hand",),
    implies=_implied_when_discarding,
)
CLOSE = Question(
    "close",
    _close,
    (_DRAWN_HAND, _ANY_MELDS),
    ("unopened", "first_turn"),
    uses_solver=True,
    implies=_implied_after_drawing,
)
HAND_VALUE = Question("hand", _hand_value, (Zone("cards", DEALT),))
#: Some cards, and any melds on the table. They are judged as a meld, unless they call for another question.
CARDS = Question("cards", _meld, (*MELD.zones, _ANY_MELDS), ("opened", *_OPENING_SWITCHES))

REFEREE = Referee(
    (CARDS, MELD, OPENING, BEST, LAYOFF, SWAP, PICKUP, DISCARD, CLOSE, HAND_VALUE),
    Rule,
    check_pack=lambda cards, _rules: check_pack([("", cards)]),
    excludes={"unopened": "just_opened", "just_opened": "unopened", "opened": "unopened"},
    like_a_hand=("cards",),
)
