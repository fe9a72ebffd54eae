"""Spells bytes as the fragment of a link, with a version and a checksum, and reads them back."""

import re
import zlib
from contextlib import suppress
from string import ascii_lowercase, digits
from typing import NamedTuple

from companion.rules.problems import Impossible
from companion.transfer.limits import LONGEST_FRAGMENT
from companion.transfer.problems import LinkProblem

VERSION = 1
_GROUP = 7
_CHECKSUM = 4
_FRAGMENT = re.compile(r"([1-9])([a-z])([0-9a-z]*)")
#: What a chat or a mail may put into a link: line breaks, hyphens or a full stop, as they are or escaped.
_STRAY = re.compile(r"%[0-9a-f]{2}|[^0-9a-z]")
#: The fragment and all that follows it, after the address of a score's page or with no address.
_PASTED = re.compile(r"(?:score(?:\.html)?(?:\?[^#\s]*)?(?:#|%23)|^#?(?=[1-9][an]))(.*)", re.DOTALL)


class Spelling(NamedTuple):
    """A way to write each group of seven bytes as a number of `width` figures. `mark` names it in the fragment."""

    mark: str
    figures: str
    width: int


#: A QR code holds digits with 1% of waste, where letters would waste a third.
FOR_A_CODE = Spelling("n", digits, 17)
#: Shorter in a chat, and with no sign that a chat could take for punctuation or emphasis.
FOR_A_CHAT = Spelling("a", digits + ascii_lowercase, 11)
_SPELLINGS = {each.mark: each for each in (FOR_A_CODE, FOR_A_CHAT)}


def write_fragment(data: bytes, spelling: Spelling) -> str:
    """Spell `data`. It is padded with zeros to whole groups, and is read back with them."""
    data += bytes(-(_CHECKSUM + len(data)) % _GROUP)
    data = zlib.crc32(data).to_bytes(_CHECKSUM) + data
    base = len(spelling.figures)
    places = [base**power for power in reversed(range(spelling.width))]
    groups = (int.from_bytes(data[at : at + _GROUP]) for at in range(0, len(data), _GROUP))
    figures = (spelling.figures[group // place % base] for group in groups for place in places)
    return f"{VERSION}{spelling.mark}{''.join(figures)}"


def read_fragment(text: str) -> bytes:
    """Give the bytes that a fragment spells, or refuse it as damaged or as too new."""
    found = _FRAGMENT.fullmatch(text) if len(text) <= LONGEST_FRAGMENT else None
    if found and int(found[1]) > VERSION:
        raise Impossible(LinkProblem.NEWER, "link")
    if not found or not (spelling := _SPELLINGS.get(found[2])) or len(found[3]) % spelling.width:
        raise Impossible(LinkProblem.DAMAGED, "link")
    groups = (found[3][at : at + spelling.width] for at in range(0, len(found[3]), spelling.width))
    try:
        data = b"".join(int(group, len(spelling.figures)).to_bytes(_GROUP) for group in groups)
    except (ValueError, OverflowError) as error:
        raise Impossible(LinkProblem.DAMAGED, "link") from error
    if data[:_CHECKSUM] != zlib.crc32(data[_CHECKSUM:]).to_bytes(_CHECKSUM):
        raise Impossible(LinkProblem.DAMAGED, "link")
    return data[_CHECKSUM:]


def fragment_in(message: str) -> str:
    """Find the fragment in a pasted link, which may come with the words round it, or be broken across lines."""
    if not (found := _PASTED.search(message.strip().lower())):
        raise Impossible(LinkProblem.NOT_A_SCORE, "link")
    first_word = _STRAY.sub("", re.split(r"\s", found[1], maxsplit=1)[0])
    with suppress(Impossible):
        read_fragment(first_word)
        return first_word
    return _STRAY.sub("", found[1])
