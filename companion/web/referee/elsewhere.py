"""The words for what another table would say, as in “illegal where a meld may hold one joker”."""

from companion.rules.house import HouseRules, Value
from companion.web.shared.games.house import option_words
from companion.web.shared.languages import _


def where(rules: HouseRules, option: str, value: Value) -> str:
    """The clause that names the tables at which a house rule has this value."""
    return _("where %(rule)s", rule=_(option_words(rules, option).where[value]))


def legality(legal: bool) -> str:
    return _("legal") if legal else _("illegal")
