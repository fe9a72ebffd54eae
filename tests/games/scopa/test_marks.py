"""“Scopa!” during play: shared by all phones, counted once, and never lost."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import SMALL, flaws
from tests.support.clients import Visitor

WON = {"winners": {"carte": 0, "denari": 0, "settebello": 0, "primiera": 1}}
MISSED = "A scopa was tapped for Bruno, but round 1 was saved without it."


@pytest.fixture
def game(circle):
    return circle.start("scopa", "Anna", "Bruno")


@pytest.fixture
def tap(circle, owner, game):
    """For Bruno."""
    side = circle.saved(game).sheet.side_ids[1]

    def tap(token, deal=1, action="add", by=owner, **fields):
        fields = {"token": token, "deal": deal, "side": side, "action": action, "quiet": 1} | fields
        return by.post(f"/games/{game}/marks", fields).status_code

    return tap


def in_form(owner, game):
    return [int(n) for n in re.findall(r'name="scope-\w+" value="(\d+)"', owner.get(f"/games/{game}").text)]


def expect_counts(page, *counts):
    expect(page.locator("[data-counter] output")).to_have_text([str(count) for count in counts])


def test_a_tap_counts_once_and_stays_taken_back_in_whatever_order_requests_come(circle, owner, game, tap):
    before = circle.sheet(game)
    assert [tap("a"), tap("a"), tap("b")] == [204] * 3
    assert in_form(owner, game) == [0, 2]
    for token, action in (("a", "withdraw"), ("a", "withdraw"), ("a", "add"), ("c", "withdraw"), ("c", "add")):
        tap(token, action=action)
    assert in_form(owner, game) == [0, 1]
    assert circle.sheet(game) == before


def test_a_watcher_sees_the_scope_and_cannot_tap(app, circle, game, tap):
    watcher = Visitor(app, circle.key_to("watch", game))
    tap("a")
    assert tap("b", by=watcher) == 403
    assert "Scopa! ×1" in watcher.read(f"/games/{game}")


@pytest.mark.parametrize(
    ("fields", "status"), [({"deal": 0}, 400), ({"deal": 10**30}, 400), ({"action": "x"}, 400), ({"side": "x"}, 422)]
)
def test_a_bad_tap_is_refused(owner, game, tap, fields, status):
    assert tap("a", **fields) == status
    assert in_form(owner, game) == [0, 0]


@pytest.mark.parametrize("tapped_first", [True, False])
def test_a_scopa_that_the_saved_round_lacks_is_raised_until_it_is_settled(circle, owner, game, tap, tapped_first):
    steps = [lambda: tap("a"), lambda: circle.play(game, scope=[0, 0], **WON)]
    for step in steps if tapped_first else steps[::-1]:
        step()
    assert MISSED in owner.read(f"/games/{game}")
    assert in_form(owner, game) == [0, 0]
    for scope in ([0, 1], [0, 0]):
        circle.change(game, "PUT", "rounds/1", entry={"scope": scope, **WON})
        assert MISSED not in owner.read(f"/games/{game}")


def test_a_tap_from_a_stale_page_can_be_moved_to_the_round_in_play(circle, owner, game, tap):
    circle.play(game, points=[3, 1])
    tap("a")
    assert MISSED in owner.read(f"/games/{game}")
    tap("a", deal=2, action="move")
    tap("a")
    assert MISSED not in owner.read(f"/games/{game}")
    assert in_form(owner, game) == [0, 1]


def test_marks_stay_with_their_deal_through_an_undo_and_a_deletion(circle, owner, game, tap):
    tap("a")
    circle.play(game, scope=[0, 1], **WON)
    tap("b", deal=2)
    tap("c", deal=2)
    circle.change(game, "POST", "undo")
    assert in_form(owner, game) == [0, 1]
    assert "is kept for round 2" in owner.read(f"/games/{game}")
    circle.change(game, "POST", "redo")
    assert circle.call("DELETE", f"games/{game}/rounds/1?version={circle.sheet(game)['version']}").status_code == 200
    assert in_form(owner, game) == [0, 2]


def test_phones_share_the_scope_and_keep_what_they_are_entering(new_phone, circle, game):
    one, other = (table.open_sheet(new_phone(circle.key), game) for _ in range(2))
    large = new_phone(circle.key, size=SMALL)
    large.goto(f"/games/{game}/large")
    table.scopa_winners(one, "Anna", "Anna", "Anna", "Bruno")
    table.sweep(large, "Bruno")
    table.sweep(other, "Anna")
    for page in (one, other, large):
        expect_counts(page, 1, 1)
    assert flaws(large) == []
    one.get_by_role("button", name="One scopa fewer for Anna").tap()
    expect_counts(other, 0, 1)
    one.reload()
    expect_counts(one, 0, 1)
    table.save(one, 3, 2)
    for page in (one, other, large):
        expect_counts(page, 0, 0)
    expect(other.locator("#save")).to_have_text("Save round 2")
    expect(other.locator(".stray")).to_have_count(0)


def test_offline_each_scopa_counts_in_its_own_round_and_once(phone, circle, game):
    table.open_sheet(phone, game)
    phone.context.set_offline(True)
    for name in ("Bruno", "Anna"):
        table.sweep(phone, name)
        table.scopa_winners(phone, "Anna", "Anna", "Anna", "Bruno")
        phone.tap("#save")
        expect_counts(phone, 0, 0)
    table.sweep(phone, "Bruno")
    phone.context.set_offline(False)
    table.expect_totals(phone, 7, 3)
    phone.wait_for_function("() => !localStorage.getItem('companion-marks')")
    expect_counts(phone, 0, 1)
    expect(phone.locator(".stray")).to_have_count(0)


def test_a_tap_whose_reply_is_lost_as_another_phone_saves_is_neither_lost_nor_doubled(phone, circle, game):
    table.open_sheet(phone, game)
    sent = []

    def lose_the_reply(route):
        circle.play(game, scope=[0, 0], **WON)
        headers = route.request.all_headers()
        client = circle.client.post(f"/games/{game}/marks", data=route.request.post_data, headers=headers)
        sent.append(client.status_code)
        route.abort()

    phone.route("**/marks", lose_the_reply, times=1)
    table.sweep(phone, "Bruno")
    expect(phone.locator(".stray")).to_contain_text(MISSED)
    assert (sent, flaws(phone)) == ([204], [])
    phone.get_by_role("button", name="Count it in round 2").tap()
    expect(phone.locator(".stray")).to_have_count(0)
    expect_counts(phone, 0, 1)


def clash_offline(phone, circle, game, *theirs):
    """This phone queues a round with a scopa for Bruno and taps one for Anna in the next, as another saves `theirs`."""
    table.open_sheet(phone, game).context.set_offline(True)
    table.sweep(phone, "Bruno")
    table.scopa_winners(phone, "Anna", "Anna", "Anna", "Bruno")
    phone.tap("#save")
    table.sweep(phone, "Anna")
    for scope in theirs:
        circle.play(game, scope=scope, **WON)
    phone.context.set_offline(False)
    expect(phone.locator(".compare")).to_be_visible()
    expect(phone.locator(".ledger a")).to_have_count(len(theirs))


def expect_settled(phone, owner, game, totals, counts):
    table.expect_totals(phone, *totals)
    phone.wait_for_function("() => !localStorage.getItem('companion-marks')")
    expect_counts(phone, *counts)
    assert in_form(owner, game) == list(counts)
    assert "A scopa was tapped" not in owner.read(f"/games/{game}")
    expect(phone.locator(".stray")).to_have_count(0)


@pytest.mark.parametrize(("theirs", "totals"), [(1, (6, 3)), (2, (9, 4))])
@pytest.mark.parametrize("reload", [False, True])
def test_a_round_saved_under_another_number_takes_its_scopa_along(phone, circle, owner, game, theirs, totals, reload):
    clash_offline(phone, circle, game, *[[0, 0]] * theirs)
    if reload:
        phone.reload()
    expect(phone.locator(".stray")).to_have_attribute("hidden", "")
    phone.get_by_role("button", name=f"Save mine as round {theirs + 1}").tap()
    expect_settled(phone, owner, game, totals, (1, 0))


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_scopa_that_the_saved_round_counts_is_not_taken_along_as_well(phone, circle, owner, game, tap, plays_on):
    tap("theirs")
    expect_counts(table.open_sheet(phone, game), 0, 1)
    phone.context.set_offline(True)
    circle.play(game, scope=[0, 1], **WON)
    table.scopa_winners(phone, "Anna", "Anna", "Anna", "Bruno")
    phone.tap("#save")
    if plays_on:
        table.sweep(phone, "Anna")
        table.choose(phone, "Carte", "Anna")
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Save mine as round 2").tap()
    expect(phone.locator("#toast")).to_contain_text("has already counted a scopa")
    expect_counts(phone, 0, 0)
    assert len(circle.sheet(game)["rounds"]) == 1
    table.save(phone, 6, 3)
    expect_settled(phone, owner, game, (6, 3), (int(plays_on), 0))


def test_a_renumbered_round_waits_until_its_scopa_has_been_moved(phone, circle, owner, game):
    clash_offline(phone, circle, game, [0, 0])
    phone.route("**/marks", lambda route: route.abort())
    phone.get_by_role("button", name="Save mine as round 2").tap()
    expect(phone.locator("#outbox")).to_contain_text("Kept on this phone")
    assert len(circle.sheet(game)["rounds"]) == 1
    phone.unroute("**/marks")
    expect_settled(phone, owner, game, (6, 3), (1, 0))


def test_every_queued_round_takes_its_own_scope_along(phone, circle, owner, game):
    table.open_sheet(phone, game).context.set_offline(True)
    for name in ("Bruno", "Anna"):
        table.sweep(phone, name)
        table.scopa_winners(phone, "Anna", "Anna", "Bruno", "Bruno")
        phone.tap("#save")
    table.sweep(phone, "Bruno")
    table.choose(phone, "Carte", "Anna")
    circle.play(game, scope=[0, 0], **WON)
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Save mine as round 2").tap()
    expect_settled(phone, owner, game, (8, 6), (0, 1))


@pytest.mark.parametrize("choice", ["Keep the saved one", "Use mine instead"])
def test_a_scopa_that_both_phones_tapped_counts_once(phone, circle, owner, game, tap, choice):
    clash_offline(phone, circle, game, [0, 1])
    tap("theirs")
    phone.get_by_role("button", name=choice).tap()
    expect_settled(phone, owner, game, (3, 2), (1, 0))


@pytest.mark.parametrize(("choice", "totals"), [("Keep the saved one", (3, 1)), ("Use mine instead", (3, 2))])
def test_a_scopa_that_only_this_phone_tapped_goes_the_way_of_its_round(phone, circle, owner, game, choice, totals):
    clash_offline(phone, circle, game, [0, 0])
    phone.get_by_role("button", name=choice).tap()
    expect_settled(phone, owner, game, totals, (1, 0))


def test_a_scopa_that_the_other_phone_has_counted_meanwhile_is_not_counted_twice(phone, new_phone, circle, owner, game):
    clash_offline(phone, circle, game, [0, 0])
    table.open_sheet(new_phone(circle.key), game).get_by_role("button", name="Count it in round 2").tap()
    expect_counts(phone, 1, 1)
    phone.get_by_role("button", name="Use mine instead").tap()
    expect_settled(phone, owner, game, (3, 2), (1, 0))


def test_a_draft_that_takes_an_undone_rounds_place_keeps_its_scopa(phone, circle, owner, game):
    circle.play(game, scope=[0, 0], **WON)
    table.sweep(table.open_sheet(phone, game), "Bruno")
    table.scopa_winners(phone, "Anna")
    table.tap(phone, "Back")
    phone.get_by_role("button", name="Undo round 1").tap()
    phone.get_by_role("button", name="Use it as round 1").tap()
    expect_settled(phone, owner, game, (0, 0), (0, 1))


def test_a_released_mark_stays_only_if_a_saved_round_needs_it(circle, owner, game, tap):
    for token in "abc":
        tap(token)
    tap("a", action="release")
    assert in_form(owner, game) == [0, 2]
    circle.play(game, scope=[0, 1], **WON)
    for token in "bcbc":
        tap(token, action="release")
    assert MISSED not in owner.read(f"/games/{game}")
    circle.change(game, "POST", "undo")
    assert in_form(owner, game) == [0, 1]
