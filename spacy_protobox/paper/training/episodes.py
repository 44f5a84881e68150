"""Divide one pass over the training words into episodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from spacy_senses.errors import SensesError

from .instances import Instance
from .splits import Splits
from .taxonomy import SeenTaxonomy

WORDS_PER_METRIC_EPISODE = 5

T = TypeVar("T")


@dataclass(frozen=True)
class Sizes:
    words: int  # N_W
    senses: int  # N_C
    supports: int  # N_P
    queries: int  # N_Q

    def __post_init__(self) -> None:
        if min(vars(self).values()) < 1:
            raise SensesError(f"The episodes have {self}. Make each of them 1 or more.")


@dataclass
class Episode:
    supports: list[list[Instance]]  # a group for each prototype
    queries: list[Instance]


class EpisodeMaker:
    """An episode with no instance left over for a query has no loss, and is skipped."""

    def __init__(self, instances: Sequence[Instance], sizes: Sizes, random: Random) -> None:
        self._sizes, self._random = sizes, random
        self._splits = Splits(instance.use for instance in instances)
        self._taxonomy = SeenTaxonomy(self._splits.seen_senses)
        self._by_sense = group_by_sense(instances)

    def with_hypernyms(self) -> Iterator[Episode]:
        """Algorithm 1. A sense's instances are those of its synset, with any lemma."""
        sizes, splits = self._sizes, self._splits
        for words in self._shuffled_groups(list(splits.senses_of), sizes.words):
            senses = sorted({sense for word in words for sense in splits.senses_of[word]})
            above = {parent for sense in senses for parent in self._taxonomy.parents(sense)}
            hypernyms = sorted(above.intersection(splits.seen_senses).difference(senses))
            hypernyms = self._some(hypernyms, max(sizes.senses - len(senses), 0))
            supports, rest = [], []
            for sense in senses:
                instances = self._some(self._by_sense[sense], len(self._by_sense[sense]))
                supports.append(instances[: sizes.supports])
                rest += instances[sizes.supports :]
            supports += [self._some(self._by_sense[sense], sizes.supports) for sense in hypernyms]
            if rest:
                yield Episode(supports, self._some(rest, sizes.queries))

    def by_word(self) -> Iterator[Episode]:
        """MetricWSD's: the instances of an ambiguous word, for a few words at once.

        At most half of a sense's instances are supports, so that rare senses have queries too.
        """
        sizes, senses_of = self._sizes, self._splits.senses_of
        ambiguous = [word for word, senses in senses_of.items() if len(senses) > 1]
        for words in self._shuffled_groups(ambiguous, WORDS_PER_METRIC_EPISODE):
            episode = Episode([], [])
            for word in words:
                rest = []
                for sense in senses_of[word]:
                    instances = [i for i in self._by_sense[sense] if i.use.lemma == word]
                    self._random.shuffle(instances)
                    count = min(sizes.supports, max(len(instances) // 2, 1))
                    episode.supports.append(instances[:count])
                    rest += instances[count:]
                episode.queries += self._some(rest, max(sizes.queries // len(words), 1))
            if episode.queries:
                yield episode

    def _shuffled_groups(self, words: list[str], size: int) -> Iterator[list[str]]:
        self._random.shuffle(words)
        return (words[start : start + size] for start in range(0, len(words), size))

    def _some(self, items: Sequence[T], count: int) -> list[T]:
        return self._random.sample(items, min(count, len(items)))


def group_by_sense(instances: Sequence[Instance]) -> dict[int, list[Instance]]:
    groups: dict[int, list[Instance]] = {}
    for instance in instances:
        groups.setdefault(instance.use.sense, []).append(instance)
    return groups
