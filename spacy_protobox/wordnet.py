"""WordNet 3.0's nouns as flat tables. A sense is a row number, in WordNet's own order."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy

from spacy_senses import storage
from spacy_senses.words import plain

BUNDLED = Path(__file__).parent / "data" / "wordnet.bin"
KIND = "WordNet tables"
NO_SENSE = -1  # pads rows of senses

_SEPARATORS = re.compile(r"[\s_-]+")


@dataclass(frozen=True)
class SenseInfo:
    name: str
    key: str | None
    offset: int | None
    gloss: str
    lemmas: tuple[str, ...]
    supersense: str
    ancestors: tuple[str, ...]


def spelling_key(text: str) -> str:
    """One key for "change-ringing", "Change ringing" and "change_ringing"."""
    return _SEPARATORS.sub("_", plain(text).lower()).strip("_").replace("_'", "'")


class WordNet:
    """An *entry* is one lemma of one sense. The entries of a spelling are adjacent, by rank."""

    def __init__(self, tables: storage.Payload) -> None:
        self._tables = tables
        self.names = self._lines("names")
        self.offsets = self._array("offsets")
        self.supersenses = self._array("supersenses")
        self.supersense_names: list[str] = tables["supersense_names"]
        self.parents = self._array("parents")
        self.ancestors = self._array("ancestors")  # nearest first
        self.entry_senses = self._array("entry_senses")
        self.entry_counts = self._array("entry_counts")  # uses in WordNet's tagged texts
        self.entry_capitalised = self._array("entry_capitalised")
        self.irregular_plurals: dict[str, list[str]] = tables["irregular_plurals"]
        keys = self._lines("keys")
        self._key_rows = dict(zip(keys, range(len(keys)), strict=True))
        self._key_starts = self._array("key_starts").tolist()

    def __len__(self) -> int:
        return len(self.names)

    def entries(self, key: str) -> range:
        row = self._key_rows.get(key)
        return range(0) if row is None else range(*self._key_starts[row : row + 2])

    def info(self, sense: int, entry: int | None = None) -> SenseInfo:
        """Without an entry, the key is that of the sense's first lemma."""
        lemmas = tuple(self._lemmas[sense].split())
        if entry is None:
            own = self.entries(spelling_key(lemmas[0]))
            entry = next(e for e in own if self.entry_senses[e] == sense)
        return SenseInfo(
            name=self.names[sense],
            key=self.entry_keys[entry],
            offset=int(self.offsets[sense]),
            gloss=self._glosses[sense],
            lemmas=lemmas,
            supersense=self.supersense_names[self.supersenses[sense]],
            ancestors=tuple(self.names[a] for a in self.ancestors[sense] if a != NO_SENSE),
        )

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self)), strict=True))

    @cached_property
    def multiword_starts(self) -> frozenset[str]:
        return multiword_starts(self._key_rows)

    @cached_property
    def entry_keys(self) -> list[str]:
        return self._lines("entry_keys")

    @cached_property
    def relatives(self) -> numpy.ndarray:
        """Pairs of senses linked as part and whole, or as topic and member."""
        return self._array("relatives")

    @cached_property
    def _glosses(self) -> list[str]:
        return self._lines("glosses")

    @cached_property
    def _lemmas(self) -> list[str]:
        return self._lines("lemmas")

    def _lines(self, name: str) -> list[str]:
        return zlib.decompress(self._tables[name]).decode().split("\n")

    def _array(self, name: str) -> numpy.ndarray:
        dtype, shape, data = self._tables[name]
        return numpy.frombuffer(zlib.decompress(data), dtype).reshape(shape)


@cache
def load_wordnet() -> WordNet:
    return WordNet(storage.read(KIND, BUNDLED))


def multiword_starts(keys: Iterable[str]) -> frozenset[str]:
    """Every proper beginning of a multiword key: "point" and "point_of" for "point_of_view"."""
    starts = set()
    for key in keys:
        while "_" in key:
            key = key.rpartition("_")[0]
            starts.add(key)
    return frozenset(starts | {start.partition("'")[0] for start in starts if "'" in start})


def padded(rows: list[list[int]]) -> numpy.ndarray:
    table = numpy.full((len(rows), max(map(len, rows))), NO_SENSE, "int32")
    for target, row in zip(table, rows, strict=True):
        target[: len(row)] = row
    return table


def ancestors_of(parents: list[list[int]]) -> list[list[int]]:
    """Each sense's ancestors, breadth first. One that several paths reach takes its last place."""
    result = []
    for level in parents:
        found: list[int] = []
        while level:
            found += level
            level = [parent for sense in level for parent in parents[sense]]
        result.append(list(dict.fromkeys(reversed(found)))[::-1])
    return result
