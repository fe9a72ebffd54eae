"""Tell whether the totals that a table hands in on paper could be how its game ended."""

from collections.abc import Sequence

from companion.rules.tournament.setup import Setup


def could_be_reached(setup: Setup, totals: Sequence[int], players_a_side: int) -> bool:
    """Return whether play alone could lead to these totals before the game ended. A penalty can explain any others."""
    game, rules = setup.game, setup.rules
    if min(totals) < 0 and not game.scores_below_zero:
        return False
    goal, most = game.goal(rules), game.most_in_a_round(rules, players_a_side)
    if goal is None or most is None:
        return True
    if setup.lowest_wins:
        # Whoever closes the last round adds nothing, and so stays under the limit.
        return min(totals) < goal and max(totals) < goal + most
    # Sides that are level at the target play on, so the winner may have started the last round level with the second.
    *others, first = sorted(totals)
    return first <= max([goal - 1, *others]) + most


def is_played_out(setup: Setup, totals: Sequence[int]) -> bool:
    """Return whether a game is over at these totals. A game with no goal, or of a set number of rounds, may be."""
    game, rules = setup.game, setup.rules
    if game.goal(rules) is None or game.deals(rules):
        return True
    return game.is_over([each for each in totals if not game.is_out(each, rules)], rules)
