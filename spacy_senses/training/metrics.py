"""Measures that both components report."""

from collections.abc import Sequence

import numpy


def calibration_error(
    confidences: Sequence[float], correct: Sequence[bool], bins: int = 10
) -> float:
    """Expected calibration error, over bins of equal width."""
    scores = numpy.asarray(confidences, "float64")
    which = numpy.minimum((scores * bins).astype(int), bins - 1)
    gaps = numpy.bincount(which, scores - numpy.asarray(correct), minlength=bins)
    return float(numpy.abs(gaps).sum() / len(scores))
