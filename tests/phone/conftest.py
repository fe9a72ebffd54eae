import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.phone.build.site import build_site
from tests.support.browser import Phones
from tests.support.phone_site import PhoneCircle, file_host, launched_without_games


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once for all workers, unless COMPANION_PHONE_SITE names a build to test."""
    if given := os.environ.get("COMPANION_PHONE_SITE"):
        return Path(given)
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with closing(sqlite3.connect(shared / "site.lock", timeout=1800)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (shared / "site/build.json").exists():
            build_site(shared / "site")
    return shared / "site"


@pytest.fixture(scope="session")
def lasting_host(site, tmp_path_factory):
    with file_host(site, tmp_path_factory.mktemp("www")) as host:
        yield host


@pytest.fixture(scope="session")
def lasting_context(browser, lasting_host):
    """The browser of one phone, which keeps the app from test to test."""
    with Phones(browser, lasting_host.address) as phones:
        yield phones.open().context


@pytest.fixture
def host(lasting_host):
    lasting_host.reset()
    return lasting_host


@pytest.fixture
def phones(browser, host):
    """Opens phones that have never had the app. Each first launch takes seconds, so prefer `phone`."""
    with Phones(browser, host.address) as phones:
        yield phones


@pytest.fixture
def phone(lasting_context, host):
    """A phone with the app and no games, open on Home. The host is stopped."""
    with launched_without_games(lasting_context, host) as page:
        yield page


@pytest.fixture
def circle(phone):
    return PhoneCircle(phone)
