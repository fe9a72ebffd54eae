"""In a lesson the learner taps the cards, and the referee judges each try."""

import html
import re
from itertools import permutations

import pytest
from playwright.sync_api import expect

from companion.rules.cards import spell
from companion.rules.games import GAMES
from companion.web.learn.attempt import Attempt, after_taps
from companion.web.learn.contract import steps_of
from companion.web.referee.contract import referees
from tests.support import table
from tests.support.browser import PHONE, SMALL, flaws
from tests.support.clients import Visitor, text_of

#: By step: every move that succeeds, the referee's headline for it, a move that fails, and part of the reason.
# fmt: off
MOVES = {
    "scopa": {
        2: (["5d"], "Takes one card", "7d", "can take nothing"),
        3: (["3c 4s"], "Legal capture", "3c 6s", "3 + 6 = 9"),
        4: (["6h"], "Legal capture", "4c 2s", "an equal card comes before any sum"),
        5: (["Kc Js 2h"], "Scopa!", "2d 2h", "is still on the table"),
        7: (["6h"], "Primiera to you", "Ah", "72 against 71"),
    },
    "scala40": {
        2: (["10s Js Qs"], "Legal run", "2c 3c 5c", "a run has no gaps"),
        3: (["5c 5d 5h"], "Opens with 45", "2c 3c 5c", "left over"),
        4: (["Ks"], "Can be added", "8h", "The joker already stands for"),
        5: (["8h"], "Take the joker", "Kh", "It takes the 8 of hearts"),
        6: (["2c 3c JK"], "Legal run", "4d 9d JK", "one joker cannot fill them all"),
        7: (["4d", "9d", "Kh"], "May be thrown", "As", "extends the run of spades"),
        8: (["Jc Jd"], "Legal set", "Jd Qd", "neither all of one rank nor all of one suit"),
    },
}
# fmt: on


def learner(app, suits="italian", language="en"):
    visitor = Visitor(app, language=language)
    visitor.client.set_cookie("companion_suits", suits)
    return visitor


def tap(visitor, path, taps):
    """Tap cards one by one as a plain form does, sending each with the fields of the page before it."""
    page = visitor.get(path)
    for card in taps.split():
        fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text))
        assert f'name="tap" value="{card}"' in page.text
        page = visitor.get(page.request.path, query_string={**fields, "tap": card})
    return page


def successes(step, attempt, cards):
    """Yield the attempts that succeed, among all that start as `attempt` does and go on with these cards."""
    for index, card in enumerate(cards):
        after = after_taps(step, attempt, [card])
        if after.is_done:
            yield after
        elif not after.verdict:
            yield from successes(step, after, cards[index + 1 :])


@pytest.mark.parametrize("game", referees())
def test_the_referee_accepts_just_the_moves_that_the_story_goes_on_from_in_any_order(app, game):
    with app.test_request_context():
        steps = dict(enumerate(steps_of(game), 1))
        assert [number for number, step in steps.items() if step.task] == list(MOVES[game])
        for number, (moves, headline, _wrong, _reason) in MOVES[game].items():
            step = steps[number]
            offered = spell(card for pile in step.piles if pile.picks for card in pile.cards)
            found = {frozenset(spell(each.picked)) for each in successes(step, Attempt(), offered)}
            assert found == {frozenset(move.split()) for move in moves}, step.title
            tries = [after_taps(step, Attempt(), order) for move in moves for order in permutations(move.split())]
            assert {(each.is_done, each.verdict.headline) for each in tries} == {(True, headline)}


@pytest.mark.parametrize("game", referees())
def test_one_pack_holds_every_picture(app, game):
    with app.test_request_context():
        for step in steps_of(game):
            # The points of a round are four examples, and not one table.
            for piles in [[pile] for pile in step.piles] if step.rule == "points" else [step.piles]:
                referees()[game].referee.check_pack([c for pile in piles for c in pile.cards], GAMES[game].rules())


@pytest.mark.parametrize("game", referees())
def test_a_wrong_try_gets_the_referees_reason_and_another_go(app, game):
    for number, (moves, headline, wrong, reason) in MOVES[game].items():
        path = f"/learn/{game}?step={number}"
        missed = text_of(tap(learner(app), path, wrong))
        assert ("Not quite." in missed, reason in missed, "Skip" in missed) == (True, True, True), missed
        assert f"Right! {headline}" in text_of(tap(learner(app), path, f"{wrong} {moves[0]}"))


