"""What a tied phone and its server send each other, and how they go on when something is refused."""

import json
from random import Random

import pytest

from companion.demo import fill_with_demo
from companion.rules.tournament.changes import Swap
from companion.transfer.sync import batches
from tests.support.clients import Circle
from tests.tournaments.anyhow import open_any, organise_anyhow
from tests.tournaments.club import Event, events_in
from tests.transfer.copies import choose, do_anything, listed, reading, rename
from tests.transfer.games import export, take_in


def test_each_gets_what_the_other_has_and_then_only_what_has_changed(pocket, circle):
    assert (export(pocket.circle), len(listed(circle))) == (export(circle), 2)
    assert pocket.line == "Everything is sent to table.test"
    pocket.circle.play(pocket.game, points=[0, 9])
    rename(circle, "Bruno", "Zio Bruno")
    assert pocket.line == "1 game is still to be sent"
    pocket.sync()
    assert [([game["id"] for game in file["games"]], file["log"]) for file in pocket.sent] == [([pocket.game], [])]
    assert [(file["games"], len(file["log"])) for file in pocket.got] == [([], 1)]
    assert reading(pocket.circle) == reading(circle)
    pocket.sync()
    assert pocket.sent == pocket.got == []


def test_a_lost_reply_leaves_the_round_unsent_and_then_counts_it_once(pocket, circle):
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.exchange(lose_reply=True)
    assert pocket.line == "1 game is still to be sent"
    pocket.circle.play(pocket.game, points=[0, 1])
    pocket.sync()
    assert (listed(circle)[0]["totals"], listed(circle)[0]["contested"]) == ([0, 10], False)


def test_a_long_history_comes_in_parts_with_its_rematches(new_pocket, database, circle, monkeypatch):
    monkeypatch.setattr("companion.transfer.sync.batches.MOST_GAMES", 2)
    fill_with_demo(database, circle.id, 3)
    game = circle.start("scopa", "Anna", "Bruno")
    for _ in range(3):
        circle.change(game, "POST", "end")
        game = circle.call("POST", f"games/{game}/rematch").json["id"]
    pocket = new_pocket()
    pocket.tie(circle.key)
    pocket.sync()
    assert (len(pocket.got), pocket.sent, export(pocket.circle)) == (4, [], export(circle))


def test_a_reply_larger_than_any_form_is_taken(new_pocket, database, circle, monkeypatch):
    # A server of release 1.1.0 sends this many at once.
    monkeypatch.setattr(batches, "MOST_GAMES", 40)
    fill_with_demo(database, circle.id, 40)
    pocket = new_pocket()
    pocket.tie(circle.key)
    pocket.sync()
    assert export(pocket.circle) == export(circle)


def test_long_games_and_a_long_log_travel_in_parts_with_the_log_first(new_pocket, circle, monkeypatch):
    monkeypatch.setattr("companion.store.games.bulk_reading._CHANGES_AT_A_TIME", 3)
    monkeypatch.setattr("companion.transfer.sync.batches.MOST_OTHERS", 3)
    pocket = new_pocket()
    for each in (circle, pocket.circle):
        for _ in range(2):
            each.play(each.start("scopa", "Anna", "Bruno"), points=[1, 0])
        for old, new in [("Anna", "Zia"), ("Zia", "Anna")] * 2:
            rename(each, old, new)
    pocket.tie(circle.key)
    pocket.sync()
    for files in (pocket.got, pocket.sent):
        assert [(len(file["log"]), len(file["games"])) for file in files][:3] == [(3, 0), (1, 1), (0, 1)]
    assert export(pocket.circle) == export(circle)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"want": [["ab"]] * 30_000}, 413),
        ({"other": [[[0]]] * 30_000, "file": "{}"}, 413),
        ({"file": " " * 10_100_000}, 413),
        ({"file": '{"format":2,"games":[],"players":[],"name":"' + "," * 30_000 + '"}'}, 422),
        ({"want": ["game:a:b"] * 20_000}, 200),
    ],
    ids=["wanted", "nested", "file", "commas in the file", "within the limit"],
)
def test_an_offer_has_limits(circle, body, status):
    assert circle.call("POST", "sync", body).status_code == status


