"""What the server sends of the card reader, and with which headers."""

import gzip
import subprocess
import sys

from companion.settings import ROOT
from companion.web.shared.assets import STATIC, asset_url
from tests.support.card_reader import BUDGET, addresses

NOTES_FILES_OPENED = """
import sys
from pathlib import Path

from companion.settings import Settings
from companion.web import create_app

sys.addaudithook(lambda event, arguments: event == "open" and print(arguments[0]))
assert create_app(Settings(Path(sys.argv[1]))).test_client().get("/").status_code == 200
"""


def test_the_runtime_and_the_nets_are_within_their_budget_and_of_the_sizes_that_progress_counts_on(app):
    _script, files = addresses(app)
    client = app.test_client()
    sent = {name: client.get(part["url"]).data for name, part in files["parts"].items()}
    assert {name: len(body) for name, body in sent.items()} == {
        name: part["size"] for name, part in files["parts"].items()
    }
    assert sum(map(len, sent.values())) + len(client.get(files["worker"]).data) <= BUDGET
    assert gzip.decompress(sent["finder"]) == (STATIC / "camera/finder.tflite").read_bytes()


def test_a_file_is_found_only_at_the_address_of_its_content(app):
    assert app.test_client().get("/parts/reader/wasm-0123456789abcdef.bin").status_code == 404


def test_a_first_page_reads_none_of_the_large_files(tmp_path):
    opened = subprocess.check_output([sys.executable, "-c", NOTES_FILES_OPENED, tmp_path], cwd=ROOT, text=True)
    assert "htmx.min.js" in opened
    assert "litert" not in opened
    assert ".tflite" not in opened


def test_the_service_worker_fetches_nothing_of_the_camera_ahead(app):
    worker = app.test_client().get("/worker.js").text
    assert asset_url("app.js") in worker
    assert "camera" not in worker
    assert "parts/reader" not in worker


def test_only_the_readers_worker_may_run_webassembly_and_only_our_pages_may_use_the_camera(app):
    client = app.test_client()
    paths = ("/", asset_url("camera.js"), "/assets/0123456789/camera-worker.js", asset_url("camera-worker.js"))
    policies = [client.get(path).headers["Content-Security-Policy"] for path in paths]
    assert ["wasm-unsafe-eval" in policy for policy in policies] == [False, False, False, True]
    assert "camera=(self)," in client.get("/").headers["Permissions-Policy"]
