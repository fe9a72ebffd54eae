"""The words for each house rule, group of rules and preset of Scala 40."""

from companion.web.shared.games.parts import FirstQuestion, Words
from companion.web.shared.languages import N_

OPTIONS = {
    "limit": Words(
        N_("Limit"), N_("A total this high has lost. Leave it empty to play without."), {None: N_("No limit")}
    ),
    "at_limit": Words(
        N_("At the limit"),
        N_("That player is out and the others go on, or the game stops and the lowest total wins."),
        {"eliminate": N_("Player is out"), "stop": N_("Game stops")},
    ),
    "reentries": Words(
        N_("Re-entries"),
        N_(
            "How often each player may come back in, at the highest total in play. "
            "Leave it empty for any number of times."
        ),
        {None: N_("Any number")},
    ),
    "jokers_per_meld": Words(
        N_("Jokers in a meld"),
        N_("The most that one meld may hold."),
        where={
            1: N_("a meld may hold only one joker"),
            2: N_("a meld may hold at most two jokers"),
            3: N_("a meld may hold at most three jokers"),
            4: N_("a meld may hold any number of jokers"),
        },
    ),
    "longest_run": Words(
        N_("Longest run"),
        N_("At 14 a run goes from ace to ace, and one of the two is a joker."),
        where={13: N_("a run has at most 13 cards"), 14: N_("a run may go from ace to ace")},
    ),
    "open_with_discard": Words(
        N_("Open with the discard"),
        N_("The top discard may be taken to open, if it is in the opening melds."),
        where={
            True: N_("the discard may be taken to open"),
            False: N_("the discard may not be taken to open"),
        },
    ),
    "open_without_jokers": Words(
        N_("Open without jokers"),
        N_("Only what would be a meld without its jokers counts towards the 40."),
        where={True: N_("the 40 must be made without jokers"), False: N_("jokers count towards the 40")},
    ),
    "joker_names_suit": Words(
        N_("A joker in a set names its suit"),
        N_("In a set of three, only the card that was named frees the joker."),
        where={
            True: N_("a joker in a set of three names its suit"),
            False: N_("either missing suit frees the joker of a set"),
        },
    ),
    "layoff_when_opening": Words(
        N_("Lay off when opening"),
        N_("Cards may be added and jokers taken in the very turn of opening."),
        where={
            True: N_("laying off is allowed in the turn of opening"),
            False: N_("laying off must wait until the turn after opening"),
        },
    ),
    "freed_joker": Words(
        N_("A joker taken from the table"),
        N_("It may go into the hand, or has to be played in that turn."),
        {"keep": N_("May be kept"), "play": N_("Must be played")},
        where={"keep": N_("a freed joker may be kept"), "play": N_("a freed joker must be played at once")},
    ),
    "discard_ban": Words(
        N_("Ban on useful discards"),
        N_("Who may not throw a joker, or a card that extends a meld on the table."),
        {"everyone": N_("Everyone"), "unopened": N_("Until opened"), "nobody": N_("Nobody")},
        where={
            "everyone": N_("nobody may throw a useful card"),
            "unopened": N_("the ban on useful discards binds only those who have not opened"),
            "nobody": N_("any card may be thrown"),
        },
    ),
    "drawn_card_exempt": Words(
        N_("The card just drawn may be thrown"),
        N_("The ban spares a card just drawn from the stock."),
        where={
            True: N_("the card just drawn may always be thrown"),
            False: N_("the ban covers the card just drawn too"),
        },
    ),
    "lone_ace": Words(
        N_("A lone ace costs"),
        N_("When an ace is the only card left in hand."),
        where={1: N_("a lone ace costs 1"), 11: N_("a lone ace costs 11")},
    ),
    "unopened_penalty": Words(
        N_("Flat penalty for never opening"),
        N_("The traditional rules say 100. Leave it empty to count the cards."),
        {None: N_("Count the cards")},
    ),
    "double_on_one_turn_close": Words(
        N_("Closing in one turn doubles"), N_("Opening and closing in the same turn doubles every penalty.")
    ),
    "closers_partner": Words(
        N_("In pairs, the closer’s partner"),
        N_("The pair that closes scores 0, or pays for the cards that the partner still holds."),
        {"free": N_("Pays nothing"), "pays": N_("Pays for their hand")},
    ),
}

GROUPS = {
    N_("What a hand costs"): ("unopened_penalty", "double_on_one_turn_close", "lone_ace"),
    N_("Opening and discards"): (
        "open_with_discard",
        "open_without_jokers",
        "layoff_when_opening",
        "discard_ban",
        "drawn_card_exempt",
    ),
    N_("Jokers and runs"): ("jokers_per_meld", "joker_names_suit", "freed_joker", "longest_run"),
    N_("The end, and pairs"): ("at_limit", "closers_partner"),
}

FIRST_QUESTIONS = {
    "limit": FirstQuestion(N_("At what total is a player out?"), (101, 121, 151)),
    "jokers_per_meld": FirstQuestion(N_("How many jokers in a meld?")),
    "unopened_penalty": FirstQuestion(N_("What does never opening cost?"), (None, 100)),
}

PRESETS = {
    "classic": Words(N_("Classic"), N_("Out at 121, any number of jokers in a meld, and every hand is counted.")),
    "traditional": Words(
        N_("Traditional"),
        N_(
            "As in most Italian guides: out at 101, one joker a meld, 100 for never opening, double for closing in one "
            "turn, 1 for a lone ace, opening with the discard, runs of 14, and no throwing a useful card just drawn."
        ),
    ),
}
