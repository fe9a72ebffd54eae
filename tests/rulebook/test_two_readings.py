"""Words that can be read two ways keep both readings, and the order in which cards are given is kept."""

import html
import re
from random import Random

import pytest

from tests.rulebook import generated
from tests.support.clients import Visitor, text_of
from tests.support.sentences import boxed, headline

pytestmark = [pytest.mark.sqlite, pytest.mark.settings(rate_limit=False)]


def search(app, text, **query):
    return app.test_client().get("/api/v1/rules/search", query_string={"q": text, **query}).json


def wrong_and_ruled(app, cases):
    verdicts = [(text, headline(app, text, language), allowed) for language, text, allowed in cases]
    wrong = [(text, got) for text, got, allowed in verdicts if got and got not in allowed]
    return wrong, sum(bool(got) for _, got, _ in verdicts) / len(verdicts)


def test_number_words_in_any_order_get_the_tapped_verdict_or_none(app):
    # benchmarks/sentences.py tries every sequence. Here the longer ones are a sample.
    sequences = [*generated.number_sequences(2), *Random(1).sample(list(generated.number_sequences(4)), 60)]
    with app.test_request_context():
        cases = [case for numbers in sequences for case in generated.about_numbers(numbers)]
    wrong, ruled = wrong_and_ruled(app, cases)
    assert (wrong, ruled > 0.6) == ([], True)


def test_filler_at_any_place_in_a_sentence_gets_its_verdict_or_none(app):
    chance, cases = Random(2), []
    for game, language, text, right in generated.CORRECT:
        assert headline(app, text, language) == right
        for filler in chance.sample(generated.fillers(game, language), 4):
            cases += generated.with_filler(language, text, right, filler)
    wrong, ruled = wrong_and_ruled(app, cases)
    assert (wrong, ruled > 0.8) == ([], True)


@pytest.mark.parametrize(
    ("language", "text", "right"),
    [
        ("en", "I'm left with a king and a 3 as well, how many points do I pay?", "Worth 13"),
        ("en", "can I open with three aces including a joker", "33, seven short"),
        ("it", "si può fare 5 6 7 di cuori?", "Legal run"),
        ("en", "can I pick up the 7 of hearts from the discards to make 7 8 9 of hearts", "May be taken"),
        ("en", "I've got 2 kings and a joker, can I lay them?", "Legal set"),
        ("it", "una scala dal 7 al fante", "Legal run"),
        ("en", "a fifth 9", "Cannot be added"),
        ("en", "can I add a fifth 9 to a set of 9s", "Cannot be added"),
        ("en", "can I add a fourth 9", "Can be added"),
        ("en", "who wins the primiera, 7 7 6 6 or 7 7 5 5", "Primiera to Side 1"),
        ("en", "can I add 8♥ and 2♣ with 5-6-7♥ and 3-4-5♣ on the table", "Can be added"),
        ("en", "can I close with 2h 3h 4h 2c 3c 4c 2d 2s joker Kd 9s", "Cannot close"),
        ("it", "uno due tre di cuori è una scala?", "Legal run"),
        ("it", "caro arbitro, il 7 prende il 4 e il 3?", "Legal capture"),
    ],
)
def test_sentences_as_players_say_them(app, language, text, right):
    assert headline(app, text, language) == right


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("col sei prendo tre due e asso?", [["3", "2", "A"], ["2", "2", "2", "A"]]),
        ("col re prendo quattro sei?", [["4", "6"], ["6", "6", "6", "6"]]),
    ],
)
def test_a_number_that_may_count_or_be_a_card_is_offered_both_ways(app, text, taken):
    offered = search(app, text)
    assert (offered["ruling"], [each["cards"]["taken"][0] for each in offered["readings"]]) == (None, taken)
    assert [search(app, text, reading=number)["ruling"]["legal"] for number in (1, 2)] == [True, False]
    assert search(app, text, reading=3)["ruling"] is None


def test_each_reading_is_drawn_and_one_tap_gives_its_verdict(app):
    visitor = Visitor(app)
    page = visitor.get("/referee", query_string={"q": "col re prendo quattro sei?"})
    offers = re.findall(r'rb-offered" href="([^"]+)">(.*?)</a>', page.text, re.S)
    assert [drawn.count('aria-label="6"') for _, drawn in offers] == [1, 4]
    assert 'class="ruling' not in page.text
    assert "Legal capture" in text_of(visitor.get(html.unescape(offers[0][0])))


def test_a_reading_that_leaves_out_a_word_is_only_offered_and_says_so_once_chosen(app):
    text = "can I add a 9 of hearts to 6 7 8 of hearts blindfolded"
    assert boxed(app, text).offers_readings
    chosen = search(app, text, reading=1)
    assert (chosen["ruling"]["legal"], chosen["assumed"][0]) == (True, "Leaving out “blindfolded”.")


def test_an_opening_is_judged_as_it_was_laid_in_the_box_and_on_the_screen(app, stranger):
    text = "he opened with joker 5 6 of hearts and 8 9 7 of clubs, is it enough?"
    ruling = search(app, text)["ruling"]
    assert (ruling["legal"], ruling["value"]) == (False, 39)
    assert "It makes 42 if a joker is moved." in ruling["message"]
    with app.test_request_context():
        screen = boxed(app, text).rulings[0].address(None)
    assert "39, one short" in text_of(stranger.get(screen))
    assert headline(app, "JK 5h 6h 8c 9c 7c") == "39, one short"
    assert headline(app, "can I open with 5h 6h 9c and 7h 9d 9s") == "No opening"


def test_the_screen_that_takes_any_order_says_when_it_has_moved_a_joker(stranger):
    said = text_of(stranger.get("/referee?game=scala40&ask=opening&cards=JK.5h.6h.8c.9c.7c"))
    assert re.search("Opens with 42.*A joker has been moved: in the order tapped they make only 39", said)


def test_a_name_is_read_as_a_player_and_a_negation_never_is(app):
    answer = search(app, "Rosa laid 8c 9c 10s, is it a run?")
    assert (answer["ruling"]["legal"], answer["assumed"]) == (False, ["Reading “Rosa” as a player."])
    assert search(app, "Nobody has opened, can I add 8h to 5h 6h 7h")["ruling"] is None


def test_a_sentence_that_is_not_understood_says_so_first_and_shows_no_example(app):
    text = "can I open with three aces minus a joker"
    page = text_of(Visitor(app).get("/rules", query_string={"q": text}, headers={"HX-Request": "true"}))
    assert page.startswith("No verdict")
    assert "Opening with 40" in page
    assert "Yes, worth" not in page


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "spades 5 6 7 of hearts"),
        ("en", "how much is Kh both 3s 9d in hand"),
        ("en", "count Qh Jc 8d"),
        ("it", "tre tre tre di cuori è una scala?"),
        ("it", "tre tre due di cuori è una scala?"),
        ("it", "quanto pago con sei due?"),
        ("it", "col sette prendo il quattro e lui il tre?"),
    ],
)
def test_no_verdict_rests_on_a_suit_a_count_or_a_player_that_may_be_meant_otherwise(app, language, text):
    assert not headline(app, text, language)
