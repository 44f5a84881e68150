"""Equation 7: a sense's threshold is its mean similarity to its instances in the dev set."""

import numpy


def sense_thresholds(
    scores: numpy.ndarray, rows: numpy.ndarray, sense_count: int, logarithmic: bool
) -> numpy.ndarray:
    """`scores[i]` is a dev instance's, with sense `rows[i]`. Other senses get the mean threshold.

    If the scores are logarithms, so are the thresholds, but the means are of the similarities.
    """
    mean = _log_mean_exp if logarithmic else numpy.mean
    own = {row: mean(scores[rows == row]) for row in set(rows.tolist())}
    thresholds = numpy.full(sense_count, mean(numpy.array(list(own.values()))))
    thresholds[list(own)] = list(own.values())
    return thresholds


def _log_mean_exp(logs: numpy.ndarray) -> float:
    return numpy.logaddexp.reduce(logs) - numpy.log(len(logs))
