"""A dispute as a query string: `game=scala40&ask=layoff&card=8h&melds=5h.6h.JK-7h&jokers_per_meld=1`."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode

from flask import url_for
from werkzeug.datastructures import MultiDict

from companion.rules.cards import AnyCard, read_card, read_real_card
from companion.rules.house import HouseRules, Value
from companion.rules.problems import Impossible, Problem
from companion.rules.referee.problems import RefereeProblem
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scopa.house import ScopaRules
from companion.web.pages.referee.dispute import Cards, Dispute, Spot, Zone
from companion.web.pages.referee.questions import QUESTIONS
from companion.web.wording.house import differences
from companion.web.wording.referee.elsewhere import WHERE

Fields = list[tuple[str, str]]

RULES: dict[str, type[HouseRules]] = {"scala40": Scala40Rules, "scopa": ScopaRules}


def written(value: Value) -> str:
    return str(value).lower()


def spelt(cards: Iterable[AnyCard]) -> str:
    return ".".join(str(card).replace("=", "-") for card in cards)


def read_one(text: str, game: str) -> AnyCard:
    return read_real_card(text) if game == "scopa" else read_card(text.replace("-", "="))


def fields(dispute: Dispute, *, editing: bool = False, without: str = "") -> Fields:
    """House rules are given as they differ from the classic ones. None of this is secret."""
    question, rules = dispute.question, dispute.rules
    return [
        ("game", question.game),
        ("ask", question.name),
        *(
            (zone.name, spelt(group))
            for zone in question.zones
            if zone.name != without
            for group in dispute.zones.get(zone.name, ())
        ),
        *(("on", switch) for switch in question.switches if switch in dispute.switches),
        *(
            (name, written(value))
            for name, value in differences(rules, rules.presets()["classic"]).items()
            if name in WHERE
        ),
        *([("at", str(dispute.active[1]))] if editing and len(list(dispute.spots())) > 1 else []),
    ]


def address(some: Fields, sheet: str | None = None, endpoint: str = "referee.start") -> str:
    return f"{url_for(endpoint)}?{urlencode([*some, *([('sheet', sheet)] if sheet else [])])}"


def read(game: str, given: "MultiDict[str, str]", rules: HouseRules | None = None) -> tuple[Dispute, list[Impossible]]:
    """Keep all that can be read, and say what cannot. `rules` overrule those of the address."""
    problems: list[Impossible] = []
    questions = QUESTIONS[game]
    question = questions.get(given.get("ask", "")) or next(iter(questions.values()))
    zones = {}
    for zone in question.zones:
        groups = given.getlist(zone.name)
        if len(groups) > zone.repeats:
            groups[zone.repeats - 1 :] = [".".join(groups[zone.repeats - 1 :])]
        zones[zone.name] = tuple(_read_group(text, zone, game, problems) for text in groups)
    switches = frozenset(given.getlist("on")) & frozenset(question.switches)
    dispute = Dispute(question, rules or read_rules(RULES[game], given, problems), zones, switches)
    return replace(dispute, chosen=find_spot(dispute, given.get("at", ""))), problems


def find_spot(dispute: Dispute, text: str) -> Spot | None:
    return next((spot for _, spot in dispute.spots() if str(spot) == text), None)


def _read_group(text: str, zone: Zone, game: str, problems: list[Impossible]) -> Cards:
    cards = []
    for word in text.replace(".", " ").split():
        try:
            cards.append(read_one(word, game))
        except Impossible as problem:
            problems.append(problem)
    if len(cards) > zone.most:
        problems.append(Impossible(RefereeProblem.TOO_MANY_CARDS, count=len(cards), most=zone.most))
    return tuple(cards[: zone.most])


def read_rules(kind: type[HouseRules], given: "MultiDict[str, str]", problems: list[Impossible]) -> HouseRules:
    rules = kind.presets()["classic"]
    for option in kind.options():
        if option.name in WHERE and option.name in given:
            choices = {written(choice): choice for choice in option.choices}
            if (text := given[option.name]) in choices:
                rules = rules.but(**{option.name: choices[text]})
            else:
                problems.append(Impossible(Problem.UNKNOWN_HOUSE_RULE, text=f"{option.name}={text}"))
    return rules
