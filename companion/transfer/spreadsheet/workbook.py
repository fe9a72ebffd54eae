"""An .xlsx workbook as text: each tab under a line with its name, and its cells parted by tabs."""

import csv
import io
import warnings
from collections.abc import Iterator
from datetime import date, datetime
from zipfile import ZipFile

from companion.rules.problems import Impossible
from companion.transfer.limits import LARGEST_SHEET, LARGEST_UNPACKED, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, MOST_TABS
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.cell_words import trimmed

#: The library takes time and memory for each element of XML, however short.
_MOST_TAGS = 450_000
_MOST_STYLE_TAGS = 40_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".emf")


def workbook_text(data: bytes) -> str:
    text = io.StringIO()
    try:
        # The library warns of every feature that it leaves out, none of which is a cell.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            for cells in _rows(_checked(data)):
                writer.writerow(cells)
                if text.tell() > LARGEST_SHEET:
                    raise _too_large()
    except Impossible:
        raise
    # A damaged workbook fails in any of the ways that zip, XML and the library's own models can.
    except Exception as error:
        raise Impossible(SheetProblem.WORKBOOK, "file") from error
    return text.getvalue()


def _too_large() -> Impossible:
    return Impossible(SheetProblem.WORKBOOK_TOO_LARGE, "file", tabs=MOST_TABS)


class _Metered(io.BytesIO):
    """Many tabs may point at one large part, which would then be parsed again and again."""

    budget = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.budget -= data.count(b"<")
        if self.budget < 0:
            raise _too_large()
        return data


def _checked(data: bytes) -> io.BytesIO:
    """A copy without pictures, so that the library can only reach what was measured."""
    copy, tags, other_tags = _Metered(), 0, 0
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as plain:
        parts = [part for part in packed.infolist() if not part.filename.lower().endswith(_PICTURES)]
        if len(parts) > 5 * MOST_TABS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise _too_large()
        for part in parts:
            with packed.open(part) as source:
                content = source.read(part.file_size)
            tags += content.count(b"<")
            other_tags += content.count(b"<") if part.filename.endswith(("styles.xml", "workbook.xml")) else 0
            if tags > _MOST_TAGS or other_tags > _MOST_STYLE_TAGS:
                raise _too_large()
            plain.writestr(part.filename, content)
    # A tab is opened once for its size, and once for its cells.
    copy.budget = 2 * tags + _MOST_STYLE_TAGS
    return copy


def _rows(file: io.BytesIO) -> Iterator[tuple[str, ...]]:
    # With defusedxml installed, the library refuses the entities by which a short XML file can swell.
    from openpyxl import load_workbook

    book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MOST_TABS:
        raise _too_large()
    rows = cells = 0
    for tab in book.worksheets:
        # A tab's stated size may be wrong, which would cut it short or pad it to a million rows.
        tab.reset_dimensions()
        yield (f"[[{' '.join(tab.title.replace(chr(34), '').split())[:100] or '?'}]]",)
        for values in tab.iter_rows(values_only=True):
            rows, cells = rows + 1, cells + len(values)
            if cells > MOST_CELLS:
                raise Impossible(SheetProblem.TOO_MANY_CELLS, "file", most=MOST_CELLS)
            row = trimmed(map(_text, values))
            if rows > MOST_ROWS or len(row) > MOST_COLUMNS:
                raise Impossible(SheetProblem.SHEET_TOO_LARGE, "file", rows=MOST_ROWS, columns=MOST_COLUMNS)
            yield row


def _text(value: object) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else " ".join(str(value)[:200].split())
