"""What the shipped networks make of the drawn scenes, in a real browser. `training/samples.py` draws them."""

import json

import pytest

from companion.camera.melds import melds_in
from tests.camera.doubles import SCENES
from tests.support.card_reader import OPEN, addresses, hand_over, sighting_in


@pytest.fixture
def look_at(phone, app):
    phone.goto("/")
    phone.evaluate(OPEN, addresses(app))

    def sighting(name):
        hand_over(phone, SCENES / name)
        return sighting_in(phone)

    return sighting


def test_every_scene_is_read_exactly(look_at):
    labels = json.loads((SCENES / "labels.json").read_bytes())
    read = {name: sorted(str(seen.card) for seen in look_at(name).cards) for name in labels}
    assert read == {name: sorted(label["cards"]) for name, label in labels.items()}


def test_the_melds_of_a_table_are_told_apart_and_kept_in_order(look_at):
    melds = [" ".join(str(seen.card) for seen in meld) for meld in melds_in(look_at("melds.jpg").cards)]
    assert melds == ["4h 5h 6h 7h", "Qs Qd Qc", "9c JK Jc"]


def test_darkness_and_a_half_hidden_corner_are_noticed_only_where_they_are(look_at):
    sightings = [look_at(name) for name in ("hand7.jpg", "dark.jpg", "hidden.jpg")]
    assert [(each.too_dark, len(each.half_hidden)) for each in sightings] == [(False, 0), (True, 0), (False, 1)]
