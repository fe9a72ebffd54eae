"""Scala 40 as a game that can be scored: penalties add up, and the lowest total wins."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from companion.rules.cards import read_card_or_rank, spell
from companion.rules.game import MOST_PLAYERS, Game
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.score import (
    Hand,
    Scala40Entry,
    Scala40Score,
    Uncounted,
    check_everyone_answers,
    check_hands,
    score_round,
)
from companion.rules.table import SideId, by_side, index_of, side_at

WrittenHand = list[str] | int | str


class Scala40(Game[Scala40Rules, Scala40Entry]):
    name = "scala40"
    rules = Scala40Rules
    tables = tuple((players, 1) for players in range(2, MOST_PLAYERS + 1))
    lowest_wins = True
    takes_latecomers = True

    def read_entry(self, data: Mapping[str, Any], sides: Sequence[SideId]) -> Scala40Entry:
        hands = by_side(data.get("hands") or (), sides, "hands")
        return Scala40Entry(
            side_at(data.get("closer"), sides, "closer"),
            {side: _read_hand(hand, side) for side, hand in hands.items() if hand is not None},
            bool(data.get("one_turn")),
        )

    def write_entry(self, entry: Scala40Entry, sides: Sequence[SideId]) -> dict[str, Any]:
        hands = [_write_hand(entry.hands[side]) if side in entry.hands else None for side in sides]
        return {"closer": index_of(entry.closer, sides), "hands": hands} | (
            {"one_turn": True} if entry.one_turn else {}
        )

    def sides_of(self, entry: Scala40Entry) -> Collection[SideId]:
        return [*entry.hands] if entry.closer is None else [entry.closer, *entry.hands]

    def check_answers(self, entry: Scala40Entry, playing: Collection[SideId], rules: Scala40Rules) -> None:
        check_everyone_answers(entry, playing)

    def check_facts(self, entry: Scala40Entry, rules: Scala40Rules) -> None:
        check_hands(entry, rules)

    def score(self, entry: Scala40Entry, rules: Scala40Rules) -> Scala40Score:
        return score_round(entry, rules)

    def goal(self, rules: Scala40Rules) -> int | None:
        return rules.limit

    def is_out(self, total: int, rules: Scala40Rules) -> bool:
        return rules.at_limit == "eliminate" and _has_lost(total, rules)

    def reentries(self, rules: Scala40Rules) -> int:
        return rules.reentries

    def is_over(self, totals_in_play: Sequence[int], rules: Scala40Rules) -> bool:
        return len(totals_in_play) < 2 or _has_lost(max(totals_in_play), rules)


def _has_lost(total: int, rules: Scala40Rules) -> bool:
    return rules.limit is not None and total >= rules.limit


def _read_hand(hand: WrittenHand, side: SideId) -> Hand:
    if isinstance(hand, list):
        return tuple(read_card_or_rank(text, "hands", side) for text in hand)
    return Uncounted(hand) if isinstance(hand, str) else hand


def _write_hand(hand: Hand) -> WrittenHand:
    if isinstance(hand, tuple):
        return spell(hand)
    return hand.value if isinstance(hand, Uncounted) else hand
