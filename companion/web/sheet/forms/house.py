"""The form for a game's house rules, with a field for each option of its dataclass."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Self

from wtforms import BooleanField, Field, Form, StringField, ValidationError

from companion.rules.house import HouseRules, Option, Value
from companion.rules.problems import Impossible, Problem
from companion.web.shared.games.house import differences, nearest_preset, option_words, value_label
from companion.web.shared.games.parts import parts_for
from companion.web.shared.languages import _
from companion.web.shared.wording.problems import explain
from companion.web.sheet.forms.base import PageForm, WholeNumberField, number_needed
from companion.web.sheet.forms.merging import Clash, MergingForm


def field_text(value: Value) -> str:
    """Write a house rule's value as a browser posts it: `on` for a ticked box, and nothing for off or None."""
    return "on" if value is True else "" if value is None or value is False else str(value)


def fields_of(rules: HouseRules) -> dict[str, str]:
    """Return the form's fields, by name, as they are when they show these rules."""
    return {f"rules.{name}": field_text(value) for name, value in rules.values().items()}


class RulesForm(PageForm):
    """A preset and one field for each house rule. Build it with `of`, which adds the game's fields."""

    preset = StringField()
    #: The preset that the fields show. Without the script, choosing another preset leaves the fields as they were.
    applied = StringField()
    #: The rules that the page showed.
    drawn: HouseRules

    @classmethod
    def of(cls, drawn: HouseRules, players: int | None) -> Self:
        """Build the form for the game of `drawn`, with what was posted or, on a GET, with the rules in `drawn`."""
        form: Self = _with_options(cls, drawn.options())()
        form.drawn = drawn
        if not form.is_submitted():  # type: ignore[no-untyped-call]
            form.show(drawn, players)
        return form

    def show(self, rules: HouseRules, players: int | None) -> None:
        """Fill the fields with these rules, and select the preset that is nearest to them."""
        preset = nearest_preset(rules, players)[0]
        self.process(data={**fields_of(rules), "preset": preset, "applied": preset})

    def field_of(self, option: Option) -> Field:
        field: Field = self[f"rules.{option.name}"]
        return field

    def refuses_any(self, options: Iterable[Option]) -> bool:
        """Whether one of these house rules has a refusal to show."""
        return any(self.field_of(option).errors for option in options)

    def rules(self, players: int) -> HouseRules:
        """Read the validated form into house rules for so many players."""
        values: dict[str, object] = {option.name: self._value(option) for option in self.drawn.options()}
        if self.preset.data != self.applied.data:
            values = self._kept_over_preset(values, players)
            values["preset"] = self.preset.data
        for name, count in parts_for(self.drawn).only_for_players.items():
            if count != players:
                values.pop(name, None)
        return self.drawn.read(values, players)

    def _kept_over_preset(self, values: Mapping[str, object], players: int) -> dict[str, object]:
        """Pick the values that outlast a change of preset.

        They are the values that were changed on this form, and the table's earlier departures from the old preset that
        the new preset says nothing about.
        """
        presets, drawn = self.drawn.presets(players), self.drawn.values()
        usual = presets["classic"]
        old, new = (presets.get(name or "", usual) for name in (self.applied.data, self.preset.data))
        additions = differences(self.drawn, old).keys() - differences(new, usual).keys()
        return {name: value for name, value in values.items() if value != drawn[name] or name in additions}

    def _value(self, option: Option) -> Value:
        field = self.field_of(option)
        if isinstance(field, WholeNumberField):
            return field.number
        if option.longest:
            return field.data or ""
        return next(choice for choice in option.choices if field_text(choice) == field_text(field.data))


class NewRulesForm(RulesForm, MergingForm):
    """The form that changes the house rules of a game in play."""

    #: A hash of what the page has warned about, sent by the button that changes the rules anyway.
    warned = StringField()
    #: Whether the fields have been merged with today's rules, and no longer show the version that was posted.
    is_merged = False

    def merge_onto(self, now: HouseRules, players: int, resent: bool) -> tuple[HouseRules, list[Clash]]:
        """Lay what the person changed over the game's rules `now`, and fill the fields with the result.

        Return the result, and the rules that clash.
        """
        merged = self.merge(self.drawn.values(), self.rules(players).values(), now.values(), resent)
        rules = now.but(**merged.values)
        self.show(rules, players)
        self.is_merged = True
        return rules, [_clash(name, now, rules) for name in merged.clashing]


def _clash(name: str, saved: HouseRules, yours: HouseRules) -> Clash:
    labels = (value_label(rules, name, rules.values()[name]) for rules in (saved, yours))
    return Clash(name, _(option_words(saved, name).title), *labels)


@cache
def _with_options(form: type[RulesForm], options: tuple[Option, ...]) -> Any:
    """Make a subclass of `form` with a field for each house rule, since WTForms takes its fields from the class."""
    return type(form.__name__, (form,), {f"rules.{option.name}": _field(option) for option in options})


def _field(option: Option) -> Field:
    if option.span is not None:
        return WholeNumberField(validators=[] if option.optional else [number_needed])
    if option.longest:
        return StringField()
    return BooleanField() if isinstance(option.default, bool) else StringField(validators=[_one_of(option)])


def _one_of(option: Option) -> Callable[[Form, Field], None]:
    def check(_form: Form, field: Field) -> None:
        if field.data not in map(field_text, option.choices):
            raise ValidationError(explain(Impossible(Problem.NOT_A_CHOICE, allowed=option.choices)))

    return check
