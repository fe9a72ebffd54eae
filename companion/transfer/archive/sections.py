"""Parses an export one game or player at a time, with ijson.

Parsed whole, 50 MB of JSON can take a gigabyte of memory, and no other thread runs until the parser has finished.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from itertools import chain
from typing import Any

from ijson import JSONError, ObjectBuilder, sendable_list

# The phone has only this backend, and a file must read alike everywhere. The C backend also alters some bad escapes.
from ijson.backends.python import basic_parse_coro

from companion.rules.problems import Impossible
from companion.transfer.problems import ExportProblem

#: The parser is given at most this many bytes at a time, which is how closely a value's size is measured.
_PIECE = 16_000
#: An export nests about ten levels deep. Much deeper values would exhaust Python's stack when they are written out.
_DEEPEST = 500
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

_Event = tuple[str, Any]


class Sections:
    """Iterates over the names and values in a JSON file's outer object, and raises `Impossible` at a fault.

    A list comes as an iterator over its items, which the caller must use up before asking for the next section.
    `largest_value` limits the bytes of each item, and of each value that is not a list.
    """

    def __init__(self, data: bytes, largest_value: int) -> None:
        encoding = json.detect_encoding(data)
        is_utf8 = encoding.startswith("utf-8")
        self._data = data.removeprefix(BOM_UTF8) if is_utf8 else data.decode(encoding, "replace").encode()
        self._largest_value = largest_value
        self._bytes_in_value = 0

    def __iter__(self) -> Iterator[tuple[str, object]]:
        if not re.match(rb"\s*\{", self._data):
            raise Impossible(ExportProblem.NOT_AN_EXPORT, "file")
        with closing(self._events()) as events:
            for kind, name in events:
                if kind == "map_key":
                    first = next(events)
                    yield name, self._items(events) if first[0] == "start_array" else self._value(first, events)

    def _items(self, events: Iterator[_Event]) -> Iterator[object]:
        while (first := next(events))[0] != "end_array":
            yield self._value(first, events)

    def _value(self, first: _Event, events: Iterator[_Event]) -> object:
        """Build the value that begins with the event `first`."""
        builder, depth = ObjectBuilder(), 0
        for kind, content in chain([first], events):
            builder.event(kind, content)
            depth += _DEPTH_CHANGE.get(kind, 0)
            if depth == 0:
                break
            if depth > _DEEPEST:
                raise Impossible(ExportProblem.NOT_AN_EXPORT, "file")
        self._bytes_in_value = 0
        return builder.value

    def _events(self) -> Generator[_Event, None, None]:
        """Feed the parser at most one line at a time, since ijson does not say on which line it met a fault."""
        parsed, line = sendable_list(), 1
        parser = basic_parse_coro(parsed, use_float=True)
        try:
            for piece in iter(partial(BytesIO(self._data).readline, _PIECE), b""):
                self._bytes_in_value += len(piece)
                if self._bytes_in_value > self._largest_value:
                    raise Impossible(ExportProblem.PART_TOO_LARGE, "file")
                parser.send(piece)
                yield from parsed
                parsed.clear()
                line += piece.endswith(b"\n")
            parser.close()
        except (JSONError, json.JSONDecodeError) as error:
            raise Impossible(ExportProblem.NOT_JSON, "file", line=line) from error
        finally:
            # When a file is refused part of the way through, the parser complains that the rest is missing.
            with suppress(JSONError):
                parser.close()
