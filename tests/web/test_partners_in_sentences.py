"""A sentence about a side is right for one player, for partners, and for a team with a name of its own."""

import pytest

from tests.support.clients import Visitor
from tests.support.forms import form_at


@pytest.mark.parametrize(
    ("sides", "teams", "game_won", "match_won"),
    [
        ([["Maria"], ["Ada"]], None, "Vince Maria", "vince Maria."),
        ([["Maria", "Giovanni"], ["Ada", "Ugo"]], None, "Vincono Maria e Giovanni", "vincono Maria e Giovanni."),
        ([["Maria", "Giovanni"], ["Ada", "Ugo"]], ["Noi", "Loro"], "Vittoria: Noi", "La sfida va a Noi."),
    ],
)
def test_who_wins_a_game_and_a_match_in_italian(app, circle, sides, teams, game_won, match_won):
    body = {"game": "plain", "sides": sides, "teams": teams, "best_of": 3, "rules": {"deals": 1}}
    first = circle.call("POST", "games", body).json["id"]
    circle.play(first, points=[9, 2])
    second = circle.call("POST", f"games/{first}/rematch").json["id"]
    circle.play(second, points=[9, 2])
    page = Visitor(app, circle.key, language="it").read(f"/games/{second}")
    assert game_won in page
    assert match_won in page


def test_partners_are_out_and_come_back_in_the_plural(circle, owner):
    game = circle.start("plain", "Maria+Ivo", "Ada+Ugo", "Lia+Leo", preset="ramino")
    played = circle.play(game, points=[101, 2, 3])["rounds"][0]["id"]
    assert "Maria and Ivo are out. Bring back at 3?" in owner.read(f"/games/{game}")
    sides = circle.saved(game).sheet.side_ids
    form = form_at(owner, f"/games/{game}/rounds/{played}/correct", "Save correction")
    said = form.fill({f"points-{sides[0]}": "1", f"points-{sides[1]}": "101"}).send("Preview").text
    assert "Maria and Ivo are back in the game." in said
    assert "Ada and Ugo are out in round 1." in said
