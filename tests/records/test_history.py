from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from companion.actions.whole_game import delete_game, restore_game
from companion.rules.sheet.changes import Undo
from companion.store.games import edits
from companion.store.problems import NotFound
from companion.store.records.history import PAGE_SIZE, PastSide, deleted_among

ROME = ZoneInfo("Europe/Rome")


def test_the_newest_game_comes_first_with_its_winner_first(family):
    old = family.play("scopa", "Ada+Lucia Marco+Beppe", [4, 11])
    new = family.play("scala40", "Ada Marco", [30, 0], end=False)
    latest, earlier = family.page().games
    assert (latest.id, latest.finished, earlier.id, earlier.rounds) == (new.id, False, old.id, 1)
    assert earlier.sides == (PastSide(("Marco", "Beppe"), 11, True), PastSide(("Ada", "Lucia"), 4, False))


def test_pages_hold_every_game_once_even_from_one_moment(family):
    games = {family.play("scopa", "Ada Marco", [11, 4], at=datetime(1998, 8, 15, tzinfo=UTC)).id for _ in range(25)}
    first, second = family.page(1), family.page(2)
    assert (len(first.games), first.pages, first.count) == (PAGE_SIZE, 2, 25)
    assert sorted(game.id for game in (*first.games, *second.games)) == sorted(games)
    assert (family.page(-3).number, family.page(10**30).number) == (1, 2)


def test_filters_combine(family):
    family.play("scopa", "Ada Marco", [11, 4])
    wanted = family.play("scopa", "Ada Lucia", [11, 4])
    scala = family.play("scala40", "Marco Lucia", [0, 4])
    assert family.listed(game="scala40") == [scala.id]
    assert family.listed(player=family.players["Lucia"]) == [scala.id, wanted.id]
    assert family.listed(game="scopa", player=family.players["Lucia"]) == [wanted.id]


def test_a_latecomer_has_the_game_until_their_joining_is_undone(family):
    game = family.play("scala40", "Ada Marco", [0, 4], end=False)
    family.change(game, edits.join("Lucia", None, None))
    assert family.listed(player=family.players["Lucia"]) == [game.id]
    family.change(game, Undo())
    assert family.listed(player=family.players["Lucia"]) == []


def test_days_are_the_viewers(family):
    game = family.play("scopa", "Ada Marco", [11, 4], at=datetime(2023, 12, 31, 23, 30, tzinfo=UTC))
    eve, new_year = date(2023, 12, 31), date(2024, 1, 1)
    assert family.listed(since=eve, until=eve) == [game.id]
    assert family.listed(since=eve, until=eve, zone=ROME) == []
    assert family.listed(since=new_year, until=new_year, zone=ROME) == [game.id]
    assert family.listed(since=date.min, until=date.max, zone=ROME) == [game.id]


def test_the_day_the_clocks_go_back_has_25_hours(family):
    day = date(2024, 10, 27)
    games = [
        family.play("scopa", "Ada Marco", [11, 4], at=datetime(2024, 10, *moment, tzinfo=UTC)).id
        for moment in [(26, 21, 59), (26, 22, 0), (27, 22, 59), (27, 23, 0)]
    ]
    assert family.listed(since=day, until=day, zone=ROME) == [games[2], games[1]]


def test_a_deleted_game_leaves_lists_and_statistics_and_can_be_brought_back(family):
    game = family.play("scopa", "Ada Marco", [11, 4])
    before = family.records("scopa")
    for _ in range(2):
        family.do(delete_game, game.id)
    assert (family.listed(), family.listed(deleted=True), family.records("scopa")) == ([], [game.id], {})
    assert family.read(deleted_among, game.id) == (1, True)
    with pytest.raises(NotFound):
        family.change(game, Undo())
    family.do(restore_game, game.id)
    assert (family.listed(), family.listed(deleted=True), family.records("scopa")) == ([game.id], [], before)


@pytest.mark.parametrize("write", [delete_game, restore_game])
def test_a_circle_cannot_touch_anothers_game(family, new_family, write):
    game = family.play("scopa", "Ada Marco", [11, 4])
    for game_id in (game.id, "no\0such"):
        with pytest.raises(NotFound):
            new_family(family.database).do(write, game_id)
