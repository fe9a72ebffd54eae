"""The base classes and field types of the API's models. Models check types, and the rules check everything else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from annotated_types import MaxLen
from pydantic import BaseModel, ConfigDict, Field

from companion.rules.games import GAMES
from companion.rules.house import HouseRules, Option
from companion.rules.sheet.written import MOST_CARDS
from companion.web.shared.games.house import option_words
from companion.web.shared.games.parts import Words

if TYPE_CHECKING:
    GameName = str
else:
    #: The stored name of any game.
    GameName = Literal[tuple(GAMES)]


class Model(BaseModel):
    """A request or an answer. It takes no unknown field, and the string under a field is its OpenAPI description."""

    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class Query(Model):
    """The parameters of a query string. They arrive as text, so they are converted to their types."""

    model_config = ConfigDict(strict=False)


class Error(Model):
    code: str
    message: str
    field: str | None


class Failure(Model):
    error: Error


def _option_schema(option: Option, words: Words) -> dict[str, Any]:
    schema: dict[str, Any] = {"description": f"{words.title}. {words.line}"}
    if option.longest:
        return schema | {"type": "string", "maxLength": option.longest}
    if option.span is None:
        return schema | {"enum": list(option.choices)}
    kind = ["integer", "null"] if option.optional else "integer"
    return schema | {"type": kind, "minimum": option.span[0], "maximum": option.span[1]}


def rules_schema(rules: type[HouseRules]) -> dict[str, Any]:
    """The JSON schema of a game's house rules."""
    options = {option.name: _option_schema(option, option_words(rules, option.name)) for option in rules.options()}
    properties = {"preset": {"enum": list(rules.presets())}, **options}
    return {"type": "object", "properties": properties, "additionalProperties": False}


@dataclass(frozen=True)
class Described:
    """Annotates a field whose schema is worked out only when the OpenAPI description is asked for."""

    schema: Callable[[], dict[str, Any]]

    def __get_pydantic_json_schema__(self, _core: object, _handler: object) -> dict[str, Any]:
        return self.schema()


def house_of(*kinds: type[HouseRules]) -> Described:
    """Describe a field of house rules for OpenAPI. `HouseRules.read` validates the field later."""
    return Described(lambda: rules_schema(*kinds) if len(kinds) == 1 else {"anyOf": list(map(rules_schema, kinds))})


AnyHouse = Annotated[dict[str, Any], house_of(*(game.rules for game in GAMES.values()))]

CardText = Annotated[str, Field(examples=["7d", "Qh", "As"])]
Cards = Annotated[list[CardText], MaxLen(MOST_CARDS)]
