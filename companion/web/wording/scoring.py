"""Why a table, a round or a change was refused."""

from collections.abc import Mapping

from companion.rules.game import GameProblem
from companion.rules.problems import Problem
from companion.rules.scala40.hand import HandProblem
from companion.rules.scopa.problems import ScopaProblem
from companion.store.problems import StoreProblem
from companion.web.languages import N_, _
from companion.web.wording.problems import word_problems

_TABLES = {
    "scopa": N_("Scopa is for 2, 3, 4 or 6 players alone, two or three pairs, or two threes. Five cannot be dealt."),
    "scala40": N_("Scala 40 is for two to six players, each on their own."),
}


def _table_size(facts: Mapping[str, object]) -> str:
    return _(_TABLES[str(facts["game"])])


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
        Problem.ONE_PER_SIDE: N_("Give one for each of the %(count)s sides."),
        Problem.NO_SUCH_SIDE: N_("There is no such side at this table."),
        GameProblem.TABLE_SIZE: _table_size,
        GameProblem.UNEVEN_SIDES: N_("Every side needs the same number of players."),
        GameProblem.PLAYER_TWICE: N_("One player cannot sit in two seats."),
        GameProblem.NOT_IN_PLAY: N_("%(name)s is not in play in this round."),
        GameProblem.TOO_FEW_PLAYING: N_("A round needs at least two players."),
        GameProblem.POINTS_ALONE: N_("Give either the points alone or how the round went, not both."),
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
        GameProblem.NOT_JUST_OUT: N_("%(name)s did not go out in the last round, so cannot come back in."),
        GameProblem.NO_REENTRIES_LEFT: N_("%(name)s has no re-entry left."),
        GameProblem.TOO_FEW_TO_REENTER: N_("Coming back in needs at least two others still in play."),
        GameProblem.NOT_THE_SAME_SIDES: N_("Give each side at this table one place, with all its players."),
        GameProblem.NO_SUCH_DEALER: N_("The dealer must be someone who is in play."),
        GameProblem.STARTS_ONCE: N_("A game starts only once."),
        HandProblem.HAND_SIZE: N_("A hand has 1 to %(most)s cards, not %(count)s."),
        HandProblem.HAND_TOTAL: N_("A hand is worth 1 to %(most)s, not %(count)s. Only whoever closed scores 0."),
        HandProblem.HAND_BLANK: N_("%(name)s’s hand is still to count."),
        HandProblem.CLOSER_HAS_CARDS: N_("%(name)s closed, so has no cards left."),
        HandProblem.NO_FLAT_PENALTY: N_("This table has no flat penalty for never opening: count the cards."),
        HandProblem.ONE_TURN_NEEDS_CLOSER: N_("Nobody closed, so nobody closed in one turn."),
        ScopaProblem.DEAL_NEEDS_FOUR: N_("Dealing %(count)s cards each needs four players."),
        ScopaProblem.SHORT_PACK_NEEDS_THREE: N_("The 4 of coins is taken out only when three play."),
        ScopaProblem.CARD_IN_TWO_PILES: N_("The %(card)s is in two piles."),
        ScopaProblem.TWO_RESTS: N_("Only one side can get the rest of the pack. Give the other piles."),
        ScopaProblem.CARDS_UNCLAIMED: N_("The piles do not make up the pack. Nobody has: %(cards)s."),
        ScopaProblem.CARDS_DO_NOT_ADD_UP: N_("The cards add up to %(count)s, but the pack has %(total)s."),
        ScopaProblem.COINS_DO_NOT_ADD_UP: N_("The coins add up to %(count)s, but the pack has %(total)s."),
        ScopaProblem.MORE_COINS_THAN_CARDS: N_("%(name)s cannot have more coins (%(coins)s) than cards (%(cards)s)."),
        ScopaProblem.TOO_FEW_COINS_FOR_CARDS: N_(
            "With %(cards)s cards, %(name)s must have more coins than %(coins)s: the other suits hold only 30."
        ),
        ScopaProblem.TWO_BEST_IN_A_SUIT: N_("%(name)s can have only one best card in %(suit)s."),
        ScopaProblem.NOBODY_HAS_THE_SEVEN: N_("Somebody has the %(card)s, and it is their best in that suit."),
        ScopaProblem.BEST_CONTRADICTS_COUNT: N_(
            "The best cards of %(name)s do not fit the cards and coins that they took."
        ),
        ScopaProblem.DIFFERS_FROM_PILES: N_("That is not what the piles show."),
        ScopaProblem.POINT_LEFT_OUT: N_("%(point)s is still to score."),
        ScopaProblem.SOMEBODY_HAS_IT: N_("Somebody always has the %(point)s."),
        ScopaProblem.WINNER_CONTRADICTED: N_("The cards give another result for %(point)s."),
        ScopaProblem.NOT_PLAYED: N_("This table does not play %(point)s. Turn it on in the house rules."),
        ScopaProblem.NEEDS_A_COIN: N_("%(name)s took no coins, so cannot have the %(point)s."),
        ScopaProblem.NEEDS_MORE_COINS: N_("For those points %(name)s needs at least %(count)s coins."),
        ScopaProblem.NEEDS_MORE_CARDS: N_("%(name)s has too few cards for those points, which need %(count)s."),
        ScopaProblem.TOO_MANY_SCOPE: N_("A round has room for %(most)s scope, not %(count)s."),
        ScopaProblem.SCOPE_NEED_CARDS: N_(
            "Each scopa takes two cards. %(name)s has at most %(most)s, too few for %(count)s."
        ),
        ScopaProblem.NAPOLA_LENGTH: N_("A Napola scores from 3 to %(high)s."),
        ScopaProblem.TWO_NAPOLE: N_("Only one side can have the Napola."),
        ScopaProblem.NAPOLA_CONTRADICTED: N_("A Napola of %(count)s for %(name)s does not fit who has the %(point)s."),
        StoreProblem.NAME_BLANK: N_("Every player needs a name."),
        StoreProblem.NAME_TOO_LONG: N_("A name has at most %(most)s letters."),
        StoreProblem.NAME_UNPRINTABLE: N_("That name has a character that cannot be shown."),
        StoreProblem.NAME_TWICE: N_("Two players are called “%(text)s”. Add an initial to tell them apart."),
        StoreProblem.STALE_VERSION: N_("The game has changed on another phone. Check it, then try again."),
        StoreProblem.GAME_NOT_OVER: N_("This game is not over yet."),
    }
)
