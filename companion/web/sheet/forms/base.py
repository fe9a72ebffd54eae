"""The base class of a game's forms, and its fields for numbers."""

from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, Form, StringField, ValidationError

from companion.rules.problems import Impossible
from companion.web.shared.games.entered import FormProblem, terms_of, whole_number
from companion.web.shared.wording.problems import explain


class PageForm(FlaskForm):
    """A form that can show a refusal from the rules beside the field that it is about."""

    class Meta:
        # CSRFProtect has checked every form already.
        csrf = False

    def __init__(self, **data: Any) -> None:
        super().__init__(**data)  # type: ignore[no-untyped-call]

    @property
    def problem(self) -> str | None:
        """The form's first error, if it has any."""
        return next((str(errors[0]) for errors in (self.form_errors, *(f.errors for f in self)) if errors), None)

    def refuse(self, name: str, message: str) -> None:
        """Put a refusal's message on the field called `name` or, if there is no such field, on the whole form."""
        if name in self:
            self[name].errors = [message]
        else:
            self.form_errors = [message]


class WholeNumberField(StringField):
    """A field whose `data` stays as typed, to be shown again. Validating sets `number`, which is None for a blank."""

    number: int | None = None

    def pre_validate(self, form: Any) -> None:
        try:
            self.number = self.read(self.data) if self.data and self.data.strip() else None
        except Impossible as problem:
            raise ValidationError(explain(problem)) from problem

    def read(self, text: str) -> int | None:
        return whole_number(text, self.name)


class PointsField(WholeNumberField):
    """A field for points, which may be typed as a sum."""

    def read(self, text: str) -> int:
        return sum(terms_of(text, self.name))


def number_needed(_form: Form, field: Field) -> None:
    """Validate that a `WholeNumberField` is not blank."""
    if not (field.data or "").strip():
        raise ValidationError(explain(Impossible(FormProblem.NUMBER_BLANK)))
