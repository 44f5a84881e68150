"""Group a word's novel uses by their boxes, and rank the groups."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy

from ..formats.annotations import Scores
from .uses import Use, WordUses

SAME_SENSE = 0.5  # the cosine of two box centres at which their uses are neighbours
MIN_COUNT = 2
HYPERNYMS = 3


@dataclass
class Group:
    lemma: str
    uses: list[Use]  # the most typical first
    count: int
    novelty: float

    @property
    def score(self) -> float:
        return self.novelty * math.log1p(self.count)

    @property
    def nearest_sense(self) -> str | None:
        return Counter(use.sense for use in self.uses).most_common(1)[0][0]

    @property
    def hypernyms(self) -> Scores:
        totals: Counter[str] = Counter()
        for use in self.uses:
            totals.update(dict(use.hypernyms))
        return [(name, total / len(self.uses)) for name, total in totals.most_common(HYPERNYMS)]


def ranked_groups(words: Mapping[str, WordUses], min_count: int) -> list[Group]:
    groups = [
        group
        for lemma, parts in _with_plurals(words).items()
        for group in _groups(lemma, parts)
        if group.count >= min_count
    ]
    return sorted(groups, key=lambda group: (-group.score, group.lemma))


def _with_plurals(words: Mapping[str, WordUses]) -> dict[str, list[WordUses]]:
    """A word that the inventory lacks has no lemma, so "vlogs" has yet to meet "vlog"."""
    unknown = {lemma for lemma, word in words.items() if word.kept[0].sense is None}
    joined: dict[str, list[WordUses]] = {}
    for lemma, word in words.items():
        singulars = []
        if lemma in unknown and lemma.endswith("s"):
            singulars = [lemma[:-1], lemma.removesuffix("es"), lemma.removesuffix("ies") + "y"]
        singular = next((s for s in singulars if s in unknown and s != lemma), lemma)
        joined.setdefault(singular, []).append(word)
    return joined


def _groups(lemma: str, parts: list[WordUses]) -> Iterator[Group]:
    uses = [use for part in parts for use in part.kept]
    weights = numpy.array([part.count / len(part.kept) for part in parts for _ in part.kept])
    novelty = numpy.array([use.novelty for use in uses])
    centres = numpy.stack([numpy.frombuffer(use.centre, numpy.float16) for use in uses])
    for rows in _clusters(centres.astype("float32")):
        count = round(weights[rows].sum())
        yield Group(lemma, [uses[row] for row in rows], count, float(novelty[rows].mean()))


def _clusters(centres: numpy.ndarray) -> Iterator[numpy.ndarray]:
    """Again and again, the use with the most neighbours takes them. The most central come first."""
    directions = centres / numpy.linalg.norm(centres, axis=1, keepdims=True)
    cosines = directions @ directions.T
    left = numpy.arange(len(centres))
    while len(left):
        near = cosines[numpy.ix_(left, left)] >= SAME_SENSE
        taken = near[near.sum(1).argmax()]
        rows, left = left[taken], left[~taken]
        yield rows[numpy.argsort(-cosines[numpy.ix_(rows, rows)].sum(1), kind="stable")]
