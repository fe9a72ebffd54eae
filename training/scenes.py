"""Puts cards on a table under a camera, and keeps track of how much of each corner shows."""

from dataclasses import dataclass

import cv2
import numpy as np

from training import layouts
from training.artwork import Artwork
from training.drawing import Dice, Image, any_colour, moved, one_of, resized, stick
from training.packs import HEIGHT, JOKER, Face, Pack
from training.tables import table

#: The side of a training scene, and the least and greatest height of a rank in one, in pixels.
SIDE, SMALLEST, LARGEST = 448, 5.5, 52
_PROBES = np.array([(x, y) for x in np.linspace(-0.42, 0.42, 5) for y in np.linspace(-0.42, 0.42, 5)])


@dataclass(frozen=True)
class Corner:
    """The truth about one index. Points and directions are complex numbers, in the scene's pixels."""

    card: int
    face: Face
    at: complex
    up: complex
    across: complex
    down: complex
    #: The shares of the rank and of the suit that show.
    rank_shown: float
    suit_shown: float


class Scene:
    def __init__(self, image: Image, dice: Dice) -> None:
        self.image, self.dice = image, dice
        #: For each pixel, the number of the card that shows there, or -1.
        self.owner = np.full(image.shape[:2], -1, np.int8)
        self.cards: list[tuple[Face, Image]] = []
        self.shade, self.fall = dice.uniform(0.03, 0.6), dice.normal(0, 1.2, 2)

    def lay(self, face: Face, to_scene: Image) -> None:
        """Lay a card on top of all that is there, with its shadow."""
        dice, (height, width) = self.dice, face.image.shape[:2]
        flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], "f4")
        # No card lies quite flat.
        to_scene = to_scene @ cv2.getPerspectiveTransform(
            flat, flat + dice.normal(0, 9 * dice.random() ** 2, (4, 2)).astype("f4")
        )
        box = to_scene @ np.c_[flat, np.ones(4)].T
        if box[2].min() < 0.45:
            return
        box, limits = box[:2] / box[2], self.image.shape[1::-1]
        (x0, y0), (x1, y1) = (np.clip(edge, 0, limits).astype(int) for edge in (box.min(1) - 6, box.max(1) + 6))
        if x1 - x0 < 4 or y1 - y0 < 4:
            return
        scale = np.sqrt(cv2.contourArea(box.T.astype("f4")) / (width * height))
        level = int(np.clip(0.3 - np.log2(scale + 1e-6), 0, 3))
        k = 2**level
        from_level = np.array([[k, 0, (k - 1) / 2], [0, k, (k - 1) / 2], [0, 0, 1]])
        drawn = cv2.warpPerspective(face.levels[level], moved(-x0, -y0) @ to_scene @ from_level, (x1 - x0, y1 - y0))
        colours, alpha = cv2.cvtColor(drawn, cv2.COLOR_RGBA2RGB), cv2.extractChannel(drawn, 3)
        shadow = cv2.blur(
            cv2.warpAffine(alpha, moved(*self.fall)[:2], alpha.shape[::-1]), (int(dice.uniform(2, 8)),) * 2
        )
        lit = cv2.cvtColor(cv2.convertScaleAbs(shadow, alpha=-self.shade, beta=255), cv2.COLOR_GRAY2RGB)
        under, weight = cv2.multiply(self.image[y0:y1, x0:x1], lit, scale=1 / 255), alpha * np.float32(1 / 255)
        colours = cv2.convertScaleAbs(colours, alpha=1 - self.shade * dice.uniform(0, 0.25))
        self.image[y0:y1, x0:x1] = cv2.blendLinear(colours, under, weight, 1 - weight)
        np.putmask(self.owner[y0:y1, x0:x1], alpha > 128, len(self.cards))
        self.cards.append((face, to_scene))

    def hide_some(self, art: Artwork, thickness: int) -> None:
        """Put a finger, a sheet of paper or some other thing on top."""
        dice, u, kind = self.dice, self.dice.uniform, self.dice.random()
        start, cover = u(0, len(self.image), 2), np.zeros_like(self.image)
        if kind < 0.6:
            ends = start.astype(int).tolist(), (start + dice.normal(0, thickness * 2, 2)).astype(int).tolist()
            skin = np.array([230, u(160, 190), u(130, 170)]) * u(0.35, 1.05)
            for image, colour in ((self.image, skin.tolist()), (cover, (255,))):
                cv2.line(image, *ends, colour, thickness, cv2.LINE_AA)
        elif kind < 0.8:
            sheet = cv2.boxPoints((start.tolist(), (thickness * u(1, 6, 2)).tolist(), u(0, 90))).astype("i4")
            for image, colour in ((self.image, any_colour(dice).tolist()), (cover, (255,))):
                cv2.fillPoly(image, [sheet], colour, cv2.LINE_AA)
        else:
            clip, size = one_of(dice, art.clips), thickness * u(1, 4)
            stick(self.image, clip, start[0], start[1], size, size)
            stick(cover, clip[..., [3, 3, 3, 3]], start[0], start[1], size, size)
        self.owner[cover[..., 0] > 128] = -1

    def cut_off(self, side: int, depth: int) -> None:
        """Make one side grey, as it is when a picture does not fill the finder's frame."""
        np.rot90(self.image, side)[:depth], np.rot90(self.owner, side)[:depth] = 128, -1

    def corners(self) -> list[Corner]:
        found = []
        for number, (face, to_scene) in enumerate(self.cards):
            height, width = face.image.shape[:2]
            for index in face.indices:
                x, y = index.x, index.y
                marks = [(x, y), (x, y + index.up), (width - x, y), (x, height - y)]
                probes = [box[:2] + _PROBES * box[2:] for box in (index.boxes[0], index.boxes[-1])]
                points = cv2.perspectiveTransform(np.vstack([marks, *probes])[None], to_scene)[0]
                at, up, across, down = (complex(*point) for point in points[:4])
                rank, suit = self._shows(number, points[4:]).reshape(2, -1).mean(1)
                found.append(Corner(number, face, at, up - at, across - at, down - at, rank, suit))
        return found

    def middle_shows(self, corner: Corner) -> bool:
        middle = corner.at + (corner.across + corner.down) / 2
        return bool(self._shows(corner.card, np.array([(middle.real, middle.imag)]))[0])

    def _shows(self, card: int, points: Image) -> Image:
        x, y = points.round().astype(int).T
        height, width = self.image.shape[:2]
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        return np.asarray(inside & (self.owner[y % height, x % width] == card))


