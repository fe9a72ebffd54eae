"""Prepares the preview of a paper sheet: the list of its games, and one game's cells with their roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from math import ceil
from typing import NamedTuple
from urllib.parse import urlencode

from companion.transfer.problems import Doubt
from companion.transfer.spreadsheet.answers import CHOICES, subject
from companion.transfer.spreadsheet.cell_words import Label
from companion.transfer.spreadsheet.layout import Layout
from companion.transfer.spreadsheet.reading import Reading, Spreadsheet
from companion.web.shared.games.titles import game_title
from companion.web.shared.languages import N_, _
from companion.web.shared.preferences import language
from companion.web.shared.wording.problems import explain

PAGE_SIZE = 20
#: A very long game shows only this many rows from each end, since a form may have only so many fields.
_ROWS_AT_EACH_END = 100
_MOST_COLUMNS = 40
#: Longer text is cut, to keep the table readable.
_LONGEST_CELL, _LONGEST_TITLE, _CELLS_IN_TITLE = 40, 80, 6

_ANSWERS: Mapping[str, Mapping[str, str]] = {
    "values": {"points": N_("The points of each round"), "running": N_("Running totals")},
    "first_column": {"rounds": N_("It numbers the rounds"), "player": N_("It is a player")},
    "last_row": {"totals": N_("It is the totals"), "round": N_("It is the last round")},
    "breaks": {"new_game": N_("A new game starts there"), "same_game": N_("It is all one game")},
    "each_row": {"round": N_("Each row is a round"), "game": N_("Each row is a whole game")},
    "players": {"top": N_("Along the top"), "side": N_("Down the side")},
    "names_row": {"first": N_("The first of the two"), "second": N_("The second of the two")},
    "date_order": {"day_first": N_("The day comes first"), "month_first": N_("The month comes first")},
    "lowest_wins": {"no": N_("The highest total"), "yes": N_("The lowest total")},
    "unusual": {"keep": N_("Yes, keep it as it is")},
    "leave_out": {"yes": N_("Leave it out"), "no": N_("It is a game")},
    "columns": {"player": N_("Player"), "rounds": N_("Round no."), "games": N_("Game no."), "other": N_("Not counted")},
    "rows": {"names": N_("Names"), "round": N_("Round"), "totals": N_("Totals"), "other": N_("Not counted")},
}
#: Roles that the reader may find for a row or a column, but that a person cannot choose.
_FOUND = {"date": N_("Date"), "absent": N_("Did not play"), "title": N_("Title")}
_DOUBTS = {
    Doubt.NO_DATE: N_("The sheet gives no day for this game."),
    Doubt.OTHER_YEAR: N_("Check the day: the sheet says “%(about)s”, which looks like another year."),
    Doubt.DATE_FROM_ABOVE: N_("It has no day of its own, so it takes that of the game before."),
    Doubt.ODD_ROUND: N_("Round %(about)s is unusual for this game. Check its figures."),
    Doubt.TOTALS_ONLY: N_("Only its totals are known. They are kept as one round."),
    Doubt.TOTALS_UNLABELLED: N_("Its last figures were taken for the totals."),
    Doubt.MAY_BE_RUNNING: N_("Its figures never fall. They were taken for points, as in the other games."),
    Doubt.LEFT_EARLY: N_("%(about)s stopped early, and is placed below those who played on."),
    Doubt.NEVER_PLAYED: N_("%(about)s played no round, and is placed last."),
    Doubt.BLANK_SAT_OUT: N_("An empty cell was taken to mean that %(about)s sat out."),
    Doubt.MARK_CLOSED: N_("Where a round has no 0, its mark or empty cell was taken for the player who closed."),
    Doubt.MARK_SAT_OUT: N_("The zeros or crosses that end the column were taken to mean that %(about)s was out."),
}
#: A file that has one of these doubts has it about nearly every game, so listing them would bury the real ones.
_ORDINARY = (Doubt.DATE_FROM_ABOVE, Doubt.TOTALS_ONLY, Doubt.TOTALS_UNLABELLED, Doubt.MARK_CLOSED)


def answer_label(field: str, answer: str) -> str:
    """Word one answer to a question. An answer that is a winner's name is shown as it is."""
    labels = _ANSWERS.get(subject(field) or field)
    return _(labels[answer]) if labels else answer


def title(reading: Reading) -> str:
    return game_title(reading.game.name, str(reading.rules.get("title") or ""))


def notes(reading: Reading) -> list[str]:
    """Word every doubt about a game."""
    return [_(_DOUBTS[doubt]) % {"about": about} for doubt, about in reading.found.notes]