@pytest.mark.parametrize("seed", range(2))
def test_two_phones_and_a_server_agree_after_any_lost_replies(pocket, new_pocket, circle, seed):
    random, second = Random(seed), new_pocket()
    second.tie(circle.key)
    second.sync()
    for _ in range(40):
        do_anything(random.choice([circle, pocket.circle, second.circle]), random)
        random.choice([pocket, second]).exchange(lose_reply=random.random() < 0.4)
    for each in (pocket, second, pocket):
        each.sync()
    assert export(circle) == export(pocket.circle) == export(second.circle)
    assert reading(circle) == reading(pocket.circle) == reading(second.circle)


def test_a_tournament_is_run_from_a_tied_phone_while_its_tables_score_on_the_server(pocket, circle, monkeypatch):
    monkeypatch.setattr("companion.transfer.sync.batches.MOST_GAMES", 1)
    in_hand = Event(pocket.circle, 6, rounds=2, best_of=3)
    pocket.sync()
    in_hand.draw()
    assert pocket.line == "1 change is still to be sent"
    pocket.sync()
    [served] = events_in(circle)
    for _ in range(2):
        for _game in range(2):
            for table in served.tables[:2]:
                served.finish(table)
        in_hand.on_paper(3, 11, 4)
        pocket.sync()
        in_hand.offer()
        pocket.sync()
    assert (served.json["finished"], served.saved.other_versions) == (True, 0)
    assert (reading(circle), export(circle)) == (reading(pocket.circle), export(pocket.circle))
    pocket.sync()
    assert (pocket.sent, pocket.got, pocket.line) == ([], [], "Everything is sent to table.test")


@pytest.mark.parametrize("seed", range(2))
def test_tournaments_agree_after_any_lost_replies(pocket, circle, seed):
    random = Random(seed)
    open_any(circle, random).draw()
    for _ in range(30):
        pocket.exchange(lose_reply=random.random() < 0.5)
        organise_anyhow(random.choice([circle, pocket.circle]), random)
    pocket.sync()
    assert reading(circle) == reading(pocket.circle)
    assert pocket.line == "Everything is sent to table.test"


def test_a_round_saved_on_the_server_is_not_called_unsent(pocket, circle):
    circle.play(listed(circle)[0]["id"], points=[0, 9])
    pocket.exchange()
    assert pocket.line == "1 game is still to be synced"


def test_a_game_scored_in_both_places_keeps_both_and_the_choice_travels(pocket, circle):
    there = listed(circle)[0]["id"]
    pocket.circle.play(pocket.game, points=[0, 9])
    for _ in range(2):
        circle.play(there, points=[5, 0])
    pocket.sync()
    assert [(game["totals"], game["contested"]) for game in listed(pocket.circle)[:1]] == [([10, 0], True)]
    choose(pocket.circle, pocket.game, 1)
    pocket.sync()
    assert (circle.sheet(there)["totals"], circle.sheet(there)["contested"]) == ([0, 9], False)


def test_asking_for_news_is_not_counted_as_importing(pocket, monkeypatch):
    counted = []
    for module in ("sync_api", "admission"):
        monkeypatch.setattr(f"companion.web.transfer.{module}.admit_import", counted.append)
    pocket.sync()
    assert counted == []
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert len(counted) == 1


@pytest.mark.parametrize(("status", "body"), [(200, "<html>"), (404, "[]")])
def test_an_answer_that_makes_no_sense_is_told_and_can_be_tried_again(pocket, status, body):
    pocket.hear(pocket.pages.post(pocket.steps()[0]).json, status, body)
    assert "did not answer as this app does" in pocket.read()
    pocket.sync("?again")
    assert pocket.line == "Everything is sent to table.test"


