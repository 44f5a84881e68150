"""WordNet's hypernym graph, pruned to the senses that training saw."""

from collections.abc import Iterable
from functools import cache

from ...wordnet import NO_SENSE, load_wordnet


class SeenTaxonomy:
    """`root` belongs to it whether it was seen or not, and nothing above `root` does."""

    def __init__(self, seen: Iterable[int], root: str = "entity.n.01") -> None:
        self._wordnet = load_wordnet()
        self.root = self._wordnet.rows[root]
        self.senses = frozenset(seen) | {self.root}
        self.parents = cache(self._parents)
        self.lineage = cache(self._lineage)
        self.depth = cache(self._depth)

    def _parents(self, sense: int) -> frozenset[int]:
        """The first seen sense on each path up from any sense, unless it is above another such."""
        if sense == self.root:
            return frozenset()
        nearest = {
            found
            for parent in self._wordnet.parents[sense].tolist()
            if parent != NO_SENSE
            for found in ([parent] if parent in self.senses else self.parents(parent))
        }
        return frozenset(nearest.difference(*(self.lineage(s) - {s} for s in nearest)))

    def _lineage(self, sense: int) -> frozenset[int]:
        """The sense and all its seen ancestors."""
        return frozenset([sense]).union(*map(self.lineage, self.parents(sense)))

    def _depth(self, sense: int) -> int:
        """The senses on the longest path from the root, counting both ends."""
        return 1 + max(map(self.depth, self.parents(sense)), default=0)

    def wu_palmer(self, a: int, b: int) -> float:
        shared = max(map(self.depth, self.lineage(a) & self.lineage(b)), default=0)
        return 2 * shared / (self.depth(a) + self.depth(b))
