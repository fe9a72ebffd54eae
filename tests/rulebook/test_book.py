"""The book is whole in every language, and the referee agrees with every example at every table that shows it."""

import re
from functools import cache
from random import Random

import pytest

from companion.rulebook.at_table import BookAtTable
from companion.rulebook.book import chapters, find_rule, rules_of
from companion.rules.games import GAMES
from companion.rules.scala40.house import CLASSIC as SCALA40
from companion.rules.scopa.house import CLASSIC as SCOPA
from companion.web.referee.contract import referees
from companion.web.shared.preferences import LANGUAGES

RULES = [pytest.param(game, rule, id=f"{game}-{rule.id}") for game in referees() for rule in rules_of(game).values()]
EXAMPLES = [
    pytest.param(game, rule, example, id=f"{game}-{rule.id}-{number}")
    for game in referees()
    for rule in rules_of(game).values()
    for number, example in enumerate(rule.examples, 1)
]

# Links and rulings that were sent to someone quote these. A new rule takes the next free number.
PUBLISHED = {
    "scala40": """aim pack deal turn empty-stock melds sets runs ace longest-run jokers joker-meaning card-values
        opening before-opening taking-the-discard laying-off swapping-a-joker keep-a-discard discard-ban closing
        hand-value never-opened one-turn-close limit re-entry comings-and-goings presets
        tip-high-cards tip-two-cards tip-watch misdeal joker-turned-up exposed-card short-opening illegal-meld
        wrong-count out-of-turn wrong-discard wrong-move false-close dealer pairs penalties""",
    "scopa": """aim pack players deal new-deal three-players capturing equal-card-first fewest-cards must-capture
        choice-of-card scopa last-card leftovers points carte denari settebello primiera ties winning ace-sweeps fifteen
        scopone napola re-bello bonus-points presets tip-settebello tip-no-sweep tip-count
        misdeal wrong-count missed-capture wrong-capture out-of-turn looking-back table-talk false-call
        dealer giving-up cappotto penalties""",
}


def values_of(option):
    return option.choices or (*option.span, option.default, *([None] if option.optional else []))


@cache
def tables(game):
    """Every preset, every single change to the classic rules, and a hundred random mixtures."""
    classic, random = GAMES[game].rules(), Random(40)
    options = classic.options()
    single = [classic.but(**{option.name: value}) for option in options for value in values_of(option)]
    mixed = [classic.but(**{option.name: random.choice(values_of(option)) for option in options}) for _ in range(100)]
    return [*classic.presets(3).values(), *single, *mixed]


def answer_to(game, example, rules):
    """The answer's fields that the example names, whether they are its own or its outcome's."""
    answer = referees()[game].referee.question(example.ask).judge(example.position, rules)

    def field(name):
        found = getattr(answer if hasattr(answer, name) else answer.outcome, name)
        # The book lists values in the order of the sides, and numbers the winner.
        return tuple(found.values()) if isinstance(found, dict) else int(found) if name == "winner" and found else found

    return field


@pytest.mark.parametrize(("game", "rule", "example"), EXAMPLES)
def test_the_referee_agrees_with_an_example_wherever_it_is_shown(game, rule, example):
    expected = example.expect.model_dump(exclude_none=True)
    if example.expect.values:
        expected["winner"] = example.expect.winner
    if example.expect.legal is False:
        expected["rule"] = example.cites or rule.id
    showing = [rules for rules in tables(game) if example in rule.examples_at(rules)]
    assert expected
    assert showing
    for rules in showing:
        answer = answer_to(game, example, rule.when.nearest(rules))
        assert {name: answer(name) for name in expected} == expected, rules


def test_the_sums_in_the_notes_add_up_to_what_the_referee_says():
    checked = 0
    for example in (each.values[2] for each in EXAMPLES):
        values = example.expect.values or [example.expect.value]
        for terms, total in re.findall(r"(\d+(?: \+ \d+)+) = (\d+)", " ".join(example.note.root.values())):
            assert sum(map(int, terms.split("+"))) == int(total)
            assert values == [None] or int(total) in values
            checked += 1
    assert checked > 20


@pytest.mark.parametrize(("game", "rule", "example"), EXAMPLES)
def test_an_example_uses_only_the_zones_and_switches_of_its_question(game, rule, example):
    question = referees()[game].referee.question(example.ask)
    zones = {zone.name for zone in question.zones}
    assert example.show.keys() <= {*zones, *question.written_zones, *question.switches}


@pytest.mark.parametrize("game", referees())
def test_every_rule_that_a_ruling_can_cite_is_in_the_book(game):
    assert set(referees()[game].referee.rule_ids) <= rules_of(game).keys()


@pytest.mark.parametrize("game", referees())
def test_a_rule_keeps_its_number_and_its_anchor(game):
    numbered = sorted((rule.number, rule.id) for chapter in chapters(game) for rule in chapter.rules)
    assert numbered == list(enumerate(PUBLISHED[game].split(), 1))


@pytest.mark.parametrize(("game", "rule"), RULES)
def test_a_rule_is_written_in_every_language_with_the_same_figures(game, rule):
    texts = [rule.title, rule.text, *(way.text for way in rule.ways), *(each.note for each in rule.examples)]
    texts += [part.text for part in (rule.sourced, rule.what_now, *rule.where) if part]
    for text in filter(None, [*texts, rule.forgotten, rule.suggestion]):
        assert text.root.keys() == LANGUAGES.keys()
        assert len({frozenset(re.findall(r"\d+|{\w+}", words)) for words in text.root.values()}) == 1, text


@pytest.mark.parametrize("game", referees())
def test_at_any_table_exactly_one_way_of_each_house_rule_holds(game):
    ways = [way for rule in rules_of(game).values() for way in rule.ways]
    for rules in tables(game):
        holding = [option for way in ways if way.when.holds(rules) for option in way.when.root]
        assert sorted(holding) == sorted({option for way in ways for option in way.when.root})


@pytest.mark.parametrize("game", referees())
def test_every_change_of_a_house_rule_shows_in_the_book(game):
    classic = GAMES[game].rules()
    assert list(BookAtTable(game, classic, "en").departures()) == []
    for option in classic.options():
        for value in set(values_of(option)) - {option.default}:
            assert list(BookAtTable(game, classic.but(**{option.name: value}), "en").departures()), option.name


def test_a_table_reads_its_own_numbers():
    def departures(game, rules, language="en"):
        return [words for _, words in BookAtTable(game, rules, language).departures()]

    assert departures("scala40", SCALA40.but(limit=151)) == ["The limit is 151: reach it and you have lost."]
    assert departures("scala40", SCALA40.but(reentries=2)) == ["Re-entries allowed to each player: 2."]
    assert departures("scopa", SCOPA.but(target=16, napola=True), "it") == ["Si gioca a 16.", "La napola"]


def test_a_language_that_the_book_lacks_reads_english():
    assert find_rule("scala40", "sets").title.say("fr") == "Sets"