def test_only_a_proxy_with_no_app_behind_it_counts_as_out_of_reach(pocket):
    request = pocket.pages.post(pocket.steps()[0]).json
    assert pocket.hear(request, 502, "<h1>Bad Gateway</h1>") == {"reached": False}
    assert pocket.hear(request, 200, '{"buckets": {}, "file": "x"}')["reached"]
    assert "This phone cannot take what table.test sent" in pocket.read()


@pytest.mark.parametrize("status", [403, 413, 422, 429, 503, 507])
def test_a_server_that_takes_nothing_says_why_and_its_games_still_come(pocket, circle, status):
    there = listed(circle)[1]["id"]
    pocket.circle.play(pocket.game, points=[0, 9])
    circle.play(there, points=[3, 1])
    send, fetch = pocket.steps()
    refusal = {"error": {"code": "no_room", "message": "There is no <room>.", "field": None}}
    pocket.hear(pocket.pages.post(send).json, status, json.dumps(refusal))
    for _ in range(2):
        pocket.take_step(fetch)
    assert listed(pocket.circle)[1]["totals"] == [3, 1]
    assert "Not everything is synced with table.test table.test says: There is no <room>." in pocket.read()
    pocket.sync("?again")
    assert (listed(circle)[0]["totals"], pocket.line) == ([0, 9], "Everything is sent to table.test")


def test_a_server_that_is_out_of_room_is_quoted_and_not_sent_the_same_at_once(pocket, monkeypatch):
    monkeypatch.setattr("companion.hosting.quotas.is_nearly_full", lambda *_: True)
    fill_with_demo(pocket.circle.database, pocket.circle.id, 20)
    pocket.sync()
    assert "table.test says: This site is nearly out of storage" in pocket.read()
    assert [step.rpartition("/")[2] for step in pocket.steps()] == ["fetch"]


def corrected_penalty(circle):
    game = circle.start("scopa", "Ugo", "Ida")
    circle.change(game, "POST", "penalty", side=0, points=2, reason="Signals")
    circle.change(game, "PUT", "penalties/1", side=1)
    return game


def test_only_a_file_with_a_change_of_format_3_in_any_version_has_that_format(app, circle):
    game, other = circle.start("scopa", "Ugo", "Ida"), Circle(app)
    circle.change(game, "POST", "penalty", side=0, points=2, reason="Signals")
    take_in(other, export(circle))
    other.change(listed(other)[0]["id"], "PUT", "penalties/1", side=1)
    circle.play(game, points=[3, 1])
    circle.play(game, points=[3, 1])
    assert [json.loads(export(each))["format"] for each in (circle, other)] == [2, 3]
    take_in(circle, export(other))
    assert (circle.sheet(game)["totals"], json.loads(export(circle))["format"]) == ([4, 2], 3)


def tournament_of(circle, preset):
    body = {"name": "Cup", "game": "plain", "format": "knockout", "entrants": [["Ugo"], ["Ida"]]}
    assert circle.call("POST", "tournaments", body | {"rules": {"preset": preset}}).status_code == 201


NEW_IN_FORMAT_3 = {
    "a corrected penalty": corrected_penalty,
    "briscola": lambda circle: circle.start("plain", "Ugo", "Ida", preset="briscola"),
    "ramino": lambda circle: circle.start("plain", "Ugo", "Ida", preset="ramino"),
    "cappotto": lambda circle: circle.start("scopa", "Ugo", "Ida", all_coins_win=True),
    "graded courts": lambda circle: circle.start("scopa", "Ugo", "Ida", primiera_courts="graded"),
    "named jokers": lambda circle: circle.start("scala40", "Ugo", "Ida", joker_names_suit=True),
    "no jokers to open": lambda circle: circle.start("scala40", "Ugo", "Ida", open_without_jokers=True),
    "endless re-entries": lambda circle: circle.start("scala40", "Ugo", "Ida", reentries=None),
    "seven sides": lambda circle: circle.start("plain", *"ABCDEFG"),
    "a tournament of briscola": lambda circle: tournament_of(circle, "briscola"),
}


