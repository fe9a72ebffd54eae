"""Other sites may call the routes that take a key, and no others."""

import re

import pytest

from companion.web.app import OPERATIONS


@pytest.mark.parametrize(
    ("method", "path", "is_open"),
    [
        ("POST", "/api/v1/sync", True),
        ("GET", "/api/v1/games", True),
        ("POST", "/api/v1/circles", False),
        ("POST", "/api/v1/scopa/deal", False),
        ("GET", "/", False),
        ("POST", "/open", False),
    ],
)
def test_only_routes_that_take_a_key_are_open_to_other_sites(owner, method, path, is_open):
    origin = {"Origin": "https://phone.test"}
    asked = owner.client.options(path, headers=origin | {"Access-Control-Request-Method": method})
    sent = owner.client.open(path, method=method, headers=origin)
    for answer in (asked, sent):
        assert answer.headers.get("Access-Control-Allow-Origin") == ("*" if is_open else None)
        assert "Access-Control-Allow-Credentials" not in answer.headers
    assert (sent.status_code == 401) is is_open


def test_every_route_is_open_to_other_sites_exactly_if_it_refuses_a_request_without_a_key(app):
    client = app.test_client(use_cookies=False)
    for each in OPERATIONS:
        answer = client.open("/api/v1/" + re.sub("<.*?>", "1", each.path), method=each.method)
        assert ("Access-Control-Allow-Origin" in answer.headers) is (answer.status_code == 401), each.path


def test_the_cookie_of_a_browser_opens_no_route(owner):
    assert owner.get("/api/v1/export").status_code == 401
