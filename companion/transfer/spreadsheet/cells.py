"""From a file or pasted text to rows of cells, whatever its encoding and separator."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any

from companion.rules.problems import Impossible
from companion.transfer.limits import LARGEST_SHEET, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, MOST_TABS
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.cell_words import from_text, is_figure, trimmed
from companion.transfer.spreadsheet.workbook import workbook_text

#: In order of preference. Spaces are for a sheet typed straight into the box.
_SEPARATORS = "\t;,| "
#: The library ranks readings by how like prose they look, which a sheet is not. With one letter to look at, it takes
#: UTF-8 wherever that is valid.
_NARROW: dict[str, Any] = {"cp_isolation": ["utf_8", "cp1252"], "steps": 1, "chunk_size": 1}
_WIDE: dict[str, Any] = {"cp_isolation": ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]}
#: The byte order marks of a damaged Unicode file, as they look in cp1252.
_MISREAD_MARKS = ("ï»¿", "ÿþ", "þÿ")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
#: The line that starts each tab of a workbook, once that is text.
_TAB = re.compile(r"^\[\[(.{1,100})\]\][ \t]*\n", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_SAMPLE = 50_000
_END = "\x01"


@dataclass(frozen=True)
class Row:
    #: As a spreadsheet numbers it, empty rows included.
    number: int
    cells: tuple[str, ...]
    #: For a column that was turned into a row: the row that each cell came from.
    came_from: tuple[int, ...] = ()

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def number_at(self, column: int) -> int:
        return self.came_from[column] if column < len(self.came_from) else self.number

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def figures(self) -> int:
        """An apostrophe marks a name that looks like a number."""
        return sum(is_figure(cell) and from_text(cell) == cell for cell in self.filled)


Rows = Sequence[Row]


@dataclass(frozen=True)
class Tab:
    name: str
    #: Those that hold anything.
    rows: list[Row]


def as_cells(data: bytes) -> str:
    """Any file as text, which can be shown in a box and put right there."""
    if len(data) > LARGEST_SHEET:
        raise Impossible(SheetProblem.FILE_TOO_LARGE, "file", megabytes=LARGEST_SHEET // 10**6)
    if data.startswith(_WORKBOOKS):
        return workbook_text(data)
    return decode(data)


def is_spreadsheet(data: bytes) -> bool:
    """Whether a file that is no export has scores in it."""
    if data[:40].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"[")):
        return False
    try:
        return any(row.figures for tab in read_tabs(as_cells(data)) for row in tab.rows[:100])
    except Impossible:
        return False


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Offered UTF-16 without its mark, the library takes some short Windows-1252 sheets for Chinese.
    options = _WIDE if b"\0" in data[:_SAMPLE].rstrip(b"\0") else _NARROW
    # Figures and short names look like noise to the library, so no reading is dropped for being noisy.
    best = from_bytes(data, threshold=inf, preemptive_behaviour=False, **options).best()
    # Old programs end a file with Ctrl-Z.
    text = str(best).rstrip("\x00\x1a")
    if best is None or _CONTROLS.search(text) or text.startswith(_MISREAD_MARKS):
        raise Impossible(SheetProblem.NOT_TEXT, "file")
    return text


def read_tabs(text: str, is_ours: Callable[[Sequence[Row]], bool] = lambda _rows: False) -> list[Tab]:
    """`is_ours` tells from the first row whether the file may have any number of cells."""
    if len(text) > LARGEST_SHEET:
        raise Impossible(SheetProblem.FILE_TOO_LARGE, "file", megabytes=LARGEST_SHEET // 10**6)
    if _CONTROLS.search(text):
        raise Impossible(SheetProblem.NOT_TEXT, "file")
    text = _UNSEEN.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    if text.count("\n") > MOST_ROWS:
        raise _too_large()
    sample = text.lstrip()[:_SAMPLE]
    separator = max(_SEPARATORS, key=lambda each: (_figures_found(sample, each), each in sample))
    if text.count(separator) > MOST_CELLS and not is_ours(_rows(sample.partition("\n")[0], separator)):
        raise Impossible(SheetProblem.TOO_MANY_CELLS, "file", most=MOST_CELLS)
    parts = ["", *_TAB.split(f"{text}\n", maxsplit=MOST_TABS)]
    tabs = [Tab(name, _rows(part, separator)) for name, part in zip(parts[::2], parts[1::2], strict=True)]
    if not any(tab.rows for tab in tabs):
        raise Impossible(SheetProblem.EMPTY_FILE, "file")
    return [tab for tab in tabs if tab.rows]


def _too_large() -> Impossible:
    return Impossible(SheetProblem.SHEET_TOO_LARGE, "file", rows=MOST_ROWS, columns=MOST_COLUMNS)


def _rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    number, last = 0, [""]
    try:
        # A quote that is never closed would silently swallow the rounds below it, and this extra line with them.
        for number, last in enumerate(_split(f"{text}\n{_END}", separator), start=1):
            cells = trimmed(map(str.strip, last))
            if len(cells) > MOST_COLUMNS:
                raise _too_large()
            if cells:
                rows.append(Row(number, cells))
    except csv.Error as error:
        raise Impossible(SheetProblem.OPEN_QUOTE, "file", row=number + 1) from error
    if last != [_END]:
        raise Impossible(SheetProblem.OPEN_QUOTE, "file", row=number)
    return rows[:-1]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        text = "\n".join(line.strip() for line in text.split("\n"))
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _figures_found(sample: str, separator: str) -> int:
    """The right separator leaves the most cells that are scores. "0, 5, 8" parts at spaces too, but less cleanly."""
    found = 0
    for row in islice(_split(sample, separator), 200):
        figures = sum(is_figure(cell.strip()) and not cell.endswith(",") for cell in row)
        found += figures if len(row) > 1 else 0
    # Spaces also part any title or name, so they count only where nothing else finds much.
    return found // 2 if separator == " " and any(other in sample for other in "\t;,") else found
