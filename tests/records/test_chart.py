from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.sheet.changes import Reenter
from companion.store.games import edits
from companion.web.records.chart import chart_of, running_totals
from companion.web.records.labels import spread


@pytest.fixture(autouse=True)
def in_a_request(app):
    """Partners' names are listed in the language of the request."""
    with app.test_request_context():
        yield


def test_a_line_runs_from_sitting_down_to_going_out_and_drops_at_a_reentry(family):
    game = family.play("scala40", "Ada Marco Lucia", [0, 130, 40], end=False, reentries=1)
    family.change(game, Reenter(game.sheet.side_ids[1]))
    family.change(game, edits.join("Beppe", 25, None))
    family.add_round(game, [10, 0, 90, 5])
    game = family.add_round(game, [0, 7, None, 5])
    assert list(running_totals(game.sheet).values()) == [
        [(0, 0), (1, 0), (2, 10), (3, 10)],
        [(0, 0), (1, 130), (1, 40), (2, 40), (3, 47)],
        [(0, 0), (1, 40), (2, 130)],
        [(1, 25), (2, 30), (3, 35)],
    ]
    assert [line.ends_early for line in chart_of(game).lines] == [False, False, True, False]


def test_a_total_at_the_target_touches_its_line(family):
    chart = chart_of(family.play("scopa", "Ada Marco", [5, 2], [6, 2]))
    assert chart.goal.value == 11
    assert chart.lines[0].points[-1] == (chart.right, chart.goal.at)
    # 10 would be printed over 11.
    assert [tick.value for tick in chart.totals] == [0, 5]


def test_partners_are_labelled_one_under_the_other(family):
    chart = chart_of(family.play("scopa", "Marco+Beppe Ada+Lucia", [5, 5]))
    assert [line.label for line in chart.lines] == [["Marco", "Beppe"], ["Ada", "Lucia"]]
    assert chart.lines[1].label_y - chart.lines[0].label_y >= 2 * chart.line_height
    assert not chart.shortened


def test_a_game_without_a_limit_or_any_points_still_has_a_chart(family):
    chart = chart_of(family.play("scala40", "Ada Marco", [0, 0], limit=None))
    assert chart.goal is None
    assert chart.lines[0].points == chart.lines[1].points
    assert chart.lines[0].label_y != chart.lines[1].label_y


def test_two_hundred_rounds_are_drawn_with_few_points_and_the_true_end(family):
    chart = chart_of(family.play("scala40", "Ada Marco", *[[1, 3]] * 200, limit=600))
    assert len(chart.lines[1].points) <= 61
    assert chart.lines[1].points[-1] == (chart.right, chart.goal.at)
    assert [tick.value for tick in chart.rounds] == [50, 100, 150, 200]


@given(st.lists(st.integers(0, 200), min_size=1, max_size=6))
def test_labels_keep_their_order_and_never_touch(wanted):
    placed = spread(wanted, 16, 8, 178)
    in_order = [at for _, at in sorted(zip(wanted, placed, strict=True))]
    assert all(later - earlier >= 16 for earlier, later in pairwise(in_order))
    assert min(placed) >= 8
    assert max(placed) <= 178


def test_labels_move_only_when_crowded():
    assert spread([100, 30, 100], 16, 8, 178) == [92, 30, 108]
