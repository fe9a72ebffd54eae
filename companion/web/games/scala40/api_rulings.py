"""The API routes that rule on a move of Scala 40 or find a hand's best melds. They need no saved game and no key."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field

from companion.rules.cards import AnyCard, read_card, spell
from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.question import AnyQuestion, Position, Question
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40 import questions
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee import Kind, Meld, MoveType, Plan
from companion.web.api.models import Cards, CardText, Model, house_of
from companion.web.api.operation import Routes
from companion.web.referee.answer import asking
from companion.web.referee.api import Ruled, rule_on

routes = Routes("referee_scala40")

Scala40House = Annotated[dict[str, Any], house_of(Scala40Rules)]
Melds = Annotated[list[Cards], Field(max_length=questions.MOST_MELDS)]


class Scala40Question(Model):
    rules: Scala40House | None = None

    def house(self) -> Scala40Rules:
        """Read the request's house rules. Any that are left out take their defaults."""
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
    opened: bool = False
    """The player has opened before, so that the melds need not make 40."""


class BestQuestion(Scala40Question):
    hand: Cards
    """After drawing."""


class AdditionQuestion(Scala40Question):
    meld: Cards | None = None
    table: Melds | None = None
    """In place of `meld`: several melds, of which any may be used."""
    opened: bool = True
    just_opened: bool = False
    """The player opened in this very turn."""


class LayoffQuestion(AdditionQuestion):
    cards: Cards


class SwapQuestion(AdditionQuestion):
    card: CardText


class TurnQuestion(Scala40Question):
    table: Melds = Field(default_factory=list)
    opened: bool | None = None
    """If left out, the player has opened unless the hand is too large for that."""

    def is_unopened(self, question: AnyQuestion, held: int) -> bool:
        """Return whether the player has yet to open: as the request says or, failing that, by the size of the hand.

        `held` counts the hand as the question's screen does, which leaves out a card that is taken or thrown.
        """
        return question.implies(held).get("unopened", False) if self.opened is None else not self.opened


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


class OtherMeld(Model):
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
    readings: list[OtherMeld] | None = None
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
    """The meld as it becomes, or the first of them if several change."""
    melds: list[list[str]] | None = None
    """Every meld that changes, if the cards go on more than one."""


class PlannedMove(Model):
    type: MoveType
    cards: list[str]
    meld: int
    """Counts through the table and then the new melds."""


class PickupRuled(Ruled):
    moves: list[PlannedMove] | None = None


class CloseRuled(PickupRuled):
    discard: str | None = None


def _read_cards(texts: Iterable[str], field: str) -> list[AnyCard]:
    return [read_card(text, field) for text in texts]


def _read_melds(melds: Sequence[Sequence[str]], field: str) -> list[list[AnyCard]]:
    return [_read_cards(meld, field) for meld in melds]


def _moves(plan: Plan) -> list[PlannedMove]:
    return [PlannedMove(type=move.type, cards=spell(move.cards), meld=move.meld) for move in plan.moves]


def _whole_hand(texts: Iterable[str] | None) -> list[list[AnyCard]] | None:
    """Read an optional hand as a zone of the position, or return None if it was not given."""
    return None if texts is None else [_read_cards(texts, "hand")]


def _rule_on_addition(
    question: Question[AnyCard, Scala40Rules, Ruling[Meld]], cards: list[AnyCard], body: AdditionQuestion
) -> AdditionRuled:
    """Rule on laying off cards or swapping a joker, which ask and answer in the same shape."""
    if (body.meld is None) == (not body.table):
        raise Impossible(RefereeProblem.MELD_OR_TABLE, "meld")
    table = _read_melds(body.table, "table") if body.table else [_read_cards(body.meld or (), "meld")]
    asked = Position.of({"melds": table, "card": [cards]}, unopened=not body.opened, just_opened=body.just_opened)
    ruling, fields = rule_on(question, asked, body.house())
    if "shares" in ruling.facts:
        fields["melds"] = [spell(share.outcome.cards) for share in ruling.facts["shares"] if share]
    return AdditionRuled(**fields, meld=spell(ruling.outcome.cards)) if ruling.outcome else AdditionRuled(**fields)


