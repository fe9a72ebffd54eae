"""From a file or pasted text to rows of cells, whatever its encoding and separator."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from companion.rules.problems import Impossible
from companion.store.transfer.limits import LARGEST_SHEET, MOST_COLUMNS, MOST_ROWS
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.words import is_figure

#: In order of preference. Spaces are for a sheet typed straight into the box.
_SEPARATORS = "\t;,| "
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_SAMPLE = 50_000
_END = "\x01"


@dataclass(frozen=True)
class Row:
    #: As a spreadsheet numbers it, empty rows included.
    number: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def decode(data: bytes) -> str:
    if len(data) > LARGEST_SHEET:
        raise Impossible(SheetProblem.FILE_TOO_LARGE, "file", megabytes=LARGEST_SHEET // 10**6)
    if data.startswith(_WORKBOOKS):
        raise Impossible(SheetProblem.WORKBOOK, "file")
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1] or ["utf-8", "cp1252"]
    if len(encodings) > 1 and data.count(0) > len(data) // 4:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings:
        try:
            # Old programs end a file with Ctrl-Z.
            text = data.decode(encoding).rstrip("\x00\x1a")
        except UnicodeDecodeError:
            continue
        if not _CONTROLS.search(text):
            return text
    raise Impossible(SheetProblem.NOT_TEXT, "file")


def read_rows(text: str) -> list[Row]:
    """The rows that hold anything, with their cells trimmed."""
    if len(text) > LARGEST_SHEET:
        raise Impossible(SheetProblem.FILE_TOO_LARGE, "file", megabytes=LARGEST_SHEET // 10**6)
    if _CONTROLS.search(text):
        raise Impossible(SheetProblem.NOT_TEXT, "file")
    text = re.sub(r"\r*\n|\r", "\n", text.translate(_UNSEEN))
    sample = text.lstrip()[:_SAMPLE]
    separator = max(_SEPARATORS, key=lambda each: (_figures_found(sample, each), each in sample))
    rows: list[Row] = []
    number, last = 0, [""]
    try:
        # A quote that is never closed would silently swallow the rounds below it, and this extra line with them.
        for number, last in enumerate(_split(f"{text}\n{_END}", separator), start=1):
            cells = [cell.strip() for cell in last]
            while cells and not cells[-1]:
                cells.pop()
            if len(rows) > MOST_ROWS or len(cells) > MOST_COLUMNS:
                raise Impossible(SheetProblem.SHEET_TOO_LARGE, "file", rows=MOST_ROWS, columns=MOST_COLUMNS)
            if cells:
                rows.append(Row(number, tuple(cells)))
    except csv.Error as error:
        raise Impossible(SheetProblem.OPEN_QUOTE, "file", row=number + 1) from error
    if last != [_END]:
        raise Impossible(SheetProblem.OPEN_QUOTE, "file", row=number)
    if len(rows) == 1:
        raise Impossible(SheetProblem.EMPTY_FILE, "file")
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
