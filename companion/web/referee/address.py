"""Writes a dispute as a query string, and reads it back.

For example: `game=NAME&ask=layoff&card=8h&melds=5h.6h.JK-7h&jokers_per_meld=1`.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode

from flask import url_for
from werkzeug.datastructures import MultiDict

from companion.rules.cards import AnyCard, Rank
from companion.rules.games import GAMES
from companion.rules.house import HouseRules, Value
from companion.rules.problems import Impossible, Problem
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.question import HAND, Zone
from companion.rules.sheet.written import MOST_CARDS
from companion.store.circles.players import LONGEST_NAME
from companion.web.referee.contract import referees
from companion.web.referee.dispute import Cards, Dispute, Spot
from companion.web.shared.games.house import differences

Fields = list[tuple[str, str]]

#: The dot or the at sign of what could be a web or mail address. An initial, as in "M.Grazia", has neither.
_IN_A_WEB_ADDRESS = re.compile(r"(?<=\w\w)\.(?=[a-z]{2})|@(?=\w)")
#: The longest name of a side: three partners, and the words that list them.
_LONGEST_SIDE = 3 * LONGEST_NAME + len(", , and ")
#: The most groups, and cards in a group, that are read as set aside. It only bounds the work for a crafted address.
_MOST_ASIDE = 40


def written(value: Value) -> str:
    """A house rule's value as an address gives it."""
    return str(value).lower()


def spelt(cards: Iterable[AnyCard | Rank]) -> str:
    """Cards as an address gives them: `5h.JK-6h.7h`."""
    return ".".join(str(card).replace("=", "-") for card in cards)


def fields(dispute: Dispute, *, editing: bool = False, without: str = "") -> Fields:
    """The query fields of a dispute, with only the house rules that differ from the classic ones.

    `editing` adds what the screen needs for the next tap. `without` names a zone to leave out.
    """
    question = dispute.question
    return [
        ("game", dispute.game),
        ("ask", question.name),
        *(
            (zone.name, spelt(group))
            for zone in question.zones
            if zone.name != without
            for group in dispute.zones.get(zone.name, ())
        ),
        *(("on", switch) for switch in question.switches if switch in dispute.switches),
        *(("on", switch) for switch in sorted(dispute.switches - set(question.switches)) if editing),
        *rule_fields(dispute.rules),
        *(("name", _as_name(name)) for name in dispute.names if any(zone.per_side for zone in question.zones)),
        *(("aside", f"{zone}:{spelt(group)}") for zone, groups in dispute.aside.items() if editing for group in groups),
        *([("at", str(dispute.active[1]))] if editing and len(list(dispute.spots())) > 1 else []),
    ]


def rule_fields(rules: HouseRules) -> Fields:
    """The query fields of the house rules that rulings read, where they differ from the classic ones."""
    changed = differences(rules, rules.presets()["classic"])
    return [(name, written(value)) for name, value in changed.items() if name in rules.refereed()]


def _as_name(text: str) -> str:
    """A side's name, or nothing if the text does not look like a name.

    Names are an address's only free text, so a crafted link must not use them to show a message or a web address.
    What looks like an address gets a space in it, since it may just as well be "zio.pino".
    """
    short = len(text) <= _LONGEST_SIDE
    plain = text.isprintable() and "://" not in text
    return _IN_A_WEB_ADDRESS.sub(r"\g<0> ", text.strip()) if short and plain else ""


def address(some: Fields, sheet: str | None = None, endpoint: str = "referee.start") -> str:
    """The address of a referee's page with these fields. `sheet` is the id of the game that it is opened from."""
    return f"{url_for(endpoint)}?{urlencode([*some, *([('sheet', sheet)] if sheet else [])])}"


def read(game: str, given: "MultiDict[str, str]", rules: HouseRules | None = None) -> tuple[Dispute, list[Impossible]]:
    """Read a dispute from a query, keeping all that can be read, and list the problems with the rest.

    `rules`, if given, replace the house rules of the address.
    """
    problems: list[Impossible] = []
    screens = referees()[game].screens
    question = (screens.get(given.get("ask", "")) or next(iter(screens.values()))).question
    zones = {}
    for zone in question.zones:
        groups = given.getlist(zone.name)
        if len(groups) > zone.repeats:
            groups[zone.repeats - 1 :] = [".".join(groups[zone.repeats - 1 :])]
        zones[zone.name] = tuple(read_group(text, zone, game, problems) for text in groups)
    switches = frozenset(given.getlist("on")) & frozenset(referees()[game].switches)
    dispute = Dispute(question, rules or read_rules(GAMES[game].rules, given, problems), zones, switches)
    sides = max((zone.repeats for zone in question.zones if zone.per_side), default=0)
    names = tuple(map(_as_name, given.getlist("name")[:sides]))
    dispute = replace(dispute, names=names, aside=_read_aside(game, given, problems))
    return replace(dispute, chosen=find_spot(dispute, given.get("at", ""))), problems


def _read_aside(game: str, given: "MultiDict[str, str]", problems: list[Impossible]) -> dict[str, tuple[Cards, ...]]:
    known = {HAND, *(zone.name for question in referees()[game].referee.questions for zone in question.zones)}
    aside: dict[str, tuple[Cards, ...]] = {}
    for name, _colon, text in (each.partition(":") for each in given.getlist("aside")[:_MOST_ASIDE]):
        if name in known:
            aside[name] = (*aside.get(name, ()), read_group(text, Zone(name, _MOST_ASIDE), game, problems))
    return aside


def find_spot(dispute: Dispute, text: str) -> Spot | None:
    """The dispute's spot that a text such as `melds.1` names, if there is one."""
    return next((spot for _, spot in dispute.spots() if str(spot) == text), None)


def read_group(text: str, zone: Zone, game: str, problems: list[Impossible]) -> Cards:
    """Read one group of a zone's cards. What cannot be read, or does not fit, is noted in `problems`."""
    cards = []
    words = text.replace(".", " ").split()
    for word in words[:MOST_CARDS]:
        try:
            cards.append(referees()[game].read_card(word))
        except Impossible as problem:
            problems.append(problem)
    if (count := len(cards) + len(words[MOST_CARDS:])) > zone.most:
        problems.append(Impossible(RefereeProblem.TOO_MANY_CARDS, count=count, most=zone.most))
    return tuple(cards[: zone.most])


def read_rules(kind: type[HouseRules], given: "MultiDict[str, str]", problems: list[Impossible]) -> HouseRules:
    """The classic house rules, changed as the query says. An unknown value is noted in `problems`."""
    rules = kind.presets()["classic"]
    for option in kind.refereed().values():
        if option.name in given:
            choices = {written(choice): choice for choice in option.choices}
            if (text := given[option.name]) in choices:
                rules = rules.but(**{option.name: choices[text]})
            else:
                problems.append(Impossible(Problem.UNKNOWN_HOUSE_RULE, text=f"{option.name}={text}"))
    return rules
