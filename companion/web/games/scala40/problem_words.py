"""Registers the sentences that say why a table or a round of Scala 40 was refused."""

from companion.rules.scala40.hand import HandProblem
from companion.rules.scala40.referee.naming import NamingProblem
from companion.web.shared.languages import N_
from companion.web.shared.wording.problems import word_problems

TABLES = N_("Scala 40 is for two to six players, each on their own, or for two pairs.")

word_problems(
    {
        HandProblem.HAND_SIZE: N_("A hand has 1 to %(most)s cards, not %(count)s."),
        HandProblem.HAND_TOTAL: N_("A hand is worth 1 to %(most)s, not %(count)s. Only whoever closed scores 0."),
        HandProblem.HAND_BLANK: N_("%(name)s’s hand is still to count."),
        HandProblem.CLOSER_HAS_CARDS: N_("Whoever closed has no cards left, but some are given for %(name)s."),
        HandProblem.NO_FLAT_PENALTY: N_("This table has no flat penalty for never opening: count the cards."),
        HandProblem.PARTNER_BLANK: N_("The second hand of %(name)s is still to count."),
        HandProblem.PARTNER_SAT_OUT: N_("In pairs all four play, so nobody can sit out."),
        HandProblem.NO_PARTNERS: N_("Everyone plays alone at this table, so there are no partners’ hands."),
        HandProblem.ONE_TURN_NEEDS_CLOSER: N_("Nobody closed, so nobody closed in one turn."),
        NamingProblem.JOKER_NOT_NAMED: N_(
            "That depends on which of the two missing suits the joker was given, beside %(cards)s. "
            "Tap that joker to choose its card. In a text, write its card after it, with = between."
        ),
    }
)
