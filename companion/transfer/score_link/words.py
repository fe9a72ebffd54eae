"""The texts that take one byte in a link. Links that were sent count on this order, so the list can never change.

It only saves room. Any other text, such as a new kind of change or a new house rule, is spelt out once in the link.
"""

WORDS = """
    A 2 3 4 5 6 7 8 9 10 J Q K JK
    id at kind start sides seats player name rules dealer round number entry correction undo penalty side points reason
    closer hands unopened absent scope winners carte denari settebello primiera piles best
    limit at_limit eliminate reentries jokers_per_meld longest_run open_with_discard layoff_when_opening freed_joker
    keep discard_ban everyone drawn_card_exempt lone_ace unopened_penalty double_on_one_turn_close
    target primiera_needs_all_suits deal drop_four_of_coins capture classic fewest_cards must_play_match ace_sweeps
    ace_sweep_scores queen_is_eight napola re_bello bonus_points title lowest_wins deals
""".split()  # noqa: SIM905
