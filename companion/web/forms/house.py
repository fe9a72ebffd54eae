"""The fields for a game's house rules, one for each option of its dataclass."""

from companion.rules.house import HouseRules, Option, Value
from companion.rules.problems import Impossible, Problem
from companion.web.forms.typed import FormProblem, Typed, whole_number
from companion.web.wording.house import nearest_preset

#: Asked before the link to the other rules.
UP_FRONT = ("target", "limit", "drop_four_of_coins")
#: Offered to one size of table only. At any other its field is hidden, and so not read.
ONLY_FOR_PLAYERS = {"drop_four_of_coins": 3}


def field_text(value: Value) -> str:
    return "on" if value is True else "" if value is None or value is False else str(value)


def fields_of(rules: HouseRules) -> dict[str, str]:
    return {f"rules.{name}": field_text(value) for name, value in rules.values().items()}


def fill_rules(rules: HouseRules, players: int | None) -> Typed:
    preset = nearest_preset(rules, players)[0]
    return Typed({**fields_of(rules), "preset": preset, "applied": preset})


def read_rules(typed: Typed, shown: HouseRules, players: int) -> HouseRules:
    """`applied` is the preset that the fields show. Without the script they still show the old one, as in `shown`."""
    values: dict[str, object] = {option.name: _read(option, typed) for option in shown.options()}
    if typed.get("preset") != typed.get("applied"):
        before = shown.values()
        values = {name: value for name, value in values.items() if value != before[name]}
        values["preset"] = typed.get("preset")
    for name, count in ONLY_FOR_PLAYERS.items():
        if count != players:
            values.pop(name, None)
    return shown.read(values, players)


def _read(option: Option, typed: Typed) -> Value:
    field = f"rules.{option.name}"
    text = typed.get(field, "")
    if option.span is not None:
        number = whole_number(text, field)
        if number is None and not option.optional:
            raise Impossible(FormProblem.NUMBER_BLANK, field)
        return number
    for choice in option.choices:
        if field_text(choice) == text:
            return choice
    raise Impossible(Problem.NOT_A_CHOICE, field, allowed=option.choices)
