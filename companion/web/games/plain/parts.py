"""What the plain sheet supplies to the pages and the API."""

from companion.rules.plain.game import PlainProblem
from companion.rules.plain.house import PlainRules
from companion.web.games.plain.form import PlainForm
from companion.web.shared import preferences
from companion.web.shared.games.parts import GameParts, Words
from companion.web.shared.languages import N_
from companion.web.shared.wording.cards import FRENCH, ITALIAN, Deck
from companion.web.shared.wording.problems import word_problems

word_problems({PlainProblem.DEAL_DOES_NOT_ADD_UP: N_("A deal has %(deal)s points, but %(sum)s makes %(total)s.")})


def _deck(rules: PlainRules) -> Deck:
    """Choose the cards on the winner's screen: Italian for the games of that pack, unless this phone prefers French."""
    has_forty_cards = rules.title.casefold() in {"briscola", "tressette"}
    return ITALIAN if has_forty_cards and preferences.suits() == "italian" else FRENCH


PARTS = GameParts(
    title=N_("Another game"),
    emblem="carte",
    tables=N_("The sheet is for two to eight players or pairs, or for larger teams of twelve players in all."),
    preset_teams={"briscola": {4: 2, 6: 2}, "tressette": {4: 2}, "burraco": {4: 2}},
    form=PlainForm,
    deck=_deck,
    options={
        "title": Words(N_("What are you playing?"), N_("Each title has statistics of its own.")),
        "lowest_wins": Words(N_("The lowest total wins"), N_("When off, the highest does.")),
        "target": Words(N_("Play to"), N_("The target or the limit. It may stay empty."), {None: N_("No limit")}),
        "deals": Words(N_("Rounds"), N_("The game ends after so many. It may stay empty."), {None: N_("No limit")}),
        "deal_points": Words(
            N_("Points in a deal"),
            N_("If every deal has the same points, the last side’s are filled in. It may stay empty."),
            {None: N_("Any")},
        ),
        "deals_won": Words(
            N_("Count rounds won"), N_("The best score of a round adds 1 to the total. A tie counts for nobody.")
        ),
        "out_at_target": Words(
            N_("Out at the limit"), N_("Where the lowest total wins, the others play on until one is left.")
        ),
    },
    presets={
        "classic": Words(N_("Another game"), N_("Any game that is scored in points.")),
        "briscola": Words(N_("Briscola"), N_("A deal has 120 points, and the totals count the deals won.")),
        "tressette": Words(N_("Tressette"), N_("Usually to 21, or to 31 or 41 with declarations.")),
        "burraco": Words(N_("Burraco"), N_("Usually to 2005, or 1005. A score may be below zero.")),
        "ramino": Words(N_("Ramino"), N_("Whoever reaches the limit is out, and the last one left wins.")),
    },
    up_front=("title", "lowest_wins", "target", "deals"),
)
