"""The bundles of scripts and styles, and their addresses."""

import re

import pytest

from companion.web.shared.assets import asset_url, assets


def nests_template_literals(script):
    """Whether a backtick comes before the end of a `${...}`."""
    return any(text.count(b"{") > text.count(b"}") for text in re.findall(rb"\$\{[^`]*", script))


@pytest.mark.parametrize("script", [b"say(`${a ? `one  more` : b}`)", b"say(`${a({}) + `one  more`}`)"])
def test_a_template_literal_inside_another_is_noticed(script):
    assert nests_template_literals(script)


def test_no_script_has_a_template_literal_inside_another_whose_spaces_rjsmin_would_drop():
    scripts = [script for name in ("app.js", "camera.js", "camera-worker.js") for script in assets()[name].sources]
    assert [script[:80] for script in scripts if nests_template_literals(script)] == []


def test_a_script_loses_its_comments_and_keeps_its_texts():
    script = b"// Why.\nsay( `${ a }  and  ${b({})}` );"
    assert assets()["app.js"].join([script]) == b";say(`${ a }  and  ${b({})}`);\n"


def test_an_asset_is_cached_for_good_and_found_only_at_the_address_of_its_content(app):
    client = app.test_client()
    assert client.get(asset_url("app.js")).cache_control.immutable
    assert client.get("/assets/0123456789/app.js").status_code == 404
