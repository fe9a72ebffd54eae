import pytest
from hypothesis import HealthCheck, settings

from companion.settings import Settings
from companion.web import create_app
from tests.support.browser import HOST, Phones, chromium, serving
from tests.support.clients import Circle, Visitor

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def database_url():
    """None is a SQLite file in the test's own folder."""


@pytest.fixture
def app(tmp_path, database_url):
    app = create_app(Settings(tmp_path / "data", database_url))
    app.testing = True
    yield app
    app.extensions["database"].close()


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
    return Visitor(app)


@pytest.fixture
def server(app):
    """The address of the app, served over plain HTTP under a name that is not localhost, as at a real table."""
    with serving(app) as port:
        yield f"http://{HOST}:{port}"


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_phone(browser, server):
    """Opens a phone-sized page: `new_phone(key, language="it", dark=True, size=SMALL, script=False)`."""
    with Phones(browser, server) as phones:
        yield phones.open


@pytest.fixture
def phone(new_phone, circle):
    return new_phone(circle.key)
