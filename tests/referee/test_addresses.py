"""A ruling's address can be sent, so it can arrive cut short or altered."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.cards import cards
from companion.rules.problems import Impossible
from companion.rules.scala40.referee import judge_close
from companion.rules.scala40.referee.solver.effort import Effort
from companion.web.referee.contract import referees
from companion.web.shared.wording.problems import explain
from tests.support.clients import text_of

CARDS = ["7d", "7h", "6h", "5h", "Ah", "Kh", "Kd", "Ks", "JK", "JK-7h", "10s", "2c"]
ASKED = [(game, screen.question) for game, parts in referees().items() for screen in parts.screens.values()]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game=scala40&cards=7h.8x", "8x"),
        ("game=scala40&cards=Kh.Kh.Kh", "king of hearts"),
        ("game=scala40&cards=7h&jokers_per_meld=9", "jokers_per_meld=9"),
        ("game=scopa&ask=deal&table=Ad.2d.3d.4d.5d", "takes 4, not 5"),
    ],
)
def test_an_address_that_cannot_be_names_the_cause(stranger, query, cause):
    answer = stranger.get(f"/referee?{query}")
    assert answer.status_code == 422
    assert cause in text_of(answer)


def test_the_solver_gives_up_in_words_when_its_effort_is_spent(app):
    with pytest.raises(Impossible) as refusal:
        judge_close(cards("2h 3h 4h 5h 6h JK JK 9c"), effort=Effort(most=5))
    assert refusal.value.code == "too_hard"
    assert "too many" in explain(refusal.value)


@given(st.sampled_from(ASKED), st.sampled_from(["en", "it"]), st.data())
def test_any_taps_give_a_screen_or_a_named_refusal(stranger, asked, language, data):
    game, question = asked
    others = ["undo", "verdict", "joker:0", "joker:x", "drop:7h", *(f"on:{name}" for name in referees()[game].switches)]
    others += [f"at:{zone.name}.{group}" for zone in question.zones for group in (0, 1)]
    others += [f"ask:{name}" for name in referees()[game].screens]
    taps = data.draw(st.lists(st.sampled_from(CARDS) | st.sampled_from(CARDS) | st.sampled_from(others), max_size=20))
    query = {"game": game, "ask": question.name, "tap": taps}
    answer = stranger.get("/referee", query_string=query, headers={"Accept-Language": language}, follow_redirects=True)
    assert answer.status_code in (200, 422)
