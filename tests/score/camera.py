"""Spoils a screenshot as another phone's camera would, and reads a QR code in it."""

from io import BytesIO

import zxingcpp
from PIL import Image, ImageFilter, ImageOps


def photo(screenshot, *, across, blur, tilt=0.0, turn=0):
    """A screen on a dark table, `across` pixels wide, out of focus by `blur` pixels, with dull blacks and whites.

    `tilt` is how much narrower its far end looks, and `turn` is in degrees.
    """
    screen = Image.open(BytesIO(screenshot)).convert("L")
    table = ImageOps.expand(screen, screen.width // 4, fill=20)
    width, height = table.size
    # Pillow wants the map from the photo back to the table. This one narrows the top edge and keeps the bottom one.
    wider = tilt / (1 - tilt)
    back = (1 + wider, wider * width / 2 / height, -wider * width / 2, 0, 1 + wider, 0, 0, wider / height)
    seen = table.transform(table.size, Image.Transform.PERSPECTIVE, back, Image.Resampling.BICUBIC, fillcolor=20)
    seen = seen.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=20)
    seen = ImageOps.scale(seen, across / screen.width, Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(blur))
    seen.point(lambda level: 40 + level * 0.7).save(jpeg := BytesIO(), "JPEG", quality=70)
    return jpeg.getvalue()


def scan(picture):
    """The text of the QR code in a picture, or None if none can be read."""
    found = zxingcpp.read_barcode(Image.open(BytesIO(picture)), formats=zxingcpp.BarcodeFormat.QRCode)
    return found and found.text
