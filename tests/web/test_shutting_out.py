"""Replacing a link says who keeps access, and can shut out everybody."""

import pytest

from tests.support.clients import Visitor, text_of
from tests.support.forms import form_at
from tests.support.valid_requests import Scene

ALL = "Shut out all other phones"


@pytest.fixture
def phone(app, scene):
    return Visitor(app, scene.circle.key)


def working(app, scene):
    return [
        role for role, key in scene.keys.items() if Visitor(app, key).get(f"/games/{scene.game}").status_code == 200
    ]


def test_each_screen_names_the_links_that_would_still_work(scene, phone):
    circle = scene.circle
    circle.key_to("score", circle.start("scopa", "Ugo", "Ida"))
    games = "a game’s link to score (there are 2) a game’s link to watch (there is 1)"
    for page, links in {
        f"/circles/{circle.id}": f"{games} the read-only link",
        f"/circles/{circle.id}/read-only": f"the circle’s link {games}",
        f"/games/{scene.game}/share/score": "the circle’s link this game’s link to watch the read-only link",
    }.items():
        said = phone.read(page)
        assert f"also opened: {links} Replace the link" in said
        assert ALL in said


def test_nobody_is_shut_out_until_the_new_key_has_arrived_and_then_everybody_is(app, scene, phone):
    page, neighbours = f"/circles/{scene.circle.id}", Scene(app)
    form = form_at(phone, page, ALL)
    form.send_and_lose_the_reply(ALL)
    assert ("is replaced" in phone.read(page), working(app, scene)) == (False, list(scene.keys))
    assert "every other phone is shut out" in text_of(form.send(ALL, follow_redirects=True))
    assert (working(app, scene), working(app, neighbours)) == ([], list(neighbours.keys))

    # Sent late, it leaves alone a link that has been handed out since.
    scene.keys = {"score": scene.circle.key_to("score", scene.game)}
    assert "every other phone is shut out" in text_of(form.send(ALL, follow_redirects=True))
    assert working(app, scene) == ["score"]


def test_a_stale_page_does_not_claim_to_have_shut_out_all(app, scene, phone):
    form = form_at(phone, f"/circles/{scene.circle.id}", ALL)
    form.send("Replace the link", follow_redirects=True)
    assert "the other links still work" in text_of(form.send(ALL, follow_redirects=True))
    assert working(app, scene) == ["score", "watch", "read"]


def test_a_promise_that_nobody_keeps_access_covers_a_link_made_meanwhile(app, circle, owner):
    page = f"/circles/{circle.id}"
    assert "no other phone keeps access" in owner.read(page)
    form, reader = form_at(owner, page, "Replace the link"), Visitor(app, circle.read_key())
    form.send(follow_redirects=True)
    assert reader.get(f"{page}/stats").status_code == 404
