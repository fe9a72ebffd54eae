"""Scala 40 as a game that can be scored: penalties add up, and the lowest total wins."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from companion.rules.cards import read_card_or_rank, spell
from companion.rules.scala40.hand import HIGHEST_HAND
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.score import (
    Hand,
    Scala40Entry,
    Scala40Score,
    Uncounted,
    check_everyone_answers,
    check_hands,
    check_partners,
    score_round,
)
from companion.rules.scala40.simulation import simulate_round
from companion.rules.scala40.tallies import tally
from companion.rules.scala40.written import Scala40Hands
from companion.rules.sheet.game import DemoTable, Game
from companion.rules.table import SideId, by_side, index_of, side_at

WrittenHand = list[str] | int | str


class Scala40(Game[Scala40Rules, Scala40Entry]):
    name = "scala40"
    title = "Scala 40"
    rules = Scala40Rules
    tables = (*((players, 1) for players in range(2, 7)), (2, 2))
    takes_latecomers = True
    written = Scala40Hands
    endless = MappingProxyType({"limit": None})
    has_telling_rounds = True
    demo_tables = (
        DemoTable(2, 3, 1, {}),
        DemoTable(4, 4, 1, {}),
        DemoTable(2, 4, 1, {"preset": "traditional", "reentries": 1}),
        DemoTable(1, 6, 1, {"limit": 151}),
    )
    tally = staticmethod(tally)
    simulate_round = staticmethod(simulate_round)

    def lowest_wins(self, rules: Scala40Rules) -> bool:
        return True

    def read_entry(self, data: Mapping[str, Any], sides: Sequence[SideId]) -> Scala40Entry:
        hands = by_side(data.get("hands") or (), sides, "hands")
        partners = {} if data.get("partners") is None else by_side(data["partners"], sides, "partners")
        return Scala40Entry(
            side_at(data.get("closer"), sides, "closer"),
            {side: _read_hand(hand, "hands", side) for side, hand in hands.items() if hand is not None},
            bool(data.get("one_turn")),
            {side: _read_hand(hand, "partners", side) for side, hand in partners.items() if hand is not None},
            pooled=not partners,
        )

    def write_entry(self, entry: Scala40Entry, sides: Sequence[SideId]) -> dict[str, Any]:
        def listed(hands: Mapping[SideId, Hand]) -> list[WrittenHand | None]:
            return [_write_hand(hands[side]) if side in hands else None for side in sides]

        return (
            {"closer": index_of(entry.closer, sides), "hands": listed(entry.hands)}
            | ({"partners": listed(entry.partners)} if entry.partners else {})
            | ({"one_turn": True} if entry.one_turn else {})
        )

    def sides_of(self, entry: Scala40Entry) -> Collection[SideId]:
        return [*entry.hands] if entry.closer is None else [entry.closer, *entry.hands]

    def check_answers(self, entry: Scala40Entry, playing: Collection[SideId], rules: Scala40Rules) -> None:
        check_everyone_answers(entry, playing)

    def check_seats(self, entry: Scala40Entry, players_a_side: int, rules: Scala40Rules) -> None:
        check_partners(entry, players_a_side > 1, rules)

    def check_facts(self, entry: Scala40Entry, rules: Scala40Rules) -> None:
        check_hands(entry, rules)

    def as_asked(self, entry: Scala40Entry, entered_under: Scala40Rules, rules: Scala40Rules) -> Scala40Rules:
        """Turn off doubling, and paying for the closer's partner, where the form did not ask about them."""
        if entry.partners and entry.closer is not None and entry.closer not in entry.partners:
            rules = rules.but(closers_partner="free")
        asked = entered_under.double_on_one_turn_close or entry.one_turn or entry.closer is None
        return rules if asked else rules.but(double_on_one_turn_close=False)

    def score(self, entry: Scala40Entry, rules: Scala40Rules) -> Scala40Score:
        return score_round(entry, rules)

    def goal(self, rules: Scala40Rules) -> int | None:
        return rules.limit

    def most_in_a_round(self, rules: Scala40Rules, players_a_side: int) -> int:
        dearest_hand = max(HIGHEST_HAND, rules.unopened_penalty or 0)
        return dearest_hand * players_a_side * (2 if rules.double_on_one_turn_close else 1)

    def is_usual_round(self, points: Sequence[int]) -> bool:
        """Return whether exactly one side scored 0, since one player closes and everyone else is left with cards."""
        return points.count(0) == 1

    def is_out(self, total: int, rules: Scala40Rules) -> bool:
        return rules.at_limit == "eliminate" and _has_lost(total, rules)

    def reentries(self, rules: Scala40Rules) -> int | None:
        return rules.reentries

    def is_over(self, totals_in_play: Sequence[int], rules: Scala40Rules) -> bool:
        return len(totals_in_play) < 2 or _has_lost(max(totals_in_play), rules)


def _has_lost(total: int, rules: Scala40Rules) -> bool:
    return rules.limit is not None and total >= rules.limit


def _read_hand(hand: WrittenHand, field: str, side: SideId) -> Hand:
    if isinstance(hand, list):
        return tuple(read_card_or_rank(text, field, side) for text in hand)
    return Uncounted(hand) if isinstance(hand, str) else hand


def _write_hand(hand: Hand) -> WrittenHand:
    if isinstance(hand, tuple):
        return spell(hand)
    return hand.value if isinstance(hand, Uncounted) else hand
