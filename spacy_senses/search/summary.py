"""Count each sense in each group of documents."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from ..errors import SensesError
from ..formats import csv
from ..formats.pieces import Document
from ..formats.table import aligned
from .hits import Hit

NO_GROUP = "(none)"


class Tally(NamedTuple):
    group: str
    kind: str
    item: str
    sense: str
    uses: int
    share: float  # of the item's counted uses in the group
    novel: int


def tally(hits: Iterable[Hit], by: str) -> list[Tally]:
    """Groups in the order met; in each, the commonest items and senses first."""
    uses: Counter[tuple[str, str, str, str]] = Counter()
    novel: Counter[tuple[str, str, str, str]] = Counter()
    totals: Counter[tuple[str, ...]] = Counter()
    groups: dict[str, int] = {}
    for hit in hits:
        key = _group_of(hit.piece.document, by), hit.kind, hit.item, hit.sense or ""
        groups.setdefault(key[0], len(groups))
        uses[key] += 1
        totals[key[:3]] += 1
        if hit.is_novel:
            novel[key] += 1
    if list(groups) == [NO_GROUP]:
        raise SensesError(
            f'No hit\'s document has a field "{by}". Give --by file, folder or a field.'
        )
    keys = sorted(uses, key=lambda k: (groups[k[0]], -totals[k[:3]], k[1:3], -uses[k], k[3]))
    return [Tally(*k, uses[k], round(uses[k] / totals[k[:3]], 4), novel[k]) for k in keys]


def as_csv(tallies: list[Tally]) -> Iterator[str]:
    return csv.write(Tally._fields, tallies)


def as_table(tallies: list[Tally]) -> Iterator[str]:
    rows = [
        [t.group, t.item, t.sense or "-", str(t.uses), f"{t.share:.0%}", str(t.novel or "")]
        for t in tallies
    ]
    yield aligned([["group", "item", "sense", "uses", "share", "novel"], *rows])


def _group_of(document: Document, by: str) -> str:
    if (value := document.fields.get(by)) is not None:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return {"file": document.file, "folder": str(PurePath(document.file).parent)}.get(by, NO_GROUP)
