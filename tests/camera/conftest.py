import pytest


@pytest.fixture
def game(circle):
    return circle.start("scala40", "Anna", "Bruno", "Carla", limit=201)
