"""Puts house rules and presets into words. Each game supplies the words in its `house_words.py`."""

from collections.abc import Sequence

from companion.rules.games import game_of
from companion.rules.house import HouseRules, Option, Value
from companion.web.shared.games.parts import Words, parts_for
from companion.web.shared.languages import _


def option_words(rules: HouseRules | type[HouseRules], name: str) -> Words:
    """The untranslated words for one house rule."""
    return parts_for(rules).options[name]


def preset_words(rules: HouseRules | type[HouseRules], name: str) -> Words:
    """The untranslated words for one preset."""
    return parts_for(rules).presets[name]


def shown_options(rules: type[HouseRules], settled: HouseRules | None = None) -> list[Option]:
    """The house rules that the form does not fold. Once a preset has `settled` the game, only its numbers are left."""
    up_front = [option for option in rules.options() if option.name in parts_for(rules).up_front]
    return [each for each in up_front if settled is None or (each.span and settled.values()[each.name])]


def grouped(rules: type[HouseRules], options: Sequence[Option]) -> tuple[list[Option], dict[str, list[Option]]]:
    """Sort these house rules into those that are in no group, and the others under each group's translated title."""
    left = {option.name: option for option in options}
    groups = {
        _(title): [left.pop(name) for name in names if name in left] for title, names in parts_for(rules).groups.items()
    }
    return list(left.values()), groups


def value_label(rules: HouseRules | type[HouseRules], name: str, value: Value) -> str:
    """Translate one value of a house rule, as a form offers it."""
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    labels = option_words(rules, name).values
    return _(labels[value]) if value in labels else str(value)


def describe(rules: HouseRules | type[HouseRules], name: str, value: Value) -> str:
    """Describe one house rule with its value, such as `Limit: 151`.

    A rule that is switched on gives its title alone, and a rule that holds free text gives that text.
    """
    if value and isinstance(value, str) and not option_words(rules, name).values:
        return value
    title = _(option_words(rules, name).title)
    return title if value is True else f"{title}: {value_label(rules, name, value).lower()}"


def differences(rules: HouseRules, base: HouseRules) -> dict[str, Value]:
    """The house rules in which `rules` differ from `base`, with their values in `rules`."""
    usual = base.values()
    return {name: value for name, value in rules.values().items() if value != usual[name]}


def nearest_preset(rules: HouseRules, players: int | None = None) -> tuple[str, dict[str, Value]]:
    """The preset that these rules are closest to, and how they differ from it.

    A preset that gives the game a title is only for games of that title: Canasta to 2005 is not Burraco.
    """
    title_of = game_of(rules).own_title
    title = (title_of(rules) or "").casefold()
    compared = (
        (name, differences(rules, preset))
        for name, preset in rules.presets(players).items()
        if (title_of(preset) or "").casefold() in ("", title)
    )
    return min(compared, key=lambda each: len(each[1]))


def rules_in_short(rules: HouseRules, players: int | None = None) -> str:
    """Sum up house rules in a line: the nearest preset, and then each difference from it."""
    preset, changed = nearest_preset(rules, players)
    title = game_of(rules).own_title(rules)
    if title is None:
        named = [_(preset_words(rules, preset).title)]
    else:
        # The title says more than a preset would, and it is the first of the differences from the classic rules.
        named, changed = [], differences(rules, rules.presets()["classic"])
    return " · ".join([*named, *(describe(rules, name, value) for name, value in changed.items())])
