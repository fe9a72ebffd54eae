"""Takes a whole photo of drawn cards, as a player would with a phone."""

import json
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch

from training.drawing import Dice, Image
from training.light import photographed
from training.packs import JOKER, RANKS, Face
from training.scenes import Scene, view

SUITS = "dhsc"


def name(face: Face) -> str:
    return RANKS[face.rank] + ("" if face.rank == JOKER else SUITS[face.suit])


def shot(dice: Dice, table: Image, faces: Sequence[Face], places: Sequence[Image], tilt: float, turn: float) -> Scene:
    """Lay the cards on `table` so that they fill most of it."""
    (height, width), (tall, wide) = table.shape[:2], faces[0].image.shape[:2]
    box = np.array([[0, wide, wide, 0], [0, 0, tall, tall], [1, 1, 1, 1]])
    points = np.hstack([(place @ box)[:2] for place in places]).T
    middle = (points.min(0) + points.max(0)) / 2
    spread = (points - middle) @ (1, 1j) * np.exp(1j * turn)
    scale = min(width / np.abs(spread.real).max(), height / np.abs(spread.imag).max()) / 2 * dice.uniform(0.7, 0.9)
    camera = view(dice, (width, height), scale, tilt, turn) @ np.array(
        [[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]]
    )
    scene = Scene(table, dice)
    for face, place in zip(faces, places, strict=True):
        scene.lay(face, camera @ place)
    return scene


def every_card_shows(scene: Scene, count: int) -> bool:
    """Whether each of `count` cards has a corner that a person could read."""
    return len({corner.card for corner in scene.corners() if min(corner.rank_shown, corner.suit_shown) > 0.95}) == count


def in_any_light(image: Image, seed: int) -> Image:
    torch.manual_seed(seed)
    lit = photographed(torch.from_numpy(image).permute(2, 0, 1)[None] / 255)
    return (lit[0].permute(1, 2, 0) * 255).byte().numpy()


class Album:
    """A folder of photos with their labels, as `benchmarks.camera` reads it."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.lines: list[str] = []

    def add(self, file: str, image: Image, group: str, faces: Sequence[Face]) -> None:
        cv2.imwrite(str(self.folder / file), image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 75])
        label = {"group": group, "cards": [name(face) for face in faces], "ranks_only": False}
        self.lines.append(f'  "{file}": {json.dumps(label)}')
        (self.folder / "labels.json").write_text("{\n" + ",\n".join(self.lines) + "\n}\n")
