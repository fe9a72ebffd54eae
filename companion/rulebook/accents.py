"""Strips a text of accents, and of the invisible characters that a phone's keyboard slips in."""

import unicodedata

# The Unicode categories of combining accents, the selector that turns ♥ into an emoji, and invisible format characters.
_DROPPED = ("Mn", "Me", "Cf")


def unaccented(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text) if unicodedata.category(char) not in _DROPPED)