def test_what_the_last_release_can_read_is_still_format_2(circle):
    circle.start("plain", *"ABCDEF", preset="tressette")
    tournament_of(circle, "burraco")
    assert json.loads(export(circle))["format"] == 2


@pytest.mark.parametrize("make", NEW_IN_FORMAT_3.values(), ids=NEW_IN_FORMAT_3)
def test_what_the_server_is_too_old_for_waits_and_holds_nothing_up(pocket, circle, monkeypatch, make):
    monkeypatch.setattr("companion.transfer.archive.unpacking.FORMAT", 2)
    pocket.circle.start("scopa", "Anna", "Bruno")
    make(pocket.circle)
    pocket.sync()
    assert len(listed(circle)) == 3
    assert "the rest goes on syncing. table.test says: The file comes from a newer release" in pocket.read()
    monkeypatch.undo()
    pocket.sync("?again")
    assert export(pocket.circle) == export(circle)


def long_game(circle, rounds=30):
    game = circle.start("plain", "Ugo", "Ida")
    for _ in range(rounds):
        circle.play(game, points=[1, 0])
    return game


@pytest.mark.parametrize("is_on_the_phone", [True, False])
def test_a_game_too_large_to_travel_is_left_out_and_holds_nothing_up(pocket, circle, monkeypatch, is_on_the_phone):
    monkeypatch.setattr("companion.transfer.archive.unpacking.LARGEST_PART", 3000)
    has_it, lacks_it = (pocket.circle, circle) if is_on_the_phone else (circle, pocket.circle)
    for each in (has_it, lacks_it):
        for _ in range(10):
            each.start("scopa", "Anna", "Bruno")
    long_game(has_it)
    pocket.sync()
    assert (len(listed(has_it)), len(listed(lacks_it))) == (23, 22)
    assert "1 game or change is left out, and the rest goes on syncing." in pocket.read()
    pocket.circle.play(pocket.game, points=[0, 9])
    pocket.sync()
    assert [[game["id"] for game in file["games"]] for file in pocket.sent + pocket.got] == [[pocket.game]]
    monkeypatch.undo()
    pocket.sync("?again")
    assert (export(pocket.circle), pocket.line) == (export(circle), "Everything is sent to table.test")


def test_games_that_together_would_pass_the_limit_travel_apart(pocket, circle, monkeypatch):
    monkeypatch.setattr(batches, "LARGEST_BATCH", 8000)
    for each in (circle, pocket.circle) * 3:
        long_game(each)
    pocket.sync()
    assert [len(file["games"]) for file in pocket.sent + pocket.got if file["games"]] == [1] * 6
    assert export(pocket.circle) == export(circle)


def test_a_phone_never_names_more_than_an_offer_may_hold(circle):
    held = [f"{kind}:{number}" for kind in ("game", "tournament") for number in range(30_000)]
    want = batches.wanted_next([*held, *(f"log:{number}" for number in range(batches.MOST_OTHERS))])
    assert circle.call("POST", "sync", {"digests": ["a"] * 64, "want": want}).status_code == 200


def test_a_swap_that_arrives_after_its_games_announces_no_correction(new_pocket, circle):
    events, pocket = [Event(circle, 4, rounds=1).draw() for _ in range(2)], new_pocket()
    pocket.tie(circle.key)
    pocket.sync()
    for event in events_in(pocket.circle):
        event.do(Swap(event.saved.now.rounds[0].draw.id, *event.tables[0]["entrants"])).finish(event.tables[1])
        event.circle.play(event.tables[0]["games"][0], points=[30, 0])
    pocket.sync()
    assert [(event.saved.finished, event.saved.former_winners) for event in events] == [(True, [])] * 2
