"""The questions that the referee can be asked about Scopa."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules.cards import AnyCard, Card, Joker
from companion.rules.problems import Impossible, Problem
from companion.rules.referee.question import HAND, Count, Position, Question, Referee, Zone
from companion.rules.referee.ruling import Ruling
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import check_pack
from companion.rules.scopa.primiera import Primiera, primiera
from companion.rules.scopa.referee import FACE_UP, Capture, Group, captures, judge_deal, judge_play
from companion.rules.scopa.rule_ids import ScopaRuleId
from companion.rules.scopa.score import napola


def _captures(asked: Position[Card], rules: ScopaRules) -> tuple[Group, ...]:
    return captures(asked.card("played"), asked.cards("table"), rules)


def _play(asked: Position[Card], rules: ScopaRules) -> Ruling[Capture]:
    played, table, taken = asked.card("played"), asked.cards("table"), asked.cards("taken")
    last_card = "last_card" in asked.switches
    return judge_play(played, table, taken, rules, last_card=last_card, hand=asked.whole_hand(played))


def _scopa(asked: Position[Card], rules: ScopaRules) -> Ruling[Capture]:
    """Rule on whether a play is a scopa. If the cards taken are not given, assume the largest capture."""
    # A card that can capture must, and if it can clear the table it can take nothing else.
    taken = asked.cards("taken") or max(_captures(asked, rules), key=len, default=())
    return _play(replace(asked, zones={**asked.zones, "taken": [taken]}), rules)


def _deal(asked: Position[Card], rules: ScopaRules) -> Ruling[None]:
    return judge_deal(asked.cards("table"), rules)


def _primiera(asked: Position[Card], rules: ScopaRules) -> Primiera:
    """Work out the Primiera. The sides are named "0", "1" and so on, in the order of their piles."""
    return primiera({str(index): pile for index, pile in enumerate(asked.groups("piles"))}, rules)


def _napola(asked: Position[Card], rules: ScopaRules) -> Count:
    return Count((napola(asked.cards("cards"), rules),))


def _check_pack(cards: Sequence[AnyCard], rules: ScopaRules) -> None:
    for card in cards:
        if isinstance(card, Joker):
            raise Impossible(Problem.NOT_IN_PACK, card=card)
    check_pack([("", [card for card in cards if isinstance(card, Card)])], rules)


_PLAYED = Zone("played", 1)
_TABLE = Zone("table", 39)
_TAKEN = Zone("taken", 39, least=0, picked_from="table")
_REST_OF_HAND = Zone(HAND, 9, least=0)

CAPTURES = Question("captures", _captures, (_PLAYED, _TABLE), ("last_card",))
PLAY = Question("play", _play, (_PLAYED, _TABLE, _TAKEN, _REST_OF_HAND), ("last_card",), written_zones=("whole_hand",))
SCOPA = Question("scopa", _scopa, (_PLAYED, _TABLE, _TAKEN), ("last_card",))
#: All three of those. It asks what the card can take, until the player says what it took.
CAPTURE = Question("capture", _captures, PLAY.zones, ("took_nothing", "last_card"))
DEAL = Question("deal", _deal, (Zone("table", FACE_UP, least=FACE_UP),))
PRIMIERA = Question("primiera", _primiera, (Zone("piles", 40, repeats=6, per_side=True),))
#: This question has no screen. Only an example in the rulebook asks it.
NAPOLA = Question("napola", _napola, (Zone("cards", 10),))

REFEREE = Referee(
    (CAPTURE, CAPTURES, PLAY, SCOPA, DEAL, PRIMIERA, NAPOLA),
    ScopaRuleId,
    _check_pack,
    excludes={"took_nothing": "taken"},
)
