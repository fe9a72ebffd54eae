"""The words for each house rule, group of rules and preset of Scopa."""

from companion.web.shared.games.parts import Words
from companion.web.shared.languages import N_

OPTIONS = {
    "target": Words(N_("Play to"), N_("The highest total at or above this wins. 11, 16 and 21 are common.")),
    "primiera": Words(
        N_("Primiera"),
        N_("By the sum of the best card in each suit, or by who has most 7s, then 6s, and so on."),
        {"points": N_("By points"), "sevens": N_("By sevens"), "off": N_("Not played")},
        where={
            "points": N_("the Primiera goes by points"),
            "sevens": N_("the Primiera goes by sevens"),
            "off": N_("the Primiera is not played"),
        },
    ),
    "primiera_needs_all_suits": Words(
        N_("Primiera needs all four suits"),
        N_("When off, a missing suit just counts 0."),
        where={
            True: N_("the Primiera needs all four suits"),
            False: N_("a missing suit just counts 0"),
        },
    ),
    "primiera_courts": Words(
        N_("Court cards in the Primiera"),
        N_("In the south they may count what they capture as."),
        {"equal": N_("10 each"), "graded": N_("10, 9 and 8")},
        where={
            "equal": N_("every court card counts 10 in the Primiera"),
            "graded": N_("the court cards count 10, 9 and 8 in the Primiera"),
        },
    ),
    "deal": Words(
        N_("Cards dealt to each"),
        N_("9 is Scopone and 10 is Scopone scientifico, both for four players."),
        where={
            3: N_("three cards are dealt at a time"),
            9: N_("nine cards each are dealt"),
            10: N_("ten cards each are dealt"),
        },
    ),
    "drop_four_of_coins": Words(
        N_("Take out the 4 of coins"),
        N_("Three can play with all 40 cards. Some take this one out, which makes the last deal short."),
        where={True: N_("the 4 of coins is taken out"), False: N_("all 40 cards are used")},
    ),
    "capture": Words(
        N_("Capturing"),
        N_("Match the played card, or make 15 together with it."),
        {"classic": N_("Same value"), "fifteen": N_("Make 15")},
        where={"classic": N_("a card takes its own value"), "fifteen": N_("captures make 15")},
    ),
    "fewest_cards": Words(
        N_("Take the fewest cards"),
        N_("Among several sums, only the smallest groups may be taken."),
        where={True: N_("the fewest cards must be taken"), False: N_("any sum may be chosen")},
    ),
    "must_play_match": Words(
        N_("A matching card must be played"),
        N_("Whoever holds a card equal to one on the table has to play it."),
        where={True: N_("a matching card must be played"), False: N_("any card in hand may be played")},
    ),
    "last_card_scopa": Words(
        N_("The last card can make a scopa"),
        N_("Usually the very last card of a round cannot."),
        where={True: N_("the last card can make a scopa"), False: N_("the last card makes no scopa")},
    ),
    "ace_sweeps": Words(
        N_("An ace takes everything"),
        N_("Scopa d’Assi: unless another ace lies on the table."),
        where={True: N_("an ace takes everything"), False: N_("an ace captures like any other card")},
    ),
    "ace_sweep_scores": Words(
        N_("An ace’s sweep is a scopa"),
        N_("Matters only where an ace takes everything."),
        where={True: N_("an ace’s sweep is a scopa"), False: N_("an ace’s sweep is no scopa")},
    ),
    "queen_is_eight": Words(
        N_("The queen is 8"),
        N_("With a French pack: the queen captures as 8 and the jack as 9."),
        where={True: N_("the queen is 8 and the jack 9"), False: N_("the jack is 8 and the queen 9")},
    ),
    "napola": Words(N_("Napola"), N_("Ace, 2 and 3 of coins score 3, plus 1 for each further coin in the run.")),
    "re_bello": Words(N_("Re bello"), N_("The king of coins scores 1.")),
    "all_coins_win": Words(N_("Cappotto"), N_("A side that takes all the coins in a round wins the game at once.")),
    "bonus_points": Words(N_("Bonus points"), N_("Each round takes free points per side, for local declarations.")),
}

GROUPS = {
    N_("Extra points"): ("napola", "re_bello", "all_coins_win", "last_card_scopa", "bonus_points"),
    N_("Primiera"): ("primiera", "primiera_needs_all_suits", "primiera_courts"),
    N_("Capturing and aces"): ("capture", "fewest_cards", "must_play_match", "ace_sweeps", "ace_sweep_scores"),
    N_("The deal and the queen"): ("deal", "queen_is_eight"),
}

PRESETS = {
    "classic": Words(N_("Classic"), N_("Three cards at a time, to 11, with no extra points.")),
    "beginner": Words(
        N_("Must match"),
        N_("A matching card must be played, and the last card can make a scopa. Three play without the 4 of coins."),
    ),
    "assi": Words(N_("Scopa d’Assi"), N_("An ace takes the whole table.")),
    "scopone": Words(N_("Scopone"), N_("Four players, nine cards each.")),
    "scientifico": Words(N_("Scientifico"), N_("Four players, ten cards each, to 21.")),
    "quindici": Words(N_("Quindici"), N_("Captures make 15 with the played card.")),
}
