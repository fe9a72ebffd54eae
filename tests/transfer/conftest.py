import pytest

from tests.transfer.pockets import Phone


@pytest.fixture
def new_pocket(app, tmp_path):
    made = []

    def make():
        made.append(Phone(tmp_path / f"phone-{len(made)}", app))
        return made[-1]

    yield make
    for each in made:
        each.app.extensions["database"].close()


@pytest.fixture
def pocket(new_pocket, circle):
    """A phone that is tied to `circle`. Each had one game, and now has both."""
    circle.start("scopa", "Anna", "Bruno")
    pocket = new_pocket()
    pocket.game = pocket.circle.start("scala40", "Anna", "Carla")
    pocket.tie(circle.key, "Join the two circles")
    pocket.sync()
    return pocket
