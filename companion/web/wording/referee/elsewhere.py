"""Each house rule that a ruling can read, as the end of a sentence such as “Illegal where…”."""

from collections.abc import Mapping

from companion.rules.house import Value
from companion.web.languages import N_, _
from companion.web.wording.house import describe

WHERE: Mapping[str, Mapping[Value, str]] = {
    "jokers_per_meld": {
        1: N_("a meld may hold only one joker"),
        2: N_("a meld may hold at most two jokers"),
        3: N_("a meld may hold at most three jokers"),
        4: N_("a meld may hold any number of jokers"),
    },
    "longest_run": {13: N_("a run has at most 13 cards"), 14: N_("a run may go from ace to ace")},
    "open_with_discard": {
        True: N_("the discard may be taken to open"),
        False: N_("the discard may not be taken to open"),
    },
    "layoff_when_opening": {
        True: N_("laying off is allowed in the turn of opening"),
        False: N_("laying off must wait until the turn after opening"),
    },
    "freed_joker": {"keep": N_("a freed joker may be kept"), "play": N_("a freed joker must be played at once")},
    "discard_ban": {
        "everyone": N_("nobody may throw a useful card"),
        "unopened": N_("the ban on useful discards binds only those who have not opened"),
        "nobody": N_("any card may be thrown"),
    },
    "drawn_card_exempt": {
        True: N_("the card just drawn may always be thrown"),
        False: N_("the ban covers the card just drawn too"),
    },
    "lone_ace": {1: N_("a lone ace costs 1"), 11: N_("a lone ace costs 11")},
    "capture": {"classic": N_("a card takes its own value"), "fifteen": N_("captures make 15")},
    "fewest_cards": {True: N_("the fewest cards must be taken"), False: N_("any sum may be chosen")},
    "must_play_match": {True: N_("a matching card must be played"), False: N_("any card in hand may be played")},
    "last_card_scopa": {True: N_("the last card can make a scopa"), False: N_("the last card makes no scopa")},
    "ace_sweeps": {True: N_("an ace takes everything"), False: N_("an ace captures like any other card")},
    "ace_sweep_scores": {True: N_("an ace’s sweep is a scopa"), False: N_("an ace’s sweep is no scopa")},
    "queen_is_eight": {True: N_("the queen is 8 and the jack 9"), False: N_("the jack is 8 and the queen 9")},
    "primiera": {
        "points": N_("the Primiera goes by points"),
        "sevens": N_("the Primiera goes by sevens"),
        "off": N_("the Primiera is not played"),
    },
    "primiera_needs_all_suits": {
        True: N_("the Primiera needs all four suits"),
        False: N_("a missing suit just counts 0"),
    },
    # These two only say which cards there can be.
    "deal": {},
    "drop_four_of_coins": {},
}


def where(option: str, value: Value) -> str:
    clause = WHERE.get(option, {}).get(value)
    return _("where %(rule)s", rule=_(clause) if clause else f"“{describe(option, value)}”")


def legality(legal: bool) -> str:
    return _("legal") if legal else _("illegal")
