"""Turns a tournament's draws and standings into rows for a spreadsheet."""

from collections.abc import Iterator
from fractions import Fraction

from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import Entrant
from companion.rules.tournament.standings import Standing
from companion.store.tournaments.loading import SavedTournament
from companion.transfer.spreadsheet.cell_words import as_text
from companion.transfer.spreadsheet.sheet_out import Cells, Separator
from companion.web.shared.languages import _, pgettext
from companion.web.shared.wording.formats import figure
from companion.web.tournaments.words import called, group_title, penalties_of, round_title, stage_of, tie_break_title


def draw_rows(saved: SavedTournament) -> Iterator[Cells]:
    """Yield a row for each entrant at each table of every round. A table that has not finished has no figures."""
    names, figures = (_("Entrant"), _("Players")), (_("Place"), _("Total"), _("Games won"))
    yield [pgettext("of a tournament", "Round"), _("Stage"), _("Table"), *names, *figures, _("Notes")]
    for played in saved.now.rounds:
        for match in played.matches:
            stage = stage_of(saved, played, match) or (round_title(played) if played.draw.knockout else "")
            for each in match.entrants:
                names = _names(saved, saved.as_seated(match, each))
                yield [played.number, stage, match.number, *names, *_result(match, each), _note(match, each)]


def standing_rows(saved: SavedTournament, separator: Separator) -> Iterator[Cells]:
    """Yield the whole tournament's standings, and then each group's.

    A knock-out's places do not come from points, so its rows have none.
    """
    setup = saved.now.setup
    figures = _("Points"), _("Played"), _("Pen.") if setup.lowest_wins else _("Diff.")
    yield [_("Stage"), _("Place"), _("Entrant"), _("Players"), *figures, _("Tie-break"), _("Notes")]

    def row(stage: str, line: Standing, by_points: bool) -> Cells:
        points, difference = (
            _number(each, separator) if by_points else None for each in (line.points, line.difference)
        )
        decided_by = tie_break_title(line.decided_by, setup.lowest_wins) if line.decided_by else ""
        notes = [*([_("withdrawn")] if line.entrant in saved.now.withdrawn else []), *penalties_of(saved, line.entrant)]
        names = _names(saved, saved.now.entrants[line.entrant])
        return [stage, line.place, *names, points, line.played, difference, decided_by, "; ".join(notes)]

    if saved.now.knockout_rounds or not saved.group_tables:
        yield from (row("", line, not setup.format.ends_in_knockout) for line in saved.standings)
    for group, lines in saved.group_tables.items():
        yield from (row(group_title(group), line, True) for line in lines)


def _names(saved: SavedTournament, entrant: Entrant) -> tuple[str, str]:
    return as_text(called(saved, entrant)), as_text(" & ".join(saved.names[each] for each in entrant.players))


def _result(match: Match, entrant: int) -> Cells:
    if not (match.number and match.decided):
        return None, None, None
    return match.places[entrant], match.totals.get(entrant), match.games_won(entrant)


def _note(match: Match, entrant: int) -> str:
    if entrant in match.forfeits:
        return _("forfeit")
    return "" if match.number else _("Bye") if match.seating.absent is None else _("Walkover")


def _number(value: Fraction, separator: Separator) -> int | float | str:
    """Write points for a cell.

    An Italian Excel takes 1.5 for a time of day, so only CSV with commas has a decimal point in every language.
    """
    if value.denominator == 1:
        return int(value)
    return round(float(value), 4) if separator == "comma" else figure(float(value), "0.####")
