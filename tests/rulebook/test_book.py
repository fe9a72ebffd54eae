"""The book is whole in every language, and the referee agrees with every example at every table that shows it."""

import re
from functools import cache
from random import Random

import pytest

from companion.rules.cards import cards
from companion.rules.games import GAMES
from companion.rules.referee import scala40, scopa
from companion.rules.referee.book import Scala40Rule, ScopaRule
from companion.rules.scala40.hand import hand_value
from companion.rules.scala40.house import CLASSIC as SCALA40
from companion.rules.scopa.house import CLASSIC as SCOPA
from companion.rules.scopa.primiera import primiera
from companion.rules.scopa.score import napola
from companion.web.preferences import LANGUAGES
from companion.web.rulebook.book import chapters, find_rule, rules_of
from companion.web.rulebook.reading import Reading

RULES = [pytest.param(game, rule, id=f"{game}-{rule.id}") for game in GAMES for rule in rules_of(game).values()]
EXAMPLES = [
    pytest.param(game, rule, example, id=f"{game}-{rule.id}-{number}")
    for game in GAMES
    for rule in rules_of(game).values()
    for number, example in enumerate(rule.examples, 1)
]

# Links and rulings that were sent to someone quote these. A new rule takes the next free number.
PUBLISHED = {
    "scala40": """aim pack deal turn empty-stock melds sets runs ace longest-run jokers joker-meaning card-values
        opening before-opening taking-the-discard laying-off swapping-a-joker keep-a-discard discard-ban closing
        hand-value never-opened one-turn-close limit re-entry comings-and-goings presets
        tip-high-cards tip-two-cards tip-watch""",
    "scopa": """aim pack players deal new-deal three-players capturing equal-card-first fewest-cards must-capture
        choice-of-card scopa last-card leftovers points carte denari settebello primiera ties winning ace-sweeps fifteen
        scopone napola re-bello bonus-points presets tip-settebello tip-no-sweep tip-count""",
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


def ruling_on(example, rules):
    rows = example.rows
    one = {name: groups[0] for name, groups in rows.items()}
    flags = {name: given for name, given in example.show.items() if isinstance(given, bool)}
    match example.ask:
        case "meld":
            return scala40.judge_meld(one["cards"], rules)
        case "opening":
            return scala40.judge_opening(rows["melds"], rules)
        case "layoff":
            return scala40.judge_layoff(one["meld"], one["cards"], rules, **flags)
        case "swap":
            return scala40.judge_swap(one["meld"], *one["card"], rules, **flags)
        case "pickup":
            return scala40.judge_pickup(*one["card"], one["hand"], rules, table=rows.get("table", ()), **flags)
        case "discard":
            return scala40.judge_discard(*one["card"], rules, table=rows["table"], **flags)
        case "close":
            return scala40.judge_close(one["hand"], rules, table=rows.get("table", ()), **flags)
        case "play":
            return scopa.judge_play(*one["played"], one["table"], one["taken"], rules, hand=one.get("hand"), **flags)
        case "deal":
            return scopa.judge_deal(one["table"], rules)
    raise AssertionError(f"No judge for {example.ask}")


def answer_to(example, rules):
    match example.ask:
        case "hand":
            return {"value": hand_value(cards(example.show["cards"]), rules)}
        case "napola":
            return {"value": napola(cards(example.show["cards"]), rules)}
        case "primiera":
            won = primiera(dict(enumerate(example.rows["piles"])), rules)
            return {"winner": won.winner, "values": tuple(won.values.values())}
    ruling = ruling_on(example, rules)
    outcome = {name: getattr(ruling.outcome, name, None) for name in ("value", "scopa")}
    return {"legal": ruling.legal, "rule": ruling.rule, **outcome}


@pytest.mark.parametrize(("game", "rule", "example"), EXAMPLES)
def test_the_referee_agrees_with_an_example_wherever_it_is_shown(game, rule, example):
    expected = example.expect.model_dump(exclude_none=True)
    if example.ask == "primiera":
        expected["winner"] = example.expect.winner
    if example.expect.legal is False:
        expected["rule"] = example.cites or rule.id
    showing = [rules for rules in tables(game) if example in rule.examples_at(rules)]
    assert expected
    assert showing
    for rules in showing:
        answer = answer_to(example, rule.when.nearest(rules))
        assert {name: answer[name] for name in expected} == expected, rules


def test_the_sums_in_the_notes_add_up_to_what_the_referee_says():
    checked = 0
    for example in (each.values[2] for each in EXAMPLES):
        values = example.expect.values or [example.expect.value]
        for terms, total in re.findall(r"(\d+(?: \+ \d+)+) = (\d+)", " ".join(example.note.root.values())):
            assert sum(map(int, terms.split("+"))) == int(total)
            assert values == [None] or int(total) in values
            checked += 1
    assert checked > 20


@pytest.mark.parametrize(("game", "cited"), [("scala40", Scala40Rule), ("scopa", ScopaRule)])
def test_every_rule_that_a_ruling_can_cite_is_in_the_book(game, cited):
    assert set(cited) <= rules_of(game).keys()


@pytest.mark.parametrize("game", GAMES)
def test_a_rule_keeps_its_number_and_its_anchor(game):
    numbered = sorted((rule.number, rule.id) for chapter in chapters(game) for rule in chapter.rules)
    assert numbered == list(enumerate(PUBLISHED[game].split(), 1))


@pytest.mark.parametrize(("game", "rule"), RULES)
def test_a_rule_is_written_in_every_language_with_the_same_figures(game, rule):
    texts = [rule.title, rule.text, *(way.text for way in rule.ways), *(each.note for each in rule.examples)]
    assert rule.asked.root.keys() == LANGUAGES.keys()
    for text in filter(None, [*texts, rule.forgotten]):
        assert text.root.keys() == LANGUAGES.keys()
        assert len({frozenset(re.findall(r"\d+|{\w+}", words)) for words in text.root.values()}) == 1, text


@pytest.mark.parametrize("game", GAMES)
def test_at_any_table_exactly_one_way_of_each_house_rule_holds(game):
    ways = [way for rule in rules_of(game).values() for way in rule.ways]
    for rules in tables(game):
        holding = [option for way in ways if way.when.holds(rules) for option in way.when.root]
        assert sorted(holding) == sorted({option for way in ways for option in way.when.root})


@pytest.mark.parametrize("game", GAMES)
def test_every_change_of_a_house_rule_shows_in_the_book(game):
    classic = GAMES[game].rules()
    assert list(Reading(game, classic, "en").departures()) == []
    for option in classic.options():
        for value in set(values_of(option)) - {option.default}:
            assert list(Reading(game, classic.but(**{option.name: value}), "en").departures()), option.name


def test_a_table_reads_its_own_numbers():
    def departures(game, rules, language="en"):
        return [words for _, words in Reading(game, rules, language).departures()]

    assert departures("scala40", SCALA40.but(limit=151)) == ["The limit is 151: reach it and you have lost."]
    assert departures("scala40", SCALA40.but(reentries=2)) == ["Re-entries allowed to each player: 2."]
    assert departures("scopa", SCOPA.but(target=16, napola=True), "it") == ["Si gioca a 16.", "La napola"]


def test_a_language_that_the_book_lacks_reads_english():
    assert find_rule("scala40", "sets").title.say("fr") == "Sets"
