"""What the API's models share. They check types; the rules check everything else, and say why."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from companion.rules.house import HouseRules, Option
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scopa.house import ScopaRules
from companion.web.wording.house import OPTIONS


class Model(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class Query(Model):
    """A query string holds only text."""

    model_config = ConfigDict(strict=False)


class Error(Model):
    code: str
    message: str
    field: str | None


class Failure(Model):
    error: Error


def _option_schema(option: Option) -> dict[str, Any]:
    schema: dict[str, Any] = {"description": f"{OPTIONS[option.name].title}. {OPTIONS[option.name].line}"}
    if option.span is None:
        return schema | {"enum": list(option.choices)}
    kind = ["integer", "null"] if option.optional else "integer"
    return schema | {"type": kind, "minimum": option.span[0], "maximum": option.span[1]}


def rules_schema(rules: type[HouseRules]) -> dict[str, Any]:
    options = {option.name: _option_schema(option) for option in rules.options()}
    properties = {"preset": {"enum": list(rules.presets())}, **options}
    return {"type": "object", "properties": properties, "additionalProperties": False}


#: Read these with `ScopaRules.read(body.rules or {})`, from whose options the description comes.
ScopaHouse = Annotated[dict[str, Any], WithJsonSchema(rules_schema(ScopaRules))]
Scala40House = Annotated[dict[str, Any], WithJsonSchema(rules_schema(Scala40Rules))]
AnyHouse = Annotated[dict[str, Any], WithJsonSchema({"anyOf": [rules_schema(ScopaRules), rules_schema(Scala40Rules)]})]

CardText = Annotated[str, Field(examples=["7d", "Qh", "As"])]
#: No list of cards is longer than the two packs.
Cards = Annotated[list[CardText], Field(max_length=108)]
