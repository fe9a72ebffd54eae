"""What the screens hold back, work out and keep."""

import html
import re

import pytest

from companion.rules.scala40.referee import Refused
from companion.rules.scopa.referee import ScopaRefused
from companion.web.referee.contract import referees
from companion.web.referee.what_now import remedy
from tests.support.clients import Visitor, text_of

THIRTEEN = "8c.8d.Qs.2c.3d.5s.Kh.Kc.9s.Jd.4h.6c.Ad"


def tap(visitor, query, taps=""):
    return visitor.get(f"/referee?{query}" + "".join(f"&tap={each}" for each in taps.split()), follow_redirects=True)


def state(page):
    """The address that the next tap starts from."""
    return "&".join(
        f"{name}={html.unescape(value)}"
        for name, value in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', page.text)
    )


def test_the_primiera_waits_for_both_sides_or_for_word_that_a_suit_is_missing(stranger):
    ask = "game=scopa&ask=primiera"
    for taps in ("7d", "7d 7h 7s Kc", "7d 7h 7s Kc at:piles.1 7c"):
        assert 'class="ruling' not in tap(stranger, ask, taps).text
    page = tap(stranger, ask, "7d 7h 7s Kc at:piles.1 7c verdict")
    assert "Primiera to Side 1" in text_of(page)
    assert "Primiera to Side 1" in text_of(tap(stranger, state(page)))
    assert 'class="ruling' not in tap(stranger, state(page), "6d").text


@pytest.mark.parametrize("names", [("Anna", "Bruno"), ("Anna", "Bruno", "Carla")])
def test_the_primiera_of_a_game_has_its_sides_and_waits_for_them_all(owner, circle, names):
    page = tap(owner, f"sheet={circle.start('scopa', *names)}&ask=primiera", "7d 7h 7s Kc at:piles.1 7c 6d 6h 6s")
    assert page.text.count("aria-pressed=") == len(names)
    assert ("Primiera to Bruno" in text_of(page)) == (len(names) == 2)


def test_by_sevens_it_asks_rank_by_rank_until_no_card_could_change_the_winner(stranger):
    ask = "game=scopa&ask=primiera&primiera=sevens"
    assert "Tap every side’s 7s." in text_of(tap(stranger, ask))
    # The best card of each suit shows two sixes against one, but the fourth lies under a seven.
    best = "7d 7h 6s 6c at:piles.1 7s 7c 6d Ah"
    assert "Tap every side’s 6s." in text_of(tap(stranger, ask, best))
    assert "Not settled yet" in text_of(tap(stranger, ask, f"{best} verdict"))
    assert "Primiera to Side 2" in text_of(tap(stranger, ask, f"{best} 6h As Ac"))
    three_sevens = text_of(tap(stranger, ask, "7d 7h 7s"))
    assert "Primiera to Side 1" in three_sevens
    assert "Elsewhere" not in three_sevens


@pytest.mark.parametrize(
    ("query", "headline"),
    [
        (f"ask=pickup&card=8h&hand={THIRTEEN}", "May not be taken"),
        ("ask=pickup&card=8h&hand=8c.8d.Qs.2c.3d.5s.Kh.Kc.9s.Jd", "May not be taken"),
        ("ask=close&hand=2h.2c.2d.2s.3h.3c.3d.Ah.2h.3h.Ac.2c.3c.Ks", "Cannot close"),
        (f"ask=discard&card=8h&melds=5h.6h.7h&hand={THIRTEEN}&discard_ban=unopened", "May not be thrown"),
    ],
)
def test_a_hand_too_big_to_have_opened_is_ruled_on_as_unopened(stranger, query, headline):
    said = text_of(tap(stranger, f"game=scala40&{query}", "verdict"))
    assert headline in said
    assert "the player cannot have opened" in said


def test_a_verdict_says_what_it_assumed_where_that_could_change_it(stranger):
    nine = "game=scala40&ask=pickup&card=8h&hand=8c.8d.Qs.2c.3d.5s.Kh.Kc.9s"
    assert re.search("May be taken.*Assumed: the player has opened", text_of(tap(stranger, nine, "verdict")))
    for query, matters in (("ask=close&hand=2h.9c.Kd", True), (f"ask=pickup&card=8h&hand={THIRTEEN}", False)):
        assert ("no meld on the table" in text_of(tap(stranger, f"game=scala40&{query}", "verdict"))) == matters
    throw = "game=scala40&ask=discard&melds=5h.6h.7h&card="
    assert "not just drawn; it is not the last card." in text_of(tap(stranger, throw + "8h"))
    assert "Assumed" not in text_of(tap(stranger, throw + "2c"))
    assert "Assumed: it is not the last card" in text_of(tap(stranger, "game=scopa&ask=scopa&played=7d&table=4h.3s"))


