"""What the organiser chooses for a tournament, with the suggested choices and the checks on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil, log2

from companion.rules.house import HouseRules
from companion.rules.problems import Impossible, Problem, check_short_text
from companion.rules.sheet.game import AnyGame
from companion.rules.tournament.problems import TournamentProblem

LARGEST_TABLE = 6
MOST_ENTRANTS = 256
MOST_ROUNDS = 30
LONGEST_NAME = 60
BEST_OF = (1, 3, 5)
#: Groups are about this large, unless their number is chosen.
_USUAL_GROUP = 4
#: With up to this many entrants, all play all takes at most five rounds, which fits an evening.
_SMALL_FIELD = 6
#: The fewest rounds to suggest for a Swiss, so that a small field still gets an evening's play.
_FEWEST_USUAL_ROUNDS = 3
_MOST_MINUTES = 600


class Format(StrEnum):
    SWISS = auto()
    DANESE = auto()
    ROUND_ROBIN = auto()
    KNOCKOUT = auto()
    GROUPS = auto()

    @property
    def has_chosen_rounds(self) -> bool:
        """Whether the organiser chooses the number of rounds. In the other formats it follows from the entrants."""
        return self in (Format.SWISS, Format.DANESE)

    @property
    def ends_in_knockout(self) -> bool:
        return self in (Format.KNOCKOUT, Format.GROUPS)


class Scoring(StrEnum):
    #: The share of the table that an entrant finishes ahead of: 1 for first, 0 for last.
    PLACES = auto()
    #: 1 for each game won.
    GAMES = auto()
    #: The totals of the score sheets, summed.
    TOTALS = auto()


class TieBreak(StrEnum):
    HEAD_TO_HEAD = auto()
    #: Points for less points against or, where the lowest total wins, the lower penalties.
    DIFFERENCE = auto()
    LOT = auto()


@dataclass(frozen=True)
class Entrant:
    """One player, or partners, in a tournament. Changes refer to an entrant by its index in the list."""

    #: The ids of the players.
    players: tuple[str, ...]
    team: str = ""


@dataclass(frozen=True)
class Setup:
    """Everything that the organiser chooses, apart from the entrants."""

    name: str
    game: AnyGame
    rules: HouseRules
    format: Format
    #: For a Swiss or a Danese; None is as many as `usual_rounds` suggests. The other formats are played to their end.
    rounds: int | None = None
    #: The number of entrants at a table. Where they do not come out even, some tables are smaller.
    table_size: int = 2
    best_of: int = 1
    #: `best_of` holds only in knock-out rounds of at most so many entrants: 4 is from the semi-finals.
    best_of_from: int | None = None
    groups: int | None = None
    #: How many go on from each group, and from each knock-out table of more than two.
    go_on: int = 2
    #: How many entrants at the top of the list are seeded, in that order. The rest are drawn by lot.
    seeds: int = 0
    scoring: Scoring = Scoring.PLACES
    #: The tie-breaks, in order. A lot settles any tie that is left.
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.HEAD_TO_HEAD, TieBreak.DIFFERENCE)
    #: The clock for each round.
    minutes: int | None = None

    @property
    def lowest_wins(self) -> bool:
        return self.game.lowest_wins(self.rules)

    def group_count(self, entrants: int) -> int:
        return self.groups or max(2, round(entrants / _USUAL_GROUP))

    def sizes_allowed(self, players_a_side: int) -> list[int]:
        """Return the sizes of table, up to the chosen size, at which the game can be dealt under these rules."""
        return [sides for sides in range(2, self.table_size + 1) if self._can_be_dealt(sides, players_a_side)]

    def _can_be_dealt(self, sides: int, players_a_side: int) -> bool:
        try:
            self.game.check_rules(self.rules, sides * players_a_side)
        except Impossible:
            return False
        return (sides, players_a_side) in self.game.tables


def usual_format(entrants: int, table_size: int = 2) -> Format:
    """Suggest all play all if that fits an evening, and otherwise a Swiss."""
    return Format.ROUND_ROBIN if entrants <= _SMALL_FIELD and table_size == 2 else Format.SWISS


def suggested_setup(name: str, game: AnyGame, rules: HouseRules, entrants: int, players_a_side: int) -> Setup:
    """Suggest a setup: tables of two, or of four for a large field of singles in a game where the lowest total wins."""
    suits_fours = game.lowest_wins(rules) and players_a_side == 1 and (4, 1) in game.tables
    size = 4 if suits_fours and entrants > _SMALL_FIELD else 2
    setup = Setup(name, game, rules, usual_format(entrants, size), table_size=size)
    _check_table(game, size, players_a_side)
    return setup


def usual_rounds(entrants: int, table_size: int = 2) -> int:
    """Suggest the number of rounds for a Swiss: enough to leave one entrant unbeaten at tables of two."""
    return min(max(_FEWEST_USUAL_ROUNDS, ceil(log2(entrants))), most_swiss_rounds(entrants, table_size))


def most_swiss_rounds(entrants: int, table_size: int) -> int:
    """Return the most rounds that a Swiss may have. At tables of two, one more round would force a rematch."""
    return MOST_ROUNDS if table_size > 2 else min(entrants - 1 + entrants % 2, MOST_ROUNDS)


def check_setup(setup: Setup, entrants: Sequence[Entrant]) -> None:
    """Refuse a setup that is out of range, or that cannot be played with these entrants."""
    if not setup.name:
        raise Impossible(TournamentProblem.NEEDS_A_NAME, "name")
    check_short_text(setup.name, "name", LONGEST_NAME)
    check_entrants(entrants)
    count = len(entrants)
    _check_range(setup.table_size, "table_size", 2, LARGEST_TABLE)
    _check_tables(setup, len(entrants[0].players))
    smallest = setup.sizes_allowed(len(entrants[0].players))[0]
    least = setup.group_count(count) * smallest if setup.format is Format.GROUPS else smallest
    if setup.best_of not in BEST_OF:
        raise Impossible(Problem.NOT_A_CHOICE, "best_of", allowed=BEST_OF)
    for field, low, high in (
        ("best_of_from", 2, MOST_ENTRANTS),
        ("groups", 2, MOST_ENTRANTS // 2),
        ("go_on", 1, MOST_ENTRANTS),
        ("seeds", 0, count),
        ("minutes", 1, _MOST_MINUTES),
    ):
        _check_range(getattr(setup, field), field, low, high)
    if count < least:
        raise Impossible(TournamentProblem.TOO_FEW_ENTRANTS, "entrants", least=least)
    if setup.format is Format.GROUPS and setup.go_on > (most := count // setup.group_count(count)):
        raise Impossible(TournamentProblem.TOO_MANY_GO_ON, "go_on", most=most)
    _check_range(setup.rounds, "rounds", 1, MOST_ENTRANTS)
    if (setup.rounds or 0) > (most := most_rounds(setup, count)):
        raise Impossible(TournamentProblem.MORE_ROUNDS_THAN_CAN_BE_DRAWN, "rounds", most=most)


def most_rounds(setup: Setup, entrants: int) -> int:
    if setup.format is Format.DANESE or setup.table_size > 2:
        return MOST_ROUNDS
    if setup.format is Format.SWISS:
        return most_swiss_rounds(entrants, setup.table_size)
    groups = {Format.GROUPS: setup.group_count(entrants), Format.ROUND_ROBIN: 1}.get(setup.format)
    if groups is None:
        return ceil(log2(entrants))
    largest = ceil(entrants / groups)
    return largest - 1 + largest % 2 + (ceil(log2(groups * setup.go_on)) if setup.format is Format.GROUPS else 0)


def check_entrants(entrants: Sequence[Entrant]) -> None:
    """Refuse too few or too many entrants, entrants of different sizes, and a player who is entered twice."""
    if len(entrants) < 2:
        raise Impossible(TournamentProblem.TOO_FEW_ENTRANTS, "entrants", least=2)
    if len(entrants) > MOST_ENTRANTS:
        raise Impossible(TournamentProblem.TOO_MANY_ENTRANTS, "entrants", most=MOST_ENTRANTS)
    if len({len(each.players) for each in entrants}) > 1 or not entrants[0].players:
        raise Impossible(TournamentProblem.UNEVEN_ENTRANTS, "entrants")
    seen = set()
    for player in (player for each in entrants for player in each.players):
        if player in seen:
            raise Impossible(TournamentProblem.ENTERED_TWICE, "entrants", player=player)
        seen.add(player)


def _check_tables(setup: Setup, players_a_side: int) -> None:
    # A knock-out may end with only two entrants, whatever the size of its tables.
    for sides in {setup.table_size, *([2] if setup.format.ends_in_knockout else [])}:
        _check_table(setup.game, sides, players_a_side)
        setup.game.check_rules(setup.rules, sides * players_a_side)


def _check_table(game: AnyGame, sides: int, players_a_side: int) -> None:
    if (sides, players_a_side) not in game.tables:
        allowed = tuple(sorted(count for count, size in game.tables if size == players_a_side))
        field = "table_size" if allowed else "entrants"
        raise Impossible(TournamentProblem.TABLE_CANNOT_BE_DEALT, field, allowed=allowed, players=players_a_side)


def _check_range(value: int | None, field: str, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise Impossible(Problem.OUT_OF_RANGE, field, low=low, high=high)
