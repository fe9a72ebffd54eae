"""Text as it is compared: without accents, and without what a phone's keyboard slips in."""

import unicodedata

# Combining accents, the selector that turns ♥ into an emoji, and invisible format characters.
_DROPPED = ("Mn", "Me", "Cf")


def unaccented(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text) if unicodedata.category(char) not in _DROPPED)
