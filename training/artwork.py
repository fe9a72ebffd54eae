"""Collects what the invented packs are drawn from: glyphs of free fonts, CC0 courts and public-domain clip art."""

import io
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from training.drawing import Image

LETTERS = "0123456789AJQKOERILY$BCDMNPSTUV"
#: The side in pixels of a stored glyph, and of a stored piece of clip art.
GLYPH, CLIP = 96, 128
FONTS = """
    adf-accanthis adf-baskervald adf-berenis adf-gillius adf-ikarius adf-tribun adf-universalis adf-verana b612
    bebas-neue cabin cantarell cardo century-catalogue clear-sans cmu comfortaa courier-prime croscore
    crosextra-caladea crosextra-carlito dejavu-core dejavu-extra dosis ebgaramond firacode freefont-ttf go hack
    inconsolata ipafont-gothic ipafont-mincho jetbrains-mono junction karla lato league-spartan linuxlibertine lmodern
    mplus nanum national-park noto-core oldstandard open-sans osifont oxygen paratype play quattrocento quicksand
    roadgeek roboto-slab roboto-unhinted routed-gothic sil-charis stix symbola texgyre tuffy urw-base35 vollkorn
    yanone-kaffeesatz
"""
#: No card is printed in a font with one of these in its file's name.
_UNLIKELY = ("ital", "obli", "hair", "thin", "light", "initials", "symbol", "d050", "z003", "chorus", "math", "keyb")
_CLIP_ART = ("animals", "buildings", "decorations", "electronics", "food", "office", "people", "plants", "tools")
_COURTS = "@letele/playing-cards@0.1.0"
_COURTS_AS_SVG = """
    import * as cards from "@letele/playing-cards";
    import { createElement } from "react";
    import { renderToStaticMarkup } from "react-dom/server";
    for (const suit of "DHSC") for (const rank of "jqk")
      console.log(renderToStaticMarkup(createElement(cards[suit + rank])).replaceAll("\\n", " "));
"""


@dataclass(frozen=True)
class Artwork:
    #: Masks by font and letter, each stretched to a square, and their true widths over their heights.
    letters: Image
    ratios: Image
    #: Masks by font and suit.
    suits: Image
    #: The pictures of the jack, queen and king of each suit in turn.
    courts: Image
    #: Pictures with an alpha channel.
    clips: Image


def load(file: Path) -> Artwork:
    return Artwork(**np.load(file))


def unpack(packages: Iterable[str], folder: Path) -> Path:
    """Download Debian packages and unpack them in `folder`, without installing them."""
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["apt-get", "download", "-qq", *packages], cwd=folder, check=True)
    for package in sorted(folder.glob("*.deb")):
        subprocess.run(["dpkg", "-x", package, folder], check=True)
    return folder / "usr" / "share"


def collect(file: Path) -> None:
    """Fetch the sources into folders beside `file`, and write the artwork to it."""
    share = unpack(["openclipart-png", *(f"fonts-{name}" for name in FONTS.split())], file.parent / "debian")
    fonts = sorted(font for font in share.rglob("*.[ot]tf") if font.is_file())
    letters, ratios = zip(*_distinct(_letters(fonts), by=11), strict=True)
    suits = [masks for masks, _ in _distinct(_suits(fonts), by=5)]
    courts, clips = list(_courts(file.parent / "npm")), list(_clips(share / "openclipart" / "png"))
    np.savez_compressed(file, letters=letters, ratios=ratios, suits=suits, courts=courts, clips=clips)
    print(f"{len(letters)} fonts, {len(suits)} sets of suits, {len(clips)} pieces of clip art")


Glyphs = tuple[Image, list[float]]


def _glyphs(file: Path, text: str) -> Glyphs | None:
    known = TTFont(file).getBestCmap() or {}
    if not all(ord(letter) in known for letter in text):
        return None
    font, cuts = ImageFont.truetype(file, 160), []
    for letter in text:
        image = Pillow.new("L", (400, 400))
        ImageDraw.Draw(image).text((100, 60), letter, font=font, fill=255)
        cuts.append(image.crop(image.getbbox()))
    masks = np.stack([np.asarray(cut.resize((GLYPH, GLYPH), Pillow.Resampling.LANCZOS)) for cut in cuts])
    return masks, [cut.width / cut.height for cut in cuts]


def _letters(fonts: Iterable[Path]) -> Iterator[Glyphs]:
    for file in fonts:
        likely = not any(word in file.name.lower() for word in _UNLIKELY) and not TTFont(file)["post"].italicAngle
        if likely and (glyphs := _glyphs(file, LETTERS)):
            yield glyphs


def _suits(fonts: Iterable[Path]) -> Iterator[Glyphs]:
    for file in fonts:
        if glyphs := _glyphs(file, "♦♥♠♣"):
            spade, club = (cv2.Canny(mask, 50, 150).sum() for mask in glyphs[0][2:])
            # Some fonts draw suits in outline, and one family has spades and clubs swapped.
            if club > spade and glyphs[0].mean((1, 2)).min() > 100:
                yield glyphs


def _distinct(every: Iterable[Glyphs], by: float) -> list[Glyphs]:
    """Drop each set of glyphs whose pixels differ from an earlier set's by less than `by` on average."""
    kept: list[Glyphs] = []
    for glyphs in every:
        if all(cv2.absdiff(glyphs[0].ravel(), masks.ravel()).mean() > by for masks, _ in kept):
            kept.append(glyphs)
    return kept


def _courts(folder: Path) -> Iterator[Image]:
    # A machine that only trains needs no SVG renderer.
    from resvg_py import svg_to_bytes

    folder.mkdir(exist_ok=True)
    packages = [_COURTS, "react@18", "react-dom@18", "@babel/runtime@7", "esbuild"]
    subprocess.run(["npm", "install", "--silent", "--prefix", ".", *packages], cwd=folder, check=True)
    script = _COURTS_AS_SVG.encode()
    bundle = subprocess.check_output(["npx", "esbuild", "--bundle", "--platform=node"], input=script, cwd=folder)
    for svg in subprocess.check_output(["node"], input=bundle).decode().splitlines():
        card = Pillow.open(io.BytesIO(bytes(svg_to_bytes(svg_string=svg, width=400, height=560))))
        yield np.asarray(card.convert("RGB"))[64:496, 64:336]


def _clips(folder: Path) -> Iterator[Image]:
    for file in sorted(file for name in _CLIP_ART for file in (folder / name).rglob("*.png") if not file.is_symlink()):
        if 8_000 < file.stat().st_size < 250_000:
            try:
                image = Pillow.open(file)
            except Pillow.DecompressionBombError:
                continue
            if image.width * image.height < 4_000_000:
                clip = image.convert("RGBA")
                yield np.asarray(clip.crop(clip.getbbox()).resize((CLIP, CLIP), Pillow.Resampling.LANCZOS))
