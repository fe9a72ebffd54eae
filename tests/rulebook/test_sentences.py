from random import Random

import pytest
from playwright.sync_api import expect

from companion.rules.cards import Rank, spell
from companion.rules.scopa.rule_ids import ScopaRuleId
from tests.rulebook.phrasings import PHRASINGS, sentence
from tests.support.browser import SMALL, flaws
from tests.support.clients import Visitor, text_of
from tests.support.sentences import BATCHES, batch, boxed, headline, is_hard

pytestmark = pytest.mark.sqlite


def found(app, text, language="en", **query):
    return app.test_client().get(
        "/api/v1/rules/search", query_string={"q": text, **query}, headers={"Accept-Language": language}
    )


@pytest.mark.parametrize(
    ("language", "text", "ruling"),
    [
        ("en", "can I add a 9 of hearts to 6 7 8 of hearts?", {"legal": True, "meld": ["6h", "7h", "8h", "9h"]}),
        ("it", "posso attaccare il 9 di cuori a 6 7 8 di cuori?", {"legal": True}),
        ("en", "is a K Q J of spades a run", {"legal": True, "value": 30}),
        ("en", "2 jokers and a 5", {"value": 55}),
        ("it", "posso aprire con tre re e 3 4 5 di cuori", {"legal": True, "value": 42}),
        ("en", "two 7s and a joker", {"kind": "set", "value": 21}),
        ("en", "does a 7 of coins take a 4 of cups and a 3 of swords", {"legal": True}),
        ("it", "il re prende 6 e 4?", {"legal": True}),
        ("en", "can a king take a 6 and a 4?", {"legal": True}),
        ("en", "can I discard 8h on 5h 6h 7h", {"legal": False}),
        ("en", "can I swap 6h for the joker in 5h joker 7h", {"legal": True}),
        ("en", "can I take the king of hearts from the discard pile with two kings in hand", {"legal": True}),
    ],
)
def test_an_argument_is_ruled_on_as_it_is_spoken(app, language, text, ruling):
    answer = found(app, text, language).json
    assert {name: answer["ruling"][name] for name in ruling} == ruling


@pytest.mark.parametrize("name", BATCHES)
def test_no_sentence_gets_a_wrong_verdict_and_four_in_five_get_one(app, name):
    verdicts = [(text, headline(app, text, language), right) for language, text, right in batch(name)]
    assert [(text, got) for text, got, right in verdicts if got not in (right, None)] == []
    to_rule_on = [got for _, got, right in verdicts if right]
    assert is_hard(name) or sum(map(bool, to_rule_on)) >= 0.8 * len(to_rule_on)


@pytest.mark.parametrize("route", PHRASINGS)
def test_a_random_position_in_words_gets_the_verdict_that_tapping_it_would(app, route):
    chance, client, asked, ruled = Random(route), app.test_client(), 0, 0
    for _ in range(80):
        language, text, request = sentence(chance, route)
        tapped, said = client.post(f"/api/v1/{route}", json=request), found(app, text, language).json
        if tapped.status_code != 200:
            continue
        asked += 1
        if said["ruling"]:
            ruled += 1
            assert said["route"] == route, text
            for name in ("legal", "value", "rule"):
                assert said["ruling"].get(name) == tapped.json.get(name), text
    assert ruled >= 0.8 * asked > 40


def test_a_word_that_is_not_understood_stops_the_verdict_and_is_named(app):
    answer = found(app, "can I add a 9 of hearts to 6 7 8 of hearts blindfolded").json
    assert answer["ruling"] is None
    assert "blindfolded" in answer["message"]
    assert answer["hits"][0]["title"] == "Adding to a meld"


