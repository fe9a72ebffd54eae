"""The options, marks and fixtures that tests in every folder share."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from companion.settings import Settings
from tests.support.apps import new_app
from tests.support.browser import (
    FLAGS,
    HOST,
    THRIFTY_FLAGS,
    Phones,
    chromium,
    installed_chromium,
    lightest_chromium,
    serving,
)
from tests.support.clients import Circle, Visitor
from tests.support.processes import running_postgres
from tests.support.valid_requests import Scene

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# For a hunt: pytest --hypothesis-profile=long
settings.register_profile("long", settings.default, derandomize=False, max_examples=3000)


def pytest_addoption(parser):
    parser.addoption("--hosting", action="store_true", help="run the tests that store anything on PostgreSQL instead")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: given to every test that uses the `browser` fixture")
    # At Python's usual 700, looking for garbage takes a third of the time spent on imports and on building apps.
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)  # Before `-m` reads the marks.
def pytest_collection_modifyitems(config, items):
    """Mark the tests that use a browser, and choose between the tests for SQLite and those for `--hosting`."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")

    def is_wanted(item):
        if not config.getoption("hosting"):
            return "postgres" not in item.fixturenames
        stores = "database_url" in item.fixturenames and not item.get_closest_marker("sqlite")
        return "postgres" in item.fixturenames or (stores and "browser" not in item.fixturenames)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def pytest_collection_finish():
    # The modules and the tests last until the end, so there is no garbage to find among them.
    gc.freeze()


def pytest_runtest_logfinish():
    # A test's app is a web of cycles. Freed now it costs little, and left to grow old it makes a pause of seconds.
    gc.collect(generation=1)


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server on loopback. A test that asks for this fixture runs only with `--hosting`."""
    with running_postgres() as server:
        yield server


@pytest.fixture
def database_url(request):
    """The address of a new PostgreSQL database with `--hosting`. Otherwise None, which stands for SQLite."""
    if not request.config.getoption("hosting"):
        return None
    # A test that starts servers of its own gets no tables, so that the servers race to make them.
    return request.getfixturevalue("postgres").new_database(migrated="app" in request.fixturenames)


@pytest.fixture
def app(request, tmp_path, database_url):
    """A new app with an empty database. Other settings come from a mark: `@pytest.mark.settings(proxies=1)`."""
    mark = request.node.get_closest_marker("settings")
    app = new_app(Settings(tmp_path / "data", database_url, **(mark.kwargs if mark else {})))
    yield app
    app.extensions["database"].close()
    # SQLAlchemy's mappers keep hundreds of old engines alive, and each would keep all its compiled statements.
    app.extensions["database"].engine.clear_compiled_cache()


@pytest.fixture
def database(app):
    return app.extensions["database"]


@pytest.fixture
def circle(app):
    return Circle(app)


@pytest.fixture
def owner(app, circle):
    """A phone without a browser that holds the circle's link."""
    return Visitor(app, circle.key)


@pytest.fixture
def stranger(app):
    """A phone without a browser that holds no link."""
    return Visitor(app)


@pytest.fixture
def scene(app):
    """A circle in which every route has a valid request."""
    return Scene(app)


@pytest.fixture
def server(app):
    """The address of the app, served over plain HTTP under a name that is not localhost, as at a real table."""
    with serving(app) as port:
        yield f"http://{HOST}:{port}"


@pytest.fixture(scope="session")
def browser():
    with chromium(lightest_chromium(), THRIFTY_FLAGS) as browser:
        yield browser


@pytest.fixture
def whole_browser(browser):
    """Chromium with all its parts. The headless shell cannot install an app, and gives no wake lock."""
    program = installed_chromium()
    # Without a channel, Playwright's own download is its headless shell.
    channel = None if program else "chromium"
    with browser.browser_type.launch(executable_path=program, channel=channel, args=FLAGS) as whole:
        yield whole


@pytest.fixture
def new_phone(browser, server):
    """A function that opens a page: `new_phone(key, language="it", dark=True, size=SMALL, script=False)`."""
    with Phones(browser, server) as phones:
        yield phones.open


@pytest.fixture
def phone(new_phone, circle):
    """A page in Chromium that holds the circle's link."""
    return new_phone(circle.key)
