"""What the preview of a paper sheet shows: the list of its games, and one game's cells with their roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
#: Of a very long game, so many rows are shown from each end. A form has a limit to its fields.
_ROWS_AT_EACH_END = 100
_MOST_COLUMNS = 40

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
#: Roles that the reader finds, and that there is no call to choose.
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
#: These are true of nearly every game in the files that have them, so they would bury the real doubts.
_ORDINARY = (Doubt.DATE_FROM_ABOVE, Doubt.TOTALS_ONLY, Doubt.TOTALS_UNLABELLED, Doubt.MARK_CLOSED)


def answer_label(field: str, answer: str) -> str:
    """A winner is a name, which needs no words."""
    labels = _ANSWERS.get(subject(field) or field)
    return _(labels[answer]) if labels else answer


def title(reading: Reading) -> str:
    return game_title(reading.game.name, str(reading.rules.get("title") or ""))


def notes(reading: Reading) -> list[str]:
    return [_(_DOUBTS[doubt]) % {"about": about} for doubt, about in reading.found.notes]


def worry(reading: Reading) -> str:
    """The first thing about a game that somebody should look at."""
    if reading.left_out:
        return ""
    if reading.problem:
        return explain(reading.problem)
    return next(
        (_(_DOUBTS[each.doubt]) % {"about": each.about} for each in reading.found.notes if each.doubt not in _ORDINARY),
        "",
    )


def _urgency(reading: Reading) -> int:
    doubts = {note.doubt for note in reading.found.notes}.difference(_ORDINARY)
    return 3 if reading.left_out else 0 if reading.problem else 1 if doubts - {Doubt.NO_DATE} else 2 if doubts else 3


@dataclass(frozen=True)
class Listing:
    games: Sequence[Reading]
    page: int
    pages: int
    doubtful: int
    to_add: int


def listing(file: Spreadsheet, page: int) -> Listing:
    """Doubts come first."""
    games = sorted(file.readings, key=_urgency)
    pages = ceil(len(games) / PAGE_SIZE)
    page = min(max(page, 1), pages)
    doubtful, to_add = sum(_urgency(each) in (1, 2) for each in games), sum(not each.left_out for each in games)
    return Listing(games[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], page, pages, doubtful, to_add)


class Choice(NamedTuple):
    """A list to choose from."""

    name: str
    value: str
    options: Sequence[tuple[str, str]]


def choice(name: str, value: str | None, found: str | None = None) -> Choice:
    """`found` words a value that is none of those that can be chosen."""
    options = [(each, answer_label(name, each)) for each in CHOICES[subject(name) or ""]]
    if value in dict(options):
        return Choice(name, value or "", options)
    return Choice(name, "", [("", found or _("As the sheet suggests")), *options])


def drawn(values: Mapping[str, object]) -> str:
    return urlencode(values)


class Line(NamedTuple):
    number: int
    role: Choice
    #: Each with whether it counts.
    cells: Sequence[tuple[str, bool]]
    #: A title is shown in one piece.
    title: str


@dataclass(frozen=True)
class Grid:
    columns: Mapping[int, Choice]
    lines: Sequence[Line]
    #: By column: the total, and whether it won.
    totals: Mapping[int, tuple[int, bool]]
    rows_not_shown: int


def grid(reading: Reading, layout: Layout) -> Grid:
    prefix, rows, players = f"games.{reading.number}.", layout.block.rows, layout.columns
    places = [at for at in range(len(rows)) if min(at, len(rows) - 1 - at) < _ROWS_AT_EACH_END]
    used = sorted({column for at in places for column, cell in enumerate(rows[at].cells) if cell} | {*players})
    # The players come first, so that a phone shows the game without scrolling.
    used = sorted(used, key=lambda column: layout.column_roles.get(column, "player") != "player")[:_MOST_COLUMNS]

    def role(name: str, found: str | Label) -> Choice:
        if isinstance(found, Label):
            return choice(name, None, found.text(language()))
        return choice(name, found, _(_FOUND[found]) if found in _FOUND else None)

    lines = []
    for at in places:
        row = layout.header if layout.row_roles.get(at) == "names" else rows[at]
        found = layout.row_roles.get(at) or layout.said_of_row(at) or ("title" if row in layout.titles else "other")
        cells = [(row[column][:40], at in layout.row_roles and column in players) for column in used]
        lines.append(
            Line(
                at + 1 if layout.block.turned else row.number,
                role(f"{prefix}rows.{at + 1}", found),
                cells,
                " · ".join(row.filled[:6])[:80] if found == "title" else "",
            )
        )
    columns = {at: role(f"{prefix}columns.{at + 1}", layout.column_roles.get(at, "other")) for at in used}
    totals = {
        at: (total, n in reading.winners) for n, (at, total) in enumerate(zip(players, reading.totals, strict=False))
    }
    return Grid(columns, lines, totals, len(rows) - len(places))
