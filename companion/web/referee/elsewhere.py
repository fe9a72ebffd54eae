"""How another table's house rule is named in a sentence such as “Illegal where…”."""

from companion.rules.house import HouseRules, Value
from companion.web.shared.games.house import option_words
from companion.web.shared.languages import _


def where(rules: HouseRules, option: str, value: Value) -> str:
    return _("where %(rule)s", rule=_(option_words(rules, option).where[value]))


def legality(legal: bool) -> str:
    return _("legal") if legal else _("illegal")
