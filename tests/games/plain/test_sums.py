"""Points typed as a sum, on the plain sheet and as the bare points of any game."""

import pytest

from companion.web.shared.games.entered import terms_of
from tests.support.clients import text_of
from tests.support.forms import form_at

READINGS = [
    ("200+100+85", [200, 100, 85]),
    ("200 - 35", [200, -35]),
    ("−150", [-150]),
    ("– 20+5", [-20, 5]),
    ("+7", [7]),
    ("1.250+1,000", [1250, 1000]),
]


def send(circle, owner, game, *typed, button=None):
    fields = {f"points-{side}": text for side, text in zip(circle.saved(game).sheet.side_ids, typed, strict=True)}
    return form_at(owner, f"/games/{game}", "Save round").fill({"mode": "points", **fields}).send(button)


@pytest.mark.parametrize(("typed", "terms"), READINGS)
def test_a_sum_is_read_term_by_term(typed, terms):
    assert terms_of(typed, "points") == terms


@pytest.mark.parametrize("name", ["plain", "scopa", "scala40"])
def test_the_points_of_any_game_may_be_a_sum(circle, owner, name):
    game = circle.start(name, "Anna", "Bruno")
    assert "0 + 6 = 6" in text_of(send(circle, owner, game, "2+3+1", "5-2", button="Preview"))
    send(circle, owner, game, "2+3+1", "5-2")
    assert circle.sheet(game)["totals"] == [6, 3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("200+", "“200+” ends in a sign."),
        ("−", "“−” ends in a sign."),
        ("200+-35", "“200+-35” has two signs in a row."),
        ("200+1o0", "“1o0” is not a whole number."),
        ("200 100", "“200 100” is not a whole number."),
        ("2.5", "“2.5” is not a whole number."),
        ("9000+1000", "from -9999 to 9999"),
    ],
)
def test_a_sum_that_cannot_be_read_is_refused_with_its_cause_and_kept(circle, owner, typed, cause):
    answer = send(circle, owner, circle.start("plain", "Anna", "Bruno"), typed, "0")
    assert answer.status_code == 422
    assert cause in text_of(answer)
    assert f'value="{typed}"' in answer.text


def test_a_penalty_and_a_starting_total_may_be_sums(circle, owner):
    game = circle.start("scala40", "Anna", "Bruno")
    fields = {"side": circle.saved(game).sheet.side_ids[0], "points": "25+10", "reason": "Misdeal"}
    form_at(owner, f"/games/{game}/penalty", "Give the penalty").fill(fields).send()
    form_at(owner, f"/games/{game}/join", "Add the player").fill({"name": "Carla", "total": "35+5"}).send()
    assert circle.sheet(game)["totals"] == [35, 0, 40]


def test_a_penalty_at_briscola_is_asked_for_in_rounds_won(circle, owner):
    game = circle.start("plain", "Anna", "Bruno", preset="briscola")
    assert "Rounds won They are taken off the total." in owner.read(f"/games/{game}/penalty")


def test_at_briscola_the_one_side_left_blank_gets_the_rest(circle, owner):
    game = circle.start("plain", "Anna", "Bruno", "Carla", "Dario", preset="briscola")
    assert "still to type" in text_of(send(circle, owner, game, "50", "", "", "-"))
    assert "71 + 0 + 59 makes 130" in text_of(send(circle, owner, game, "71", "", "59", "-"))
    send(circle, owner, game, "30+11", "", "20", "-")
    assert circle.sheet(game)["rounds"][0]["entry"] == {"points": [41, 59, 20, None]}