def test_suits_are_asked_for_only_where_they_decide(app):
    assert found(app, "can a 7 take a 5 and a 2").json["ruling"]["legal"]
    answer = found(app, "can I close with 2 4 6 8 10 Q K").json
    assert (answer["ruling"], "suit is missing" in answer["message"]) == (None, True)
    assert "Assuming the suits drawn here" in " ".join(found(app, "can I add a 9 to 6 7 8").json["assumed"])


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "is the horse 8 or 9"),
        ("it", "quanto vale il re?"),
        ("en", "is an ace 1 or 11"),
        ("en", "whats a jack count as"),
        ("en", "do I have to put down a meld as soon as i have it"),
        ("en", "As soon as I open, can I add a card?"),
        ("en", "does a queen count as 8 or 9"),
        ("it", "la donna e 8 o 9"),
    ],
)
def test_a_question_that_only_mentions_cards_gets_a_rule_and_no_verdict(app, language, text):
    answer = boxed(app, text, language)
    assert answer.hits
    assert (list(answer.rulings), answer.lacking) == ([], "")


def test_the_route_gives_rules_in_the_language_asked_for_and_from_the_book_named(app):
    first = found(app, "chi dà le carte?", "it", game="scopa").json["hits"][0]
    assert first["url"] == f"/rules/scopa#{first['rule']}"
    assert first["title"] in text_of(Visitor(app, language="it").get("/rules/scopa"))
    assert first["title"] not in text_of(Visitor(app).get("/rules/scopa"))


@pytest.mark.parametrize(("text", "query", "field"), [("7h " * 101, {}, "q"), ("asso", {"game": "plain"}, "game")])
def test_the_route_refuses_what_it_cannot_search(app, text, query, field):
    answer = found(app, text, **query)
    assert (answer.status_code, answer.json["error"]["field"]) == (422, field)


def test_a_sentence_typed_on_a_phone_shows_its_reading_and_opens_in_the_referee(new_phone):
    page = new_phone(language="it", size=SMALL, dark=True)
    page.goto("/rules")
    page.get_by_role("searchbox").fill("posso aprire con tre re e 3 4 5 di cuori")
    expect(page.locator(".rb-read")).to_contain_text("42")
    assert flaws(page) == []
    page.get_by_role("link", name="Cambia le carte").tap()
    page.wait_for_url("**/referee?*")
    expect(page.locator(".ruling")).to_contain_text("42")


