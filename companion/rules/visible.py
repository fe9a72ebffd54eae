"""Detect invisible characters in a name, which could make it look blank or exactly like another name."""

import re
import unicodedata

#: Letters and signs that are drawn as nothing: Hangul fillers, the blank of Braille, and their kind.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159]")
#: Invisible characters that change how their neighbours are drawn, and so are allowed.
_USEFUL_INVISIBLES = re.compile(
    # A joiner does something only after a letter of a script that joins, or within an emoji.
    "(?<=[\u0600-\u1cff\ua800-\uabff])[\u200c\u200d\u180e]"
    "|(?<=[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff])\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])"
    # The flags of Scotland and Wales.
    "|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f"
)
#: A variation selector picks one drawing of the sign before it. After a Latin, Greek or Cyrillic letter, a space or
#: another selector, it does nothing.
_IDLE_SELECTOR = re.compile("(^|[ A-Za-z\u00c0-\u052f\ufe00-\ufe0f])[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def is_visible(text: str) -> bool:
    """Return whether the text shows something, and has no character that is drawn as nothing."""
    kinds = {unicodedata.category(letter) for letter in _USEFUL_INVISIBLES.sub("", text)}
    # An emoji that is newer than this Python is unassigned (Cn).
    shows = any(kind[0] in "LNPS" or kind in ("Cn", "Co") for kind in kinds)
    return shows and "Cf" not in kinds and not _BLANKS.search(text) and not _IDLE_SELECTOR.search(text)


def is_printable(text: str) -> bool:
    """Return whether the text is printable. Unlike `str.isprintable`, allow a joiner inside a word or an emoji."""
    return _USEFUL_INVISIBLES.sub("", text).isprintable()
