"""The senses that one pipeline knows: WordNet's, less any withheld, plus those it was taught."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy

from spacy_senses.errors import SensesError

from .wordnet import (
    NO_SENSE,
    SenseInfo,
    ancestors_of,
    load_wordnet,
    multiword_starts,
    padded,
    spelling_key,
)

NO_ENTRY = -1
_PLURAL_ENDINGS = (
    ("s", ""),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("oes", "o"),
    ("men", "man"),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
)


@dataclass(frozen=True, eq=False)
class Word:
    """A spelling's candidate senses. The arrays have a row for each."""

    key: str  # the same for the singular and the plural
    names: tuple[str, ...]
    senses: numpy.ndarray
    entries: numpy.ndarray  # WordNet's entries, or NO_ENTRY for a taught sense
    counts: numpy.ndarray
    capitalised: numpy.ndarray
    plural_entry: numpy.ndarray  # listed under the plural's own spelling, as with "spirits"

    def __len__(self) -> int:
        return len(self.names)


@dataclass(frozen=True, eq=False)
class TaughtSense:
    info: SenseInfo
    examples: tuple[str, ...]
    prototype: numpy.ndarray  # the mean of its usages, as the head represents them


class Inventory:
    """Immutable. Taught senses are numbered after WordNet's.

    Experiments use `withheld` senses, which no word has and no sense is under, and `unlinked`
    ones, which have no hypernyms.
    """

    def __init__(
        self,
        withheld: Iterable[int] = (),
        unlinked: Iterable[int] = (),
        taught: Sequence[TaughtSense] = (),
    ) -> None:
        self.wordnet = load_wordnet()
        self.withheld, self.unlinked = frozenset(withheld), frozenset(unlinked)
        self.taught = tuple(taught)
        self.names = self.wordnet.names + [sense.info.name for sense in taught]
        self._taught_rows = {s.info.name: len(self.wordnet) + i for i, s in enumerate(taught)}
        self._taught_by_key: dict[str, list[int]] = {}
        for sense in taught:
            for key in dict.fromkeys(map(spelling_key, sense.info.lemmas)):
                self._taught_by_key.setdefault(key, []).append(self.row(sense.info.name))
        self.lookup = lru_cache(maxsize=2**14)(self._lookup)
        self.forms = lru_cache(maxsize=2**14)(self._forms)

    def __reduce__(self) -> tuple[Any, ...]:
        return Inventory, (self.withheld, self.unlinked, self.taught)

    def with_taught(self, taught: Sequence[TaughtSense]) -> "Inventory":
        return Inventory(self.withheld, self.unlinked, taught)

    def __contains__(self, name: str) -> bool:
        return name in self._taught_rows or name in self.wordnet.rows

    def row(self, name: str) -> int:
        if name not in self:
            raise SensesError(
                f"There is no sense named {name!r}. Use a WordNet 3.0 noun synset such as "
                '"dog.n.01", or a taught sense. `senses_of(word)` lists a word\'s senses.'
            )
        return self._taught_rows[name] if name in self._taught_rows else self.wordnet.rows[name]

    def info(self, sense: int, entry: int | None = None) -> SenseInfo:
        if sense >= len(self.wordnet):
            return self.taught[sense - len(self.wordnet)].info
        return self.wordnet.info(sense, entry)

    def has_key(self, key: str) -> bool:
        return bool(self.wordnet.entries(key)) or key in self._taught_by_key

    def _forms(self, key: str) -> tuple[str, ...]:
        """The key, then each singular of which it could be the plural."""
        singulars = list(self.wordnet.irregular_plurals.get(key, ()))
        if len(key) > 2 and not key.endswith("ss"):
            singulars += [
                key.removesuffix(ending) + singular
                for ending, singular in _PLURAL_ENDINGS
                if key.endswith(ending)
            ]
        return tuple(dict.fromkeys([key, *singulars]))

    def _lookup(self, keys: tuple[str, ...]) -> Word:
        """The senses of `keys`: a spelling as written, then its singulars."""
        known = [key for key in keys[1:] if self.has_key(key)]
        found: dict[int, tuple[int, bool]] = {}
        for key in [*known, keys[0]]:
            plural_entry = bool(known) and key == keys[0]
            for entry in self.wordnet.entries(key):
                if (sense := int(self.wordnet.entry_senses[entry])) not in self.withheld:
                    found.setdefault(sense, (entry, plural_entry))
            for sense in self._taught_by_key.get(key, ()):
                found.setdefault(sense, (NO_ENTRY, plural_entry))
        entries = numpy.array([entry for entry, _ in found.values()], "int64")
        listed = entries != NO_ENTRY
        return Word(
            key=known[0] if known else keys[0],
            names=tuple(self.names[sense] for sense in found),
            senses=numpy.array(list(found), "int64"),
            entries=entries,
            counts=self.wordnet.entry_counts[entries] * listed,
            capitalised=self.wordnet.entry_capitalised[entries] & listed,
            plural_entry=numpy.array([plural for _, plural in found.values()], bool),
        )

    def lookup_lemma(self, lemma: str) -> Word:
        return self.lookup((spelling_key(lemma),))

    @cached_property
    def multiword_starts(self) -> frozenset[str]:
        own = multiword_starts(self._taught_by_key)
        return self.wordnet.multiword_starts | own if own else self.wordnet.multiword_starts

    @cached_property
    def parents(self) -> numpy.ndarray:
        """The direct hypernyms of WordNet's senses, padded with NO_SENSE."""
        if not (self.withheld or self.unlinked):
            return self.wordnet.parents
        direct = _unpadded(self.wordnet.parents)

        def nearest(sense: int) -> list[int]:
            return [a for p in direct[sense] for a in (nearest(p) if p in self.withheld else [p])]

        cut = self.withheld | self.unlinked
        return padded([[] if s in cut else sorted(set(nearest(s))) for s in range(len(direct))])

    @cached_property
    def ancestors(self) -> numpy.ndarray:
        """Every sense's ancestors, nearest first, padded with NO_SENSE."""
        table = self.wordnet.ancestors
        if self.withheld or self.unlinked:
            table = padded(ancestors_of(_unpadded(self.parents)))
        if not self.taught:
            return table
        own = [[self.row(name) for name in sense.info.ancestors] for sense in self.taught]
        extra = padded([*own, [NO_SENSE] * table.shape[1]])[:-1]
        table = numpy.pad(
            table, ((0, 0), (0, extra.shape[1] - table.shape[1])), constant_values=NO_SENSE
        )
        return numpy.concatenate([table, extra])


def _unpadded(table: numpy.ndarray) -> list[list[int]]:
    return [[sense for sense in row if sense != NO_SENSE] for row in table.tolist()]
