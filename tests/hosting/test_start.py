"""The app without its server, what a start loads, and what is left for later."""

import gzip
import json
import subprocess
import sys

import pytest

from companion.settings import ROOT, Settings
from companion.web import create_app
from companion.web.shared.assets import asset_url, assets

pytestmark = pytest.mark.sqlite

ALONE = """
from companion.settings import Settings
from companion.web.app import build_app
client = build_app(Settings.from_environment(sys.argv[1], {}), "secret").test_client()
for path in ("/", "/rules", "/referee"):
    page = client.get(path, headers={"Accept-Encoding": "gzip"}, follow_redirects=True)
    assert page.status_code == 200 and "</html>" in page.text, path
    assert "Content-Security-Policy" not in page.headers
assert client.post("/api/v1/circles").status_code == 201
"""
HOSTED = """
from companion.settings import Settings
from companion.web import create_app
assert create_app(Settings.from_environment(sys.argv[1], {})).test_client().get("/").status_code == 200
"""


def loaded_by(program, folder):
    program = f"import json, sys\n{program}\nprint(json.dumps(list(sys.modules)))"
    return set(json.loads(subprocess.check_output([sys.executable, "-c", program, folder], cwd=ROOT)))


def test_the_app_alone_serves_pages_with_nothing_of_hosting(tmp_path):
    assert not loaded_by(ALONE, tmp_path) & {"companion.hosting", "throttled", "waitress"}
    assert all(file.name.startswith("companion.db") for file in tmp_path.iterdir())


def test_a_first_page_on_an_existing_database_loads_no_heavy_library(tmp_path):
    assert "alembic" in loaded_by(HOSTED, tmp_path)
    assert not loaded_by(HOSTED, tmp_path) & {"alembic", "networkx", "openpyxl"}


def test_pages_and_assets_are_compressed_only_for_those_who_accept_it(app):
    client = app.test_client()
    for path in ("/api/v1/openapi.json", *map(asset_url, assets())):
        plain, packed = client.get(path), client.get(path, headers={"Accept-Encoding": "gzip"})
        assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
        assert gzip.decompress(packed.data) == plain.data
        assert "Accept-Encoding" in packed.vary


def test_the_description_of_the_api_explains_its_fields(app):
    schemas = app.test_client().get("/api/v1/openapi.json").json["components"]["schemas"]
    assert schemas["NewRound"]["properties"]["token"]["description"].startswith("The client's own.")
    assert schemas["ScopaFacts"]["properties"]["piles"]["description"].startswith("Each side's cards.")


def test_settings_give_the_secret_that_the_app_signs_with(tmp_path):
    app = create_app(Settings(tmp_path))
    app.extensions["database"].close()
    assert Settings(tmp_path).secret() == app.secret_key
    assert Settings(tmp_path, secret_key="chosen").secret() == "chosen"
