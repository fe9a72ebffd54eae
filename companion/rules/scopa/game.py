"""Scopa as a game that can be scored: the highest total at the target wins."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from companion.rules.problems import Impossible, Problem
from companion.rules.scopa.checks import MOST_SCOPE, check_asked, check_facts
from companion.rules.scopa.entry import ScopaEntry, read_entry, write_entry
from companion.rules.scopa.exact import check_split, completed
from companion.rules.scopa.house import NO_TARGET, ScopaRules
from companion.rules.scopa.pack import ranks
from companion.rules.scopa.primiera import COURTS, primes
from companion.rules.scopa.problems import ScopaProblem
from companion.rules.scopa.score import ScopaScore, points_played, score_round, shown_by_facts
from companion.rules.scopa.simulation import simulate_round
from companion.rules.scopa.tallies import tally
from companion.rules.scopa.written import ScopaFacts
from companion.rules.sheet.game import DemoTable, Game
from companion.rules.table import SideId


class Scopa(Game[ScopaRules, ScopaEntry]):
    name = "scopa"
    title = "Scopa"
    rules = ScopaRules
    tables = ((2, 1), (3, 1), (2, 2), (4, 1), (3, 2), (2, 3), (6, 1))
    takes_latecomers = False
    written = ScopaFacts
    fewest_in_a_round = 2
    endless = MappingProxyType({"target": NO_TARGET})
    demo_tables = (
        DemoTable(6, 2, 1, {}),
        DemoTable(1, 3, 1, {}),
        DemoTable(3, 2, 2, {}),
        DemoTable(1, 2, 2, {"preset": "scientifico"}),
    )
    tally = staticmethod(tally)
    simulate_round = staticmethod(simulate_round)

    def marks_in(self, entry: ScopaEntry) -> Mapping[SideId, int]:
        return entry.scope

    def lowest_wins(self, rules: ScopaRules) -> bool:
        return False

    def check_rules(self, rules: ScopaRules, players: int) -> None:
        if rules.deal != 3 and players != 4:
            raise Impossible(ScopaProblem.DEAL_NEEDS_FOUR, "rules.deal", count=rules.deal)
        if rules.drop_four_of_coins and players != 3:
            raise Impossible(ScopaProblem.SHORT_PACK_NEEDS_THREE, "rules.drop_four_of_coins")

    def read_entry(self, data: Mapping[str, Any], sides: Sequence[SideId]) -> ScopaEntry:
        return read_entry(data, sides)

    def write_entry(self, entry: ScopaEntry, sides: Sequence[SideId]) -> dict[str, Any]:
        return write_entry(entry, sides)

    def sides_of(self, entry: ScopaEntry) -> Collection[SideId]:
        return entry.scope.keys()

    def check_answers(self, entry: ScopaEntry, playing: Collection[SideId], rules: ScopaRules) -> None:
        if entry.scope.keys() != set(playing):
            raise Impossible(Problem.ONE_PER_SIDE, "scope", count=len(playing))
        check_asked(entry, rules)

    def check_facts(self, entry: ScopaEntry, rules: ScopaRules) -> None:
        check_facts(entry, rules)

    def check_new(self, entry: ScopaEntry, rules: ScopaRules) -> None:
        check_split(entry, rules)

    def completed(self, entry: ScopaEntry, rules: ScopaRules) -> ScopaEntry:
        return completed(entry, rules)

    def outdated(self, entry: ScopaEntry, entered_under: ScopaRules, rules: ScopaRules) -> bool:
        """Return whether the Primiera is now counted another way, and the entry does not give the cards for that."""
        if rules.primiera == "off" or entry.piles:
            return False
        courts_differ = primes(rules) != primes(entered_under)
        if "primiera" in shown_by_facts(entry, rules):
            # A court that was named as a best card need not be the best court by the new values.
            names_a_court = any(card.rank in COURTS for best in (entry.best or {}).values() for card in best)
            return courts_differ and rules.primiera_courts == "graded" and names_a_court
        sums_differ = courts_differ or rules.primiera_needs_all_suits != entered_under.primiera_needs_all_suits
        return rules.primiera != entered_under.primiera or (rules.primiera == "points" and sums_differ)

    def score(self, entry: ScopaEntry, rules: ScopaRules) -> ScopaScore:
        return score_round(entry, rules)

    def goal(self, rules: ScopaRules) -> int | None:
        return None if rules.target == NO_TARGET else rules.target

    def most_in_a_round(self, rules: ScopaRules, players_a_side: int) -> int | None:
        longest_napola = len(ranks(rules)) if rules.napola else 0
        return None if rules.bonus_points else len(points_played(rules)) + MOST_SCOPE + longest_napola

    def has_outright_win(self, rules: ScopaRules) -> bool:
        return rules.all_coins_win

    def is_over(self, totals_in_play: Sequence[int], rules: ScopaRules) -> bool:
        highest = max(totals_in_play)
        return highest >= rules.target and totals_in_play.count(highest) == 1