def view(dice: Dice, size: tuple[int, int], scale: float, tilt: float, turn: float) -> Image:
    """The matrix from the table to a camera that looks at its middle. A `tilt` of 0 is straight down."""
    lean = np.array([[1, 0, 0], [0, 1 - tilt, 0], [0, tilt * dice.uniform(0, 1.2) / max(size), 1]])
    towards = dice.uniform(0, 2 * np.pi)
    camera = moved(size[0] / 2, size[1] / 2, towards) @ lean @ moved(0, 0, turn - towards)
    return np.asarray(camera @ np.diag([scale, scale, 1]))


def training_scenes(art: Artwork, dice: Dice, count: int) -> list[Scene]:
    """Invent a pack, and draw `count` scenes of it."""
    pack = Pack(art, dice)
    # Jokers differ far more than other cards do, so a pack has four kinds.
    ranks = [*range(JOKER), *[JOKER] * 4]
    faces, back = [pack.face(int(rank), int(dice.integers(4))) for rank in ranks], pack.back()
    return [_training_scene(art, dice, pack, faces, back) for _ in range(count)]


def _training_scene(art: Artwork, dice: Dice, pack: Pack, faces: list[Face], back: Face) -> Scene:
    u = dice.uniform
    scale = SMALLEST * (LARGEST / SMALLEST) ** dice.beta(1.3, 1.7) / pack.size
    tilt = u(0, 0.6) if u() < 0.6 else 0
    camera = view(dice, (SIDE, SIDE), scale / np.sqrt(1 - tilt), tilt, u(0, 2 * np.pi))
    scene, backs = Scene(table(art, dice, SIDE), dice), u(0, 0.5) * (u() < 0.2)
    # Equal cards that lie together are what the judge has to learn, so some scenes have little else.
    chosen = [one_of(dice, faces) for _ in range(dice.integers(1, 4))] if u() < 0.25 else faces
    strip, head = pack.x + pack.size * 0.45, pack.y + pack.size * (0.55 + pack.gap + pack.suit_height)
    face = one_of(dice, chosen)
    for place in layouts.anyhow(dice, pack.width, strip, head, SIDE / scale) * (u() > 0.04):
        face = face if u() < 0.12 else one_of(dice, chosen)
        upside_down = moved(pack.width, HEIGHT, np.pi) if u() < 0.5 else np.eye(3)
        scene.lay(back if u() < backs else face, camera @ place @ upside_down)
    for _ in range(dice.integers(1, 4) * (u() < 0.3)):
        scene.hide_some(art, int(HEIGHT * scale * u(0.12, 0.25)) + 1)
    if u() < 0.12:
        scene.cut_off(int(dice.integers(4)), int(u(8, SIDE / 4)))
    if u() < 0.15:
        # A small picture that was enlarged, which leaves a rank at least 8 pixels of its own.
        shrunk = SIDE * min(max(u(0.35, 0.8), 8 / (scale * pack.size)), 1)
        scene.image = resized(resized(scene.image, shrunk, shrunk), SIDE, SIDE)
    if u() < 0.6:
        jpeg = cv2.imencode(".jpg", scene.image, [cv2.IMWRITE_JPEG_QUALITY, int(u(35, 95))])[1]
        scene.image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return scene
