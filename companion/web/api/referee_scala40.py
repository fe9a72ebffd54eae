"""Rulings of Scala 40, and the best melds of a hand."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from companion.rules.cards import AnyCard, read_card, spell
from companion.rules.problems import Impossible
from companion.rules.referee import scala40
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.ruling import Ruling
from companion.rules.referee.scala40 import Kind, Meld, MoveType, Plan
from companion.rules.scala40.house import Scala40Rules
from companion.web.api.models import Cards, CardText, Model, Scala40House
from companion.web.api.operation import operation
from companion.web.api.referee import Ruled, rule_on
from companion.web.rates import SOLVER_CALLS

#: The two packs make no more melds than this.
Melds = Annotated[list[Cards], Field(max_length=36)]


class Scala40Question(Model):
    rules: Scala40House | None = None

    def house(self) -> Scala40Rules:
        return Scala40Rules.read(self.rules or {})


class MeldQuestion(Scala40Question):
    cards: Cards
    """As laid."""


class OpeningQuestion(Scala40Question):
    melds: Melds | None = None
    cards: Cards | None = None
    """In place of `melds`: ungrouped cards, which must all be used."""
    hand: Cards | None = None
    """The whole hand, with the cards laid."""


class BestQuestion(Scala40Question):
    hand: Cards
    """After drawing."""


class AdditionQuestion(Scala40Question):
    meld: Cards
    opened: bool = True
    just_opened: bool = False
    """The player opened in this very turn."""


class LayoffQuestion(AdditionQuestion):
    cards: Cards


class SwapQuestion(AdditionQuestion):
    card: CardText


class TurnQuestion(Scala40Question):
    table: Melds = Field(default_factory=list)
    opened: bool = True


class PickupQuestion(TurnQuestion):
    card: CardText
    hand: Cards
    """Without the card."""


class DiscardQuestion(TurnQuestion):
    card: CardText
    just_drawn: bool = False
    hand: Cards | None = None
    """With the card."""


class CloseQuestion(TurnQuestion):
    hand: Cards
    """After drawing."""
    first_turn: bool = False


class Reading(Model):
    kind: Kind
    value: int
    cards: list[str]


class MeldRuled(Ruled):
    kind: Kind | None = None
    value: int | None = None
    cards: list[str] | None = None
    """In order, with a run's jokers declared."""
    values: list[int] | None = None
    """What each card is worth."""
    readings: list[Reading] | None = None
    """The other melds that the cards could be."""


class OpeningRuled(Ruled):
    value: int | None = None
    melds: list[list[str]] | None = None


class BestMelds(Model):
    melds: list[list[str]]
    value: int
    left: list[str]
    can_open: bool


class AdditionRuled(Ruled):
    meld: list[str] | None = None


class PlannedMove(Model):
    type: MoveType
    cards: list[str]
    meld: int
    """Counts through the table and then the new melds."""


class PickupRuled(Ruled):
    moves: list[PlannedMove] | None = None


class CloseRuled(PickupRuled):
    discard: str | None = None


def _read(texts: Iterable[str], field: str) -> list[AnyCard]:
    return [read_card(text, field) for text in texts]


def _read_melds(melds: Sequence[Sequence[str]], field: str) -> list[list[AnyCard]]:
    return [_read(meld, field) for meld in melds]


def _moves(plan: Plan) -> list[PlannedMove]:
    return [PlannedMove(type=move.type, cards=spell(move.cards), meld=move.meld) for move in plan.moves]


def _addition(ask: partial[Ruling[Meld]], body: AdditionQuestion) -> AdditionRuled:
    ruling, fields = rule_on(partial(ask, opened=body.opened, just_opened=body.just_opened), body.house())
    return AdditionRuled(**fields, meld=spell(ruling.outcome.cards)) if ruling.outcome else AdditionRuled(**fields)


