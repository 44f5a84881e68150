"""Equations 8 and 9: the sense whose box encloses a usage's most tightly, then its neighbours."""

from dataclasses import dataclass
from functools import lru_cache

import numpy

from ..geometry import Boxes
from .boxes import GEOMETRY

REVERSE_LIMIT = 0.1
DIMENSIONS_AT_ONCE = 16
BOXES_AT_ONCE = 512  # keeps the intermediate arrays in the processor's cache

Ranking = list[tuple[int, float]]


@dataclass(frozen=True)
class HypernymRule:
    """With `proper`, as in the authors' code, a hypernym must also be larger than the usage, and
    have under REVERSE_LIMIT of its volume inside it."""

    beta: float = 0.9
    proper: bool = True


class BoxRanker:
    def __init__(self, senses: numpy.ndarray, boxes: Boxes, root: int) -> None:
        self._senses, self._boxes, self._root = senses, boxes, root
        self._log_volumes = hard_log_volume(boxes)
        self._neighbours = lru_cache(maxsize=2**12)(self._find_neighbours)

    def rank(self, usage: Boxes, rule: HypernymRule, count: int) -> Ranking:
        """The hypernym scores 1. Each of the rest scores its similarity to the hypernym."""
        best = self._tightest(usage, rule)
        return [(best, 1.0), *self._neighbours(best, count - 1)][:count]

    def _tightest(self, usage: Boxes, rule: HypernymRule) -> int:
        rows = self._enclosing(usage, rule.beta)
        own = hard_log_volume(usage)
        if rule.proper:
            _, reverse = GEOMETRY.log_containments(usage, self._boxes.take(rows))
            rows = rows[(reverse < numpy.log(REVERSE_LIMIT)) & (self._log_volumes[rows] > own)]
        if not len(rows):
            return self._root
        # The volumes themselves underflow, so this is log |V - own| less the constant log(own).
        ratios = self._log_volumes[rows] - own
        gaps = ratios.clip(0) + numpy.log(-numpy.expm1(-abs(ratios)) + 1e-300)
        return int(self._senses[rows[gaps.argmin()]])

    def _enclosing(self, usage: Boxes, beta: float) -> numpy.ndarray:
        """No dimension can raise a containment, so a box is dropped once it falls to `beta`."""
        rows, totals = numpy.arange(len(self._senses)), numpy.zeros(len(self._senses))
        for start in range(0, len(usage.low), DIMENSIONS_AT_ONCE):
            part = slice(start, start + DIMENSIONS_AT_ONCE)
            totals += GEOMETRY.log_containments(usage.take(part), self._boxes.take((rows, part)))[0]
            kept = totals > numpy.log(beta)
            rows, totals = rows[kept], totals[kept]
        return rows

    def _find_neighbours(self, sense: int, count: int) -> Ranking:
        if count < 1 or sense not in self._senses:  # a root that was never seen has no box
            return []
        box = self._boxes.take(self._senses.searchsorted(sense))
        scores = numpy.concatenate(
            [
                GEOMETRY.log_overlap(box, self._boxes.take(slice(start, start + BOXES_AT_ONCE)))
                for start in range(0, len(self._senses), BOXES_AT_ONCE)
            ]
        )
        nearest = best_of(self._senses, numpy.exp(scores.astype("float64")), count + 1)
        return [(other, score) for other, score in nearest if other != sense][:count]


def best_of(senses: numpy.ndarray, scores: numpy.ndarray, count: int) -> Ranking:
    rows = numpy.argsort(-scores, kind="stable")[:count]
    return list(zip(senses[rows].tolist(), scores[rows].tolist(), strict=True))


def hard_log_volume(boxes: Boxes) -> numpy.ndarray:
    return numpy.log((boxes.high - boxes.low).astype("float64").clip(1e-12)).sum(-1)
