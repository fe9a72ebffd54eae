"""A write starts from what its request read, which another phone may have changed since."""

import pytest

from companion.actions.change_game import make_change
from companion.actions.whole_game import delete_game
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Undo
from companion.store.games import writing
from companion.store.problems import NotFound
from companion.store.tournaments import choosing
from tests.tournaments import anyhow
from tests.tournaments.club import Event


def undo(_editing):
    return Undo()


@pytest.fixture
def game(circle):
    return circle.start("scopa", "Anna", "Bruno")


def test_a_game_that_nobody_has_changed_is_not_read_again(circle, game, monkeypatch):
    monkeypatch.delattr(writing, "latest_game")
    assert circle.play(game, points=[3, 1])["totals"] == [3, 1]


def test_a_refusal_does_not_stand_if_the_game_changed_while_it_was_worked_out(circle, game):
    def undo_as_a_round_lands(editing):
        if not editing.sheet.rounds:
            circle.play(game, points=[3, 1])
        return Undo()

    saved, added = make_change(circle.database, circle.saved(game), undo_as_a_round_lands)
    assert (added, saved.sheet.version, len(saved.sheet.rounds)) == (True, 3, 0)


def test_a_refusal_stands_if_the_game_is_as_it_was_read(circle, game):
    with pytest.raises(Impossible):
        make_change(circle.database, circle.saved(game), undo)


def test_a_repeat_is_known_even_if_it_read_the_game_before_the_first_try_landed(circle, game):
    circle.play(game, points=[3, 1])
    read = circle.saved(game)
    answers = [make_change(circle.database, read, undo, token="same", version=2) for _ in range(2)]
    assert [(saved.sheet.version, added) for saved, added in answers] == [(3, True), (3, False)]


def test_a_deleted_game_takes_no_change(circle, game):
    circle.play(game, points=[3, 1])
    before = circle.saved(game)
    delete_game(circle.database, circle.id, game)
    for read in (before, circle.saved(game)):
        with pytest.raises(NotFound):
            make_change(circle.database, read, undo)


def test_a_choice_of_version_is_worked_out_again_if_a_table_ends_meanwhile(circle, monkeypatch):
    event, plan_merging, plans = Event(circle, 4).draw(), choosing.plan_merging, []
    anyhow.went_on_differently(event)

    def plan_as_a_table_ends(*arguments, **options):
        if not plans:
            event.finish(event.tables[1])
        plans.append(plan_merging(*arguments, **options))
        return plans[-1]

    monkeypatch.setattr(choosing, "plan_merging", plan_as_a_table_ends)
    anyhow.choose(event, 1)
    assert (len(plans), event.saved.contested, [table["finished"] for table in event.tables]) == (2, False, [True] * 2)
