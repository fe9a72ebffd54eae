"""Registers the sentences that say why a table or a round of Scopa was refused."""

from companion.rules.scopa.problems import ScopaProblem
from companion.rules.scopa.splits.claims import Says
from companion.web.shared.languages import N_
from companion.web.shared.wording.problems import word_problems

TABLES = N_("Scopa is for 2, 3, 4 or 6 players alone, two or three pairs, or two threes.")
NO_TABLE_FOR = {5: N_("Five cannot be dealt.")}

word_problems(
    {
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
        ScopaProblem.NEEDS_MORE_COINS: N_("Those points need at least %(count)s coins for %(name)s."),
        ScopaProblem.NEEDS_MORE_CARDS: N_("The cards of %(name)s are too few for those points, which need %(count)s."),
        ScopaProblem.TOO_MANY_SCOPE: N_("A round has room for %(most)s scope, not %(count)s."),
        ScopaProblem.SCOPE_NEED_CARDS: N_(
            "Each scopa takes two cards. Those of %(name)s are at most %(most)s, too few for %(count)s."
        ),
        ScopaProblem.NAPOLA_LENGTH: N_("A Napola scores from 3 to %(high)s."),
        ScopaProblem.TWO_NAPOLE: N_("Only one side can have the Napola."),
        ScopaProblem.NAPOLA_CONTRADICTED: N_("A Napola of %(count)s for %(name)s does not fit who has the %(point)s."),
        ScopaProblem.CAPPOTTO_CONTRADICTED: N_(
            "With all the coins, %(name)s would have Denari and the Settebello too."
        ),
        ScopaProblem.NO_SUCH_SPLIT: N_("These cannot all be true. %(claims)s"),
        ScopaProblem.NAPOLA_UNTOLD: N_("%(claims)s So there is a Napola: choose what it scores."),
        ScopaProblem.TOO_MANY_COURTS: N_(
            "There are three court cards in %(suit)s, so %(count)s sides cannot each have one."
        ),
        ScopaProblem.CARDS_AND_NO_CARDS: N_("Cards are tapped for %(name)s, and so is “took no cards”. Untick one."),
        # These sentences fill `%(claims)s` above.
        Says.WINS: N_("%(point)s goes to %(name)s."),
        Says.NOBODY_WINS: N_("%(point)s goes to nobody."),
        Says.CARDS: N_("Cards taken by %(name)s: %(count)s."),
        Says.COINS: N_("Coins taken by %(name)s: %(count)s."),
        Says.SCOPE: N_("Scope for %(name)s: %(count)s, at two cards each."),
        Says.NAPOLA: N_("A Napola of %(count)s goes to %(name)s."),
        Says.NO_NAPOLA: N_("Nobody has a Napola."),
        Says.BEST: N_("The %(card)s is the best of its suit for %(name)s."),
        Says.BEST_IS_A_COURT: N_("A court card is the best in %(suit)s for %(name)s."),
        Says.LACKS: N_("There are no %(suit)s in the pile of %(name)s."),
    }
)
