"""Reads a request into its model, and turns the first mistake into a refusal that names the field."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, TypeVar

from flask import abort
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, from_json

from companion.rules.problems import Impossible
from companion.web.shared.errors import failure
from companion.web.shared.languages import N_, _
from companion.web.shared.wording.problems import word_problems

M = TypeVar("M", bound=BaseModel)


class FieldProblem(StrEnum):
    """Why a request does not fit its model. A comment names the facts that go with the code."""

    MISSING_FIELD = auto()  # text
    UNKNOWN_FIELD = auto()  # text
    WRONG_TYPE = auto()  # text, why
    NOT_AN_OBJECT = auto()


word_problems(
    {
        FieldProblem.MISSING_FIELD: N_("The field “%(text)s” is missing."),
        FieldProblem.UNKNOWN_FIELD: N_("There is no field “%(text)s”."),
        FieldProblem.WRONG_TYPE: N_("The field “%(text)s” cannot hold that value (%(why)s)."),
        FieldProblem.NOT_AN_OBJECT: N_("Send a JSON object."),
    }
)


def read_json(model: type[M], body: bytes, within: str = "") -> M:
    """Validate JSON against a model. If the JSON is only a part of the request, `within` names its field."""
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            abort(failure(400, "bad_json", _("The body is not JSON (%(why)s).", why=first["ctx"]["error"])))
        raise _refusal(first, from_json(body), within) from error


def read_query(model: type[M], values: Mapping[str, str]) -> M:
    """Validate the parameters of a query string against a model."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise _refusal(error.errors()[0], values) from error


def _refusal(error: ErrorDetails, given: Any, within: str = "") -> Impossible:
    path = [within] if within else []
    for step in error["loc"]:
        # Pydantic's location also names the members of a union. Keep only the steps that are in the request.
        if (isinstance(given, dict) and step in given) or (isinstance(given, list) and isinstance(step, int)):
            path.append(str(step))
            given = given[step]  # type: ignore[index]
    if error["type"] == "missing":
        path.append(str(error["loc"][-1]))
    field = ".".join(path)
    if not field and error["type"] != "extra_forbidden":
        return Impossible(FieldProblem.NOT_AN_OBJECT)
    codes = {"missing": FieldProblem.MISSING_FIELD, "extra_forbidden": FieldProblem.UNKNOWN_FIELD}
    return Impossible(codes.get(error["type"], FieldProblem.WRONG_TYPE), field, text=field, why=error["msg"])
