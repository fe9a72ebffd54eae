"""Lays out every round of a game as one drawing, which a printer scales to the room left on the page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from companion.rules.sheet.sheet import Fine, Sheet
from companion.store.games.loading import SavedGame
from companion.web.shared.wording.formats import added, signed
from companion.web.shared.wording.names import short_sides, text_width

#: The room on the page, in units where the largest type is `_FONT` high.
_PAGE_WIDTH, _PAGE_HEIGHT = 460, 390
_FONT, _ROW, _DIGIT, _GUTTER = 10, 14, 6, 12
_NAME_GAP = 4
_MOST_BLOCKS = 16
#: The names above narrow columns are set smaller than the figures, down to this size.
_SMALLEST_NAME = 6
SAT_OUT, ARRIVED = "–", "→"


@dataclass(frozen=True)
class PrintedRow:
    """A round, or something that happened between two rounds."""

    #: The round's number. Empty where somebody joins, comes back in or gets a penalty.
    number: str
    #: For each side, its points and its total; None if it was not in the game.
    cells: Sequence[tuple[str, int] | None]


@dataclass(frozen=True)
class Printout:
    """The rows and the measurements that the template draws."""

    #: Tables side by side, each continuing the one before.
    blocks: Sequence[Sequence[PrintedRow]]
    #: Each side's heading, with a line for each partner.
    names: Sequence[Sequence[str]]
    name_font: float
    width: int
    height: int
    block_width: int
    number_width: int
    cell_width: int
    total_width: int

    row_height = _ROW
    gutter = _GUTTER


def lay_out_rounds(saved: SavedGame) -> Printout:
    """Split the rounds into tables side by side, as many as let the type be largest."""
    sheet = saved.sheet
    rows = list(_rows(sheet))
    cells = [cell for row in rows for cell in row.cells if cell]
    number_width = _DIGIT * len(str(len(sheet.rounds))) + 2
    total_width = _DIGIT * (max((len(str(total)) for _, total in cells), default=1) + 1)
    points_width = _DIGIT * (max((len(points) for points, _ in cells), default=1) + 2)
    names = [short.lines for short in short_sides(saved).values()]
    widest_name = max(text_width(line) for lines in names for line in lines) or 1
    narrowest_cell = max(total_width + points_width, ceil(widest_name * _SMALLEST_NAME) + _NAME_GAP)
    narrowest_block = number_width + len(sheet.sides) * narrowest_cell
    # Room for the heading, which has a line for each partner, and for one more row.
    extra_rows = 1 + len(sheet.sides[0].seats)

    def oversize(blocks: int) -> float:
        """Return how many times too large for the page the drawing is with this many tables, or 1 if it fits."""
        height = _ROW * (ceil(len(rows) / blocks) + extra_rows)
        return max(1, (blocks * (narrowest_block + _GUTTER) - _GUTTER) / _PAGE_WIDTH, height / _PAGE_HEIGHT)

    count = min(range(1, _MOST_BLOCKS + 1), key=oversize)
    width, per_block = ceil(_PAGE_WIDTH * oversize(count)), max(ceil(len(rows) / count), 1)
    block_width = (width + _GUTTER) // count - _GUTTER
    cell_width = (block_width - number_width) // len(sheet.sides)
    return Printout(
        blocks=[rows[first : first + per_block] for first in range(0, len(rows), per_block)],
        names=names,
        name_font=min(_FONT, round((cell_width - _NAME_GAP) / widest_name, 1)),
        width=width,
        height=_ROW * (per_block + extra_rows),
        block_width=block_width,
        number_width=number_width,
        cell_width=cell_width,
        total_width=total_width,
    )


def _rows(sheet: Sheet) -> Iterator[PrintedRow]:
    """Yield a row for each counted round, and one for each latecomer, re-entry and penalty."""

    def asides(after: int) -> Iterator[PrintedRow]:
        for each in sheet.counted_asides:
            mark = added(each.penalty.points) if isinstance(each, Fine) else ARRIVED
            if each.after_round == after:
                yield PrintedRow("", [(mark, each.total) if side == each.side else None for side in sheet.side_ids])

    yield from asides(0)
    for played in sheet.counted_rounds:
        points = {side: signed(n) for side, n in played.points.items() if side not in played.score.absent}
        cells = {side: (points.get(side, SAT_OUT), played.totals[side]) for side in played.playing}
        yield PrintedRow(str(played.number), [cells.get(side) for side in sheet.side_ids])
        yield from asides(played.number)
