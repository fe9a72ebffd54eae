"""The card reader in the phone build: no part of the first download, and kept from its first use."""

import json
import re

from companion.phone.build import contents
from companion.phone.build.packs import read_files, write_files
from companion.phone.build.site import write_reader
from companion.web.shared import reader_files
from tests.support.card_reader import BUDGET, KEPT, OPEN, READ, addresses, urls_in
from tests.support.phone_site import FOLDER, fetch, in_folder, release, update


def fetched(host):
    return sorted(path for path in host.asked if reader_files.FOLDER in path)


def test_the_reader_lies_beside_the_build_within_its_budget_and_the_app_only_lists_it(site):
    assert 0 < sum(file.stat().st_size for file in (site / reader_files.FOLDER).iterdir()) <= BUDGET
    assert [name for name in contents.app() if "litert" in name or name.endswith(".tflite")] == []


def test_a_new_site_drops_the_reader_of_the_one_before(tmp_path):
    write_files(tmp_path, {f"{reader_files.FOLDER}/finder-earlier.bin": b"?"})
    write_reader(tmp_path)
    assert read_files(tmp_path) == reader_files.packed_files()


def test_the_phones_python_names_the_same_files_as_a_server_does(app, phone):
    _status, screen = fetch(phone, "referee/camera?game=scala40")
    assert json.loads(re.search(r"data-reader='(.*?)'", screen)[1]) == addresses(app, FOLDER)[1]


def test_it_is_fetched_at_first_use_then_works_offline_and_outlasts_an_update(app, phones, host):
    phone = in_folder(phones.open(), host.address)
    _script, files = found = addresses(app, FOLDER)
    phone.goto("/")
    assert fetched(host) == []
    host.stop()
    phone.evaluate(OPEN, found)
    assert phone.evaluate(READ) == "offline"

    host.start()
    phone.evaluate(OPEN, found)
    assert phone.evaluate(READ) == 64
    assert fetched(host) == phone.evaluate(KEPT, files["cache"]) == urls_in(files)

    release(host, phone_js=b"\n// A later release.")
    update(phone)
    host.stop()
    phone.evaluate(OPEN, found)
    assert phone.evaluate(READ) == 64
    assert fetched(host) == urls_in(files)


def test_the_phone_gives_the_readers_worker_and_the_camera_the_same_rights_as_a_server_does(app, phone):
    served = app.test_client()
    policy = "async (url) => (await fetch(url)).headers.get('Content-Security-Policy')"
    in_the_phone = phone.evaluate(policy, addresses(app, FOLDER)[1]["worker"])
    assert in_the_phone == served.get(addresses(app)[1]["worker"]).headers["Content-Security-Policy"]
    assert phone.reload().headers["permissions-policy"] == served.get("/").headers["Permissions-Policy"]
