"""Read, check and score an entry, which is what the players gave for a round.

An entry is either a game's own facts, which these functions pass on to the game, or `Points` alone, as on paper.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.rules.house import HouseRules
from companion.rules.problems import Impossible, Problem
from companion.rules.sheet.game import AnyGame, GameProblem, Score, SidePoints
from companion.rules.table import SideId, by_side, index_of, side_at

MOST_POINTS = 9999

#: Either `Points` or the entry class of the game being played.
Entry = object


@dataclass(frozen=True)
class Points:
    """A round given as a number for each side, or None for sitting out.

    The numbers are not checked against the pack.
    """

    points: SidePoints
    #: The side that wins the game at once with this round, which points cannot show, and whether anybody was asked.
    outright: SideId | None = None
    outright_asked: bool = False


def read_entry(
    game: AnyGame, data: Mapping[str, Any], sides: Sequence[SideId], playing: Collection[SideId] | None = None
) -> Entry:
    """Read an entry from JSON data whose lists follow the order of `sides`.

    A null in `points` means that the side sat out. If `playing` is given, a null for any other side is dropped.
    """
    if data.get("points") is None:
        return game.read_entry(data, sides)
    facts = (value for name, value in data.items() if name not in ("points", "outright"))
    if any(value is not None and value is not False for value in facts):
        raise Impossible(GameProblem.POINTS_ALONE, "points")
    given = by_side(data["points"], sides, "points")
    points = {side: n for side, n in given.items() if n is not None or playing is None or side in playing}
    return Points(points, side_at(data.get("outright"), sides, "outright"), "outright" in data)


def write_entry(game: AnyGame, entry: Entry, sides: Sequence[SideId]) -> dict[str, Any]:
    """Write an entry as JSON data whose lists follow the order of `sides`."""
    if isinstance(entry, Points):
        outright = {"outright": index_of(entry.outright, sides)} if entry.outright_asked else {}
        return {"points": [entry.points.get(side) for side in sides]} | outright
    return game.write_entry(entry, sides)


def completed(game: AnyGame, entry: Entry, rules: HouseRules) -> Entry:
    """Return a new entry with anything that it leaves out filled in, where the rest of the entry settles it."""
    if isinstance(entry, Points):
        return replace(entry, points=game.completed_points(entry.points, rules))
    return game.completed(entry, rules)


def sides_of(game: AnyGame, entry: Entry) -> Collection[SideId]:
    """Return the sides that an entry says anything about, including sides that sat out."""
    return entry.points.keys() if isinstance(entry, Points) else game.sides_of(entry)


def fewest_points(game: AnyGame) -> int:
    """Return the lowest number that a side can be given in a round of points alone."""
    return -MOST_POINTS if game.scores_below_zero else 0


def check_answers(game: AnyGame, entry: Entry, playing: Collection[SideId], rules: HouseRules) -> None:
    """Refuse an entry that does not fit the sides that are playing, or answers what this table does not ask."""
    if not isinstance(entry, Points):
        game.check_answers(entry, playing, rules)
        return
    for side in entry.points:
        if side not in playing:
            raise Impossible(GameProblem.NOT_IN_PLAY, "points", side=side)
    if entry.outright is not None and not game.has_outright_win(rules):
        raise Impossible(GameProblem.NO_OUTRIGHT_WIN, "outright")
    if entry.outright is not None and entry.points.get(entry.outright) is None:
        raise Impossible(GameProblem.NOT_IN_PLAY, "outright", side=entry.outright)


def check_entry(game: AnyGame, entry: Entry, playing: Collection[SideId], rules: HouseRules) -> None:
    """Refuse an entry that fails `check_answers`, or whose facts or points cannot be true."""
    check_answers(game, entry, playing, rules)
    if not isinstance(entry, Points):
        game.check_facts(entry, rules)
        return
    low = fewest_points(game)
    for side, points in entry.points.items():
        if points is not None and not low <= points <= MOST_POINTS:
            raise Impossible(Problem.OUT_OF_RANGE, "points", side=side, low=low, high=MOST_POINTS)
    if all(points is None for points in entry.points.values()):
        raise Impossible(GameProblem.TOO_FEW_PLAYING, "points")


def score_entry(game: AnyGame, entry: Entry, rules: HouseRules) -> Score:
    if not isinstance(entry, Points):
        return game.score(entry, rules)
    absent = frozenset(side for side, points in entry.points.items() if points is None)
    outright = entry.outright if game.has_outright_win(rules) else None
    return Score({side: points or 0 for side, points in entry.points.items()}, absent, outright=outright)


def can_answer(game: AnyGame, entry: Entry, entered_under: HouseRules, rules: HouseRules) -> bool:
    """Return whether an entry made under the rules `entered_under` says enough to be scored under `rules`."""
    if rules == entered_under or isinstance(entry, Points):
        return True
    try:
        game.check_facts(entry, rules)
    except Impossible:
        return False
    return not game.outdated(entry, entered_under, rules)
