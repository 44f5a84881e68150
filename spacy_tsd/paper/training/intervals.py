"""Confidence intervals by the bootstrap. Forms of one sentence are drawn together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

RESAMPLES = 2000


class Estimate(NamedTuple):
    value: float
    low: float  # the 95% interval
    high: float


class Bootstrap:
    def __init__(self, sentences: Sequence[int], seed: int) -> None:
        """`sentences` has the number of each item's sentence."""
        distinct, places = numpy.unique(sentences, return_inverse=True)
        count = len(distinct)
        draws = numpy.random.default_rng(seed).multinomial(count, [1 / count] * count, RESAMPLES)
        self._draws = draws[:, places].astype("float64")

    def mean(self, values: numpy.ndarray) -> Estimate:
        """Give the difference between two systems' hits for a paired interval."""
        return self.ratio(values, numpy.ones(len(values)))

    def ratio(self, above: numpy.ndarray, below: numpy.ndarray) -> Estimate:
        totals = self._draws @ below
        ratios = (self._draws @ above)[totals > 0] / totals[totals > 0]
        low, high = numpy.percentile(ratios, [2.5, 97.5]).tolist()
        return Estimate(float(above.sum() / below.sum()), low, high)
