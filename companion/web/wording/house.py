"""Each house rule and preset: its name, a line that explains it, and its values."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.rules.house import HouseRules, Value
from companion.web.languages import N_, _


@dataclass(frozen=True)
class Words:
    title: str
    line: str
    #: Values that are not shown as they are.
    values: Mapping[Value, str] = field(default_factory=dict)


OPTIONS = {
    "target": Words(N_("Play to"), N_("The highest total at or above this wins. 11, 16 and 21 are common.")),
    "primiera": Words(
        N_("Primiera"),
        N_("By the sum of the best card in each suit, or by who has most 7s, then 6s, and so on."),
        {"points": N_("By points"), "sevens": N_("By sevens"), "off": N_("Not played")},
    ),
    "primiera_needs_all_suits": Words(
        N_("Primiera needs all four suits"), N_("When off, a missing suit just counts 0.")
    ),
    "deal": Words(N_("Cards dealt to each"), N_("9 is Scopone and 10 is Scopone scientifico, both for four players.")),
    "drop_four_of_coins": Words(
        N_("Take out the 4 of coins"),
        N_("Three can play with all 40 cards. Some take this one out, which makes the last deal short."),
    ),
    "capture": Words(
        N_("Capturing"),
        N_("Match the played card, or make 15 together with it."),
        {"classic": N_("Same value"), "fifteen": N_("Make 15")},
    ),
    "fewest_cards": Words(
        N_("Take the fewest cards"), N_("Among several sums, only the smallest groups may be taken.")
    ),
    "must_play_match": Words(
        N_("A matching card must be played"), N_("Whoever holds a card equal to one on the table has to play it.")
    ),
    "last_card_scopa": Words(N_("The last card can make a scopa"), N_("Usually the very last card of a round cannot.")),
    "ace_sweeps": Words(N_("An ace takes everything"), N_("Scopa d’Assi: unless another ace lies on the table.")),
    "ace_sweep_scores": Words(N_("An ace’s sweep is a scopa"), N_("Matters only where an ace takes everything.")),
    "queen_is_eight": Words(N_("The queen is 8"), N_("With a French pack: the queen captures as 8 and the jack as 9.")),
    "napola": Words(N_("Napola"), N_("Ace, 2 and 3 of coins score 3, plus 1 for each further coin in the run.")),
    "re_bello": Words(N_("Re bello"), N_("The king of coins scores 1.")),
    "bonus_points": Words(N_("Bonus points"), N_("Each round takes free points per side, for local declarations.")),
    "limit": Words(
        N_("Limit"), N_("A total this high has lost. Leave it empty to play without."), {None: N_("No limit")}
    ),
    "at_limit": Words(
        N_("At the limit"),
        N_("That player is out and the others go on, or the game stops and the lowest total wins."),
        {"eliminate": N_("Player is out"), "stop": N_("Game stops")},
    ),
    "reentries": Words(N_("Re-entries"), N_("How often each player may come back in, at the highest total in play.")),
    "jokers_per_meld": Words(N_("Jokers in a meld"), N_("The most that one meld may hold.")),
    "longest_run": Words(N_("Longest run"), N_("At 14 a run goes from ace to ace, and one of the two is a joker.")),
    "open_with_discard": Words(
        N_("Open with the discard"), N_("The top discard may be taken to open, if it is in the opening melds.")
    ),
    "layoff_when_opening": Words(
        N_("Lay off when opening"), N_("Cards may be added and jokers taken in the very turn of opening.")
    ),
    "freed_joker": Words(
        N_("A joker taken from the table"),
        N_("It may go into the hand, or has to be played in that turn."),
        {"keep": N_("May be kept"), "play": N_("Must be played")},
    ),
    "discard_ban": Words(
        N_("Ban on useful discards"),
        N_("Who may not throw a joker, or a card that extends a meld on the table."),
        {"everyone": N_("Everyone"), "unopened": N_("Until opened"), "nobody": N_("Nobody")},
    ),
    "drawn_card_exempt": Words(
        N_("The card just drawn may be thrown"), N_("The ban spares a card just drawn from the stock.")
    ),
    "lone_ace": Words(N_("A lone ace costs"), N_("When an ace is the only card left in hand.")),
    "unopened_penalty": Words(
        N_("Flat penalty for never opening"),
        N_("Usually 100. Leave it empty to count the cards."),
        {None: N_("Count the cards")},
    ),
    "double_on_one_turn_close": Words(
        N_("Closing in one turn doubles"), N_("Opening and closing in the same turn doubles every penalty.")
    ),
}

PRESETS = {
    "classic": Words(N_("Classic"), N_("The rules as most tables play them.")),
    "beginner": Words(N_("Beginner"), N_("A matching card must be played, and the last card can make a scopa.")),
    "assi": Words(N_("Scopa d’Assi"), N_("An ace takes the whole table.")),
    "scopone": Words(N_("Scopone"), N_("Four players, nine cards each.")),
    "scientifico": Words(N_("Scientifico"), N_("Four players, ten cards each, to 21.")),
    "quindici": Words(N_("Quindici"), N_("Captures make 15 with the played card.")),
    "traditional": Words(N_("Traditional"), N_("Out at 101, one joker a meld, 100 for never opening, doubling.")),
}


def value_label(name: str, value: Value) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    labels = OPTIONS[name].values
    return _(labels[value]) if value in labels else str(value)


def describe(name: str, value: Value) -> str:
    """`Napola`, or `Limit: 151`."""
    title = _(OPTIONS[name].title)
    return title if value is True else f"{title}: {value_label(name, value).lower()}"


def differences(rules: HouseRules, base: HouseRules) -> dict[str, Value]:
    usual = base.values()
    return {name: value for name, value in rules.values().items() if value != usual[name]}


def nearest_preset(rules: HouseRules, players: int | None = None) -> tuple[str, dict[str, Value]]:
    """The preset that these rules are closest to, and how they differ from it."""
    compared = ((name, differences(rules, preset)) for name, preset in rules.presets(players).items())
    return min(compared, key=lambda each: len(each[1]))


def rules_in_short(rules: HouseRules, players: int | None = None) -> str:
    preset, changed = nearest_preset(rules, players)
    return " · ".join([_(PRESETS[preset].title), *(describe(name, value) for name, value in changed.items())])
