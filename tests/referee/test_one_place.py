"""The referee opens on the question box, lets the cards choose the question, and answers the argument."""

import html
import re

import pytest

from tests.referee.test_screens import state, tap
from tests.support.clients import Visitor, text_of


def link_to(page, label):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>(?:<span>)?{label}', page.text)[1])


def test_the_referee_opens_on_the_box_over_the_keys_and_answers_in_it(stranger):
    page = stranger.get("/referee").text
    assert page.index('id="rb-box"') < page.index('class="whole-pack') < page.index("data-camera ")
    assert 'id="rb-box"' not in tap(stranger, "game=scala40", "8h").text
    assert "Legal capture" in text_of(stranger.get("/referee?q=does a 7 take a 4 and a 3"))
    typed = stranger.get("/referee/answer?game=scala40&jokers_per_meld=1&q=8h JK JK")
    assert "Not a meld" in text_of(typed)
    assert typed.headers["HX-Replace-Url"] == "/referee?game=scala40&jokers_per_meld=1&q=8h+JK+JK"


@pytest.mark.parametrize(
    ("taps", "title", "headline"),
    [
        ("5h 6h 7h 8h 9h 10h", "Is this a meld?", "Legal run"),
        ("2h 3h 4h 10h Jh Qh Kh", "Do these open?", "Opens with 49"),
        ("2h 2s 2c 4h 4s 4c", "Do these open?", "Assumed: the player has not opened"),
        ("2h 2s 2c 4h 4s 4c on:opened", "Do these open?", "Legal melds"),
        ("Kd Kc at:melds.0 Kh Ks JK", "Can I add this?", "The king of diamonds may be swapped for the joker"),
        ("Kh Ks Kc 3d 4d 5d", "Do these open?", "Opens with 42"),
        ("8h at:melds.0 5h 6h 7h", "Can I add this?", "Can be added"),
        ("6h at:melds.0 5h JK 7h", "May I take the joker?", "Take the joker"),
        ("9d at:melds.0 9h 9s JK", "Can I add this?", "The 9 of diamonds may be swapped for the joker"),
        ("8h 2c at:melds.0 5h 6h 7h at:melds.1 3c 4c 5c", "Can I add this?", "The 2 of clubs extends the run of clubs"),
        ("8h Kc at:melds.0 5h 6h 7h at:melds.1 3c 4c 5c", "Can I add this?", "Cannot be added"),
    ],
)
def test_the_cards_choose_the_question(stranger, taps, title, headline):
    said = text_of(tap(stranger, "game=scala40", taps))
    assert (said.startswith(title), headline in said) == (True, True)


def test_each_card_goes_on_its_own_meld_in_the_api_too(app):
    def layoff(*cards):
        body = {"cards": cards, "table": [["5h", "6h", "7h"], ["3c", "4c", "5c"], ["9d", "9s", "9c"]]}
        return app.test_client().post("/api/v1/scala40/layoff", json=body).json

    assert layoff("3h", "2c", "4h")["melds"] == [["3h", "4h", "5h", "6h", "7h"], ["2c", "3c", "4c", "5c"]]
    # The joker has to fill the gap in the clubs, although the other two melds would take it.
    assert layoff("JK", "7c", "9h")["melds"] == [["3c", "4c", "5c", "JK=6c", "7c"], ["9d", "9s", "9c", "9h"]]
    assert layoff("8h", "Kc")["legal"] is False


def test_nothing_is_called_an_illegal_trail_or_half_a_capture_until_the_player_says_so(stranger):
    for ask in ("", "&ask=play"):
        assert "Takes two cards" in text_of(tap(stranger, f"game=scopa{ask}", "7d 4h 3s Kc"))
    assert "Illegal trail" in text_of(tap(stranger, "game=scopa", "7d 4h 3s Kc on:took_nothing"))
    assert "Illegal" not in text_of(tap(stranger, "game=scopa", "7d 7c 4h 3s at:taken.0 4h"))
    half = tap(stranger, "game=scopa", "7d 4h 3s Kc on:took_nothing at:taken.0 4h")
    assert "Illegal" not in text_of(half)
    assert "Legal capture" in text_of(tap(stranger, state(half), "3s"))
    assert "Illegal capture" in text_of(tap(stranger, state(half), "verdict"))


