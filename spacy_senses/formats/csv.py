"""CSV that a spreadsheet opens as it is."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from .escaping import spreadsheet_text

Row = Sequence[str | float | None]


def write(header: Row, rows: Iterable[Row]) -> Iterator[str]:
    # Without a byte-order mark, Excel does not take a file for UTF-8.
    yield "\ufeff" + _line(header)
    yield from map(_line, rows)


def _line(row: Row) -> str:
    line = io.StringIO()
    cells = [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row]
    # Quoted, as some spreadsheets also start a new cell at a semicolon.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(cells)
    return line.getvalue()
