"""Registers the sentences that say why a tournament, or a change to one, was refused."""

from collections.abc import Mapping

from companion.rules.tournament.problems import TournamentProblem as Problem
from companion.web.shared.languages import N_, _, ngettext
from companion.web.shared.wording.problems import word_problems


def _unfinished(facts: Mapping[str, object]) -> str:
    return ngettext(
        "Table %(numbers)s of round %(round)s has no result yet.",
        "Tables %(numbers)s of round %(round)s have no result yet.",
        int(str(facts["count"])),
        numbers=facts["numbers"],
        round=facts["round"],
    )


def _cannot_be_dealt(facts: Mapping[str, object]) -> str:
    if not facts["allowed"]:
        return _("This game cannot be played with %(count)s players a side.", count=facts["players"])
    return _("With these entrants, a table of this game has %(allowed)s sides.", allowed=facts["allowed"])


word_problems(
    {
        Problem.NEEDS_A_NAME: N_("Give the tournament a name."),
        Problem.TOO_FEW_ENTRANTS: N_("This needs at least %(least)s entrants."),
        Problem.TOO_MANY_ENTRANTS: N_("A tournament holds at most %(most)s entrants."),
        Problem.ENTERED_TWICE: N_("One of those players is in the tournament already."),
        Problem.UNEVEN_ENTRANTS: N_("Every entrant needs the same number of players: all singles, or all pairs."),
        Problem.TABLE_CANNOT_BE_DEALT: _cannot_be_dealt,
        Problem.MORE_ROUNDS_THAN_CAN_BE_DRAWN: N_("In this format, these entrants can play at most %(most)s rounds."),
        Problem.ROUNDS_ALREADY_DRAWN: N_("%(count)s rounds are drawn already."),
        Problem.TOO_MANY_GO_ON: N_("At most %(most)s can go on from each group."),
        Problem.SETUP_IS_FIXED: N_("After the first draw, only the name, rounds, tie-breaks and clock can change."),
        Problem.TOURNAMENT_OVER: N_("This tournament is over."),
        Problem.TABLES_UNFINISHED: _unfinished,
        Problem.DRAWN_ALREADY: N_("Round %(number)s is drawn already."),
        Problem.NOT_THE_NEXT_DRAW: N_("The next round to draw is number %(due)s."),
        Problem.PLAY_HAS_BEGUN: N_("Something has been scored in this round, so its draw stays. Seats can be swapped."),
        Problem.NOT_THE_LAST_DRAW: N_("Only the latest draw can be taken back."),
        Problem.NO_SUCH_TABLE: N_("That draw has been taken back."),
        Problem.NO_SUCH_ENTRANT: N_("Choose among the entrants listed."),
        Problem.NOT_AT_THAT_TABLE: N_("That entrant is not at this table."),
        Problem.SAME_ENTRANT: N_("Choose two different entrants."),
        Problem.OTHER_GROUP: N_("Entrants of different groups can change places only in the first round."),
        Problem.TOO_LATE_TO_ENTER: N_("Nobody can enter once the knock-out is drawn or the tournament is over."),
        Problem.LAST_ROUND_DRAWN: N_(
            "The last round is drawn, so a latecomer would not play. "
            "First add a round, under “Format, rules and clock”."
        ),
        Problem.NO_ROUND_LEFT: N_("The last round is drawn, so a latecomer would not play."),
        Problem.NO_THIRD_PLACE: N_(
            "A match for third place is drawn with the final, and needs both beaten semi-finalists."
        ),
        Problem.CONTESTED: N_("A result of this tournament has two versions. Choose what counts before the next draw."),
        Problem.ALREADY_WITHDRAWN: N_("That entrant has withdrawn."),
        Problem.NO_WINNER_GIVEN: N_("That is a tie, and somebody has to go on. Add the game that settled it."),
        Problem.NO_CLOCK: N_("This tournament has no clock. Give it the minutes of a round first."),
        Problem.CHANGED_ELSEWHERE: N_("The tournament has changed on another phone. Check it, then try again."),
        Problem.SET_BY_THE_DRAW: N_("The tournament sets who plays here and how many games. Ask the organiser."),
        Problem.GAME_COUNTS: N_("This game belongs to a tournament, so it cannot be deleted. Correct it instead."),
        Problem.SEASON_NEEDS_A_NAME: N_("Give the season a name."),
        Problem.SEASON_TOO_LONG: N_("A season holds at most %(most)s tournaments."),
        Problem.BOTH_ENTERED: N_("Both have been entered in “%(text)s”, so they cannot be one person."),
    }
)
