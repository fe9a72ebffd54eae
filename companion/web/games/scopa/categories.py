"""The headings and formats of Scopa's statistics, under the names that `Game.tally` counts rounds by."""

from companion.web.shared.games.category import Category
from companion.web.shared.languages import N_

_WON = N_("share of rounds won")
CATEGORIES = {
    "carte": Category(N_("Carte (most cards)"), _WON, "carte"),
    "denari": Category(N_("Denari (most coins or diamonds)"), _WON, "coins"),
    "settebello": Category(N_("Settebello"), _WON, "sette"),
    "primiera": Category(N_("Primiera"), _WON, "primiera"),
    "scope": Category(N_("Scope (sweeps)"), N_("per round"), "broom", "0.00"),
}