@routes("POST", "scala40/meld")
def meld(body: MeldQuestion) -> MeldRuled:
    """Whether cards are a meld, and what it is worth."""
    ruling, fields = rule_on(questions.MELD, Position({"cards": [_read_cards(body.cards, "cards")]}), body.house())
    if not (found := ruling.outcome):
        return MeldRuled(**fields)
    others = [OtherMeld(kind=each.kind, value=each.value, cards=spell(each.cards)) for each in ruling.facts["readings"]]
    return MeldRuled(
        **fields,
        kind=found.kind,
        value=found.value,
        cards=spell(found.cards),
        values=list(found.values),
        readings=others,
    )


@routes("POST", "scala40/opening")
def opening(body: OpeningQuestion) -> OpeningRuled:
    """Whether melds, or ungrouped cards, make an opening."""
    zones = {"whole_hand": _whole_hand(body.hand)}
    if body.melds is not None and body.cards is None:
        zones["melds"] = _read_melds(body.melds, "melds")
    elif body.cards is not None and body.melds is None:
        zones["cards"] = [_read_cards(body.cards, "cards")]
    else:
        raise Impossible(RefereeProblem.MELDS_OR_CARDS, "melds")
    ruling, fields = rule_on(questions.OPENING, Position.of(zones, opened=body.opened), body.house())
    if not (laid := ruling.outcome):
        return OpeningRuled(**fields)
    return OpeningRuled(**fields, value=laid.value, melds=[spell(each.cards) for each in laid.melds])


@routes("POST", "scala40/best")
def best(body: BestQuestion) -> BestMelds:
    """The melds of the highest value that leave a card to discard."""
    found = asking(questions.BEST, Position({"hand": [_read_cards(body.hand, "hand")]}))(body.house())
    melds = [spell(each.cards) for each in found.melds]
    return BestMelds(melds=melds, value=found.value, left=spell(found.left), can_open=found.can_open)


@routes("POST", "scala40/layoff")
def layoff(body: LayoffQuestion) -> AdditionRuled:
    """Whether cards may be added to a meld, or to the melds of a table."""
    return _rule_on_addition(questions.LAYOFF, _read_cards(body.cards, "cards"), body)


@routes("POST", "scala40/swap")
def swap(body: SwapQuestion) -> AdditionRuled:
    """Whether a card frees a joker."""
    return _rule_on_addition(questions.SWAP, [read_card(body.card, "card")], body)


@routes("POST", "scala40/pickup")
def pickup(body: PickupQuestion) -> PickupRuled:
    """Whether the top discard may be taken, and how to use it."""
    card, hand, table = read_card(body.card, "card"), _read_cards(body.hand, "hand"), _read_melds(body.table, "table")
    unopened = body.is_unopened(questions.PICKUP, len(hand))
    asked = Position.of({"card": [[card]], "hand": [hand], "melds": table}, unopened=unopened)
    ruling, fields = rule_on(questions.PICKUP, asked, body.house())
    return PickupRuled(**fields, moves=_moves(ruling.outcome)) if ruling.outcome else PickupRuled(**fields)


@routes("POST", "scala40/discard")
def discard(body: DiscardQuestion) -> Ruled:
    """Whether a card may be thrown."""
    card, table = read_card(body.card, "card"), _read_melds(body.table, "table")
    zones = {"card": [[card]], "melds": table, "whole_hand": _whole_hand(body.hand)}
    unopened = body.is_unopened(questions.DISCARD, len(body.hand) - 1 if body.hand else 0)
    asked = Position.of(zones, unopened=unopened, just_drawn=body.just_drawn)
    return Ruled(**rule_on(questions.DISCARD, asked, body.house())[1])


@routes("POST", "scala40/close")
def close(body: CloseQuestion) -> CloseRuled:
    """Whether a hand can close, and how."""
    hand, table = _read_cards(body.hand, "hand"), _read_melds(body.table, "table")
    unopened = body.is_unopened(questions.CLOSE, len(hand))
    asked = Position.of({"hand": [hand], "melds": table}, unopened=unopened, first_turn=body.first_turn)
    ruling, fields = rule_on(questions.CLOSE, asked, body.house())
    if not (plan := ruling.outcome):
        return CloseRuled(**fields)
    return CloseRuled(**fields, moves=_moves(plan), discard=str(plan.discard))
