"""Packs a JSON value into few bytes, and unpacks it without trusting it. Links hold these bytes, so never alter them.

Values are written in columns. A column has the head of each of its values, then one column for the items of all its
lists, then one for each key of its objects. Values of one sort thus lie together, which suits deflate.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from companion.transfer.limits import LARGEST_LINKED_GAME
from companion.transfer.score_link.words import WORDS

# The first byte of a head. Below `_KNOWN_TEXT` it is the number itself. The first two ranges hold an index or a length.
_KNOWN_TEXT, _SHORT_LIST = 128, 224
_NULL, _FALSE, _TRUE, _NUMBER, _NEGATIVE, _NEW_TEXT, _TEXT, _LIST, _OBJECT, _NEW_ID, _ID = range(240, 251)
_CONSTANTS = {_NULL: None, _FALSE: False, _TRUE: True}

#: A random id. Deflate cannot shorten these, so they are kept apart as 8 bytes each.
_RANDOM_ID = re.compile("[0-9a-f]{16}")
#: A column with this many bytes gains from a Huffman code of its own.
_OWN_CODE = 100
#: No change is nested half as deep.
_DEEPEST = 20
_NO_HEADER = -zlib.MAX_WBITS


def pack_plain(value: object) -> bytes:
    """Pack lists, numbers and texts with no compression, so that a page's script can read them."""
    return b"".join(_Writer().columns([value]))


def unpack_plain(data: bytes) -> tuple[Any, int]:
    """Read the value that `pack_plain` wrote at the start of `data`, and give the number of bytes that it took."""
    heads = BytesIO(data)
    return _Reader(heads, BytesIO()).column(1)[0], heads.tell()


def pack_tight(value: object, known: bytes) -> bytes:
    """Pack any value as tightly as possible. `known` is what the reader has already, which need not be repeated."""
    writer = _Writer(WORDS, keeps_ids_apart=True)
    deflater, packed = zlib.compressobj(9, wbits=_NO_HEADER, zdict=known), b""
    for column in writer.columns([value]):
        if len(column) < _OWN_CODE:
            packed += deflater.compress(column)
        else:
            packed += deflater.flush(zlib.Z_BLOCK) + deflater.compress(column) + deflater.flush(zlib.Z_BLOCK)
    return packed + deflater.flush() + bytes.fromhex("".join(writer.ids))


def unpack_tight(data: bytes, known: bytes) -> Any:
    """Read what `pack_tight` wrote. Raises `ValueError` if it is malformed, or would unpack to too much."""
    inflater = zlib.decompressobj(_NO_HEADER, zdict=known)
    try:
        heads = inflater.decompress(data, LARGEST_LINKED_GAME)
    except zlib.error as error:
        raise ValueError("Not deflated") from error
    if not inflater.eof:
        raise ValueError("Cut short, or too large")
    return _Reader(BytesIO(heads), BytesIO(inflater.unused_data), WORDS).column(1)[0]


