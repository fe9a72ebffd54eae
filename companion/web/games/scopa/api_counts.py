"""The API routes that count a Primiera or a whole round of Scopa. They need no saved game and no key."""

from collections.abc import Sequence

from pydantic import Field

from companion.rules.cards import read_real_card
from companion.rules.games import SCOPA
from companion.rules.referee.question import Position
from companion.rules.scopa.checks import check_apart
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.primiera import Primiera
from companion.rules.scopa.questions import PRIMIERA
from companion.rules.scopa.score import CAPPOTTO, Point
from companion.rules.table import index_of
from companion.web.api.entries import ENTRIES
from companion.web.api.models import Cards, Model
from companion.web.api.operation import Routes
from companion.web.games.scopa.api_rulings import ScopaHouse
from companion.web.shared.errors import worded
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _

routes = Routes("scoring")


class PrimieraQuestion(Model):
    piles: list[Cards] = Field(min_length=1, max_length=SCOPA.most_sides)
    rules: ScopaHouse | None = None


class PointWon(Model):
    winner: int | None
    values: list[int | None] | None = None


class RoundQuestion(ENTRIES[SCOPA.name]):  # type: ignore[misc,name-defined,valid-type]
    scope: list[int] = Field(min_length=2, max_length=SCOPA.most_sides)
    rules: ScopaHouse | None = None


class RoundScore(Model):
    points: list[int]
    carte: PointWon
    denari: PointWon
    settebello: PointWon
    primiera: PointWon
    re_bello: PointWon | None = None
    scope: list[int]
    napola: list[int] | None = None
    bonus: list[int] | None = None
    cappotto: PointWon | None = None
    """Where all the coins win: the side that took them, and with them the game."""


@routes("POST", "scopa/primiera")
def who_has_the_primiera(body: PrimieraQuestion) -> PointWon:
    """Who has the Primiera, from whole piles or a part of them."""
    rules, names = ScopaRules.read(body.rules or {}, len(body.piles)), _numbered_sides(len(body.piles))
    with worded(names, deck_for(rules)):
        piles = {
            side: [read_real_card(text, "piles") for text in pile] for side, pile in zip(names, body.piles, strict=True)
        }
        check_apart(piles, "piles", rules)
    return _point_answer(PRIMIERA.judge(Position({"piles": list(piles.values())}), rules), list(names))


@routes("POST", "scopa/round")
def scopa_round(body: RoundQuestion) -> RoundScore:
    """The points of a round of Scopa, with their working."""
    rules, names = ScopaRules.read(body.rules or {}, len(body.scope)), _numbered_sides(len(body.scope))
    sides = list(names)
    with worded(names, deck_for(rules)):
        entry = SCOPA.read_entry(body.model_dump(exclude_unset=True), sides)
        SCOPA.check_answers(entry, sides, rules)
        entry = SCOPA.completed(entry, rules)
        SCOPA.check_facts(entry, rules)
        SCOPA.check_new(entry, rules)
    score = SCOPA.score(entry, rules)
    counts = {"points": score.points, "scope": score.scope, "napola": score.napola, "bonus": score.bonus}
    cappotto = {CAPPOTTO: Point(score.outright)} if rules.all_coins_win else {}
    return RoundScore.model_validate(
        {point: _point_answer(won, sides) for point, won in {"primiera": Point(None), **score.won, **cappotto}.items()}
        | {name: [each[side] for side in sides] for name, each in counts.items() if each is not None}
    )


def _numbered_sides(count: int) -> dict[str, str]:
    """Make up an id and a name for each side, since a request knows the sides only by their index."""
    return {str(index): _("side %(index)s", index=index) for index in range(count)}


def _point_answer(point: Point | Primiera, sides: Sequence[str]) -> PointWon:
    """Give a point's winner as an index, with each side's value if the point was counted."""
    winner = index_of(point.winner, sides)
    if point.values is None:
        return PointWon(winner=winner)
    return PointWon(winner=winner, values=[point.values[side] for side in sides])
