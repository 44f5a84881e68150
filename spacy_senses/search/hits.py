"""Nouns and tense forms in one shape, for filters, concordances and counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ..formats.annotations import Annotations
from ..formats.pieces import Piece


@dataclass
class Hit:
    piece: Piece
    kind: Literal["noun", "tense"]
    start: int
    end: int
    item: str  # a noun's lemma, or a tense form's name
    sense: str | None
    score: float | None
    gloss: str | None
    is_novel: bool = False
    time: str | None = None


def hits_in(results: Iterable[tuple[Piece, Annotations]]) -> Iterator[Hit]:
    """In the order of the text."""
    for piece, annotations in results:
        hits = [
            Hit(
                piece, "noun", n["start"], n["end"], n["lemma"], n["sense"], n["score"], n["gloss"],
                is_novel=n["is_novel"],
            )
            for n in annotations["nouns"]
        ] + [
            Hit(
                piece, "tense", t["start"], t["end"], t["form"], t["sense"], t["score"], t["gloss"],
                time=t["time"],
            )
            for t in annotations["tenses"]
        ]  # fmt: skip
        yield from sorted(hits, key=lambda hit: hit.start)
