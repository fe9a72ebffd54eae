from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.search import labelled
from companion.rulebook.book import rules_of
from companion.rulebook.search.index import MOST_HITS, search
from companion.rulebook.search.linear_model import LinearModel
from companion.rulebook.search.phrasings import UNCOVERED, ways_of_asking
from companion.rulebook.search.vocabulary import Word
from companion.web.referee.contract import referees
from companion.web.shared.preferences import LANGUAGES

QUESTIONS = [(question, rule) for question, (rule,) in labelled("questions.txt")]


def found(question, game=None):
    return [f"{hit.game} {hit.rule.id}" for hit in search(question, game)]


@pytest.mark.parametrize(("question", "rule"), QUESTIONS)
def test_a_question_brings_its_rule_first(question, rule):
    assert found(question)[0] == rule
    assert found(question, rule.split()[0])[0] == rule


@pytest.mark.parametrize(("question", "rule"), [("two jokers", "scala40 jokers"), ("settanta", "scopa primiera")])
def test_a_question_about_the_other_game_is_answered_too(question, rule):
    assert {found(question, game)[0] for game in referees()} == {rule}


@pytest.mark.parametrize("game", referees())
@pytest.mark.parametrize("language", ["en", "it"])
def test_every_rule_is_found_by_its_title(game, language):
    first = {rule.id: search(rule.title.say(language), game)[0].rule.id for rule in rules_of(game).values()}
    assert {wanted: got for wanted, got in first.items() if wanted != got} == {}


@pytest.mark.parametrize("game", referees())
@pytest.mark.parametrize("question", ["give a penalty", "penalty", "dare una penalità", "penalità"])
def test_a_search_for_a_penalty_finds_how_to_give_one(game, question):
    assert found(question, game)[0] == f"{game} penalties"


@pytest.mark.parametrize("game", [None, "scala40"])
@pytest.mark.parametrize(("word", "language"), [("rummy", "en"), ("ramino", "it")])
def test_a_search_for_rummy_finds_how_scala_40_differs_from_it(game, word, language):
    first = search(word, game)[0]
    assert first.game == "scala40"
    assert word in first.rule.text.say(language)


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


@pytest.mark.parametrize(
    ("name", "floor", "silent_floor"),
    [("development.txt", 0.93, 0.75), ("untuned.txt", 0.9, 0.7), ("untuned_faq.txt", 0.85, 0.7)],
)
def test_most_questions_find_their_rule_and_most_others_find_none(name, floor, silent_floor):
    answers = [(found(question), rules) for question, rules in labelled(name)]
    right = [bool(hits) and hits[0] in rules for hits, rules in answers if rules]
    silent = [not hits for hits, rules in answers if not rules]
    assert sum(right) >= floor * len(right) > 0
    assert sum(silent) >= silent_floor * len(silent) > 0


@pytest.mark.parametrize(
    "question",
    ["best pizza in town", "quanto costa la benzina", "quanto vale il jolly a ramino", "quanto vale l'asso a briscola"],
)
def test_a_question_that_no_book_answers_finds_nothing(question):
    assert found(question) == found(question, "scopa") == []


@pytest.mark.parametrize(
    ("begun", "rule"),
    [("quanti punti per apr", "scala40 opening"), ("what is the primi", "scopa primiera"), ("napo", "scopa napola")],
)
def test_the_rule_comes_before_the_last_word_is_finished(begun, rule):
    assert found(begun)[0] == rule


def test_the_game_is_told_from_the_sweep_of_the_same_name():
    assert found("what is scopa")[0] == found("come si gioca a scopa")[0] == "scopa aim"
    assert found("what is a scopa")[0] == found("cos'è la scopa")[0] == "scopa scopa"


def test_a_game_that_is_named_gets_only_its_own_rules():
    assert found("ha giocato fuori turno a scala 40", "scopa")[0] == "scala40 out-of-turn"
    assert {hit.split()[0] for hit in found("quanto vale l'asso a scopa")} == {"scopa"}


def test_a_variant_answers_for_what_it_changes_and_its_game_for_the_rest():
    assert found("quante carte si danno a scopone")[0] == found("scopone scientifico")[0] == "scopa scopone"
    assert found("what is the ace worth in scopone", "scala40")[:2] == ["scopa pack", "scopa scopone"]
    assert found("a scopone si possono fare i segni")[0] == "scopa table-talk"


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("theres 5 of us can we do scopa", "scopa players"),
        ("si può fare una scopa in sei?", "scopa players"),
        ("come si fa una Scala 40 in 3?", "scala40 pack"),
        ("quante carte si danno a scopa in due?", "scopa deal"),
    ],
)
def test_a_number_of_players_is_not_read_as_a_rank(question, rule):
    assert found(question)[0] == rule


@pytest.mark.parametrize(("word", "rule"), [("scopo", "aim"), ("scope", "scopa"), ("mazziere", "dealer")])
def test_words_that_share_a_stem_keep_their_own_meanings(word, rule):
    assert found(word, "scopa")[0] == f"scopa {rule}"


@pytest.mark.parametrize(
    "question",
    [
        "chi ha inventato lo scopone",
        "is there a Scopa app?",
        "quanto dura una partita a scala 40?",
        "how do I open a jar",
    ],
)
def test_a_word_of_the_books_does_not_make_a_question_one_about_the_rules(question):
    assert found(question) == []


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("can I buy back in", "scala40 re-entry"),
        ("posso comprare il jolly", "scala40 swapping-a-joker"),
        ("how long does a run have to be", "scala40 runs"),
    ],
)
def test_a_rule_is_found_in_words_that_elsewhere_are_off_topic(question, rule):
    assert rule in found(question)[:2]


def test_another_game_gets_no_rule_unless_it_is_only_a_comparison():
    assert found("posso spezzare una scala a machiavelli") == found("how many cards do you get in Uno") == []
    assert found("posso spezzare una scala come a machiavelli")[0] == "scala40 laying-off"


def test_the_linear_model_learns_what_only_two_words_together_say():
    def words(text):
        return [Word(form, form) for form in text.split()]

    taught = {"red cup": "a", "blue coin": "a", "red coin": "b", "blue cup": "b"}
    model = LinearModel([(("game", rule), words(text)) for text, rule in taught.items()] * 10, weak=set())
    log_odds = {text: model.log_odds(words(text)) for text in taught}
    assert {text: max(each, key=each.get)[1] for text, each in log_odds.items()} == taught


def test_every_rule_has_twenty_ways_of_asking_in_every_language():
    ways = Counter((each.topic, each.language) for each in set(ways_of_asking()) if each.topic != UNCOVERED)
    rules = [(game, rule) for game in referees() for rule in rules_of(game)]
    assert ways.keys() == {(rule, language) for rule in rules for language in LANGUAGES}
    assert {rule for rule, count in ways.items() if count < 20} == set()