@pytest.mark.parametrize(
    ("language", "text", "right"),
    [
        ("en", "how many points do I pay for Ah 2h 3h", "Worth 16"),
        ("en", "what is the penalty for joker 5h 6h", "Worth 36"),
        ("it", "quanto pago con tre assi", "Worth 33"),
        ("en", "he has 3 kings, I have a joker, how many points", None),
        ("it", "quanto vale il settebello e il re", None),
        ("it", "ho 3 carte, posso chiudere con 4 5 di cuori", None),
        ("en", "can I discard 8h if I have a run 5h 6h 7h", None),
        ("en", "I take the last card on the table a 5 with my 5 is it a scopa", "Scopa!"),
        ("it", "prendo l'ultima carta in tavola un 5 col 5 è scopa", "Scopa!"),
        ("en", "last card of the hand 5 takes 5 scopa?", None),
        ("en", "with my last card I play a 5 and take a 5, scopa?", None),
        ("en", "primiera 7h 7d 6s 6c, his 7s 7c Ah 5d", "Primiera to Side 1"),
        ("en", "can I close with 5h 5c 5d 5s without discarding", None),
        ("en", "he closed with 5h 6h 9c and threw 7h", None),
        ("en", "jack 8", None),
        ("it", "posso aprire con 3 10 e 3 5", "Opens with 45"),
        ("en", "he went out and I am left with 5h 6h 7h 2c", "Worth 20"),
        ("en", "can I put three jokers in a run", None),
        ("en", "can 4 players play with 2 jokers", None),
        ("en", "can I open with three kings, Kh Ks Kc, and 3 4 5 of hearts", "Opens with 42"),
        ("it", "ho due donne di cuori e una di fiori, è un tris?", "Not a meld"),
        ("it", "ho due donne, una di cuori e una di fiori, e un jolly, è un tris?", "Legal set"),
        ("en", "he has not opened, can I add 8h to 5h 6h 7h", None),
        ("en", "I have the 8 of spades, can I add the 8 to 5 6 7 of hearts", None),
        ("en", "I drew the 8h, can I discard it with 5h 6h 7h on the table", "May be thrown"),
        ("en", "table has a 4 and a 3, is it a scopa", None),
        ("en", "table has 7 and 5, can I take the 7", None),
        ("en", "table is 6 4 2, 6 takes 4 and 2", "Illegal capture"),
        ("en", "three kings and a 5, is that legal", None),
        ("en", "can I open with 2 jokers and 3 kings", None),
        ("en", "who wins the primiera 7h 7d 6s 6c, 7s 7c Ah 5d", "Primiera to Side 1"),
        ("en", "top discard is 9s and 6s 7s 8s is on the table, can I?", None),
        ("it", "se il 7 non prende 4 e 3 e scopa?", None),
    ],
)
def test_words_that_are_easily_taken_for_another_question(app, language, text, right):
    assert headline(app, text, language) == right


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "does a 7 take a 4 or a 3"),
        ("en", "I take a 5 with a 5 and there is another 5 on the table, is it a scopa"),
        ("en", "I take a 5 with a 5, a 5 is left, scopa?"),
        ("it", "prendo 4 e 3 col 7 e resta un 4 in tavola, è scopa?"),
        ("en", "table has 4 3 2, 7 takes 4 and 3, a 2 is left, scopa?"),
        ("en", "can I leave a 5 on the table if I have a 5"),
        ("en", "I have a 7 and the table has a 7, must I take it"),
        ("en", "I was dealt three kings and a 5, redeal?"),
        ("en", "does a 6 take 2 3s"),
        ("it", "il re prende 2 5?"),
        ("it", "il re prende anche il 6?"),
        ("en", "does a king take a 5 and another"),
        ("en", "can I close with three 5s and another card"),
        ("en", "can I open with a run and three kings"),
        ("it", "posso aprire con tre re e un altro tris"),
        ("it", "posso aprire con due tris di 7"),
        ("en", "can I open with 7-10 of hearts and three 2s"),
        ("en", "can I open with 3 4 5 of hearts and spades"),
        ("en", "I opened with three kings and three 5s, can I lay 2 3 4 of hearts"),
        ("it", "hanno chiuso, in mano due re e un asso"),
        ("en", "can I put 4h after 5h 6h 7h"),
        ("en", "can I discard 8h on 5h 6h 7h, I just picked it up"),
    ],
)
def test_a_sentence_that_leaves_room_for_another_answer_gets_no_verdict(app, language, text):
    assert headline(app, text, language) is None


def test_a_player_who_says_they_opened_is_not_held_to_forty(app):
    assert headline(app, "I opened, can I lay three 2s") == "Legal set"


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("it", "il re prende 6 e 4?", "Il re prende il 6 e il 4: 6 + 4 = 10."),
        ("en", "does the 7 of coins take a 4 and a 3", "The 7 of coins takes the 4 and the 3: 4 + 3 = 7."),
        ("en", "is 5 6 8 a run", "The 7 is missing: a run has no gaps."),
    ],
)
def test_suits_that_make_no_difference_are_not_made_up(app, language, text, said):
    assert said in text_of(Visitor(app, language=language).get("/rules", query_string={"q": text}))
    assert found(app, text, language).json["ruling"]["message"] == said


def test_the_working_is_drawn_without_made_up_suits_too(app):
    rows = boxed(app, "what does a 7 take from 4 3 and the 7 of coins").rulings[0].verdict.rows
    assert [spell(row.cards) for row in rows] == [["7d"]]
    rows = boxed(app, "what does a 7 take from 4 3 2").rulings[0].verdict.rows
    assert [row.cards for row in rows] == [(Rank.FOUR, Rank.THREE)]