@pytest.mark.parametrize(
    ("query", "headline"),
    [
        ("ask=captures&played=7d&table=4h.3s", "Takes two cards"),
        ("ask=play&played=7d&table=4h.3s", "Illegal trail"),
        ("ask=play&played=7d&table=4h.3s&taken=4h.3s", "Legal capture"),
        ("ask=scopa&played=7d&table=4h.3s&on=last_card", "No scopa"),
    ],
)
def test_an_address_that_was_sent_for_one_of_the_three_questions_keeps_its_verdict(stranger, query, headline):
    assert headline in text_of(tap(stranger, f"game=scopa&{query}"))


def test_the_last_card_stays_the_last_when_the_question_changes(stranger):
    said = text_of(tap(stranger, "game=scopa&ask=scopa&played=7d&table=4h.3s&taken=4h.3s&on=last_card", "ask:play"))
    assert "the last card of a round makes no scopa" in said


def test_eleven_cards_cannot_close_as_if_they_had_opened(stranger):
    hand = "2h.3h.4h.2c.3c.4c.2d.2s.2h.8s.Kd"
    said = text_of(tap(stranger, f"game=scala40&ask=close&hand={hand}&melds=5s.6s.7s", "verdict"))
    assert re.search("Cannot close.*the player cannot have opened", said)


def test_an_equal_card_answers_the_argument_and_no_other_game_is_brought_up(stranger):
    said = text_of(tap(stranger, "game=scopa", "7d 7c 4h 3s"))
    assert "Not the 4 of cups and the 3 of swords, because an equal card comes first." in said
    assert ("Rule 8: An equal card comes first" in said, "Elsewhere" in said) == (True, False)
    assert "Elsewhere: takes the 4" not in text_of(tap(stranger, "game=scopa&capture=fifteen", "7d 4h 3s"))
    assert "where an ace takes everything" in text_of(tap(stranger, "game=scopa", "Ad 4h 3s"))


def test_with_ten_cards_each_the_deal_asks_for_no_cards(stranger):
    assert "none is dealt to the table" in text_of(tap(stranger, "game=scopa&ask=deal&deal=10"))


def test_with_no_game_playing_it_that_way_asks_again_under_that_rule(stranger):
    for page in (tap(stranger, "game=scala40", "8h JK JK"), stranger.get("/rules?q=8h JK JK")):
        address = link_to(page, "We play it that way")
        assert "jokers_per_meld=1" in address
        assert "Not a meld" in text_of(stranger.get(address))


def fields_in(markup):
    return {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', markup)}


def that_way(page):
    form = re.search(r'<form id="that-way-1" method="post" action="([^"]+)"(.*?)</form>', page.text, re.S)
    return html.unescape(form[1]), fields_in(form[2])


def test_in_a_game_playing_it_that_way_sets_the_rule_once_and_shows_the_new_verdict(owner, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    action, fields = that_way(tap(owner, f"sheet={game}", "8h JK JK"))
    version = circle.sheet(game)["version"]
    for _ in range(2):
        assert "Not a meld" in text_of(owner.post(action, data=fields, follow_redirects=True))
    saved = circle.sheet(game)
    assert (saved["rules"]["jokers_per_meld"], saved["version"]) == (1, version + 1)


def test_a_rule_that_would_change_the_scores_is_asked_about_first(owner, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    circle.play(game, closer=0, hands=[None, ["A"]])
    action, fields = that_way(tap(owner, f"sheet={game}&ask=hand", "Ah"))
    asked = owner.post(action, data=fields)
    assert ("These rules change the sheet" in text_of(asked), circle.sheet(game)["rules"]["lone_ace"]) == (True, 11)
    owner.post(action, data=fields_in(asked.text))
    assert circle.sheet(game)["rules"]["lone_ace"] == 1


def test_what_now_leads_to_giving_a_penalty_and_so_does_a_search(owner, stranger, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    for page in (tap(owner, f"sheet={game}", "Kh Kh Ks"), owner.get(f"/referee?sheet={game}&q=give a penalty")):
        assert link_to(page, "Give a penalty") == f"/games/{game}/penalty"
    assert link_to(tap(stranger, "game=scala40", "Kh Kh Ks"), "Give a penalty") == "/rules/scala40#penalties"


def test_a_rule_of_the_open_book_always_comes_first(app):
    for text in ("primiera tie", "what is the settebello", "who deals", "last card"):
        hits = app.test_client().get("/api/v1/rules/search", query_string={"q": text, "game": "scala40"}).json["hits"]
        assert [hit["game"] for hit in hits] == sorted(hit["game"] for hit in hits)
    page = Visitor(app).get("/rules/scala40?q=primiera tie", headers={"HX-Request": "true"})
    assert ("<article" in page.text, "Only in another game’s book" in page.text) == (False, True)
