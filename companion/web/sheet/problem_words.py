"""Registers the sentences that say why a table, a round or a change to a game was refused."""

from collections.abc import Mapping

from companion.rules.problems import Problem
from companion.rules.sheet.game import GameProblem
from companion.store.problems import StoreProblem
from companion.web.shared.context import in_the_phone
from companion.web.shared.games.parts import parts_of
from companion.web.shared.languages import N_, _
from companion.web.shared.wording.problems import word_problems


def _table_size(facts: Mapping[str, object]) -> str:
    """Say why this number of players cannot play the game, and who can."""
    parts, count = parts_of(str(facts["game"])), int(str(facts["count"]))
    if count < 2:
        return _("One player is not a game: add at least one more name.") if count else _("Give at least two names.")
    why = parts.no_table_for.get(count)
    return f"{_(why) if why else _('%(count)s players cannot play like this.', count=count)} {_(parts.tables)}"


word_problems(
    {
        Problem.UNKNOWN_CARD: N_("“%(text)s” is not a card."),
        Problem.SUIT_MISSING: N_("“%(text)s” needs a suit."),
        Problem.NOT_IN_PACK: N_("This pack has no %(card)s."),
        Problem.CARD_TWICE: N_("The pack has only one %(card)s, and it is given twice."),
        Problem.THIRD_COPY: N_("There is no third %(card)s: the two packs hold one each."),
        Problem.TOO_MANY_OF_RANK: N_("The two packs hold 8 cards of a rank, and %(count)s are given (%(rank)s)."),
        Problem.TOO_MANY_JOKERS: N_("That makes %(count)s jokers, and the game has only 4."),
        Problem.UNKNOWN_PRESET: N_("There is no preset “%(text)s”. Choose %(allowed)s."),
        Problem.UNKNOWN_HOUSE_RULE: N_("This game has no house rule “%(text)s”."),
        Problem.NOT_A_CHOICE: N_("Choose %(allowed)s."),
        Problem.OUT_OF_RANGE: N_("Give a whole number from %(low)s to %(high)s."),
        Problem.NOT_A_SHORT_TEXT: N_("Give up to %(most)s ordinary letters, on one line."),
        Problem.ONE_PER_SIDE: N_("Give one for each of the %(count)s sides."),
        Problem.NO_SUCH_SIDE: N_("There is no such side at this table."),
        GameProblem.TABLE_SIZE: _table_size,
        GameProblem.UNEVEN_SIDES: N_("Every side needs the same number of players."),
        GameProblem.NAME_ALL_OR_NONE: N_("Name every player, or name the teams and no player."),
        StoreProblem.TEAM_NAME_TWICE: N_("Two sides are called “%(text)s”. Give one another name."),
        GameProblem.PLAYER_TWICE: N_("One player cannot sit in two seats."),
        GameProblem.NOT_IN_PLAY: N_("Not in play in this round: %(name)s."),
        GameProblem.TOO_FEW_PLAYING: N_("A round needs at least two players."),
        GameProblem.POINTS_ALONE: N_("Give either the points alone or how the round went, not both."),
        GameProblem.NO_OUTRIGHT_WIN: N_("At this table no round wins the game at once."),
        GameProblem.OUTRIGHT_LEFT_OUT: N_(
            "Points do not show whether a side won the game at once. Say who, or nobody."
        ),
        GameProblem.GAME_OVER: N_("This game is over."),
        GameProblem.NOT_THE_NEXT_ROUND: N_("The next round is number %(number)s."),
        GameProblem.NO_SUCH_ROUND: N_("That round is no longer on the sheet."),
        GameProblem.TOO_MANY_ROUNDS: N_("A game holds at most %(most)s rounds. End it and start a rematch."),
        GameProblem.TOO_MANY_CHANGES: N_("A game holds at most %(most)s changes. Start a new one."),
        GameProblem.TOO_MANY_RULE_CHANGES: N_("The rules of a game can be changed at most %(most)s times."),
        GameProblem.NOTHING_TO_UNDO: N_("There is nothing to undo."),
        GameProblem.NOTHING_TO_REDO: N_("There is nothing to redo."),
        GameProblem.NO_LATECOMERS: N_("Nobody can join this game once it has begun."),
        GameProblem.TABLE_FULL: N_("The table is full: at most %(most)s can play."),
        GameProblem.JOINS_AT_LIMIT: N_("A new player must start below the limit of %(limit)s."),
        GameProblem.NOT_JUST_OUT: N_("The last round did not put %(name)s out, so there is no coming back in."),
        GameProblem.NO_REENTRIES_LEFT: N_("No re-entry is left for %(name)s."),
        GameProblem.TOO_FEW_TO_REENTER: N_("Coming back in needs at least two others still in play."),
        GameProblem.NOT_THE_SAME_SIDES: N_("Give each side at this table one place, with all its players."),
        GameProblem.NO_SUCH_DEALER: N_("The dealer must be someone who is in play."),
        GameProblem.PENALTY_NEEDS_A_REASON: N_("Say in a few words what the penalty is for."),
        GameProblem.NO_SUCH_PENALTY: N_("That penalty is no longer on the sheet."),
        GameProblem.NOT_A_LATECOMER: N_("That latecomer is no longer on the sheet."),
        GameProblem.HAS_PLAYED: N_("%(name)s has played a round, so cannot be taken off the sheet."),
        GameProblem.STARTS_ONCE: N_("A game starts only once."),
        StoreProblem.NAME_BLANK: N_("Every player needs a name."),
        StoreProblem.NAME_TOO_LONG: N_("A name has at most %(most)s letters."),
        StoreProblem.NAME_INVISIBLE: N_("That name has an invisible character. Type it again, without pasting."),
        StoreProblem.NAME_UNPRINTABLE: N_("That name has a character that cannot be shown."),
        StoreProblem.NAME_TWICE: N_("Two players are called “%(text)s”. Add an initial to tell them apart."),
        StoreProblem.STALE_VERSION: lambda _facts: (
            _("The game has changed meanwhile. Check it, then try again.")
            if in_the_phone()
            else _("The game has changed on another phone. Check it, then try again.")
        ),
        StoreProblem.SAVED_BEFORE: N_(
            "This was saved the first time, before you changed it. Send it again only if you want this too."
        ),
        StoreProblem.UNDONE_ALREADY: N_("That has been undone already."),
        StoreProblem.REDONE_ALREADY: N_("That has been redone already."),
        StoreProblem.NOT_NEXT_TO_UNDO: N_("Nothing was undone: that is no longer the last change."),
        StoreProblem.NOT_NEXT_TO_REDO: N_("Nothing was redone: the game has changed since."),
        StoreProblem.GAME_NOT_OVER: N_("This game is not over yet."),
    }
)
