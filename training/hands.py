"""Draws hands of Scala 40 in other artists' packs, to measure on: python -m training.hands FOLDER [--seed N]

FOLDER is that of `python -m training`, and the photos go to FOLDER/hands. The packs are those of GNOME's Aisleriot,
and no training scene is drawn from them. Every hand has two equal cards side by side, and a joker if the pack's joker
has a corner index. Half of the hands have four indices, for which each index is copied to the corner beside it.
"""

import argparse
import gzip
import io
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from resvg_py import svg_to_bytes

from training import artwork, layouts
from training.drawing import Dice, Image, resized
from training.packs import HEIGHT, JOKER, Face, Index
from training.shots import Album, every_card_shows, in_any_light, shot
from training.tables import table

PACKS = "anglo anglo_modern anglo_poker atlasnye bellot dondorf gnomangelo neoclassical paris plastic tigullio"
#: This pack has four indices as it comes, and none on its joker.
DONDORF = "dondorf"
HANDS_OF_EACH = 20
#: The rows of a pack's sheet hold clubs, diamonds, hearts and spades, and then the jokers.
_ROWS = (1, 2, 3, 0)


def read_pack(file: Path) -> dict[tuple[int, int], Image]:
    """Return each card's picture by its rank and suit."""
    svg = gzip.decompress(file.read_bytes()).decode()
    drawn = Pillow.open(io.BytesIO(bytes(svg_to_bytes(svg_string=svg, height=5 * HEIGHT, dpi=96)))).convert("RGBA")
    sheet = np.asarray(Pillow.alpha_composite(Pillow.new("RGBA", drawn.size, "white"), drawn).convert("RGB"))
    width = sheet.shape[1] / 13
    places = {(rank, suit): (rank, row) for rank in range(JOKER) for suit, row in enumerate(_ROWS)}
    # The edge that is left out is the outline that cards have on a screen.
    return {
        card: resized(
            sheet[y * HEIGHT + 7 : (y + 1) * HEIGHT - 7, int(x * width) + 7 : int((x + 1) * width) - 7], width, HEIGHT
        )
        for card, (x, y) in (places | {(JOKER, 0): (0, 4), (JOKER, 1): (1, 4)}).items()
    }


def index_box(pictures: dict[tuple[int, int], Image]) -> tuple[int, int, int, int]:
    """Find the left, top, width and height of an index from the red in the ace of hearts' corner."""
    corner = pictures[0, 1][: HEIGHT // 3, : pictures[0, 1].shape[1] // 4].astype(int)
    x, y, width, height = cv2.boundingRect((corner[..., 0] - corner[..., 1] > 110).astype("u1"))
    return x, y, width, height


def face(picture: Image, card: tuple[int, int], box: tuple[int, int, int, int], doubled: bool) -> Face:
    x, y, width, height = box
    picture, left, right = picture.copy(), max(x - 4, 1), x + width + 4
    # A joker's word is not as large as an index, so it stays as it is.
    for half in (picture, picture[::-1, ::-1]) * (doubled and card[0] != JOKER):
        half[y - 2 : y + height + 3, -right:-left] = half[y - 2 : y + height + 3, left:right]
    middle = x + width / 2
    boxes = tuple((middle, y + height * share, width * 1.15, height / 2) for share in (0.25, 0.75))
    return Face(picture, 18, (Index(middle, y + height / 4, -height / 2, boxes),), *card)


def hand(dice: Dice, jokers: int) -> list[tuple[int, int]]:
    count = int(dice.integers(3, 13)) - jokers
    cards = [(int(n % 13), int(n // 13)) for n in dice.choice(52, max(count, 1), replace=False)]
    for _ in range(jokers):
        cards.insert(int(dice.integers(len(cards) + 1)), (JOKER, int(dice.integers(2))))
    twin = int(dice.choice([n for n, (rank, _) in enumerate(cards) if rank != JOKER]))
    return cards[: twin + 1] + cards[twin:]


def laid(dice: Dice, count: int, width: int, strip: float) -> list[Image]:
    kind = dice.random()
    if kind < 0.5:
        return layouts.fan(dice, count, width, strip * dice.uniform(1.2, 2), unevenness=0.1)
    if kind < 0.85:
        return layouts.row(dice, count, width, (dice.uniform(strip * 1.2, width * 0.8), dice.normal(0, 8)))
    return layouts.grid(dice, count, width)


def main(folder: Path, seed: int) -> None:
    art, dice, album = artwork.load(folder / "artwork.npz"), np.random.default_rng(seed), Album(folder / "hands")
    share = artwork.unpack(["gnome-cards-data"], folder / "gnome")
    for pack in PACKS.split():
        pictures = read_pack(share / "aisleriot" / "cards" / f"{pack}.svgz")
        box, made = index_box(pictures), 0
        while made < HANDS_OF_EACH:
            doubled, cards = made % 2 == 1 and pack != DONDORF, hand(dice, int(dice.integers(1, 3)) * (pack != DONDORF))
            faces = [face(pictures[card], card, box, doubled) for card in cards]
            places = laid(dice, len(faces), faces[0].image.shape[1], box[0] + box[2])
            if len(places) == len(faces):
                cloth = resized(table(art, dice, 800)[:600], 1600, 1200)
                scene = shot(dice, cloth, faces, places, dice.uniform(0, 0.3), dice.normal(0, 0.4))
                if every_card_shows(scene, len(faces)):
                    group = "four indices" if doubled or pack == DONDORF else "two indices"
                    album.add(
                        f"{pack}-{made:02}.jpg", in_any_light(scene.image, int(dice.integers(2**31))), group, faces
                    )
                    made += 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.hands", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    main(options.folder.resolve(), options.seed)
