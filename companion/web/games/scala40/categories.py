"""The headings and formats of Scala 40's statistics, under the names that `Game.tally` counts rounds by."""

from companion.web.shared.games.category import Category
from companion.web.shared.languages import N_

CATEGORIES = {
    "closed": Category(N_("Rounds closed"), N_("share of rounds played"), "hearts"),
    "penalty": Category(N_("Mean penalty"), N_("per round"), "joker", "0.0", lowest_first=True),
    "unopened": Category(N_("Never opened"), N_("share of rounds played"), "carte", lowest_first=True),
}
NOTE = N_("Who never opened is known only with a flat penalty, or when every hand was tapped card by card.")
