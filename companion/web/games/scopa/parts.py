"""What Scopa supplies to the pages and the API."""

from companion.rules.cards import cards
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import ranks
from companion.web.games.scopa import house_words, problem_words
from companion.web.games.scopa.categories import CATEGORIES
from companion.web.games.scopa.form import ScopaForm
from companion.web.shared import preferences
from companion.web.shared.games.parts import GameParts, MarkParts
from companion.web.shared.languages import N_
from companion.web.shared.wording.cards import Deck


def _deck(rules: ScopaRules) -> Deck:
    """Choose the suits to draw: Italian if this phone prefers them and the house rules allow it."""
    # Only a French pack has a queen to count as 8.
    may_be_italian = not rules.queen_is_eight
    return Deck(may_be_italian and preferences.suits() == "italian", ranks(rules), may_be_italian=may_be_italian)


PARTS = GameParts(
    emblem="coins",
    cover=cards("Qs Kh 7d"),
    categories=CATEGORIES,
    tables=problem_words.TABLES,
    no_table_for=problem_words.NO_TABLE_FOR,
    usual_teams={4: 2},
    variant=lambda rules: None if rules.deal == 3 else "Scopone",
    form=ScopaForm,
    mark=MarkParts(
        field="scope",
        art="broom",
        call=N_("Scopa!"),
        more=N_("One more scopa for %(name)s"),
        fewer=N_("One scopa fewer for %(name)s"),
        missed=N_("A scopa was tapped for %(name)s, but round %(number)s was saved without it."),
        early=N_("A scopa that was tapped for %(name)s is kept for round %(number)s."),
        spent=N_("The saved round has already counted a scopa that was in yours. Check the scope, then save."),
    ),
    outright=N_("Cappotto"),
    deck=_deck,
    options=house_words.OPTIONS,
    presets=house_words.PRESETS,
    groups=house_words.GROUPS,
    up_front=("target", "drop_four_of_coins"),
    only_for_players={"drop_four_of_coins": 3},
    has_referee=True,
)
