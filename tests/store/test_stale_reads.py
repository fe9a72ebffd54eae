"""A write starts from the game as its request read it, and another phone may have changed the game since."""

import pytest

from companion.actions.change_game import make_change
from companion.actions.whole_game import delete_game
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Undo
from companion.store.games import writing
from companion.store.problems import NotFound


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