@pytest.mark.parametrize(
    "query",
    [
        f"game=scala40&ask=close&hand={THIRTEEN}.7s&melds=5h.6h.7h&melds=2d.2s.2h",
        "game=scala40&ask=layoff&card=8h.9h&melds=5h.6h.7h&on=unopened",
        "game=scopa&ask=capture&played=7d&table=4h.3s.Kc.2c.Ad&taken=4h.3s&hand=5s.6s&on=last_card",
    ],
)
def test_no_card_or_switch_is_lost_on_the_way_through_any_other_question(stranger, query):
    start = tap(stranger, query)
    game, asked = re.match(r"game=(\w+)&ask=(\w+)", query).groups()
    for other in referees()[game].screens:
        there = tap(stranger, query, f"ask:{other}")
        assert state(tap(stranger, state(there), f"ask:{asked}")) == state(start), other


def test_a_hand_follows_to_the_next_question_and_what_has_no_room_is_named_but_never_sent(stranger):
    page = tap(stranger, f"game=scala40&ask=best&hand={THIRTEEN}.7s", "ask:hand")
    assert f"cards={THIRTEEN}&" in state(page)
    assert "No room here for the 7 of spades" in text_of(page)
    assert "7s" not in re.search(r'data-send="([^"]+)"', page.text)[1]


def test_several_cards_to_add_stay_out_of_the_meld(stranger):
    assert "Next: Meld 1" in text_of(tap(stranger, "game=scala40&ask=layoff", "8h 9h"))
    page = tap(stranger, "game=scala40&ask=layoff", "8h 9h at:melds.0 5h 6h 7h")
    assert "card=8h.9h&melds=5h.6h.7h" in state(page)
    assert "Can be added" in text_of(page)


@pytest.mark.parametrize("game", referees())
def test_every_kind_of_refusal_has_a_what_now_with_a_source_exactly_if_it_is_not_our_own(app, game):
    any_rule = next(iter(referees()[game].referee.rule_ids))
    with app.test_request_context():
        for refusal in {"scala40": Refused, "scopa": ScopaRefused}[game]:
            found = remedy(refusal, any_rule)
            assert found.text
            assert bool(found.source) == (found.basis == "sourced"), refusal


def test_what_now_is_on_the_screen_in_the_box_and_in_the_api_and_only_after_an_illegal_move(app, stranger):
    for page in (
        tap(stranger, "game=scala40&ask=opening&cards=9h.10h.Jh.Qh"),
        stranger.get("/rules?q=9h 10h Jh %2B 3c 3d 3s"),
    ):
        assert re.search(r"What now\? Any cards laid go back into the hand.\s*Our suggestion", text_of(page))
        assert 'href="/rules/scala40#short-opening"' in page.text
    kings = text_of(tap(Visitor(app, language="it"), "game=scopa&ask=deal&table=Kd.Kh.Ks.2c"))
    assert re.search(r"E adesso\? Si va a monte.*Fonte: linnetwoods", kings)
    for fine in ("cards=9h.10h.Jh", "cards=9h.10h"):
        assert "What now" not in text_of(tap(stranger, f"game=scala40&ask=meld&{fine}"))

    def api(path, **body):
        return app.test_client().post(f"/api/v1/{path}", json=body).json

    assert api("scala40/opening", melds=[["9h", "10h", "Jh", "Qh"]])["what_now"] == {
        "message": "Any cards laid go back into the hand.",
        "basis": "suggestion",
        "rule": "short-opening",
        "rule_url": "/rules/scala40#short-opening",
    }
    assert api("scopa/deal", table=["Kd", "Kh", "Ks", "2c"])["what_now"]["source"] == "linnetwoods.com"
    legal = api("scala40/meld", cards=["9h", "10h", "Jh"])
    assert legal["legal"]
    assert "what_now" not in legal
