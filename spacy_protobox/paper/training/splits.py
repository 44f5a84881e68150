"""The paper's three tasks. What the training data holds decides which instances each one tests."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from spacy_senses.errors import SensesError
from spacy_senses.training.corpora import open_corpus

from ...wordnet import load_wordnet

DATASETS = ("living_thing", "artifact", "entity")
RARE = 10  # a sense is rare up to this many training instances


class Use(NamedTuple):
    """One labelled noun. The two fields together are a WordNet sense key."""

    lemma: str  # as `spelling_key` gives it
    sense: int  # the synset's row in the WordNet tables; the first, if the label has several


def root_of(dataset: str) -> str:
    if dataset not in DATASETS:
        raise SensesError(f"There is no data set {dataset!r}. Use one of {', '.join(DATASETS)}.")
    return f"{dataset}.n.01"


@cache
def senses_under(root: str) -> frozenset[int]:
    """`root` and its hyponyms. Instance links are not followed, so Paris is under nothing."""
    rows = load_wordnet().rows
    if root not in rows:
        raise SensesError(f"There is no noun synset {root!r}. Name one, such as artifact.n.01.")
    found, level = set(), {open_corpus("wordnet").synset(root)}
    while level:
        found |= level
        level = {hyponym for synset in level for hyponym in synset.hyponyms()} - found
    return frozenset(rows[synset.name()] for synset in found)


class Splits:
    """Each method takes the dev or test nouns, and most give the rows of those in one task."""

    def __init__(self, training: Iterable[Use]) -> None:
        self.counts = Counter(training)
        self.seen_senses = frozenset(use.sense for use in self.counts)
        self.senses_of: dict[str, list[int]] = {}  # each lemma's senses in training
        for lemma, sense in sorted(self.counts):
            self.senses_of.setdefault(lemma, []).append(sense)

    def wsd(self, uses: Sequence[Use]) -> list[int]:
        """The sense was seen with this lemma, and so was another."""
        return [
            row
            for row, use in enumerate(uses)
            if use in self.counts and len(self.senses_of[use.lemma]) > 1
        ]

    def new_sense(self, uses: Sequence[Use]) -> list[int]:
        """The lemma was seen. `is_new` gives the right answer."""
        return [row for row, use in enumerate(uses) if use.lemma in self.senses_of]

    def hypernym(self, uses: Sequence[Use]) -> list[int]:
        """The synset was seen with no lemma. `SeenTaxonomy.parents` gives the right answers."""
        return [row for row, use in enumerate(uses) if use.sense not in self.seen_senses]

    def is_new(self, use: Use) -> bool:
        return use not in self.counts

    def is_rare(self, use: Use) -> bool:
        return self.counts[use] <= RARE
