"""The API's route for the rulebook's search box."""

from typing import Any

from pydantic import Field

from companion.rulebook.at_table import BookAtTable
from companion.rulebook.typed.cards import LONGEST_TEXT, TypedProblem
from companion.rules.cards import spell
from companion.rules.problems import Impossible
from companion.web.api.models import Model
from companion.web.api.operation import Routes
from companion.web.referee.contract import referees
from companion.web.rulebook.box import answer_box
from companion.web.rulebook.contract import box_parts
from companion.web.rulebook.readings import BoxReading
from companion.web.shared.addresses import rule_path
from companion.web.shared.preferences import language

routes = Routes("rules")


def _list_the_games(schema: dict[str, Any]) -> None:
    """The games register their referees after this module is imported, so the list is made when it is asked for."""
    schema["enum"] = [*referees()]


class SearchQuery(Model):
    q: str = Field(max_length=LONGEST_TEXT)
    """A question, or cards to rule on."""
    game: str | None = Field(None, json_schema_extra=_list_the_games)
    """The game whose book is open."""
    reading: int = Field(0, ge=0, strict=False)
    """Which of the `readings` of the same text to rule on, counting from 1."""


class RuleFound(Model):
    game: str
    rule: str
    title: str
    url: str


class ReadingOffered(Model):
    game: str
    question: str
    cards: dict[str, list[list[str]]]
    """The groups of cards in each place. A card whose suit is not known is given by its rank."""


class Found(Model):
    hits: list[RuleFound]
    """Best first."""
    ruling: dict[str, Any] | None
    """As the route for that question gives it."""
    route: str | None
    """The route that gives that ruling."""
    assumed: list[str]
    """What the text left unsaid, and the ruling takes for granted."""
    message: str | None
    """Why cards got no ruling."""
    readings: list[ReadingOffered]
    """The ways to read a text that got no ruling because it is unclear."""


@routes("GET", "rules/search")
def search(query: SearchQuery) -> Found:
    """What the rulebook's box shows for a question or for cards, under the classic rules."""
    if query.game is not None and query.game not in referees():
        raise Impossible(TypedProblem.NO_SUCH_BOOK, "game", games=", ".join(referees()))
    books = {game: BookAtTable.classic(game, language()) for game in referees()}
    answer = answer_box(query.q, books, query.game, query.reading)
    hits = [
        RuleFound(
            game=hit.game,
            rule=hit.rule.id,
            title=books[hit.game].title(hit.rule),
            url=rule_path(hit.game, hit.rule.id),
        )
        for hit in answer.hits
    ]
    first = answer.rulings[0] if answer.rulings else None
    if not first or not first.asked:
        message = first.verdict.sentences if first else answer.lacking or None
        readings = [_offered(each) for each in answer.readings if answer.offers_readings]
        return Found(hits=hits, ruling=None, route=None, assumed=[], message=message, readings=readings)
    route, ruled = box_parts(answer.game).through_its_route(first.asked)
    read_so = (each for reading in answer.readings for each in reading.assumed)
    ruling = ruled.model_dump(mode="json", exclude_unset=True)
    if answer.readings and "message" in ruling:
        ruling["message"] = first.verdict.sentences
    return Found(
        hits=hits,
        ruling=ruling,
        route=f"{answer.game}/{route}",
        assumed=[*read_so, *first.verdict.inferred, *first.verdict.assumed],
        message=None,
        readings=[],
    )


def _offered(reading: BoxReading) -> ReadingOffered:
    cards = {zone: [spell(group) for group in groups] for zone, groups in reading.zones.items()}
    return ReadingOffered(game=reading.dispute.game, question=reading.dispute.question.name, cards=cards)
