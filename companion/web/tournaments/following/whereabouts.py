"""Words where one entrant is wanted now and how they stand, for the top of their phone's page."""

from dataclasses import dataclass

from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import Format
from companion.rules.tournament.tournament import TournamentRound
from companion.store.tournaments.loading import SavedTournament
from companion.web.shared.languages import _
from companion.web.shared.wording.cards import listed
from companion.web.tournaments.words import called, group_title, has_results, points


@dataclass(frozen=True)
class Whereabouts:
    headline: str
    detail: str = ""
    #: Whether they should be sitting at a table.
    playing: bool = False


def whereabouts(saved: SavedTournament, entrant: int) -> Whereabouts:
    """Say at which table an entrant plays and against whom, or why they are not playing."""
    if saved.finished:
        return Whereabouts(_("First place!") if entrant in saved.winners else _("This tournament is over."))
    if saved.played_out:
        return Whereabouts(_("Waiting for the result"), _("A result is being checked"))
    if entrant in saved.now.withdrawn:
        return Whereabouts(_("Withdrawn"), "" if saved.now.knockout_rounds else _("The organiser can bring you back."))
    if not saved.now.rounds:
        return Whereabouts(_("Waiting for the draw"), _("Your table will show here."))
    if any(entrant in each.missing for wrong in saved.wrong_seats for each in wrong.misplaced):
        return Whereabouts(_("You play on"), _("A result was corrected. Ask the organiser for your table."))
    reopened = (each for each, table in saved.now.unfinished_before_latest() if entrant in table.entrants)
    # In a knock-out, whatever was drawn later depends on a table that a correction has opened again.
    played = next((each for each in reopened if each.draw.knockout), saved.now.rounds[-1])
    match = played.match_of(entrant)
    if match and match.seating.id in saved.contested_tables:
        return Whereabouts(_("Waiting for the result"), _("A result is being checked"))
    if played.draw.knockout and (not match or entrant in match.forfeits or _is_knocked_out(played, match, entrant)):
        return Whereabouts(_("Out of the tournament"), _("You can follow the rest here."))
    if not match:
        return Whereabouts(_("Not in this round’s draw"), _what_next(saved))
    if not match.number:
        return Whereabouts(_("Bye") if match.seating.absent is None else _("Walkover"), _what_next(saved))
    if entrant in match.forfeits:
        return Whereabouts(_("A forfeit"), _what_next(saved))
    if match.decided:
        done = (
            _("You go on")
            if match.go_on and not _is_final(played)
            else _("Table %(number)s has finished", number=match.number)
        )
        return Whereabouts(done, _what_next(saved))
    return Whereabouts(_("Table %(number)s", number=match.number), _against(saved, match, entrant), playing=True)


def standing_of(saved: SavedTournament, entrant: int) -> str:
    """Word an entrant's place and points.

    The text is empty while a place would say nothing: before any result, and in the middle of a knock-out.
    """
    now = saved.now
    if not has_results(saved) or (now.knockout_rounds and not saved.finished):
        return ""
    group = now.group_of.get(entrant) if now.setup.format is Format.GROUPS and not saved.finished else None
    if group is None and saved.group_tables and not saved.finished:
        return ""
    lines = saved.standings if group is None else saved.group_tables[group]
    line = next(each for each in lines if each.entrant == entrant)
    parts = [] if group is None else [group_title(group)]
    parts.append(_("Place %(place)s of %(count)s", place=line.place, count=len(lines)))
    if not now.knockout_rounds:
        parts.append(_("Points: %(points)s", points=points(line.points)))
    return " · ".join(parts)


def _is_final(played: TournamentRound) -> bool:
    return len(played.for_the_title) == 1


def _is_knocked_out(played: TournamentRound, match: Match, entrant: int) -> bool:
    return match.decided and entrant not in match.going_on and not _is_final(played)


def _what_next(saved: SavedTournament) -> str:
    return _("Waiting for the next draw.") if saved.now.decided else _("Other tables are still playing.")


def _against(saved: SavedTournament, match: Match, entrant: int) -> str:
    others = [called(saved, each) for each in match.entrants if each != entrant and each not in match.forfeits]
    # A pair's name has an "and" of its own.
    are_pairs = len(saved.now.entrants[entrant].players) > 1
    return _("against %(names)s", names=" · ".join(others) if are_pairs else listed(others))
