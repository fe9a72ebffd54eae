"""A phone's links fit in nginx's buffer for headers, and none is lost on the way."""

import pytest

from companion.store.circles.links import Role, link_for
from companion.web.shared.keyring import MOST_KEYS
from tests.support.clients import Visitor

NGINX_BUFFER = 4096
#: The status line, and what waitress and HTTPS add.
ADDED_LATER = 250


def game_keys(circle, count, length=27):
    with circle.database.writing() as session:
        for number in range(count):
            link_for(session, circle.id, Role.WATCH, f"series{number}")
        session.flush()
        keys = [f"{number:0{length}}" for number in range(count)]
        for number, key in enumerate(keys):
            session.connection().exec_driver_sql(f"UPDATE links SET key = '{key}' WHERE series_id = 'series{number}'")
    return keys


def held(phone):
    cookies = [phone.client.get_cookie(f"companion_{name}") for name in ("more_keys", "keys")]
    return list(dict.fromkeys(key for each in cookies if each for key in each.value.split(".") if key))


def fits(answer):
    return answer.status_code < 400 and len(str(answer.headers)) + ADDED_LATER < NGINX_BUFFER


def test_a_full_cookie_of_the_first_release_keeps_every_link_in_its_order(app, circle):
    keys = [circle.key, *game_keys(circle, MOST_KEYS - 1)]
    phone = Visitor(app, *keys)
    for _ in range(4):
        assert fits(phone.get("/"))
        assert held(phone) == keys


@pytest.mark.parametrize(("length", "home_every"), [(27, 1), (40, 7), (40, 1000)])
def test_past_the_limit_old_game_links_go_and_the_circle_stays(app, circle, length, home_every):
    keys, phone = game_keys(circle, MOST_KEYS + 10, length), Visitor(app, circle.key)
    for count, key in enumerate(keys, start=1):
        assert fits(phone.post("/open", {"key": key}))
        assert count % home_every or fits(phone.get("/"))
        assert held(phone)[0] == key
        assert len(held(phone)) >= min(count + 1, MOST_KEYS - 1)
    assert circle.key in held(phone)
    assert set(keys[-50:]) <= set(held(phone))
    assert len(held(phone)) < len(keys)
