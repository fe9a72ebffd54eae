"""Draws the pictures in `tests/camera/scenes/`: python -m training.samples FOLDER, as for `python -m training`."""

import sys
from pathlib import Path

import numpy as np

from training import artwork, layouts
from training.drawing import Image, moved, plain
from training.packs import HEIGHT, JOKER, RANKS, Face, Pack
from training.shots import SUITS, Album, shot

#: The seed of an invented pack that has four indices, engraved ranks and English courts.
SEED = 38


def main(folder: Path) -> None:
    dice, album = np.random.default_rng(SEED), Album(Path(__file__).parents[1] / "tests" / "camera" / "scenes")
    pack = Pack(artwork.load(folder / "artwork.npz"), dice)
    drawn = {rank + suit: pack.face(r, s) for r, rank in enumerate(RANKS[:JOKER]) for s, suit in enumerate(SUITS)}
    drawn["JK"] = pack.face(JOKER, 0)
    strip = pack.x + pack.size * 0.5

    def add(file: str, cards: str, places: list[Image], light: float = 0.95, hidden: str = "") -> None:
        faces: list[Face] = [drawn[card] if card in drawn else pack.back() for card in cards.split()]
        scene = shot(dice, plain(1280, 960, np.array([40, 105, 70])), faces, places, tilt=0.08, turn=0.04)
        shown = [face for face in faces if face.indices and face is not drawn.get(hidden)]
        album.add(file, (scene.image * light).astype("u1"), "drawn", shown)

    def row(count: int, x: float = 0, y: float = 0) -> list[Image]:
        return [moved(x, y) @ place for place in layouts.row(dice, count, pack.width, (strip * 1.7, 0), 0.5)]

    seven = "2c 3h 4d 5s 9h Kh As"
    add("hand13.jpg", "Ah 3h 4h 7s 7s 8s 10d Jd Qc Kc 2d 6c JK", layouts.fan(dice, 13, pack.width, strip * 1.5, 0.05))
    add("hand7.jpg", seven, layouts.fan(dice, 7, pack.width, strip * 1.7, 0.05))
    add("pile.jpg", "Ad 2d 4d 7d Kd 3h 6h 7h Qh 5s 7s Js Ac 6c Kc", row(8) + row(7, y=HEIGHT * 1.2))
    add("melds.jpg", "4h 5h 6h 7h Qs Qd Qc 9c JK Jc", row(4) + row(3, 950, 90) + row(3, 380, HEIGHT * 1.5))
    add("empty.jpg", "back back back", row(3))
    add("dark.jpg", seven, layouts.fan(dice, 7, pack.width, strip * 1.7, 0.05), light=0.1)
    add(
        "hidden.jpg",
        "Kd 8s 5h Jc",
        [moved(x, 0) for x in (0, strip * 2, strip * 2 + pack.x * 0.97, strip * 5)],
        hidden="8s",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