@operation("POST", "scala40/meld")
def meld(body: MeldQuestion) -> MeldRuled:
    """Whether cards are a meld, and what it is worth."""
    ruling, fields = rule_on(partial(scala40.judge_meld, _read(body.cards, "cards")), body.house())
    if not (found := ruling.outcome):
        return MeldRuled(**fields)
    others = [Reading(kind=each.kind, value=each.value, cards=spell(each.cards)) for each in ruling.facts["readings"]]
    return MeldRuled(
        **fields,
        kind=found.kind,
        value=found.value,
        cards=spell(found.cards),
        values=list(found.values),
        readings=others,
    )


@operation("POST", "scala40/opening")
def opening(body: OpeningQuestion) -> OpeningRuled:
    """Whether melds, or ungrouped cards, make an opening."""
    SOLVER_CALLS.spend()
    hand = None if body.hand is None else _read(body.hand, "hand")
    if body.melds is not None and body.cards is None:
        ask = partial(scala40.judge_opening, _read_melds(body.melds, "melds"), hand=hand)
    elif body.cards is not None and body.melds is None:
        ask = partial(scala40.judge_ungrouped, _read(body.cards, "cards"), hand=hand)
    else:
        raise Impossible(RefereeProblem.MELDS_OR_CARDS, "melds")
    ruling, fields = rule_on(ask, body.house())
    if not (laid := ruling.outcome):
        return OpeningRuled(**fields)
    return OpeningRuled(**fields, value=laid.value, melds=[spell(each.cards) for each in laid.melds])


@operation("POST", "scala40/best")
def best(body: BestQuestion) -> BestMelds:
    """The melds of the highest value that leave a card to discard."""
    SOLVER_CALLS.spend()
    found = scala40.best_melds(_read(body.hand, "hand"), body.house())
    melds = [spell(each.cards) for each in found.melds]
    return BestMelds(melds=melds, value=found.value, left=spell(found.left), can_open=found.can_open)


@operation("POST", "scala40/layoff")
def layoff(body: LayoffQuestion) -> AdditionRuled:
    """Whether cards may be added to a meld."""
    return _addition(partial(scala40.judge_layoff, _read(body.meld, "meld"), _read(body.cards, "cards")), body)


@operation("POST", "scala40/swap")
def swap(body: SwapQuestion) -> AdditionRuled:
    """Whether a card frees a joker."""
    return _addition(partial(scala40.judge_swap, _read(body.meld, "meld"), read_card(body.card, "card")), body)


@operation("POST", "scala40/pickup")
def pickup(body: PickupQuestion) -> PickupRuled:
    """Whether the top discard may be taken, and how to use it."""
    SOLVER_CALLS.spend()
    card, hand, table = read_card(body.card, "card"), _read(body.hand, "hand"), _read_melds(body.table, "table")
    ruling, fields = rule_on(partial(scala40.judge_pickup, card, hand, table=table, opened=body.opened), body.house())
    return PickupRuled(**fields, moves=_moves(ruling.outcome)) if ruling.outcome else PickupRuled(**fields)


@operation("POST", "scala40/discard")
def discard(body: DiscardQuestion) -> Ruled:
    """Whether a card may be thrown."""
    ask = partial(
        scala40.judge_discard,
        read_card(body.card, "card"),
        table=_read_melds(body.table, "table"),
        opened=body.opened,
        just_drawn=body.just_drawn,
        hand=None if body.hand is None else _read(body.hand, "hand"),
    )
    return Ruled(**rule_on(ask, body.house())[1])


@operation("POST", "scala40/close")
def close(body: CloseQuestion) -> CloseRuled:
    """Whether a hand can close, and how."""
    SOLVER_CALLS.spend()
    hand, table = _read(body.hand, "hand"), _read_melds(body.table, "table")
    ask = partial(scala40.judge_close, hand, table=table, opened=body.opened, first_turn=body.first_turn)
    ruling, fields = rule_on(ask, body.house())
    if not (plan := ruling.outcome):
        return CloseRuled(**fields)
    return CloseRuled(**fields, moves=_moves(plan), discard=str(plan.discard))