def worry(reading: Reading) -> str:
    """Word the first thing about a game that somebody should look at, or return an empty string."""
    if reading.left_out:
        return ""
    if reading.problem:
        return explain(reading.problem)
    return next(
        (_(_DOUBTS[each.doubt]) % {"about": each.about} for each in reading.found.notes if each.doubt not in _ORDINARY),
        "",
    )


class _Urgency(IntEnum):
    """How much a game needs looking at, in the order of the list."""

    PROBLEM = auto()
    DOUBT = auto()
    NO_DATE = auto()
    NONE = auto()


def _urgency(reading: Reading) -> _Urgency:
    if reading.left_out:
        return _Urgency.NONE
    if reading.problem:
        return _Urgency.PROBLEM
    doubts = {note.doubt for note in reading.found.notes}.difference(_ORDINARY)
    if doubts == {Doubt.NO_DATE}:
        return _Urgency.NO_DATE
    return _Urgency.DOUBT if doubts else _Urgency.NONE


@dataclass(frozen=True)
class Listing:
    """One page of a file's games, with counts for the whole file."""

    games: Sequence[Reading]
    page: int
    pages: int
    doubtful: int
    to_add: int


def listing(file: Spreadsheet, page: int) -> Listing:
    """Return one page of the file's games, with problems and doubts first."""
    games = sorted(file.readings, key=_urgency)
    pages = ceil(len(games) / PAGE_SIZE)
    page = min(max(page, 1), pages)
    doubtful = sum(_urgency(each) in (_Urgency.DOUBT, _Urgency.NO_DATE) for each in games)
    to_add = sum(not each.left_out for each in games)
    return Listing(games[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], page, pages, doubtful, to_add)


class Dropdown(NamedTuple):
    """A `<select>`: its field's name, the value selected, and its (value, label) options."""

    name: str
    value: str
    options: Sequence[tuple[str, str]]


def choice(name: str, value: str | None, found: str | None = None) -> Dropdown:
    """Build the dropdown for a field. If `value` is not among its options, add one for it, labelled `found`."""
    options = [(each, answer_label(name, each)) for each in CHOICES[subject(name) or ""]]
    if value in dict(options):
        return Dropdown(name, value or "", options)
    return Dropdown(name, "", [("", found or _("As the sheet suggests")), *options])


def drawn(values: Mapping[str, object]) -> str:
    """Encode the values that the fields were drawn with, so that the next request can tell which were changed."""
    return urlencode(values)


class GridRow(NamedTuple):
    """One row of a game's cells, with a dropdown for what the row is."""

    number: int
    role: Dropdown
    #: Each cell's text, and whether the cell counts.
    cells: Sequence[tuple[str, bool]]
    #: The row's text in one piece, if the row is a title.
    title: str


@dataclass(frozen=True)
class Grid:
    """A game's cells as a table, with a dropdown for what each column is."""

    columns: Mapping[int, Dropdown]
    lines: Sequence[GridRow]
    #: By column: the total, and whether it won.
    totals: Mapping[int, tuple[int, bool]]
    rows_not_shown: int


def grid(reading: Reading, layout: Layout) -> Grid:
    """Build the table of a game's cells, leaving out empty columns and the middle of a very long game."""
    prefix, rows, players = f"games.{reading.number}.", layout.block.rows, layout.columns
    places = [at for at in range(len(rows)) if min(at, len(rows) - 1 - at) < _ROWS_AT_EACH_END]
    used = sorted({column for at in places for column, cell in enumerate(rows[at].cells) if cell} | {*players})
    # The players come first, so that a phone shows the game without scrolling.
    used = sorted(used, key=lambda column: layout.column_roles.get(column, "player") != "player")[:_MOST_COLUMNS]

    def role(name: str, found: str | Label) -> Dropdown:
        if isinstance(found, Label):
            return choice(name, None, found.text(language()))
        return choice(name, found, _(_FOUND[found]) if found in _FOUND else None)

    lines = []
    for at in places:
        row = layout.header if layout.row_roles.get(at) == "names" else rows[at]
        found = layout.row_roles.get(at) or layout.said_of_row(at) or ("title" if row in layout.titles else "other")
        cells = [(row[column][:_LONGEST_CELL], at in layout.row_roles and column in players) for column in used]
        lines.append(
            GridRow(
                at + 1 if layout.block.turned else row.number,
                role(f"{prefix}rows.{at + 1}", found),
                cells,
                " · ".join(row.filled[:_CELLS_IN_TITLE])[:_LONGEST_TITLE] if found == "title" else "",
            )
        )
    columns = {at: role(f"{prefix}columns.{at + 1}", layout.column_roles.get(at, "other")) for at in used}
    totals = {
        at: (total, n in reading.winners) for n, (at, total) in enumerate(zip(players, reading.totals, strict=False))
    }
    return Grid(columns, lines, totals, len(rows) - len(places))
