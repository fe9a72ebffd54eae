"""Lays out the chart of a game's running totals, in SVG units. `records/_chart.html` draws the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from companion.rules.sheet.sheet import Sheet
from companion.rules.table import SideId
from companion.store.games.loading import SavedGame
from companion.web.records.labels import spread
from companion.web.shared.wording.names import short_sides, side_names, text_width

WIDTH = 340
#: A chart is higher only if its labels need the room.
_USUAL_HEIGHT = 200
FONT = 13
LINE_HEIGHT = 16
#: The room above the plot, and below it.
_TOP, _BELOW = 18, 22
#: From the plot's right edge to a label's mark, and to its text.
_TO_MARK, _TO_TEXT = 16, 26
#: A phone's screen cannot show more points on a line than this.
_MOST_POINTS = 60
_MARKS_ALONG = 3
#: A target or limit far above everyone would flatten the lines. It is drawn only if it is at most `_USUAL_GOAL`, or at
#: most `_GOAL_RATIO` times the highest total.
_USUAL_GOAL, _GOAL_RATIO = 250, 8
#: The most steps along each axis. Round numbers of three digits are wider, so fewer fit.
_ROUND_STEPS, _WIDE_ROUND_STEPS, _TOTAL_STEPS = 8, 5, 4

Point = tuple[int, int]


@dataclass(frozen=True)
class Tick:
    """A number on an axis, and its coordinate along that axis."""

    at: int
    value: int


@dataclass(frozen=True)
class ChartLine:
    """One side's line, with the label at its end."""

    side: SideId
    #: The side's place at the table, which chooses its mark and colour.
    seat: int
    points: Sequence[Point]
    marks: Sequence[Point]
    #: The label has a line of text for each partner. `label_y` is the height of the first.
    label: Sequence[str]
    label_y: int
    won: bool
    #: Whether the side went out before the last round.
    ends_early: bool


@dataclass(frozen=True)
class Chart:
    """Everything that the template draws. `left` and `right` are the edges of the plot."""

    lines: Sequence[ChartLine]
    rounds: Sequence[Tick]
    totals: Sequence[Tick]
    goal: Tick | None
    left: int
    right: int
    #: Whether a name had to be shortened, so that the chart needs a key.
    shortened: bool
    height: int

    width = WIDTH
    font = FONT
    line_height = LINE_HEIGHT

    @property
    def mark_x(self) -> int:
        return self.right + _TO_MARK

    @property
    def label_x(self) -> int:
        return self.right + _TO_TEXT


def running_totals(sheet: Sheet) -> dict[SideId, list[tuple[int, int]]]:
    """Return each side's (round, total) pairs, from when it sat down until it went out.

    A re-entry or a penalty adds a second pair for the round that it follows.
    """
    rounds = sheet.counted_rounds
    latecomers = {each.side for each in sheet.latecomers}
    totals = {side: [] if side in latecomers else [(0, 0)] for side in sheet.side_ids}
    for number in range(len(rounds) + 1):
        for side in rounds[number - 1].playing if number else ():
            totals[side].append((number, rounds[number - 1].totals[side]))
        for aside in sheet.counted_asides:
            if min(aside.after_round, len(rounds)) == number:
                totals[aside.side].append((number, aside.total))
    return totals


def chart_of(saved: SavedGame) -> Chart:
    """Lay out the chart of a saved game. Templates call this."""
    sheet, short, names = saved.sheet, short_sides(saved), side_names(saved)
    totals, rounds = running_totals(sheet), max(len(sheet.counted_rounds), 1)
    bottom = min(0, *(total for line in totals.values() for _, total in line))
    highest = max(1, *(total for line in totals.values() for _, total in line))
    goal = sheet.goal if sheet.goal is not None and sheet.goal <= max(_USUAL_GOAL, _GOAL_RATIO * highest) else None
    top = max(highest, goal or 0)
    labels = {side: name.lines for side, name in short.items()}
    partners = max(map(len, labels.values())) - 1
    label_height = LINE_HEIGHT + partners * (LINE_HEIGHT + 2)
    height = max(_USUAL_HEIGHT, len(labels) * label_height + _BELOW)
    floor = height - _BELOW
    left = 8 + ceil(FONT * max(text_width(str(top)), text_width(str(bottom))))
    right = WIDTH - _TO_TEXT - ceil(FONT * max(text_width(name) for label in labels.values() for name in label))

    def x(number: int) -> int:
        return round(left + (right - left) * number / rounds)

    def y(total: int) -> int:
        return round(floor - (floor - _TOP) * (total - bottom) / (top - bottom))

    ends = [y(line[-1][1]) for line in totals.values()]
    heights = spread(ends, label_height, LINE_HEIGHT // 2, floor - partners * LINE_HEIGHT)
    lines = []
    for seat, ((side, line), label_y) in enumerate(zip(totals.items(), heights, strict=True)):
        points = [(x(number), y(total)) for number, total in _thinned(line)]
        marks = _staggered(points[1:-1], seat / len(totals))
        lines.append(
            ChartLine(side, seat, points, marks, labels[side], label_y, side in sheet.winners, line[-1][0] < rounds)
        )
    round_step = _step(rounds, _ROUND_STEPS if rounds < 100 else _WIDE_ROUND_STEPS)
    total_step = _step(top - bottom, _TOTAL_STEPS)
    levels = range(ceil(bottom / total_step) * total_step, top + 1, total_step)
    return Chart(
        lines=lines,
        rounds=[Tick(x(number), number) for number in range(round_step, rounds + 1, round_step)],
        totals=[Tick(y(n), n) for n in levels if goal is None or abs(y(n) - y(goal)) >= LINE_HEIGHT],
        goal=None if goal is None else Tick(y(goal), goal),
        left=left,
        right=right,
        shortened=any(name.text != names[side] for side, name in short.items()),
        height=height,
    )


def _step(span: int, most: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20… that cuts `span` into no more than `most` whole steps."""
    steps: Iterator[int] = (first * 10**power for power in count() for first in (1, 2, 5))
    return next(step for step in steps if span // step <= most)


def _thinned(line: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Cut a long line down to about `_MOST_POINTS`, keeping its ends and both ends of each re-entry or penalty."""
    every = ceil(len(line) / _MOST_POINTS)
    jumps = {at + end for at in range(len(line) - 1) if line[at][0] == line[at + 1][0] for end in (0, 1)}
    return [point for at, point in enumerate(line) if at % every == 0 or at in jumps or at == len(line) - 1]


def _staggered(points: Sequence[Point], offset: float) -> list[Point]:
    """Choose the points that get a mark. Each side's `offset` differs, so that lines that overlap show both marks."""
    chosen = {int((turn + offset) * len(points) / _MARKS_ALONG) for turn in range(_MARKS_ALONG)}
    return [point for at, point in enumerate(points) if at in chosen]
