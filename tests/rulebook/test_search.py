from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.games import GAMES
from companion.web.rulebook.book import rules_of
from companion.web.rulebook.search import MOST_HITS, search

LINES = (Path(__file__).parent / "questions.txt").read_text("utf-8").splitlines()
QUESTIONS = [line.split(" | ") for line in LINES if not line.startswith("#")]


def found(question, game=None):
    return [f"{hit.game} {hit.rule.id}" for hit in search(question, game)]


@pytest.mark.parametrize(("question", "rule"), QUESTIONS)
def test_a_question_brings_its_rule_first(question, rule):
    assert found(question)[0] == rule
    assert found(question, rule.split()[0])[0] == rule


@pytest.mark.parametrize(("question", "rule"), QUESTIONS[:4])
def test_a_question_about_the_other_game_is_answered_too(question, rule):
    assert {found(question, game)[0] for game in GAMES} == {rule}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "it"])
def test_every_rule_is_found_by_its_title(game, language):
    first = {rule.id: search(rule.title.say(language), game)[0].rule.id for rule in rules_of(game).values()}
    assert {wanted: got for wanted, got in first.items() if wanted != got} == {}


def test_the_game_being_read_settles_a_question_that_fits_both():
    assert found("who starts", "scopa")[0] == "scopa deal"
    assert found("who starts", "scala40")[0] == "scala40 deal"
    assert found("who starts in scopa", "scala40")[0] == "scopa deal"


@pytest.mark.parametrize("slip", ["setanta", "settantta", "settatna", "settamta", "SETTÀNTA", "settan"])
def test_one_slip_or_an_unfinished_word_is_forgiven(slip):
    assert found(slip)[0] == "scopa primiera"


def test_a_rule_is_found_by_its_number():
    assert found("rule 9", "scala40") == ["scala40 ace"]
    assert found("Regola 12") == ["scopa scopa", "scala40 joker-meaning"]
    assert found("rule 999") == []


@pytest.mark.parametrize("nonsense", ["", "   ", "zxqwv", "???", "the of"])
def test_nonsense_finds_nothing(nonsense):
    assert found(nonsense) == []


@given(st.text(max_size=60))
def test_any_text_can_be_searched(text):
    hits = found(text)
    assert len(set(hits)) == len(hits) <= MOST_HITS
