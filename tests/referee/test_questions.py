"""Every question has its words, and every house rule that it reads travels in an address and has its clause."""

from contextlib import suppress
from random import Random

import pytest

from companion.rulebook.book import rules_of
from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.referee.elsewhere import Watched
from companion.rules.referee.question import Position
from companion.web.referee.contract import referees
from companion.web.shared.games.parts import deck_for, parts_of


def positions(game, random):
    """The book's examples, their cards put to every other question, each card alone, and a few random deals."""
    parts = referees()[game]
    pack = parts.keys(deck_for(GAMES[game].rules()))
    examples = [example for rule in rules_of(game).values() for example in rule.examples]
    yield from ((parts.referee.question(example.ask), example.position) for example in examples)
    for question in parts.referee.questions:
        for example in examples:
            if all(zone.least <= len(example.position.cards(zone.name)) <= zone.most for zone in question.zones):
                switches = {name for name in question.switches if random.random() < 0.3}
                yield question, Position(example.rows, frozenset(switches))
        if len(question.zones) == 1:
            yield from ((question, Position({question.zones[0].name: [[card]]})) for card in pack)
        for size in (2, 4, 4, 7):
            sizes = {zone.name: min(zone.most, max(zone.least, size)) for zone in question.zones}
            yield question, Position({name: [random.sample(pack, count)] for name, count in sizes.items()})


@pytest.mark.parametrize("game", referees())
def test_the_house_rules_that_rulings_read_are_those_that_travel_in_an_address(app, game):
    random, classic, read = Random(9), GAMES[game].rules(), set()
    with app.test_request_context():
        # Some rules are read only under certain others, so the draws go on until every marked rule has been read.
        for drawn in range(200):
            if drawn >= 12 and read >= classic.refereed().keys():
                break
            rules = classic.but(
                **{each.name: random.choice(each.choices) for each in classic.options() if each.choices}
            )
            watched = Watched(rules)
            for question, position in positions(game, random):
                with suppress(Impossible):
                    question.judge(position, watched)
            read |= watched.names
    assert read == classic.refereed().keys(), "Mark a house rule with refereed=True exactly if a ruling reads it."


@pytest.mark.parametrize("game", referees())
def test_a_house_rule_that_travels_has_a_clause_for_each_of_its_values(game):
    for option in GAMES[game].rules.options():
        clauses = parts_of(game).options[option.name].where
        assert clauses.keys() == set(option.choices if option.refereed else ()), option.name


@pytest.mark.parametrize("game", referees())
def test_a_screen_has_words_for_each_zone_and_switch_of_a_listed_question(game):
    parts = referees()[game]
    for screen in parts.screens.values():
        assert screen.question in parts.referee.questions
        assert all(screen.zones[zone.name].prompt or not zone.least for zone in screen.question.zones)
        assert set(screen.question.switches) <= parts.switches.keys()
