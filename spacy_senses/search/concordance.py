"""Hits in their context."""

from collections.abc import Iterable, Iterator

from ..formats import csv
from ..formats.escaping import printable
from .hits import Hit

CONTEXT = 100  # characters on each side
TABLE_LEFT = 32
TABLE_RIGHT = 40  # with the hit
TABLE_SENSE = 24
COLUMNS = (
    *("file", "record", "start", "end", "kind", "left", "text", "right"),
    *("item", "sense", "score", "novel", "time", "gloss"),
)


def as_csv(hits: Iterable[Hit]) -> Iterator[str]:
    return csv.write(COLUMNS, map(_row, hits))


def as_table(hits: Iterable[Hit]) -> Iterator[str]:
    for hit in hits:
        left, text, right = map(printable, _in_context(hit))
        rest = f"[{text}]{right}"[: max(TABLE_RIGHT, len(text) + 2)]
        sense = printable(hit.sense or "-") + " NOVEL" * hit.is_novel
        line = f"{left[-TABLE_LEFT:]:>{TABLE_LEFT}}{rest:<{TABLE_RIGHT}}  {sense:<{TABLE_SENSE}}"
        yield f"{line}  {printable(hit.piece.document.name)}".rstrip() + "\n"


def _row(hit: Hit) -> csv.Row:
    document = hit.piece.document
    place = document.file, document.record, hit.start, hit.end, hit.kind
    novel = int(hit.is_novel) if hit.kind == "noun" else None
    return *place, *_in_context(hit), hit.item, hit.sense, hit.score, novel, hit.time, hit.gloss


def _in_context(hit: Hit) -> tuple[str, str, str]:
    text = hit.piece.content.text
    start, end = hit.start - hit.piece.start, hit.end - hit.piece.start
    return text[max(0, start - CONTEXT) : start], text[start:end], text[end : end + CONTEXT]