def _varint(number: int) -> bytes:
    """Seven bits to a byte, lowest first. The top bit says that more follow."""
    return bytes([number]) if number < 128 else bytes([128 | number % 128]) + _varint(number // 128)


def _counted(number: int, first: int, end: int, otherwise: int) -> bytes:
    """A head with a number: within the byte itself if the range from `first` has room, and else after `otherwise`."""
    return bytes([first + number]) if first + number < end else bytes([otherwise]) + _varint(number)


class _Writer:
    """Writes columns. It numbers the texts and the ids as it meets them, so that each is spelt only once."""

    def __init__(self, words: Sequence[str] = (), *, keeps_ids_apart: bool = False) -> None:
        self._texts = {word: index for index, word in enumerate(words)}
        self._keeps_ids_apart = keeps_ids_apart
        self.ids: dict[str, int] = {}

    def columns(self, values: Sequence[object]) -> list[bytes]:
        """The column of these values, followed by the columns of what they contain."""
        written = [b"".join(map(self._head, values))]
        items: list[object] = []
        by_key = defaultdict(list)
        for value in values:
            if isinstance(value, list):
                items += value
            elif isinstance(value, dict):
                for key, field in value.items():
                    by_key[key].append(field)
        for inner in filter(None, (items, *by_key.values())):
            written += self.columns(inner)
        return written

    def _head(self, value: object) -> bytes:
        match value:
            case None:
                return bytes([_NULL])
            case bool():
                return bytes([_TRUE if value else _FALSE])
            case int():
                return bytes([_NEGATIVE]) + _varint(-value) if value < 0 else _counted(value, 0, _KNOWN_TEXT, _NUMBER)
            case str():
                return self._id(value) if self._keeps_ids_apart and _RANDOM_ID.fullmatch(value) else self._text(value)
            case list():
                return _counted(len(value), _SHORT_LIST, _NULL, _LIST)
            case dict():
                return bytes([_OBJECT]) + _varint(len(value)) + b"".join(map(self._text, value))
        raise TypeError(f"A link cannot hold {value!r}")

    def _text(self, text: str) -> bytes:
        if text in self._texts:
            return _counted(self._texts[text], _KNOWN_TEXT, _SHORT_LIST, _TEXT)
        self._texts[text] = len(self._texts)
        return bytes([_NEW_TEXT]) + _varint(len(text.encode())) + text.encode()

    def _id(self, text: str) -> bytes:
        if text in self.ids:
            return bytes([_ID]) + _varint(self.ids[text])
        self.ids[text] = len(self.ids)
        return bytes([_NEW_ID])


class _Reader:
    """Reads columns, and raises `ValueError` at anything that `_Writer` could not have written for a game."""

    def __init__(self, heads: BytesIO, new_ids: BytesIO, words: Sequence[str] = ()) -> None:
        self._heads, self._new_ids = heads, new_ids
        self._texts, self._ids = list(words), list[str]()
        #: One byte can stand for a long text, so the letters that are read have a limit of their own.
        self._letters_left = 10 * LARGEST_LINKED_GAME

    def column(self, count: int, depth: int = 0) -> list[Any]:
        """Read `count` values with all that they contain."""
        if count and depth > _DEEPEST:
            raise ValueError("Nested too deep")
        heads = [self._head() for _ in range(count)]
        in_lists = sum(head.stop for head in heads if isinstance(head, range))
        items = iter(self.column(in_lists, depth + 1) if in_lists else ())
        keys = Counter(key for head in heads if isinstance(head, tuple) for key in head)
        fields = {key: iter(self.column(times, depth + 1)) for key, times in keys.items()}

        def filled(head: object) -> object:
            if isinstance(head, range):
                return list(islice(items, head.stop))
            return {key: next(fields[key]) for key in head} if isinstance(head, tuple) else head

        return list(map(filled, heads))

    def _head(self) -> object:
        """Read one head. A list comes as the range of its length, and an object as the tuple of its keys."""
        [first] = _take(self._heads, 1)
        if first < _KNOWN_TEXT:
            return first
        if first in _CONSTANTS:
            return _CONSTANTS[first]
        if first in (_NUMBER, _NEGATIVE):
            return self._varint() * (1 if first == _NUMBER else -1)
        if first == _LIST or _SHORT_LIST <= first < _NULL:
            return range(self._varint() if first == _LIST else first - _SHORT_LIST)
        if first == _OBJECT:
            return tuple(self._text(*_take(self._heads, 1)) for _ in range(self._varint()))
        if first == _NEW_ID:
            self._ids.append(_take(self._new_ids, 8).hex())
            return self._ids[-1]
        return self._again(self._ids, self._varint()) if first == _ID else self._text(first)

    def _text(self, first: int) -> str:
        if first == _NEW_TEXT:
            self._texts.append(_take(self._heads, self._varint()).decode())
            return self._texts[-1]
        if first == _TEXT or _KNOWN_TEXT <= first < _SHORT_LIST:
            return self._again(self._texts, self._varint() if first == _TEXT else first - _KNOWN_TEXT)
        raise ValueError("Not a text")

    def _again(self, earlier: Sequence[str], index: int) -> str:
        if index >= len(earlier):
            raise ValueError("No such text")
        self._letters_left -= len(earlier[index])
        if self._letters_left < 0:
            raise ValueError("Too much text")
        return earlier[index]

    def _varint(self) -> int:
        number = 0
        for shift in range(0, 42, 7):
            [byte] = _take(self._heads, 1)
            number |= (byte & 127) << shift
            if byte < 128:
                return number
        raise ValueError("Too large a number")


def _take(source: BytesIO, count: int) -> bytes:
    taken = source.read(min(count, LARGEST_LINKED_GAME))
    if len(taken) < count:
        raise ValueError("Cut short")
    return taken