@pytest.mark.parametrize("suits", ["italian", "french"])
@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("game", referees())
def test_a_lesson_leads_to_practice_whether_its_moves_are_made_or_skipped(app, game, language, suits):
    visitor, path, number = learner(app, suits, language), f"/learn/{game}", 1
    while "practice" not in path:
        move = MOVES[game][number][0][0] if number in MOVES[game] else ""
        skipped, made = visitor.get(path), tap(visitor, path, move)
        assert ("learn-mark right" in made.text) == bool(move)
        [path] = {html.unescape(re.search(r'href="([^"]+)" rel="next"', page.text)[1]) for page in (skipped, made)}
        number += 1
    assert number > max(MOVES[game])


def test_a_second_tap_puts_a_card_back_unless_the_move_is_made(app):
    path = "/learn/scopa?step=3"
    assert "You put back the 3 of batons." in text_of(tap(learner(app), path, "3c 3c"))
    assert "Right!" in text_of(tap(learner(app), path, "3c 4s 4s Jh"))


def test_cards_that_a_step_does_not_offer_are_ignored(app):
    page = learner(app).get("/learn/scopa?step=3&picked=7d.zz..JK&tap=Kd&tap=%00")
    assert (page.status_code, 'aria-pressed="true"' in page.text, "learn-mark" in page.text) == (200, False, False)


def test_with_french_cards_scopa_starts_by_taking_out_the_8s_9s_10s_and_jokers(app):
    page = learner(app, "french").get("/learn/scopa")
    for words in ("Take out the 8s, 9s, 10s and jokers", "J counts 8, Q 9, K 10", "Diamonds stand for"):
        assert words in text_of(page)
    crossed = re.findall(r'taken-out">.*?aria-label="([^"]+)"', page.text, re.DOTALL)
    assert crossed == ["8 of diamonds", "9 of spades", "10 of hearts", "joker"]
    assert "Take out" not in learner(app, "italian").read("/learn/scopa")


def test_the_lesson_explains_the_italian_names(app):
    page = learner(app, "french").read("/learn/scopa?step=6")
    assert all(words in page for words in ("Carte: most cards", "Denari: most diamonds", "Noi and Loro: us and them"))


def test_no_step_speaks_of_the_40_once_it_no_longer_matters(app):
    for number in (6, 8):
        page = text_of(tap(learner(app), f"/learn/scala40?step={number}", MOVES["scala40"][number][0][0]))
        assert ("Right!" in page, "short of the 40" in page) == (True, False)


def test_a_screen_reader_hears_each_pick_and_the_verdict_and_keeps_its_place(new_phone):
    page = new_phone()
    page.goto("/learn/scopa?step=3")
    page.get_by_role("button", name="Poker cards").tap()
    told = page.locator("#told[role=status]")
    page.get_by_role("button", name="3 of clubs", pressed=False).press("Enter")
    expect(told).to_have_text("You pick the 3 of clubs.")
    expect(page.get_by_role("button", name="3 of clubs", pressed=True)).to_be_focused()
    page.get_by_role("button", name="jack of hearts, captures as 8").press("Enter")
    expect(told).to_contain_text("You pick the jack of hearts. Not quite. Illegal capture.")
    expect(page.get_by_role("button", name="jack of hearts", pressed=False)).to_be_focused()
    for name in ("3 of clubs", "4 of spades"):
        page.get_by_role("button", name=name).press("Enter")
    expect(told).to_contain_text("Right! Legal capture.")
    expect(page.get_by_role("button", name="4 of spades", pressed=True)).to_be_focused()
    page.get_by_role("link", name="Next").tap()
    table.tap_cards(page, "6h")
    expect(told).to_contain_text("You pick the 6 of hearts. Right!")


@pytest.mark.parametrize(("size", "text", "dark"), [(PHONE, "200%", False), (SMALL, "100%", True)])
def test_each_verdict_comes_into_view_with_the_way_on_and_has_no_flaw(new_phone, size, text, dark):
    page = new_phone(size=size, dark=dark)
    for number in (2, 7):
        page.goto(f"/learn/scala40?step={number}")
        page.evaluate("size => (document.documentElement.style.fontSize = size)", text)
        moves, _headline, wrong, _reason = MOVES["scala40"][number]
        for taps, mark in ((wrong, ".wrong"), (moves[0], ".right")):
            table.tap_cards(page, taps)
            expect(page.locator(f".learn-mark{mark}")).to_be_in_viewport(ratio=0.95)
            expect(page.locator("[rel=next]")).to_be_in_viewport(ratio=0.95)
        assert flaws(page) == []