@pytest.mark.parametrize(
    ("text", "scopa"),
    [
        ("can a king take a 6 and a 4?", False),
        ("do I have to take the 4 and 3 with my 7", False),
        ("does a 7 of coins take a 4 of cups and a 3 of swords", False),
        ("a king takes a 6 and a 4, is it a scopa?", True),
        ("there is only a 6 and a 4 on the table, what does a king take", True),
    ],
)
def test_a_scopa_is_spoken_of_only_if_it_was_asked_about_or_the_whole_table_is_known(app, text, scopa):
    answer = boxed(app, text)
    verdict = answer.rulings[0].verdict
    assert ("scopa" in verdict.sentences) is scopa
    assert verdict.rule == answer.hits[0].rule.id == (ScopaRuleId.SCOPA if scopa else ScopaRuleId.CAPTURING)


def test_a_slip_of_the_thumb_is_mended_and_said(app):
    answer = found(app, "can a 7 tkae a 4 and a 3").json
    assert answer["ruling"]["legal"]
    assert "Reading “tkae” as “take”." in answer["assumed"]


@pytest.mark.parametrize("text", ["as 2s 3s", "is as ks qs a run", "is As, 2 of spades, 3 of spades a run"])
def test_as_is_still_the_ace_of_spades_among_cards(app, text):
    assert headline(app, text) == "Legal run"


@pytest.mark.parametrize(
    ("language", "text", "right"),
    [
        ("en", "can i go down with 3 queens and a joker", "Opens with 40"),
        ("it", "posso scendere con 3 donne e un jolly", "Opens with 40"),
        ("en", "can i go down with 3 queens", "30, 10 short"),
        ("en", "I have already opened, can i go down with 3 queens", "Legal set"),
    ],
)
def test_going_down_is_opening_unless_the_player_has_opened(app, language, text, right):
    assert headline(app, text, language) == right


def test_a_meld_that_may_be_laid_says_when_it_would_not_open(app):
    assert "10 short of the 40 to open" in found(app, "can I lay down 3 queens").json["ruling"]["message"]


@pytest.mark.parametrize(
    ("language", "text", "laid"),
    [
        ("it", "asso 2 3 quanti punti sono", "meld"),
        ("en", "how many points is joker 5h 6h", "meld"),
        ("en", "how many points is A 2 3 and three kings", "opening"),
    ],
)
def test_cards_worth_one_thing_laid_and_another_in_hand_are_offered_both_ways(app, language, text, laid):
    answer = boxed(app, text, language)
    assert ([each.dispute.question.name for each in answer.readings], answer.rulings) == ([laid, "hand"], ())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("how much is a run of ace 2 3 worth", 6),
        ("how much is ace 2 3 worth in hand", 16),
        ("how much do I pay for a run of ace 2 3", 16),
        ("how many points is 5 6 7", 18),
    ],
)
def test_their_worth_is_given_once_it_is_clear_which_is_meant(app, text, value):
    assert found(app, text).json["ruling"]["value"] == value


@pytest.mark.parametrize("text", ["7h 8h + 9h 2c", "7h + 8h"])
def test_groups_that_are_all_too_short_do_not_open(app, text):
    assert found(app, text, game="scala40").json["ruling"]["legal"] is False


def test_more_piles_than_a_table_has_sides_are_refused(app):
    answer = found(app, "7h 6h + 5h 4h + 3h 2h + 7d 6d + 5d 4d + 3d 2d + 7s 6s", game="scopa").json
    assert (answer["ruling"], answer["message"]) == (None, "That is too many groups of cards: at most 6, not 7.")


def test_a_rank_may_be_taken_both_with_its_suit_and_without(app):
    assert found(app, "can a king take 3s, a four and a three").json["ruling"]["legal"]


def test_a_long_text_that_can_be_cut_many_ways_is_not_parsed(app):
    answer = found(app, "in tavola " + "due tre, " * 7 + "gioco il sette", "it").json
    assert (answer["ruling"], answer["readings"]) == (None, [])
    assert "non è stata capita" in answer["message"]
