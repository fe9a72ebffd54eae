"""What the forms about a game share: whole numbers, and showing a refusal beside its field."""

from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, Form, StringField, ValidationError

from companion.rules.problems import Impossible
from companion.web.shared.games.entered import FormProblem, whole_number
from companion.web.shared.wording.problems import explain


class PageForm(FlaskForm):
    class Meta:
        # CSRFProtect has checked every form already.
        csrf = False

    def __init__(self, **data: Any) -> None:
        super().__init__(**data)  # type: ignore[no-untyped-call]

    @property
    def problem(self) -> str | None:
        """The first thing wrong."""
        return next((str(errors[0]) for errors in (self.form_errors, *(f.errors for f in self)) if errors), None)

    def refuse(self, name: str, message: str) -> None:
        """Add what the rules refused to the field of that name or, if there is none, to the whole form."""
        if name in self:
            self[name].errors = [message]
        else:
            self.form_errors = [message]


class WholeNumberField(StringField):
    """Its `data` stays as it was typed, to be drawn back, and `number` is what that says."""

    number: int | None = None

    def pre_validate(self, form: Any) -> None:
        try:
            self.number = whole_number(self.data, self.name)
        except Impossible as problem:
            raise ValidationError(explain(problem)) from problem


def number_needed(_form: Form, field: Field) -> None:
    if not (field.data or "").strip():
        raise ValidationError(explain(Impossible(FormProblem.NUMBER_BLANK)))
